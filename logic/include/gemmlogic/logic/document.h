// A YAML document with source positions.
//
// Solutions repeat most of each other's text, so equal `key: value` entries are stored once and
// know only their relative lines. Node and Member are small views that add the absolute line; they
// are valid while their Document lives, moved or not. All of it is immutable and thread-safe.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic {

// Both count from 1, columns in bytes. Line 0 is no place in the file.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

enum class NodeKind : uint8_t {
  kAbsent,
  kNull,
  kBool,
  kInteger,  // Quoted digits too, as upstream's loader has it.
  kReal,     // An integer too large for 64 bits too.
  kString,
  kSequence,
  kMapping,
};

namespace document_internal {

struct Value {
  union {
    int64_t integer;
    double real;
    // A uint64_t count, and after it that many chars, Values or Slots.
    const uint64_t* block;
  };
  uint32_t line;  // Counted from the enclosing collection or entry, modulo 2^32.
  uint32_t column : 24;
  NodeKind kind : 8;
};

struct Entry {
  Value value;
  const char* name;
  uint32_t name_size;
  uint32_t column;
  uint32_t id;
  Key key;
};

struct Slot {
  const Entry* entry;
  uint32_t line;
  Key key;              // The entry's, to save a load where all members are visited.
  uint16_t unused = 0;  // Without padding a slot is copied in one move.
};

template <typename T>
const T* Items(const uint64_t* block) {
  return reinterpret_cast<const T*>(block + 1);
}

inline constexpr Value kAbsent = {{0}, 0, 0, NodeKind::kAbsent};

// The Values or Slots of a collection, seen as Nodes or Members.
template <typename Stored, typename View>
struct Range {
  struct Iterator {
    const Stored* item;
    uint32_t line;

    View operator*() const { return {item, line}; }
    void operator++() { ++item; }
    bool operator==(const Iterator& other) const { return item == other.item; }
  };

  View operator[](size_t index) const { return {first + index, line}; }
  Iterator begin() const { return {first, line}; }
  Iterator end() const { return {first + size, line}; }

  const Stored* first = nullptr;
  size_t size = 0;
  uint32_t line = 0;
};

}  // namespace document_internal

class Member;

// Asking a node for what it does not have gives an empty answer, never an error.
class Node {
 public:
  Node() = default;
  Node(const document_internal::Value* value, uint32_t parent_line)
      : value_(value), line_(parent_line + value->line) {}

  NodeKind kind() const { return value_->kind; }
  bool present() const { return kind() != NodeKind::kAbsent; }
  // Present and not null.
  bool has_value() const { return kind() > NodeKind::kNull; }
  bool is_sequence() const { return kind() == NodeKind::kSequence; }
  bool is_mapping() const { return kind() == NodeKind::kMapping; }
  Position position() const { return {line_, value_->column}; }

  // Booleans count as 0 and 1, and whole reals as themselves.
  [[gnu::always_inline]] std::optional<int64_t> integer() const {
    if (kind() == NodeKind::kInteger || kind() == NodeKind::kBool) return value_->integer;
    if (kind() != NodeKind::kReal || !IsWhole(value_->real)) return std::nullopt;
    return static_cast<int64_t>(value_->real);
  }
  std::optional<double> real() const;
  // Of a string.
  absl::string_view text() const {
    if (kind() != NodeKind::kString) return {};
    return {document_internal::Items<char>(value_->block), *value_->block};
  }

  // Of a sequence or mapping.
  size_t size() const { return kind() >= NodeKind::kSequence ? *value_->block : 0; }
  Node item(size_t index) const {
    if (!is_sequence() || index >= size()) return {};
    return {document_internal::Items<document_internal::Value>(value_->block) + index, line_};
  }
  Member member(size_t index) const;
  // For range-based loops.
  document_internal::Range<document_internal::Value, Node> items() const {
    if (!is_sequence()) return {};
    return {document_internal::Items<document_internal::Value>(value_->block), size(), line_};
  }
  document_internal::Range<document_internal::Slot, Member> members() const {
    if (!is_mapping()) return {};
    return {document_internal::Items<document_internal::Slot>(value_->block), size(), line_};
  }
  // By linear search. Of repeated keys the last counts, as upstream has it.
  Member Find(absl::string_view name) const;
  Node operator[](absl::string_view name) const;

  // Flow-style YAML that keeps the kinds apart: "true", "1", "1.0", "[16, 16, 1]".
  std::string ToString() const;
  // The same for all spellings of one value: booleans and whole reals as integers, keys sorted.
  std::string ToCanonical() const;

 private:
  [[gnu::const]] static bool IsWhole(double value);

  const document_internal::Value* value_ = &document_internal::kAbsent;
  uint32_t line_ = 0;
};

// One `key: value` of a mapping. All but present() and value() need it to be present.
class Member {
 public:
  Member() = default;
  Member(const document_internal::Slot* slot, uint32_t mapping_line)
      : slot_(slot), line_(mapping_line + slot->line) {}

  bool present() const { return slot_ != nullptr; }
  Node value() const { return present() ? Node(&slot_->entry->value, line_) : Node(); }
  absl::string_view name() const { return {slot_->entry->name, slot_->entry->name_size}; }
  Position position() const { return {line_, slot_->entry->column}; }
  Key key() const { return slot_->key; }
  // Below Document::entry_count(). Members with the same id have the same text, so whatever
  // depends on that alone needs working out once.
  uint32_t id() const { return slot_->entry->id; }

 private:
  const document_internal::Slot* slot_ = nullptr;
  uint32_t line_ = 0;
};

inline Member Node::member(size_t index) const {
  if (!is_mapping() || index >= size()) return {};
  return {document_internal::Items<document_internal::Slot>(value_->block) + index, line_};
}

inline Node Node::operator[](absl::string_view name) const { return Find(name).value(); }

class Document {
 public:
  // Absent for an empty document.
  Node root() const { return root_ != nullptr ? Node(root_, 0) : Node(); }
  uint32_t entry_count() const { return entry_count_; }
  // Where aliases stand. The values behind them have the positions of their anchors.
  const std::vector<Position>& aliases() const { return aliases_; }

 private:
  friend class DocumentBuilder;

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  const document_internal::Value* root_ = nullptr;
  uint32_t entry_count_ = 0;
  std::vector<Position> aliases_;
};

}  // namespace gemmlogic
