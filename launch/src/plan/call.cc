#include "plan/call.h"

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/selector/predicates.h"
#include "plan/refuse.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kMaxThreads = 1024;

// The numbers by which upstream's kernels know the activations.
enum ActivationNumber : uint8_t {
  kIdentityNumber = 0,
  kGeluNumber = 3,
  kReluNumber = 5,
  kSigmoidNumber = 6,
  kGeluGradientNumber = 8,
  kReluGradientNumber = 9,
  kSwishNumber = 11,
  kClampNumber = 13,
};

bool ScalesBlocks(ScaleMode mode) {
  return mode != ScaleMode::kNone && mode != ScaleMode::kScalar && mode != ScaleMode::kVector;
}

// AdaptiveGemmGSUA turns to a conversion kernel where few tiles or many parts would crowd the
// synchronizer.
Accumulation AccumulationOf(const KernelSpec& spec, const Query& query, const Split& split) {
  constexpr uint64_t kFewTiles = 64;
  constexpr uint64_t kManyIterations = 64;
  constexpr uint64_t kManyParts = 64;
  if (!spec.adaptive_accumulation || spec.persistent()) return spec.accumulation;
  const bool deep = split.tiles <= kFewTiles &&
                    static_cast<int>(split.tiles) < query.device.cu_count &&
                    split.iterations >= kManyIterations;
  return deep || split.split_u >= kManyParts ? Accumulation::kMultipleBuffer : spec.accumulation;
}

// Selection admits any XCC on an MI300A in the belief that it will be launched as 1. Upstream does
// that for CU fallbacks alone; here it holds for every solution that needed the exemption.
bool NeedsMi300aExemption(const KernelSpec& spec, const Query& query) {
  return spec.xcc > 1 && query.behavior.has(Switch::kMi300aXcc) && IsMi300a(query.device) &&
         CheckDevice(spec, query.device, query.behavior.With(Switch::kMi300aXcc, false));
}

}  // namespace

Call::Call(const Solution& chosen, const Problem& asked, const Query& resolved,
           const Operands& given, bool cu_fallback)
    : solution(chosen),
      problem(asked),
      query(resolved),
      type(chosen.problem_type()),
      spec(chosen.spec()),
      custom(CallInForce(chosen.custom_call(), query.behavior)),
      split(SplitProblem(type, spec, custom, query)),
      stream_k(IsStreamK(spec, custom)),
      accumulation(AccumulationOf(spec, query, split)),
      waives_xcc(cu_fallback || NeedsMi300aExemption(spec, query)),
      operands(given) {
  if (ScalesBlocks(problem.scale_a)) block_scale_a = given.scale_a;
  if (ScalesBlocks(problem.scale_b)) block_scale_b = given.scale_b;
  if (problem.scale_a == ScaleMode::kNone || block_scale_a != 0) operands.scale_a = 0;
  if (problem.scale_b == ScaleMode::kNone || block_scale_b != 0) operands.scale_b = 0;
  if (!problem.scale_c) operands.scale_c = 0;
  if (!problem.scale_d) operands.scale_d = 0;
  if (!problem.use_e) operands.e = 0;
  if (!problem.bias_vector) operands.bias = 0;
  if (!problem.amax_d) operands.amax_d = 0;
  if (problem.scale_alpha_vector) {
    operands.alpha = 1;
  } else {
    operands.scale_alpha_vector = 0;
  }
  if (query.k == 0) operands.alpha = 0;
}

bool Call::c_is_workspace() const {
  if (!splits_k()) return split.parallel_reduction;
  return accumulation == Accumulation::kMultipleBuffer ||
         (accumulation == Accumulation::kSingleBuffer &&
          (type.compute != type.d || type.activation != ActivationSet::kNone));
}

bool Call::d_is_workspace() const {
  return c_is_workspace() ||
         (splits_k() && accumulation == Accumulation::kMultipleBufferSingleKernel);
}

bool Call::has_packed_strides() const {
  if (!splits_k()) return split.parallel_reduction && has(Switch::kShortSchedule);
  return accumulation != (has(Switch::kSingleKernelStrides)
                              ? Accumulation::kMultipleBufferSingleKernel
                              : Accumulation::kNone);
}

Layout Call::packed() const { return {query.m, query.n, query.m, Product(query.m, query.n)}; }

uint32_t Call::BiasTypeCode() const {
  // The earlier run-time numbers differ from the logic's in the 8-bit floats alone.
  constexpr uint32_t kEarlierF8 = 9;
  constexpr uint32_t kEarlierBf8 = 10;
  if (!revised() && bias_type() == DataType::kF8Fnuz) return kEarlierF8;
  if (!revised() && bias_type() == DataType::kBf8Fnuz) return kEarlierBf8;
  return static_cast<uint32_t>(bias_type());
}

uint32_t Call::ActivationCode() const {
  // Relu's gradient took a number in the middle of the list.
  const uint32_t missing = has(Switch::kReluGradient) ? 0 : 1;
  switch (problem.activation) {
    case Activation::kNone:
      break;
    case Activation::kGelu:
      return problem.gradient ? kGeluGradientNumber : kGeluNumber;
    case Activation::kRelu:
      return problem.gradient ? kReluGradientNumber : kReluNumber;
    case Activation::kSigmoid:
      return kSigmoidNumber;
    case Activation::kSwish:
      return kSwishNumber - missing;
    case Activation::kClamp:
      return kClampNumber - missing;
  }
  return kIdentityNumber;
}

void Call::PutScales(ArgumentWriter& out) const {
  if (type.scale_ab != ScaleAB::kNone) {
    out.Address("scaleA", operands.scale_a);
    out.Address("scaleB", operands.scale_b);
  }
  if (type.scale_cd) {
    out.Address("scaleC", operands.scale_c);
    out.Address("scaleD", operands.scale_d);
  }
  if (type.scale_alpha_vec != 0) out.Address("scaleAlphaVec", operands.scale_alpha_vector);
}

void Call::PutActivation(ArgumentWriter& out) const {
  if (type.activation == ActivationSet::kNone || !spec.activation_fused) return;
  out.Scalar("activation_0", operands.activation[0], type.activation_compute);
  out.Scalar("activation_1", operands.activation[1], type.activation_compute);
  out.Word("activationType", ActivationCode());
}

absl::Status SetGrid(KernelLaunch& kernel, const Extents& workgroup_size,
                     const Extents& workgroups) {
  const uint64_t threads = Product(workgroup_size[0], workgroup_size[1], workgroup_size[2]);
  if (threads > kMaxThreads) {
    return Refuse(absl::StatusCode::kOutOfRange, "a workgroup has ", threads,
                  " threads, above the limit of ", kMaxThreads);
  }
  for (size_t axis = 0; axis < 3; ++axis) {
    if (const uint64_t items = Product(workgroups[axis], workgroup_size[axis]);
        items > UINT32_MAX) {
      return Refuse(absl::StatusCode::kOutOfRange, workgroups[axis], " workgroups x ",
                    workgroup_size[axis], " threads = ", items == kSaturated ? "over " : "", items,
                    " work-items along ", absl::string_view("xyz").substr(axis, 1),
                    ", above the limit of ", UINT32_MAX);
    }
    kernel.workgroup_size[axis] = static_cast<uint32_t>(workgroup_size[axis]);
    kernel.workgroups[axis] = static_cast<uint32_t>(workgroups[axis]);
  }
  return absl::OkStatus();
}

Extents Flatten(const Extents& workgroups) {
  return {Product(workgroups[0], workgroups[1], workgroups[2]), 1, 1};
}

}  // namespace gemmlogic
