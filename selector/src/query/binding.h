#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/selector/selector.h"
#include "query/image.h"

namespace gemmlogic {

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
  absl::Span<const TypeRowRecord* const> rows() const { return rows_; }
  // Returns those of them that have the MatrixKey() of `type`; no other can match it.
  absl::Span<const TypeRowRecord* const> RowsLike(const ProblemType& type) const;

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

  size_t Find(uint64_t key) const;

  std::vector<const TypeRowRecord*> rows_;
  std::vector<const TypeRowRecord*> by_key_;
  std::vector<Bucket> buckets_;  // Open-addressed, and at most half full.
};

}  // namespace gemmlogic
