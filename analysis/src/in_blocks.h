// Works through a long list on several threads, with a result that does not depend on them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {

// Has `work` add each index below `count` to the Part of its block of indices, and hands the parts
// to `collect` in their order, on the calling thread. Only a bounded number of parts exist at once.
// The error, if there is one, is that of the lowest index.
template <typename Part>
absl::Status InBlocks(size_t count, int jobs, absl::FunctionRef<absl::Status(size_t, Part&)> work,
                      absl::FunctionRef<void(Part&)> collect) {
  constexpr size_t kBlocksPerRound = 128;
  // A short list gets short blocks, or one thread would have it all.
  const size_t length = std::clamp<size_t>(count / kBlocksPerRound, 32, 512);
  const size_t round = kBlocksPerRound * length;
  for (size_t start = 0; start < count; start += round) {
    std::vector<Part> parts(CeilDiv(std::min(count - start, round), length));
    const auto fill = [&](size_t block) {
      const size_t first = start + block * length;
      Part part;
      for (size_t index = first; index < std::min(first + length, count); ++index) {
        GEMMLOGIC_RETURN_IF_ERROR(work(index, part));
      }
      parts[block] = std::move(part);
      return absl::OkStatus();
    };
    GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(parts.size(), jobs, fill));
    for (Part& part : parts) collect(part);
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::analysis
