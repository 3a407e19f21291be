#include "document_builder.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic {
namespace {

using document_internal::Value;

// Small enough for malloc to hand the same memory out again, file after file.
constexpr size_t kBlockBytes = size_t{64} << 10;

// This is a scalar without its position. Of a string it has only the kind.
struct Typed {
  NodeKind kind = NodeKind::kString;
  int64_t bits = 0;
};

Value At(Position position, Typed typed) {
  return {{typed.bits}, position.line, position.column & 0xffffff, typed.kind};
}

Typed TypedReal(double value) { return {NodeKind::kReal, std::bit_cast<int64_t>(value)}; }

Typed ReadNumber(absl::string_view text) {
  const bool negative = text.front() == '-';
  const absl::string_view digits = text.substr(negative || text.front() == '+' ? 1 : 0);
  if (digits.empty()) return {};
  if (absl::ascii_isdigit(digits.front())) {
    const char* end = text.data() + text.size();
    int64_t integer = 0;
    const auto [stop, error] =
        std::from_chars(negative ? text.data() : digits.data(), end, integer);
    if (stop == end && error == std::errc()) return {NodeKind::kInteger, integer};
  } else if (absl::EqualsIgnoreCase(digits, ".inf")) {
    return TypedReal((negative ? -1 : 1) * std::numeric_limits<double>::infinity());
  } else if (absl::EqualsIgnoreCase(text, ".nan")) {
    return TypedReal(std::numeric_limits<double>::quiet_NaN());
  }
  double real = 0;
  return !absl::ascii_isspace(text.back()) && absl::SimpleAtod(text, &real) ? TypedReal(real)
                                                                            : Typed();
}

Typed ReadScalar(absl::string_view text, bool quoted) {
  if (text.empty()) return {};
  const char first = text.front();
  if (text.size() == 1 && absl::ascii_isdigit(first)) return {NodeKind::kInteger, first - '0'};
  if (absl::ascii_isdigit(first) || first == '-' || first == '+' || first == '.') {
    return ReadNumber(text);
  }
  if (text.size() > 5) return {};
  if (text == "false" || absl::EqualsIgnoreCase(text, "false")) return {NodeKind::kBool, 0};
  if (absl::EqualsIgnoreCase(text, "true")) return {NodeKind::kBool, 1};
  if (absl::EqualsIgnoreCase(text, "no")) return {NodeKind::kBool, 0};
  if (absl::EqualsIgnoreCase(text, "yes")) return {NodeKind::kBool, 1};
  if (quoted) return {};
  if (text == "inf" || text == "nan") return ReadNumber(text);
  return DocumentBuilder::SpellsNull(text) ? Typed{NodeKind::kNull} : Typed();
}

}  // namespace

void* DocumentBuilder::Allocate(size_t bytes) {
  bytes = (bytes + 7) & ~size_t{7};
  total_bytes_ += bytes;
  if (bytes > free_bytes_) {
    const size_t size = std::max(bytes, kBlockBytes);
    std::byte* block =
        document_.blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
    if (size - bytes < free_bytes_) return block;
    free_ = block;
    free_bytes_ = size;
  }
  free_bytes_ -= bytes;
  return std::exchange(free_, free_ + bytes);
}

template <typename T>
Value DocumentBuilder::Block(NodeKind kind, absl::Span<const T> items, Position position) {
  auto* block = new (Allocate(sizeof(uint64_t) + items.size() * sizeof(T))) uint64_t(items.size());
  auto* copy = reinterpret_cast<T*>(block + 1);
  if constexpr (std::is_same_v<T, char>) {
    std::ranges::copy(items, copy);
  } else if constexpr (std::is_same_v<T, Slot>) {
    for (const Slot& item : items) CopyLower(item, -position.line, copy++);
  } else {
    for (const T& item : items) (new (copy++) T(item))->line = item.line - position.line;
  }
  Value value = At(position, {kind});
  value.block = block;
  return value;
}

Value DocumentBuilder::Scalar(absl::string_view text, bool quoted, Position position) {
  const Typed typed = ReadScalar(text, quoted);
  return typed.kind == NodeKind::kString ? Block<char>(typed.kind, text, position)
                                         : At(position, typed);
}

Value DocumentBuilder::Sequence(absl::Span<const Value> items, Position position) {
  return Block(NodeKind::kSequence, items, position);
}

Value DocumentBuilder::Mapping(absl::Span<const Slot> members, Position position) {
  return Block(NodeKind::kMapping, members, position);
}

DocumentBuilder::Slot DocumentBuilder::Member(Key key, absl::string_view name, Position position,
                                              Value value) {
  const char* stored = key.known() ? key.info().name : "";
  if (!key.known() && !name.empty()) {
    stored = static_cast<char*>(std::memcpy(Allocate(name.size()), name.data(), name.size()));
  }
  value.line -= position.line;
  const auto* entry = new (Allocate(sizeof(Entry))) Entry{
      value, stored, static_cast<uint32_t>(name.size()), position.column, document_.entry_count_++,
      key};
  return {entry, position.line, key};
}

std::string DocumentBuilder::WhyFull() const {
  return full() ? absl::StrCat("the parsed file passes the limit of ", limits::kDocumentBytes >> 20,
                               " MiB")
                : absl::StrCat("a collection passes the limit of ", limits::kCollectionItems,
                               " items");
}

Document DocumentBuilder::Finish(Value root) && {
  document_.root_ = new (Allocate(sizeof(Value))) Value(root);
  return std::move(document_);
}

}  // namespace gemmlogic
