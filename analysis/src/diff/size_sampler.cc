#include "diff/size_sampler.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "gemmlogic/logic/hash.h"

namespace gemmlogic::analysis {
namespace {

// Samples are drawn around this size where no row has changed.
constexpr SizeKey kUsualSize = {1024, 1024, 1, 1024};
// The powers of two up to these are landmarks of every table.
constexpr int64_t kLastLandmark = 65536;
constexpr int64_t kLastBatchLandmark = 16;
// One sample in so many varies its batch count, and one value in so many stays at its anchor.
constexpr uint64_t kBatchVariesOneIn = 4;
constexpr uint64_t kValueStaysOneIn = 4;

void MarkAround(int64_t value, std::vector<int64_t>& landmarks) {
  landmarks.insert(landmarks.end(), {std::max<int64_t>(value - 1, 1), value, value + 1});
}

}  // namespace

class SizeSampler::Dice {
 public:
  bool OneIn(uint64_t count) { return Below(count) == 0; }
  int64_t Below(uint64_t limit) { return static_cast<int64_t>(StableHash("", ++throws_) % limit); }

 private:
  uint64_t throws_ = 0;
};

SizeSampler::SizeSampler(const TablePairs& pairs) {
  for (const TablePair* pair : pairs) {
    for (const TablePair::Version* version : pair->versions()) {
      LearnSolutions(version->table);
      // Between its keys, an Equality table counts only by the solutions that it adds to the pool.
      if (pair->rows() == RowMeaning::kExactSize) continue;
      LearnRows(version->table);
      AddAnchors(*version);
    }
  }
  const bool anchored = !anchors_.empty();
  for (const TablePair* pair : pairs) {
    if (anchored || pair->rows() != RowMeaning::kExactSize) continue;
    for (const TablePair::Version* version : pair->versions()) AddAnchors(*version);
  }
  if (anchors_.empty()) anchors_.push_back(kUsualSize);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    auto& [landmarks, multiples] = axes_[axis];
    const int64_t last = axis == kBatch ? kLastBatchLandmark : kLastLandmark;
    for (int64_t power = 1; power <= last; power *= 2) landmarks.push_back(power);
    multiples.push_back(1);
    SortUnique(landmarks);
    SortUnique(multiples);
  }
}

void SizeSampler::LearnRows(const Table& table) {
  std::array<absl::flat_hash_set<int64_t>, kAxes> seen;
  SizeKey last = {};
  for (uint32_t index = 0; index < table.row_count(); ++index) {
    const Row row = BoundedRow(table, index);
    for (size_t axis = 0; axis < kAxes; ++axis) {
      for (const int64_t value : {row.size[axis], row.upper[axis]}) {
        if (value == last[axis]) continue;
        last[axis] = value;
        if (seen[axis].insert(value).second) MarkAround(value, axes_[axis].landmarks);
      }
    }
  }
}

void SizeSampler::LearnSolutions(const Table& table) {
  for (uint32_t slot = 0; slot < table.solution_count(); ++slot) {
    const Solution solution = table.solution(slot);
    const SizeKey multiples = MultiplesOf(solution);
    for (size_t axis = 0; axis < kAxes; ++axis) {
      if (multiples[axis] != 1) axes_[axis].multiples.push_back(multiples[axis]);
    }
    for (const SizeCondition& condition : solution.conditions()) {
      const auto axis = static_cast<size_t>(condition.subject);
      if (axis >= kAxes || !IsSize(condition.value)) continue;
      MarkAround(condition.value, axes_[axis].landmarks);
      if (condition.relation == SizeCondition::Relation::kMultipleOf) {
        axes_[axis].multiples.push_back(condition.value);
      }
    }
  }
}

void SizeSampler::AddAnchors(const TablePair::Version& version) {
  for (const uint32_t index : version.changed_rows) {
    const Row row = BoundedRow(version.table, index);
    anchors_.push_back(row.size);
    if (row.upper != row.size) anchors_.push_back(row.upper);
  }
}

std::vector<SizeKey> SizeSampler::Draw(size_t count) const {
  Dice dice;
  std::vector<SizeKey> sizes;
  for (size_t i = 0; i < count; ++i) {
    SizeKey size = anchors_[dice.Below(anchors_.size())];
    for (const size_t axis : {kM, kN, kK}) size[axis] = DrawNear(size[axis], axes_[axis], dice);
    if (dice.OneIn(kBatchVariesOneIn)) size[kBatch] = DrawNear(size[kBatch], axes_[kBatch], dice);
    if (IsSizeKey(size)) sizes.push_back(size);
  }
  SortUnique(sizes);
  return sizes;
}

// Half of the values that move stay within a few landmarks of the anchor.
int64_t SizeSampler::DrawNear(int64_t value, const Axis& axis, Dice& dice) {
  constexpr int64_t kReach = 6;
  const std::vector<int64_t>& landmarks = axis.landmarks;
  const auto count = static_cast<int64_t>(landmarks.size());
  if (!dice.OneIn(kValueStaysOneIn)) {
    const int64_t here = std::ranges::lower_bound(landmarks, value) - landmarks.begin();
    const int64_t wanted =
        dice.OneIn(2) ? dice.Below(count) : here - kReach + dice.Below(2 * kReach);
    const int64_t at = std::clamp<int64_t>(wanted, 0, count - 2);
    value = landmarks[at] + (dice.OneIn(2) ? 0 : dice.Below(landmarks[at + 1] - landmarks[at] + 1));
  }
  return RoundToMultiple(value, axis.multiples[dice.Below(axis.multiples.size())]);
}

}  // namespace gemmlogic::analysis
