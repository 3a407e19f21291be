// One GEMM call with everything resolved: what each kernel of its plan is packed from.
#pragma once

#include <array>
#include <cstdint>

#include "absl/status/status.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/selector/query.h"
#include "gemmlogic/selector/split.h"
#include "plan/argument_writer.h"

namespace gemmlogic {

using Extents = std::array<uint64_t, 3>;

// Upstream's names for a matrix's element, leading and batch strides.
using StrideNames = std::array<const char*, 3>;

struct Call {
  Call(const Solution& chosen, const Problem& asked, const Query& resolved, const Operands& given,
       bool cu_fallback);

  bool has(Switch id) const { return query.behavior.has(id); }
  bool revised() const { return has(Switch::kRevisedArguments); }
  bool splits_k() const { return split.split_u > 1; }
  bool clustered() const { return spec.cluster[0] > 1 || spec.cluster[1] > 1; }
  // Whether Stream-K passes partial tiles through the workspace and flags.
  bool has_partials() const { return stream_k && !spec.stream_k_atomic; }
  // Whether the arguments are arrays of pointers, for a kernel that also takes strided batches.
  bool pointer_array() const { return problem.pointer_array && type.strided_batched; }
  // The earlier build drops StochasticRounding from its library, so its host passes no seed.
  bool passes_seed() const { return type.stochastic_rounding && revised(); }
  // Whether the bias is the sum of D's rows, which a last kernel makes from the workspace.
  bool reduces_bias() const {
    return type.gradient && type.bias != 0 && problem.bias_vector &&
           problem.bias_source == BiasSource::kD;
  }

  // What the main kernel takes for D and C, which may be the workspace.
  bool d_is_workspace() const;
  bool c_is_workspace() const;
  bool has_packed_strides() const;
  Layout packed() const;
  DeviceAddress flags() const { return split.parallel_reduction ? 0 : operands.synchronizer; }

  DataType bias_type() const { return problem.bias_vector ? query.bias_type : DataType::kF32; }
  uint32_t BiasTypeCode() const;
  uint32_t ActivationCode() const;
  // The first word of universal arguments.
  uint32_t GemmInfo() const { return pointer_array() ? 1 | 3U << 30 : 1; }

  // These write runs of arguments that several kernels share.
  void PutStrides(ArgumentWriter& out, const StrideNames& names, const Layout& layout,
                  bool initial = false) const {
    if (initial) out.Count(names[0], 1);
    out.Count(names[1], layout.leading);
    // A batch of one never takes the step, so it may wrap as upstream's does.
    if (query.batch > 1) out.Require(names[2], layout.batch_stride, UINT32_MAX);
    out.Word(names[2], static_cast<uint32_t>(layout.batch_stride));
  }
  void PutOutputSizes(ArgumentWriter& out) const {
    out.Count("size_0", query.m);
    out.Count("size_1", query.n);
    out.Count("size_2", query.batch);
  }
  void PutScales(ArgumentWriter& out) const;
  void PutActivation(ArgumentWriter& out) const;

  const Solution& solution;
  const Problem& problem;
  const Query& query;
  const ProblemType& type;
  const KernelSpec& spec;
  const CustomCall* custom;  // Null unless the kernel launches by it.
  const Split split;
  const bool stream_k;
  const Accumulation accumulation;
  // WorkGroupMappingXCC is launched as 1.
  const bool waives_xcc;
  Operands operands;  // Without what the problem does not use.
  DeviceAddress block_scale_a = 0;
  DeviceAddress block_scale_b = 0;
};

inline constexpr StrideNames kStridesA = {"strideA0", "strideA1", "strideA2"};
inline constexpr StrideNames kStridesB = {"strideB0", "strideB1", "strideB2"};
inline constexpr StrideNames kStridesC = {"strideC0", "strideC1", "strideC2"};
inline constexpr StrideNames kStridesD = {"strideD0", "strideD1", "strideD2"};
inline constexpr StrideNames kStridesE = {"strideE0", "strideE1", "strideE2"};

// Sets a kernel's workgroups, or says why no GPU can launch them.
absl::Status SetGrid(KernelLaunch& kernel, const Extents& workgroup_size,
                     const Extents& workgroups);
// All workgroups along x.
Extents Flatten(const Extents& workgroups);

}  // namespace gemmlogic
