#include "readers/installed/packed.h"

#include <algorithm>
#include <limits>
#include <msgpack/null_visitor.hpp>
#include <msgpack/parse.hpp>
#include <msgpack/unpack.hpp>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic::installed {
namespace {

using Cell = Packed::Cell;
using Kind = Packed::Kind;

// Real files have a value in about every eight bytes.
constexpr size_t kExpectedBytesPerValue = 6;

class CellWriter : public msgpack::null_visitor {
 public:
  CellWriter(std::vector<Cell>& cells, size_t input_bytes)
      : cells_(cells), input_bytes_(input_bytes) {}

  // What stopped the parse.
  absl::string_view fault() const { return fault_; }

  bool visit_nil() { return Add({Kind::kNil, 0, {0}}); }
  bool visit_boolean(bool value) { return Add({Kind::kBool, 0, {value ? 1 : 0}}); }
  bool visit_negative_integer(int64_t value) { return Add({Kind::kInteger, 0, {value}}); }
  bool visit_positive_integer(uint64_t value) {
    if (value > std::numeric_limits<int64_t>::max()) {
      return visit_float64(static_cast<double>(value));
    }
    return visit_negative_integer(static_cast<int64_t>(value));
  }
  bool visit_float32(float value) { return visit_float64(value); }
  bool visit_float64(double value) { return Add({Kind::kReal, 0, {.real = value}}); }
  bool visit_str(const char* bytes, uint32_t size) {
    return Add({Kind::kText, size, {.bytes = bytes}});
  }
  bool visit_bin(const char* bytes, uint32_t size) {
    return Add({Kind::kBinary, size, {.bytes = bytes}});
  }
  bool visit_ext(const char* /*bytes*/, uint32_t /*size*/) { return Stop(kNotMessagePack); }
  bool start_array(uint32_t size) { return Open(Kind::kArray, size); }
  bool start_map(uint32_t size) { return Open(Kind::kMap, size); }
  bool end_array() { return Close(); }
  bool end_map() { return Close(); }
  void insufficient_bytes(size_t /*parsed*/, size_t /*needed*/) { Stop(kTruncated); }

 private:
  static constexpr absl::string_view kNotMessagePack = "damaged, or not a library's MessagePack";
  static constexpr absl::string_view kTruncated = "truncated or damaged: it ends inside a value";
  static constexpr absl::string_view kTooLarge = "damaged, or too large: it has too many values";

  bool Stop(absl::string_view fault) {
    fault_ = fault;
    return false;
  }
  bool Add(Cell cell) {
    if (cells_.size() >= limits::kPackedValues) return Stop(kTooLarge);
    cells_.push_back(cell);
    return true;
  }
  bool Open(Kind kind, uint32_t size) {
    if (size > input_bytes_) return Stop(kTruncated);
    if (size > limits::kPackedValues - cells_.size()) return Stop(kTooLarge);
    if (open_.size() >= limits::kNesting) return Stop("damaged: it is nested too deeply");
    open_.push_back(cells_.size());
    return Add({kind, size, {.content = 0}});
  }
  bool Close() {
    cells_[open_.back()].content = cells_.size() - open_.back() - 1;
    open_.pop_back();
    return true;
  }

  std::vector<Cell>& cells_;
  size_t input_bytes_;
  std::vector<size_t> open_;
  absl::string_view fault_ = kNotMessagePack;
};

bool SameCell(const Cell& left, const Cell& right) {
  if (left.kind != right.kind || left.size != right.size) return false;
  switch (left.kind) {
    case Kind::kText:
    case Kind::kBinary:
      return Packed(&left).text() == Packed(&right).text();
    case Kind::kReal:
      return left.real == right.real;
    case Kind::kBool:
    case Kind::kInteger:
      return left.integer == right.integer;
    case Kind::kAbsent:
    case Kind::kNil:
    case Kind::kArray:
    case Kind::kMap:
      break;
  }
  return true;
}

}  // namespace

std::optional<int64_t> Packed::integer() const {
  if (kind() != Kind::kInteger && kind() != Kind::kBool) return std::nullopt;
  return cell_->integer;
}

std::optional<double> Packed::real() const {
  if (kind() == Kind::kReal) return cell_->real;
  if (kind() == Kind::kInteger) return static_cast<double>(cell_->integer);
  return std::nullopt;
}

absl::string_view Packed::text() const {
  if (kind() != Kind::kText && kind() != Kind::kBinary) return {};
  return {cell_->bytes, cell_->size};
}

Packed Packed::item(size_t index) const {
  for (const Packed candidate : *this) {
    if (index-- == 0) return candidate;
  }
  return {};
}

Packed Packed::operator[](absl::string_view key) const {
  if (!is_map() || key.empty()) return {};
  for (const Cell *cell = cell_ + 1, *last = after(); cell != last;) {
    const Packed value(Packed(cell).after());
    if (Packed(cell).text() == key) return value;
    cell = value.after();
  }
  return {};
}

std::string Packed::ToString() const {
  std::string content;
  absl::string_view separator;
  switch (kind()) {
    case Kind::kAbsent:
      return "";
    case Kind::kNil:
      return "null";
    case Kind::kBool:
      return cell_->integer != 0 ? "true" : "false";
    case Kind::kInteger:
      return absl::StrCat(cell_->integer);
    case Kind::kReal:
      return absl::StrCat(cell_->real);
    case Kind::kText:
    case Kind::kBinary:
      return std::string(text());
    case Kind::kArray:
      for (const Packed value : *this) {
        absl::StrAppend(&content, std::exchange(separator, ", "), value.ToString());
      }
      return absl::StrCat("[", content, "]");
    case Kind::kMap:
      ForEachMember([&](absl::string_view key, Packed value) {
        absl::StrAppend(&content, std::exchange(separator, ", "), key, ": ", value.ToString());
      });
  }
  return absl::StrCat("{", content, "}");
}

bool Packed::operator==(const Packed& other) const {
  return std::equal(cell_, after(), other.cell_, other.after(), SameCell);
}

absl::StatusOr<PackedTree> PackedTree::Parse(absl::string_view bytes) {
  if (bytes.empty()) return absl::DataLossError("it is empty");
  PackedTree tree;
  tree.cells_.reserve(
      std::min<size_t>(bytes.size() / kExpectedBytesPerValue, limits::kPackedValues));
  CellWriter writer(tree.cells_, bytes.size());
  size_t offset = 0;
  if (!msgpack::parse(bytes.data(), bytes.size(), offset, writer)) {
    return absl::DataLossError(absl::StrCat(writer.fault(), " (near byte ", offset, ")"));
  }
  if (offset != bytes.size()) {
    return absl::DataLossError(absl::StrCat(
        "damaged, or not a library's MessagePack: more follows its value at byte ", offset));
  }
  return tree;
}

}  // namespace gemmlogic::installed
