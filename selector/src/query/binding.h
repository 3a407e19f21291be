#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/selector/selector.h"
#include "image/image.h"
#include "type_row.h"

namespace gemmlogic {

// A problem-type row on a device. It has all that a search needs to reach the row's tables, in one
// cache line.
struct alignas(64) BoundRow {
  ProblemType type;
  Slice sections;
  uint32_t number;  // Its place among the image's rows.
  uint8_t ranked;   // Bit i says that the ranked search asks section `sections.first + i`.
  bool asked;       // Its PerfMetric is one that is searched.
  bool cu_fallback;
};

// What a Selector is: an image, a device, and the problem-type rows that serve it.
struct Binding {
  Binding(std::shared_ptr<const Image> library, const Device& on, Behavior under,
          const BindOptions& options);

  // Returns whether the row's PerfMetric is one that is searched.
  bool Asks(const TypeRowRecord& row) const {
    return !row.other_metric ||
           (environment.selects_stream_k() && row.which_metric == OtherMetric::kStreamK);
  }

  // Returns the rows that serve the device, in the order of the search.
  absl::Span<const BoundRow> rows() const { return rows_; }

  // Returns those of them that have the RowKey() of `type`; no other can match it.
  absl::Span<const BoundRow> RowsLike(const ProblemType& type) const {
    const Slice rows = buckets_[Find(RowKey(type))].rows;
    return {by_key_.data() + rows.first, rows.count};
  }

  std::shared_ptr<const Image> image;
  Device device;
  Behavior behavior;
  GridSearch grid;
  Environment environment;

 private:
  struct Bucket {
    uint64_t key = 0;
    Slice rows;  // A run of by_key_, which is empty if the bucket is free.
  };

  size_t Find(uint64_t key) const {
    const size_t mask = buckets_.size() - 1;
    size_t at = (key * 0x9e3779b97f4a7c15) >> 48 & mask;
    while (buckets_[at].key != key && buckets_[at].rows.count != 0) at = (at + 1) & mask;
    return at;
  }

  std::vector<BoundRow> rows_;
  std::vector<BoundRow> by_key_;
  // These are open-addressed, and at most half full. std::unordered_map adds 20 ns to a selection,
  // and Abseil's tables would be another library for every embedding program to link.
  std::vector<Bucket> buckets_;
};

}  // namespace gemmlogic
