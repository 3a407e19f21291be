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

// A place in a file. Both numbers count from 1, columns in bytes. Line 0 means no place.
struct Position {
  uint32_t line = 0;
  uint32_t column = 0;

  auto operator<=>(const Position&) const = default;
};

// What a node holds.
enum class NodeKind : uint8_t {
  kAbsent,  // The key or item that was asked for is not there.
  kNull,
  kBool,
  kInteger,  // Quoted digits are one too, as in upstream's loader.
  kReal,     // An integer too large for 64 bits is one too.
  kString,
  kSequence,
  kMapping,
};

// How a Document is stored. Programs use Node and Member instead.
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

// A view of one value of a Document. Asking a node for what it does not have gives an empty answer,
// never an error, so lookups can be chained: `root["a"].item(2)["b"].integer()`.
class Node {
 public:
  // Makes an absent node.
  Node() = default;
  Node(const document_internal::Value* value, uint32_t parent_line)
      : value_(value), line_(parent_line + value->line) {}

  // Returns what the node holds.
  NodeKind kind() const { return value_->kind; }

  // Returns whether the node is in the document, even if only as a null.
  bool present() const { return kind() != NodeKind::kAbsent; }

  // Returns whether the node is present and not null.
  bool has_value() const { return kind() > NodeKind::kNull; }

  // These return whether the node is a collection of that kind.
  bool is_sequence() const { return kind() == NodeKind::kSequence; }
  bool is_mapping() const { return kind() == NodeKind::kMapping; }

  // Returns where the value starts. The line of an absent node is 0.
  Position position() const { return {line_, value_->column}; }

  // Returns the node as an integer. A boolean counts as 0 or 1, and a whole real as itself. The
  // result is empty for any other node. Forcing this, ParameterSet::operator[] and their small
  // callers inline saves 2% of a full lint.
  [[gnu::always_inline]] std::optional<int64_t> integer() const {
    if (kind() == NodeKind::kInteger || kind() == NodeKind::kBool) return value_->integer;
    if (kind() != NodeKind::kReal || !IsWhole(value_->real)) return std::nullopt;
    return static_cast<int64_t>(value_->real);
  }

  // Returns the node as a real number. The result is empty if the node is not a number.
  std::optional<double> real() const;

  // Returns the characters of a string, or an empty view if the node is not a string.
  absl::string_view text() const {
    if (kind() != NodeKind::kString) return {};
    return {document_internal::Items<char>(value_->block), *value_->block};
  }

  // Returns the number of items of a sequence or members of a mapping, or 0 for any other node.
  size_t size() const { return kind() >= NodeKind::kSequence ? *value_->block : 0; }

  // Returns the item of a sequence at `index`, or an absent node if there is none.
  Node item(size_t index) const {
    if (!is_sequence() || index >= size()) return {};
    return {document_internal::Items<document_internal::Value>(value_->block) + index, line_};
  }

  // Returns the member of a mapping at `index`, or one that is not present if there is none.
  Member member(size_t index) const;

  // Returns the items of a sequence for a range-based loop. Any other node has none.
  document_internal::Range<document_internal::Value, Node> items() const {
    if (!is_sequence()) return {};
    return {document_internal::Items<document_internal::Value>(value_->block), size(), line_};
  }

  // Returns the members of a mapping for a range-based loop. Any other node has none.
  document_internal::Range<document_internal::Slot, Member> members() const {
    if (!is_mapping()) return {};
    return {document_internal::Items<document_internal::Slot>(value_->block), size(), line_};
  }

  // Returns the member of a mapping with this key, or one that is not present if there is none. The
  // search is linear. Of repeated keys the last counts, as in upstream's loader.
  Member Find(absl::string_view name) const;

  // Returns the value of Find(name), which is absent if there is no such member.
  Node operator[](absl::string_view name) const;

  // Returns the node as flow-style YAML that keeps the kinds apart: "true", "1", "1.0", "[16, 16,
  // 1]".
  std::string ToString() const;

  // Returns the node as flow-style YAML that is the same for all spellings of one value: booleans
  // and whole reals become integers, and keys are sorted.
  std::string ToCanonical() const;

 private:
  [[gnu::const]] static bool IsWhole(double value);

  const document_internal::Value* value_ = &document_internal::kAbsent;
  uint32_t line_ = 0;
};

// A view of one `key: value` of a mapping. Only present() and value() may be called on a member
// that is not present.
class Member {
 public:
  // Makes a member that is not present.
  Member() = default;
  Member(const document_internal::Slot* slot, uint32_t mapping_line)
      : slot_(slot), line_(mapping_line + slot->line) {}

  // Returns whether the mapping has this member.
  bool present() const { return slot_ != nullptr; }

  // Returns the member's value, which is absent if the member is not present.
  Node value() const { return present() ? Node(&slot_->entry->value, line_) : Node(); }

  // Returns the member's key as it is written.
  absl::string_view name() const { return {slot_->entry->name, slot_->entry->name_size}; }

  // Returns where the member's key starts.
  Position position() const { return {line_, slot_->entry->column}; }

  // Returns the schema's key of that name, or the unknown key if the schema has none.
  Key key() const { return slot_->key; }

  // Returns a number below Document::entry_count(). Members with the same id have the same text, so
  // whatever depends on that alone needs working out once.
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

// Owns the values of one YAML document. It can be moved, but not copied. ParseYaml() makes one.
class Document {
 public:
  Document() = default;
  Document(Document&&) = default;
  Document& operator=(Document&&) = default;

  // Returns the top-level value, which is absent if the document is empty.
  Node root() const { return root_ != nullptr ? Node(root_, 0) : Node(); }

  // Returns the number of entries that are stored, which is above every Member::id().
  uint32_t entry_count() const { return entry_count_; }

  // Returns where the document's aliases stand. The values behind them have the positions of their
  // anchors.
  const std::vector<Position>& aliases() const { return aliases_; }

 private:
  friend class DocumentBuilder;

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  const document_internal::Value* root_ = nullptr;
  uint32_t entry_count_ = 0;
  std::vector<Position> aliases_;
};

}  // namespace gemmlogic
