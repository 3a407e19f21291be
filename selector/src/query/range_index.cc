#include "query/range_index.h"

#include <algorithm>

namespace gemmlogic {
namespace {

constexpr uint32_t kFanOut = 8;

bool Contains(const RangeRecord& range, const SizeKey& size) {
  for (size_t i = 0; i < size.size(); ++i) {
    if (size[i] < range.lower[i] || (range.upper[i] != kUnbounded && size[i] > range.upper[i])) {
      return false;
    }
  }
  return true;
}

RangeRecord HullOf(absl::Span<const RangeRecord> ranges) {
  RangeRecord hull = ranges.front();
  for (const auto& [lower, upper] : ranges) {
    for (size_t i = 0; i < lower.size(); ++i) {
      const bool open = upper[i] == kUnbounded || hull.upper[i] == kUnbounded;
      hull.lower[i] = std::min(hull.lower[i], lower[i]);
      hull.upper[i] = open ? kUnbounded : std::max(hull.upper[i], upper[i]);
    }
  }
  return hull;
}

}  // namespace

RangeIndex::RangeIndex(absl::Span<const RangeRecord> rows) : rows_(rows) {
  for (absl::Span<const RangeRecord> below = rows; below.size() > kFanOut; below = hulls_.back()) {
    std::vector<RangeRecord> level;
    for (size_t first = 0; first < below.size(); first += kFanOut) {
      level.push_back(HullOf(below.subspan(first, kFanOut)));
    }
    hulls_.push_back(std::move(level));
  }
}

std::optional<uint32_t> RangeIndex::Find(size_t level, uint32_t first, const SizeKey& size) const {
  const absl::Span<const RangeRecord> ranges = Level(level);
  for (uint32_t i = first; i < std::min<size_t>(first + kFanOut, ranges.size()); ++i) {
    if (!Contains(ranges[i], size)) continue;
    if (level == 0) return i;
    if (const std::optional<uint32_t> row = Find(level - 1, i * kFanOut, size)) return row;
  }
  return std::nullopt;
}

}  // namespace gemmlogic
