#include "document_builder.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <limits>
#include <new>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic {
namespace {

using document_internal::Value;

// Small enough for malloc to hand the same memory out again, file after file.
constexpr size_t kBlockBytes = size_t{64} << 10;

Value At(Position position, NodeKind kind) {
  return {{0}, position.line, position.column & 0xffffff, kind};
}

bool ReadNumber(absl::string_view text, Value& value) {
  const bool negative = text.front() == '-';
  const absl::string_view digits = text.substr(negative || text.front() == '+' ? 1 : 0);
  if (digits.empty()) return false;
  if (absl::ascii_isdigit(digits.front())) {
    const char* end = text.data() + text.size();
    const auto [stop, error] =
        std::from_chars(negative ? text.data() : digits.data(), end, value.integer);
    if (stop == end && error == std::errc()) {
      value.kind = NodeKind::kInteger;
      return true;
    }
  }
  if (absl::EqualsIgnoreCase(digits, ".inf")) {
    value.real = (negative ? -1 : 1) * std::numeric_limits<double>::infinity();
  } else if (absl::EqualsIgnoreCase(text, ".nan")) {
    value.real = std::numeric_limits<double>::quiet_NaN();
  } else if (absl::ascii_isspace(text.back()) || !absl::SimpleAtod(text, &value.real)) {
    return false;
  }
  value.kind = NodeKind::kReal;
  return true;
}

// Whether `text` is anything but a string.
bool ReadTyped(absl::string_view text, bool quoted, Value& value) {
  if (text.empty()) return false;
  const char first = text.front();
  if (absl::ascii_isdigit(first) || first == '-' || first == '+' || first == '.') {
    return ReadNumber(text, value);
  }
  if (text.size() > 5) return false;
  const bool is_true = absl::EqualsIgnoreCase(text, "true");
  if (is_true || absl::EqualsIgnoreCase(text, "false")) {
    value.kind = NodeKind::kBool;
    value.integer = is_true ? 1 : 0;
    return true;
  }
  if (quoted) return false;
  if (text == "inf" || text == "nan") return ReadNumber(text, value);
  if (!DocumentBuilder::SpellsNull(text)) return false;
  value.kind = NodeKind::kNull;
  return true;
}

}  // namespace

bool DocumentBuilder::SpellsNull(absl::string_view text) {
  return text == "null" || text == "~" || text == "Null" || text == "NULL";
}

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
T* DocumentBuilder::Block(Value& value, absl::Span<const T> items) {
  auto* block = new (Allocate(sizeof(uint64_t) + items.size() * sizeof(T))) uint64_t(items.size());
  value.block = block;
  auto* copies = reinterpret_cast<T*>(block + 1);
  std::uninitialized_copy(items.begin(), items.end(), copies);
  return copies;
}

Value DocumentBuilder::Scalar(absl::string_view text, bool quoted, Position position) {
  Value value = At(position, NodeKind::kString);
  if (!ReadTyped(text, quoted, value)) Block<char>(value, text);
  return value;
}

Value DocumentBuilder::Sequence(absl::Span<const Value> items, Position position) {
  Value value = At(position, NodeKind::kSequence);
  for (Value& item : absl::MakeSpan(Block(value, items), items.size())) item.line -= position.line;
  return value;
}

Value DocumentBuilder::Mapping(absl::Span<const Slot> members, Position position) {
  Value value = At(position, NodeKind::kMapping);
  for (Slot& slot : absl::MakeSpan(Block(value, members), members.size())) {
    slot.line -= position.line;
  }
  return value;
}

DocumentBuilder::Slot DocumentBuilder::Member(absl::string_view name, Position position,
                                              Value value) {
  const Key key = Key::Find(name);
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

bool DocumentBuilder::full() const { return total_bytes_ > limits::kDocumentBytes; }

Document DocumentBuilder::Finish(Value root) && {
  document_.root_ = new (Allocate(sizeof(Value))) Value(root);
  return std::move(document_);
}

}  // namespace gemmlogic
