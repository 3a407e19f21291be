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

// Counts of threads or workgroups along x, y and z.
using Extents = std::array<uint64_t, 3>;

// Upstream's names for a matrix's element, leading and batch strides.
using StrideNames = std::array<const char*, 3>;

// A call refers to the solution, problem and query that it was made from.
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

  // These return whether the main kernel is given the workspace in place of D, or of C.
  bool d_is_workspace() const;
  bool c_is_workspace() const;

  // Returns whether the main kernel is given the strides of packed() for C and D.
  bool has_packed_strides() const;

  // Returns the layout of a D without gaps, which is how the workspace holds it.
  Layout packed() const;

  // Returns the address of Stream-K's flags. The address 0 asks for a parallel reduction.
  DeviceAddress flags() const { return split.parallel_reduction ? 0 : operands.synchronizer; }

  // Returns the type of the bias, which is f32 for a problem without one.
  DataType bias_type() const { return problem.bias_vector ? query.bias_type : DataType::kF32; }

  // These return the numbers by which a kernel knows the bias type and the activation.
  uint32_t BiasTypeCode() const;
  uint32_t ActivationCode() const;

  // Returns the first word of universal arguments: the count of GEMMs, and how they are passed.
  uint32_t GemmInfo() const {
    constexpr uint32_t kOneGemm = 1;
    constexpr uint32_t kByPointerArrays = 3U << 30;
    return pointer_array() ? kOneGemm | kByPointerArrays : kOneGemm;
  }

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
  // How the kernel is called. It is null unless the kernel is launched by a CustomKernel block.
  const CustomCall* custom;
  const Split split;
  const bool stream_k;
  const Accumulation accumulation;
  // Whether WorkGroupMappingXCC is launched as 1.
  const bool waives_xcc;
  // The caller's operands, with 0 for each address that the problem does not use.
  Operands operands;
  DeviceAddress block_scale_a = 0;
  DeviceAddress block_scale_b = 0;
};

inline constexpr StrideNames kStridesA = {"strideA0", "strideA1", "strideA2"};
inline constexpr StrideNames kStridesB = {"strideB0", "strideB1", "strideB2"};
inline constexpr StrideNames kStridesC = {"strideC0", "strideC1", "strideC2"};
inline constexpr StrideNames kStridesD = {"strideD0", "strideD1", "strideD2"};
inline constexpr StrideNames kStridesE = {"strideE0", "strideE1", "strideE2"};

// Sets a kernel's workgroups, or returns why no GPU can launch them.
absl::Status SetGrid(KernelLaunch& kernel, const Extents& workgroup_size,
                     const Extents& workgroups);

// Returns a grid that has all these workgroups along x.
Extents Flatten(const Extents& workgroups);

}  // namespace gemmlogic
