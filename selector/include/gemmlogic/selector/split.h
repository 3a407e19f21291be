// How a solution divides a problem among workgroups, and the workspace that takes. Pure
// arithmetic, which saturates where it would overflow. Predicates and launches both rest on it.
#pragma once

#include <cstdint>

#include "gemmlogic/logic/custom_call.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic {

// The division of one problem by one solution.
struct Split {
  uint64_t tiles_m = 0;
  uint64_t tiles_n = 0;
  uint64_t tiles = 0;       // The tiles of all batches together.
  uint64_t iterations = 0;  // The steps of DepthU that one tile takes.
  // The GlobalSplitU in force: the caller's, the solution's or the automatic one. It is 1 for a
  // persistent kernel.
  uint64_t split_u = 1;
  // The workgroups of a persistent kernel, for all batches. It is 0 for any other kernel.
  uint64_t persistent_grid = 0;
  // Whether Stream-K leaves its partial tiles to a conversion kernel.
  bool parallel_reduction = false;
  uint64_t workspace_bytes = 0;
};

// Returns a handwritten kernel's call if it is launched by that under `behavior`, and else null.
inline const CustomCall* CallInForce(const CustomCall* call, Behavior behavior) {
  return behavior.has(Switch::kCustomCalls) ? call : nullptr;
}

// Returns whether workgroups share tiles. A handwritten kernel may say so by its workspace alone,
// so `call` is its CallInForce(), or null.
inline bool IsStreamK(const KernelSpec& spec, const CustomCall* call) {
  return spec.stream_k() ||
         (call != nullptr && (call->workspace == WorkspaceKind::kStreamK ||
                              call->workspace == WorkspaceKind::kStreamKWithReduction));
}

// Returns how a kernel divides the query. `call` is null unless the kernel is handwritten and has
// one.
Split SplitProblem(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                   const Query& query);

// Returns the workspace that `split_u` untiled copies of D and of a bias gradient take. Without
// Switch::kTiledWorkspace this is all that selection counts, though a launch may need more.
uint64_t UntiledWorkspace(const ProblemType& type, const KernelSpec& spec, const Query& query,
                          uint64_t split_u);

// Returns the counters that a MultipleBufferSingleKernel launch of so many tiles uses.
uint64_t SynchronizerWords(const KernelSpec& spec, uint64_t tiles);

// Returns the most of those that selection allows a solution under `behavior`.
uint64_t SynchronizerLimit(Behavior behavior);

// The number of such counters that upstream's largest buffer holds.
inline constexpr uint64_t kSynchronizerWords = uint64_t{16} * 409'600;

// The number of flags that upstream has for the Stream-K kernels of one stream.
inline constexpr uint64_t kStreamKFlags = 2048;

}  // namespace gemmlogic
