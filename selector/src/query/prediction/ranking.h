// The order of kernels whose latencies are estimated. It allocates nothing.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "absl/types/span.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic::prediction {

class Ranking {
 public:
  struct Entry {
    double cycles;  // Infinite if the model rules the kernel out.
    const KernelSpec* spec;
    uint32_t slot;  // The last tie goes to the lower.
  };

  void Add(const Entry& entry);

  // The fastest first, except that those within 1% of the fastest go by their tiles' arithmetic
  // intensity. Kernels that are ruled out are there only if all are. Call it once.
  absl::Span<const Entry> Finish();

 private:
  // Only the fastest are kept, as many as a query can ask for. Once it is full it is a heap.
  std::array<Entry, limits::kTop> entries_;
  size_t size_ = 0;
};

}  // namespace gemmlogic::prediction
