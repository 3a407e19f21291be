// The parts of a workspace that persistent and other kernels have in common.
#pragma once

#include <cstdint>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/selector/split.h"

namespace gemmlogic {

// What a kernel keeps in the workspace for each element of D and of a bias gradient.
struct ElementBytes {
  uint64_t d;
  uint64_t bias;
};

// Returns those sizes for a kernel, whose `call` is its CallInForce() or null.
inline ElementBytes ElementBytesOf(const ProblemType& type, const KernelSpec& spec,
                                   const CustomCall* call) {
  if (call == nullptr) return {spec.workspace_element_bytes, spec.workspace_bias_bytes};
  if (call->workspace_element_bytes != 0) {
    return {call->workspace_element_bytes, call->workspace_bias_bytes};
  }
  const bool accumulates =
      call->workspace != WorkspaceKind::kNone || spec.accumulation != Accumulation::kNone;
  return {accumulates ? static_cast<uint64_t>(Bytes(type.compute)) : 0, spec.workspace_bias_bytes};
}

// Returns the bytes that a bias gradient takes when K is split into so many `copies`.
inline uint64_t BiasGradientBytes(const ProblemType& type, const Query& query,
                                  uint64_t element_bytes, uint64_t copies) {
  if (!type.gradient || type.bias == 0 || query.needs.bias == 0) return 0;
  switch (query.needs.bias_source) {
    case BiasSource::kA:
      return copies > 1 ? Product(query.m, element_bytes, copies) : 0;
    case BiasSource::kB:
      return copies > 1 ? Product(query.n, element_bytes, copies) : 0;
    case BiasSource::kD:
      return copies > 1 ? 0 : Product(query.m, query.n, query.batch, Bytes(type.compute));
    case BiasSource::kC:
      break;
  }
  return 0;
}

// Returns the bytes in which each of so many tiles leaves its largest value.
inline uint64_t AmaxBytes(const ProblemType& type, uint64_t tiles) {
  return type.amax_d ? Product(tiles, Bytes(type.compute)) : 0;
}

}  // namespace gemmlogic
