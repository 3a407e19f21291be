#include "diff/derived_sizes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <set>

#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic::analysis {
namespace {

constexpr size_t kM = 0;
constexpr size_t kN = 1;
constexpr size_t kBatch = 2;
constexpr size_t kK = 3;
constexpr size_t kAxes = 4;

// In a table with more rows, only the changed ones are compared if they alone can change an answer:
// each size is asked for every type and device, so all would cost more than reading the table.
constexpr uint32_t kManyRows = 50'000;
// Where an unbounded range is entered, unless it starts higher.
constexpr int64_t kLargeSize = 8192;
// Samples are drawn around this size where no row has changed.
constexpr SizeKey kUsualSize = {1024, 1024, 1, 1024};
// The powers of two up to these are landmarks of every table.
constexpr int64_t kLastLandmark = 65536;
constexpr int64_t kLastBatchLandmark = 16;
// One sample in so many varies its batch count, and one value in so many stays at its anchor.
constexpr uint64_t kBatchVariesOneIn = 4;
constexpr uint64_t kValueStaysOneIn = 4;

bool IsSize(int64_t value) { return value >= 1 && value <= limits::kProblemSize; }
bool IsSizeKey(const SizeKey& size) { return std::ranges::all_of(size, IsSize); }

SizeKey With(SizeKey size, size_t axis, int64_t value) {
  size[axis] = value;
  return size;
}

int64_t RoundToMultiple(int64_t value, int64_t multiple) {
  return std::max(value - value % multiple, multiple);
}

// A row with every bound a size.
Row BoundedRow(const Table& table, uint32_t index) {
  Row row = table.row(index);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    int64_t& low = row.size[axis];
    int64_t& high = row.upper[axis];
    low = std::clamp<int64_t>(low, 1, limits::kProblemSize);
    if (high == kUnbounded) high = axis == kBatch ? low : std::max(2 * low, kLargeSize);
    high = std::clamp<int64_t>(high, 1, limits::kProblemSize);
  }
  return row;
}

void SortUnique(auto& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

SizeKey Fitted(SizeKey size, const Solution& solution) {
  const SizeKey multiples = MultiplesOf(solution);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    size[axis] = RoundToMultiple(size[axis], multiples[axis]);
  }
  return size;
}

// Around `size`: one that the solution's multiples allow, and for each of them one that fails it.
void AddMultiples(const SizeKey& size, const Solution& solution, std::vector<SizeKey>& sizes) {
  const SizeKey multiples = MultiplesOf(solution);
  const SizeKey fitting = Fitted(size, solution);
  sizes.push_back(fitting);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    if (multiples[axis] > 1) sizes.push_back(With(fitting, axis, fitting[axis] - 1));
  }
}

// M and N round up to a cell, so its key is its last size. K goes to the nearest row.
void AddGridBoundaries(const Table& table, uint32_t index, std::vector<SizeKey>& sizes) {
  const Row row = BoundedRow(table, index);
  const SizeKey& key = row.size;
  AddMultiples(key, table.solution(row.solution), sizes);
  for (const size_t axis : {kM, kN}) sizes.push_back(With(key, axis, key[axis] + 1));
  if (key[kBatch] > 1) sizes.push_back(With(key, kBatch, key[kBatch] + 1));
  for (const uint32_t neighbor : {index - 1, index + 1}) {
    if (neighbor >= table.row_count()) continue;
    const SizeKey other = BoundedRow(table, neighbor).size;
    if (other == key || With(other, kK, key[kK]) != key) continue;
    const int64_t middle = (key[kK] + other[kK]) / 2;
    sizes.push_back(With(key, kK, middle));
    sizes.push_back(With(key, kK, middle + 1));
  }
}

void AddRangeBoundaries(const Table& table, uint32_t index, std::vector<SizeKey>& sizes) {
  const Row row = BoundedRow(table, index);
  sizes.push_back(row.size);
  sizes.push_back(row.upper);
  AddMultiples(row.upper, table.solution(row.solution), sizes);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    sizes.push_back(With(row.size, axis, row.size[axis] - 1));
    sizes.push_back(With(row.upper, axis, row.upper[axis] + 1));
  }
}

// A table without rows has no keys, so it is asked at sizes from the smallest to the large.
void AddLadder(std::vector<SizeKey>& sizes) {
  constexpr std::array<int64_t, 7> kSteps = {1, 16, 64, 256, 1024, 4096, 16384};
  constexpr std::array<int64_t, 3> kDepths = {64, 1024, 8192};
  for (const int64_t m : kSteps) {
    for (const int64_t n : kSteps) {
      for (const int64_t k : kDepths) sizes.push_back({m, n, 1, k});
    }
  }
}

// Visits all rows of a small table. Of a large one it visits the changed rows, and if the sides
// search it differently also one in `stride` of the others.
void ForEachRow(const TablePair& pair, const TablePair::Version& version, uint32_t stride,
                auto visit) {
  const uint32_t rows = version.table.row_count();
  if (rows <= kManyRows) {
    stride = 1;
  } else {
    for (const uint32_t index : version.changed_rows) visit(index);
    if (pair.searched_alike) return;
  }
  for (uint32_t index = 0; index < rows; index += stride) visit(index);
}

void AddBoundaries(const TablePair& pair, const TablePair::Version& version,
                   std::vector<SizeKey>& sizes) {
  const Table& table = version.table;
  const uint32_t stride = table.row_count() / kManyRows + 1;
  switch (Info(table.type()).rows) {
    case RowMeaning::kNoRows:
      AddLadder(sizes);
      break;
    case RowMeaning::kRange:
      ForEachRow(pair, version, stride,
                 [&](uint32_t index) { AddRangeBoundaries(table, index, sizes); });
      break;
    case RowMeaning::kNearSizes:
      ForEachRow(pair, version, stride,
                 [&](uint32_t index) { AddGridBoundaries(table, index, sizes); });
      break;
    case RowMeaning::kExactSize:
      break;  // Its keys are all the sizes that it answers.
  }
}

class Sampler {
 public:
  explicit Sampler(const TablePairs& pairs) {
    for (const TablePair* pair : pairs) {
      if (pair->rows() == RowMeaning::kExactSize) continue;
      for (const TablePair::Version* version : pair->versions()) Learn(*version);
    }
    const bool anchored = !anchors_.empty();
    for (const TablePair* pair : pairs) {
      if (pair->rows() != RowMeaning::kExactSize) continue;
      // Between its keys, such a table counts only by the solutions that it adds to the pool.
      for (const TablePair::Version* version : pair->versions()) {
        LearnSolutions(version->table);
        if (!anchored) AddAnchors(*version);
      }
    }
    if (anchors_.empty()) anchors_.push_back(kUsualSize);
    for (size_t axis = 0; axis < kAxes; ++axis) {
      const int64_t last = axis == kBatch ? kLastBatchLandmark : kLastLandmark;
      for (int64_t power = 1; power <= last; power *= 2) landmarks_[axis].insert(power);
      axes_[axis].landmarks.assign(landmarks_[axis].begin(), landmarks_[axis].end());
      axes_[axis].multiples.push_back(1);
      SortUnique(axes_[axis].multiples);
    }
  }

  SizeKey Draw() {
    SizeKey size = anchors_[Below(anchors_.size())];
    for (const size_t axis : {kM, kN, kK}) size[axis] = DrawNear(size[axis], axes_[axis]);
    if (OneIn(kBatchVariesOneIn)) size[kBatch] = DrawNear(size[kBatch], axes_[kBatch]);
    return size;
  }

 private:
  struct Axis {
    std::vector<int64_t> landmarks;  // Where an answer is likely to change, sorted.
    std::vector<int64_t> multiples;
  };

  void Mark(size_t axis, int64_t value) {
    if (!IsSize(value)) return;
    landmarks_[axis].insert({std::max<int64_t>(value - 1, 1), value, value + 1});
  }

  void Learn(const TablePair::Version& version) {
    const Table& table = version.table;
    for (uint32_t index = 0; index < table.row_count(); ++index) {
      const Row row = BoundedRow(table, index);
      for (size_t axis = 0; axis < kAxes; ++axis) {
        Mark(axis, row.size[axis]);
        Mark(axis, row.upper[axis]);
      }
    }
    AddAnchors(version);
    LearnSolutions(table);
  }

  void AddAnchors(const TablePair::Version& version) {
    for (const uint32_t index : version.changed_rows) {
      const Row row = BoundedRow(version.table, index);
      anchors_.push_back(row.size);
      if (row.upper != row.size) anchors_.push_back(row.upper);
    }
  }

  void LearnSolutions(const Table& table) {
    for (uint32_t slot = 0; slot < table.solution_count(); ++slot) Learn(table.solution(slot));
  }

  void Learn(const Solution& solution) {
    const SizeKey multiples = MultiplesOf(solution);
    for (size_t axis = 0; axis < kAxes; ++axis) axes_[axis].multiples.push_back(multiples[axis]);
    for (const SizeCondition& condition : solution.conditions()) {
      const auto axis = static_cast<size_t>(condition.subject);
      if (axis >= kAxes || !IsSize(condition.value)) continue;
      Mark(axis, condition.value);
      if (condition.relation == SizeCondition::Relation::kMultipleOf) {
        axes_[axis].multiples.push_back(condition.value);
      }
    }
  }

  // The anchor's value, or a landmark, or a value between two: near the anchor more often than not.
  int64_t DrawNear(int64_t value, const Axis& axis) {
    constexpr int64_t kReach = 6;
    const std::vector<int64_t>& landmarks = axis.landmarks;
    const auto count = static_cast<int64_t>(landmarks.size());
    if (!OneIn(kValueStaysOneIn)) {
      const int64_t here = std::ranges::lower_bound(landmarks, value) - landmarks.begin();
      const int64_t wanted = OneIn(2) ? Below(count) : here - kReach + Below(2 * kReach);
      const int64_t at = std::clamp<int64_t>(wanted, 0, count - 2);
      value = landmarks[at] + (OneIn(2) ? 0 : Below(landmarks[at + 1] - landmarks[at] + 1));
    }
    return RoundToMultiple(value, axis.multiples[Below(axis.multiples.size())]);
  }

  bool OneIn(uint64_t count) { return Below(count) == 0; }
  int64_t Below(uint64_t limit) { return static_cast<int64_t>(StableHash("", ++draws_) % limit); }

  std::vector<SizeKey> anchors_;
  std::array<std::set<int64_t>, kAxes> landmarks_;
  std::array<Axis, kAxes> axes_;
  uint64_t draws_ = 0;
};

}  // namespace

SizeKey MultiplesOf(const Solution& solution) {
  const KernelSpec& spec = solution.spec();
  return {spec.multiple_m, spec.multiple_n, 1, spec.multiple_k};
}

std::vector<SizeKey> OwnSizes(const Table& table, uint32_t index) {
  const Row row = BoundedRow(table, index);
  if (Info(table.type()).keyed_by_size()) return {row.size};
  std::vector<SizeKey> sizes = {row.size, row.upper};
  const SizeKey fitting = Fitted(row.upper, table.solution(row.solution));
  if (std::ranges::equal(row.size, fitting, std::less_equal())) sizes.push_back(fitting);
  return sizes;
}

std::vector<SizeKey> KeySizes(const TablePairs& pairs) {
  std::vector<SizeKey> sizes;
  const auto add = [&](const Table& table, uint32_t index) {
    if (const SizeKey key = table.row(index).size; IsSizeKey(key)) sizes.push_back(key);
  };
  for (const TablePair* pair : pairs) {
    if (!Info(pair->type()).keyed_by_size()) continue;
    for (const TablePair::Version* version : pair->versions()) {
      ForEachRow(*pair, *version, /*stride=*/1,
                 [&](uint32_t index) { add(version->table, index); });
    }
  }
  SortUnique(sizes);
  return sizes;
}

std::vector<SizeKey> BoundarySizes(const TablePairs& pairs, const std::vector<SizeKey>& keys) {
  std::vector<SizeKey> sizes;
  for (const TablePair* pair : pairs) {
    if (pair->same()) continue;
    for (const TablePair::Version* version : pair->versions())
      AddBoundaries(*pair, *version, sizes);
  }
  SortUnique(sizes);
  std::erase_if(sizes, [&](const SizeKey& size) {
    return !IsSizeKey(size) || std::ranges::binary_search(keys, size);
  });
  return sizes;
}

std::vector<SizeKey> SampleSizes(const TablePairs& pairs, size_t count) {
  Sampler sampler(pairs);
  std::vector<SizeKey> sizes(count);
  std::ranges::generate(sizes, [&] { return sampler.Draw(); });
  std::erase_if(sizes, [](const SizeKey& size) { return !IsSizeKey(size); });
  SortUnique(sizes);
  return sizes;
}

}  // namespace gemmlogic::analysis
