// Builds a Document from the leaves up. Every source of logic feeds this one builder.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/internal/byte_vectors.h"
#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic {

// A Value or Slot has its absolute line until it is handed back to become part of another.
class DocumentBuilder {
 public:
  using Value = document_internal::Value;
  using Entry = document_internal::Entry;
  using Slot = document_internal::Slot;

  // Returns whether a plain scalar with this text is YAML's null.
  static bool SpellsNull(absl::string_view text) {
    return text == "null" || text == "~" || text == "Null" || text == "NULL";
  }

  // Returns a scalar whose kind follows from its text, as in upstream's loader.
  Value Scalar(absl::string_view text, bool quoted, Position position);

  // Returns an integer whose digits the caller has read already.
  static Value Integer(int64_t value, Position position) {
    return {{value}, position.line, position.column & 0xffffff, NodeKind::kInteger};
  }

  // Returns a real number whose digits the caller has read already.
  static Value Real(double value, Position position) {
    return {{.real = value}, position.line, position.column & 0xffffff, NodeKind::kReal};
  }

  // Copies `slot` to `out`, `lines` further down, modulo 2^32.
  static void CopyLower(const Slot& slot, uint32_t lines, Slot* out) {
    static_assert(sizeof(Slot) == sizeof(WordVector) && offsetof(Slot, line) == 8);
    StoreAt(out, LoadFrom<WordVector>(&slot) + WordVector{0, 0, lines, 0});
  }

  // These return a collection that holds copies of the items or members.
  Value Sequence(absl::Span<const Value> items, Position position);
  Value Mapping(absl::Span<const Slot> members, Position position);

  // Returns a `key: value` entry. It can stand in many mappings, each time with a `line` of its
  // own.
  Slot Member(absl::string_view name, Position position, Value value) {
    return Member(Key::Find(name), name, position, value);
  }

  // Does the same for a caller that knows the `key` of that name.
  Slot Member(Key key, absl::string_view name, Position position, Value value);

  // Records that an alias stands at `position`.
  void NoteAlias(Position position) { document_.aliases_.push_back(position); }

  // Returns whether the document, or an open collection of `items`, is past its limit. The caller
  // has to stop then.
  bool full(size_t items = 0) const {
    return total_bytes_ > limits::kDocumentBytes || items > limits::kCollectionItems;
  }

  // Returns a message that names the limit which full() has met.
  std::string WhyFull() const;

  // Returns the document, with `root` as its top-level value.
  Document Finish(Value root) &&;

 private:
  void* Allocate(size_t bytes);
  template <typename T>
  Value Block(NodeKind kind, absl::Span<const T> items, Position position);

  Document document_;
  std::byte* free_ = nullptr;
  size_t free_bytes_ = 0;
  uint64_t total_bytes_ = 0;
};

}  // namespace gemmlogic
