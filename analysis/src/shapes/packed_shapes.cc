// A workload has millions of sizes and few kinds of problem, and most of its numbers are small. So
// each shape is a record of varints:
//
//   kind, calls, the length of the sizes, the sizes, line, solution index, the user's cells
//
// The sizes end before the trailing ones that have their defaults, so that equal sizes have equal
// bytes and can be merged without being read. For example, the sizes of a 4096 x 40 x 4096 problem
// take five bytes. Records stand in blocks, so that the list grows without being moved.
#include "gemmlogic/analysis/packed_shapes.h"

#include <algorithm>
#include <bit>
#include <iterator>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "absl/hash/hash.h"
#include "gemmlogic/internal/varint.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/hash.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {
namespace {

constexpr size_t kRecordsPerBlock = 1024;

void PutNumber(uint64_t number, std::string& bytes) {
  WriteVarint(number, std::back_inserter(bytes));
}

ByteReader ReaderOf(absl::string_view bytes) {
  return ByteReader({reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()});
}

absl::string_view AsText(absl::Span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

uint64_t TakeNumber(ByteReader& bytes) { return bytes.Varint<uint64_t>(); }

void PutOptional(const std::optional<int64_t>& number, std::string& bytes) {
  PutNumber(number ? 1 : 0, bytes);
  if (number) PutNumber(*number, bytes);
}

std::optional<int64_t> TakeOptional(ByteReader& bytes) {
  if (TakeNumber(bytes) == 0) return std::nullopt;
  return static_cast<int64_t>(TakeNumber(bytes));
}

void PutText(absl::string_view text, std::string& bytes) {
  PutNumber(text.size(), bytes);
  bytes.append(text.data(), text.size());
}

absl::string_view TakeText(ByteReader& bytes) { return AsText(bytes.Bytes(TakeNumber(bytes))); }

std::string PackSizes(const Problem& problem) {
  constexpr Problem kPlain;
  std::string bytes;
  size_t needed = 0;
  for (const auto size : kSizeMembers) {
    PutNumber(problem.*size, bytes);
    if (problem.*size != kPlain.*size) needed = bytes.size();
  }
  if (std::ranges::none_of(kStrideMembers, [&](auto stride) { return !!(problem.*stride); })) {
    bytes.resize(needed);
    return bytes;
  }
  for (const auto stride : kStrideMembers) PutOptional(problem.*stride, bytes);
  return bytes;
}

void UnpackSizes(ByteReader bytes, Problem& problem) {
  constexpr Problem kPlain;
  for (const auto size : kSizeMembers) {
    problem.*size = bytes.done() ? kPlain.*size : static_cast<int64_t>(TakeNumber(bytes));
  }
  for (const auto stride : kStrideMembers) {
    problem.*stride = bytes.done() ? std::nullopt : TakeOptional(bytes);
  }
}

// What MergeEqual() tells kinds apart by.
auto QuestionOf(const Shape& shape) {
  const Device device = shape.device.value_or(Device());
  return std::tuple(WithoutSizes(shape.problem), shape.problem.workspace, shape.environment,
                    reinterpret_cast<uintptr_t>(device.target), device.cu_count, device.xcd_count,
                    device.chip_id, device.lds_override);
}

bool AreOfOneKind(const Shape& one, const Shape& other) {
  Problem resized = one.problem;
  for (const auto size : kSizeMembers) resized.*size = other.problem.*size;
  for (const auto stride : kStrideMembers) resized.*stride = other.problem.*stride;
  // A plan tells 0 from -0.
  const auto rest = [](const Shape& shape) {
    return std::tuple_cat(
        std::tuple(std::bit_cast<uint64_t>(shape.alpha), std::bit_cast<uint64_t>(shape.beta)),
        std::tie(shape.device, shape.environment, shape.solution, shape.pointers));
  };
  return resized == other.problem && rest(one) == rest(other);
}

// It covers what can take many values, and what most often tells the kinds of a workload apart.
uint64_t HashOfKind(const Shape& shape) {
  const Problem& problem = shape.problem;
  const Environment& variables = shape.environment;
  uint64_t hash = absl::HashOf(problem.workspace, problem.splitk, problem.wgm, problem.transpose_a,
                               problem.transpose_b, problem.a_type, problem.d_type, shape.alpha,
                               shape.beta, shape.device.value_or(Device()).cu_count,
                               variables.fixed_grid.value_or(0), variables.max_cus.value_or(0));
  if (const auto& name = shape.solution) {
    hash = absl::HashOf(hash, name->file, name->index, name->position);
  }
  return shape.pointers ? absl::HashOf(hash, *shape.pointers) : hash;
}

}  // namespace

struct PackedShapes::Block {
  std::string bytes;
  std::vector<uint32_t> ends;
};

struct PackedShapes::Record {
  uint64_t kind = 0;
  uint64_t calls = 0;
  absl::string_view sizes;
  absl::string_view rest;
};

PackedShapes::PackedShapes(const std::vector<Shape>& shapes) {
  for (const Shape& shape : shapes) Add(shape);
}

uint32_t PackedShapes::PlaceOfKind(const Shape& shape) {
  const uint64_t hash = HashOfKind(shape);
  for (auto [next, end] = kind_places_.equal_range(hash); next != end; ++next) {
    if (AreOfOneKind(shape, kinds_[next->second])) return next->second;
  }
  kinds_.push_back(shape);
  return kind_places_.emplace(hash, kinds_.size() - 1)->second;
}

void PackedShapes::Add(const Shape& shape) {
  std::string rest;
  PutNumber(shape.line, rest);
  PutOptional(shape.solution_index, rest);
  for (const UserCell& cell : shape.user_cells) {
    const auto [place, added] = column_places_.try_emplace(cell.column, columns_.size());
    if (added) columns_.push_back(cell.column);
    PutNumber(place->second, rest);
    PutText(cell.text, rest);
  }
  Append({PlaceOfKind(shape), shape.calls, PackSizes(shape.problem), rest});
}

void PackedShapes::Append(const Record& record) {
  if (size_++ % kRecordsPerBlock == 0) {
    blocks_.push_back(std::make_shared<Block>());
  } else if (blocks_.back().use_count() > 1) {
    blocks_.back() = std::make_shared<Block>(*blocks_.back());
  }
  auto& [bytes, ends] = *blocks_.back();
  PutNumber(record.kind, bytes);
  PutNumber(record.calls, bytes);
  PutText(record.sizes, bytes);
  bytes.append(record.rest.data(), record.rest.size());
  ends.push_back(static_cast<uint32_t>(bytes.size()));
  if (ends.size() == kRecordsPerBlock) bytes.shrink_to_fit();
}

PackedShapes::Record PackedShapes::RecordAt(size_t index) const {
  const Block& block = *blocks_[index / kRecordsPerBlock];
  const size_t slot = index % kRecordsPerBlock;
  const uint32_t start = slot == 0 ? 0 : block.ends[slot - 1];
  ByteReader bytes = ReaderOf({block.bytes.data() + start, block.ends[slot] - start});
  // The members of a list in braces are worked out in their order.
  return {TakeNumber(bytes), TakeNumber(bytes), TakeText(bytes), AsText(bytes.Bytes())};
}

size_t PackedShapes::KindOf(size_t index) const { return RecordAt(index).kind; }

Shape PackedShapes::operator[](size_t index) const {
  const Record record = RecordAt(index);
  Shape shape = kinds_[record.kind];
  UnpackSizes(ReaderOf(record.sizes), shape.problem);
  shape.calls = record.calls;
  ByteReader rest = ReaderOf(record.rest);
  shape.line = static_cast<uint32_t>(TakeNumber(rest));
  shape.solution_index = TakeOptional(rest);
  shape.user_cells.clear();
  while (!rest.done()) {
    shape.user_cells.push_back({columns_[TakeNumber(rest)], std::string(TakeText(rest))});
  }
  return shape;
}

std::vector<Shape> PackedShapes::Unpack() const {
  std::vector<Shape> shapes;
  shapes.reserve(size_);
  for (size_t index = 0; index < size_; ++index) shapes.push_back((*this)[index]);
  return shapes;
}

void PackedShapes::EditKinds(absl::FunctionRef<void(Shape&)> edit) {
  kind_places_.clear();
  for (uint32_t place = 0; place < kinds_.size(); ++place) {
    edit(kinds_[place]);
    kind_places_.emplace(HashOfKind(kinds_[place]), place);
  }
}

PackedShapes PackedShapes::Merged(absl::FunctionRef<bool(const Shape&)> wanted) const {
  // Each wanted kind has the number of its question.
  std::vector<std::optional<size_t>> questions(kinds_.size());
  std::map<decltype(QuestionOf({})), size_t> numbers;
  for (size_t kind = 0; kind < kinds_.size(); ++kind) {
    if (!wanted(kinds_[kind])) continue;
    questions[kind] = numbers.try_emplace(QuestionOf(kinds_[kind]), numbers.size()).first->second;
  }
  const auto hash = [&](uint32_t index) {
    const Record record = RecordAt(index);
    return StableHash(record.sizes, *questions[record.kind]);
  };
  const auto equal = [&](uint32_t index, uint32_t other_index) {
    const Record one = RecordAt(index);
    const Record other = RecordAt(other_index);
    return one.sizes == other.sizes && questions[one.kind] == questions[other.kind];
  };
  absl::flat_hash_set<uint32_t, decltype(hash), decltype(equal)> firsts(0, hash, equal);
  firsts.reserve(size_);
  std::vector<uint64_t> calls(size_);
  std::vector<bool> kept(size_);
  for (uint32_t index = 0; index < size_; ++index) {
    // The set outgrows the caches, so its places are fetched some turns before they are needed.
    constexpr uint32_t kAhead = 16;
    if (index + kAhead < size_ && questions[KindOf(index + kAhead)])
      firsts.prefetch(index + kAhead);
    const Record record = RecordAt(index);
    if (!questions[record.kind]) continue;
    const uint32_t first = *firsts.insert(index).first;
    kept[first] = true;
    calls[first] = Sum(calls[first], record.calls);
  }
  if (firsts.size() == size_) return *this;

  PackedShapes merged;
  merged.columns_ = columns_;
  merged.column_places_ = column_places_;
  std::vector<std::optional<uint32_t>> new_kinds(kinds_.size());
  for (size_t index = 0; index < size_; ++index) {
    if (!kept[index]) continue;
    const auto [kind, own_calls, sizes, rest] = RecordAt(index);
    if (!new_kinds[kind]) new_kinds[kind] = merged.PlaceOfKind((*this)[index]);
    merged.Append({*new_kinds[kind], calls[index], sizes, rest});
  }
  return merged;
}

}  // namespace gemmlogic::analysis
