// A MessagePack value, read into one flat array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::installed {

// A view into a PackedTree. Asking for what it does not have gives an empty answer.
class Packed {
 public:
  enum class Kind : uint8_t { kAbsent, kNil, kBool, kInteger, kReal, kText, kBinary, kArray, kMap };

  // A collection is followed by its content; that of a map alternates keys and values.
  struct Cell {
    Kind kind;
    uint32_t size;  // Bytes, items or members.
    union {
      int64_t integer;
      double real;
      const char* bytes;
      uint64_t content;  // How many of the following cells are inside it.
    };
  };

  struct Iterator {
    const Cell* cell;

    Packed operator*() const { return Packed(cell); }
    void operator++() { cell = Packed(cell).after(); }
    bool operator==(const Iterator&) const = default;
  };

  Packed() = default;
  explicit Packed(const Cell* cell) : cell_(cell) {}

  Kind kind() const { return cell_->kind; }
  bool present() const { return kind() != Kind::kAbsent; }
  bool is_array() const { return kind() == Kind::kArray; }
  bool is_map() const { return kind() == Kind::kMap; }

  // These return the value as a number, or nothing if it is of another kind. As an integer, a
  // boolean counts as 0 or 1.
  std::optional<int64_t> integer() const;
  std::optional<double> real() const;

  // Returns the bytes of text or binary data, or an empty view for any other kind.
  absl::string_view text() const;

  // These count and walk the items of an array. Any other kind has none.
  size_t size() const { return is_array() ? cell_->size : 0; }
  Iterator begin() const { return {is_array() ? cell_ + 1 : after()}; }
  Iterator end() const { return {after()}; }

  // These return an item of an array or a value of a map, by linear search. The result is absent if
  // there is none.
  Packed item(size_t index) const;
  Packed operator[](absl::string_view key) const;

  // Calls visit(key, value) for each member of a map. Any other kind has none.
  template <typename Visit>
  void ForEachPair(Visit visit) const {
    if (!is_map()) return;
    for (const Cell* key = cell_ + 1; key != after();) {
      const Packed value(Packed(key).after());
      visit(Packed(key), value);
      key = value.after();
    }
  }

  // Does the same with each key as text.
  template <typename Visit>
  void ForEachMember(Visit visit) const {
    ForEachPair([&](Packed key, Packed value) { visit(key.text(), value); });
  }

  // Returns the value as flow-style YAML, such as "{type: CUCount, value: 80}", or an empty string
  // if it is absent.
  std::string ToString() const;
  bool operator==(const Packed& other) const;

 private:
  static constexpr Cell kAbsent = {Kind::kAbsent, 0, {0}};

  const Cell* after() const { return cell_ + 1 + (kind() >= Kind::kArray ? cell_->content : 0); }

  const Cell* cell_ = &kAbsent;
};

// Owns the cells of one parsed value.
class PackedTree {
 public:
  // Parses `bytes`, which must be exactly one value within limits.h. The tree refers to `bytes`,
  // and takes memory only for the values that are there, whatever their length fields claim.
  static absl::StatusOr<PackedTree> Parse(absl::string_view bytes);

  Packed root() const { return Packed(cells_.data()); }
  size_t value_count() const { return cells_.size(); }

 private:
  std::vector<Packed::Cell> cells_;
};

}  // namespace gemmlogic::installed
