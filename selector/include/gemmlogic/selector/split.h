// How a solution divides a problem among workgroups, and the workspace that takes. Pure
// arithmetic, which saturates where it would overflow. Predicates and launches both rest on it.
#pragma once

#include <cstdint>

#include "gemmlogic/logic/custom_call.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic {

struct Split {
  uint64_t tiles_m = 0;
  uint64_t tiles_n = 0;
  uint64_t tiles = 0;       // Of all batches.
  uint64_t iterations = 0;  // Of one tile.
  // GlobalSplitU in force: the caller's, the solution's or the automatic one. 1 if persistent.
  uint64_t split_u = 1;
  // Of a persistent kernel, its workgroups for all batches; otherwise 0.
  uint64_t persistent_grid = 0;
  // Whether Stream-K leaves its partial tiles to a conversion kernel.
  bool parallel_reduction = false;
  uint64_t workspace_bytes = 0;
};

// A handwritten kernel's call, if it has one and launches by it.
inline const CustomCall* CallInForce(const CustomCall* call, Behavior behavior) {
  return behavior.has(Switch::kCustomCalls) ? call : nullptr;
}

// Whether workgroups share tiles. A handwritten kernel may say so by its workspace alone.
inline bool IsStreamK(const KernelSpec& spec, const CustomCall* call) {
  return spec.stream_k() || (call != nullptr && call->workspace >= WorkspaceKind::kStreamK);
}

// `call` is null unless the kernel is handwritten and has one.
Split SplitProblem(const ProblemType& type, const KernelSpec& spec, const CustomCall* call,
                   const Query& query);

// The workspace that `split_u` untiled copies of D and of a bias gradient take. Without
// Switch::kTiledWorkspace this is all that selection counts, though a launch may need more.
uint64_t UntiledWorkspace(const ProblemType& type, const KernelSpec& spec, const Query& query,
                          uint64_t split_u);

// The counters that a MultipleBufferSingleKernel launch of so many tiles uses.
uint64_t SynchronizerWords(const KernelSpec& spec, uint64_t tiles);
// How many of those upstream's buffer holds.
inline constexpr uint64_t kSynchronizerWords = uint64_t{16} * 409'600;
// And how many flags it has for the Stream-K kernels of one stream.
inline constexpr uint64_t kStreamKFlags = 2048;

}  // namespace gemmlogic
