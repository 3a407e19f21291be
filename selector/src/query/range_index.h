// Finds the first row of a Range table that contains a size, without reading every row.
//
// Rows are sorted by their bounds, so neighbours lie close together. Each eight of them get the
// smallest range that holds them all, each eight of those ranges another, and so on. A search goes
// down this tree from the left, and passes over every range that does not contain the size.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "image/format.h"

namespace gemmlogic {

class RangeIndex {
 public:
  RangeIndex() = default;
  // `rows` must outlive the index.
  explicit RangeIndex(absl::Span<const RangeRecord> rows);

  std::optional<uint32_t> Find(const SizeKey& size) const { return Find(hulls_.size(), 0, size); }

 private:
  absl::Span<const RangeRecord> Level(size_t level) const {
    return level == 0 ? rows_ : hulls_[level - 1];
  }
  std::optional<uint32_t> Find(size_t level, uint32_t first, const SizeKey& size) const;

  absl::Span<const RangeRecord> rows_;
  std::vector<std::vector<RangeRecord>> hulls_;  // The levels above the rows.
};

}  // namespace gemmlogic
