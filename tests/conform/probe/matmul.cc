#include "conform/probe/matmul.h"

#include <bit>

#include "conform/common/api_numbers.h"
#include "fake_hip/fake_hip.h"

namespace gemmlogic::conform {
namespace {

// Returns alpha or beta in the compute type, in the low bytes. Upstream may copy 16 of them.
std::array<uint64_t, 2> Scalar(double value, ComputeType type) {
  if (type == ComputeType::kF64) return {std::bit_cast<uint64_t>(value)};
  if (type == ComputeType::kI32) return {static_cast<uint32_t>(static_cast<int32_t>(value))};
  return {std::bit_cast<uint32_t>(static_cast<float>(value))};
}

}  // namespace

template <typename T>
void Matmul::Set(MatmulAttribute attribute, T value) {
  library_.Require("hipblasLtMatmulDescSetAttribute", description_, attribute, &value,
                   sizeof(value));
}

Matmul::Matmul(const HipBlasLt& library, void* handle, const Shape& shape)
    : library_(library), handle_(handle), problem_(shape.problem), operands_(OperandsOf(shape)) {
  using enum MatmulAttribute;
  const Query query(problem_, *shape.device, Behavior());
  layouts_ = {MakeLayout(problem_.a_type, query.a), MakeLayout(problem_.b_type, query.b),
              MakeLayout(problem_.c_type, query.c), MakeLayout(problem_.d_type, query.d)};
  library_.Require("hipblasLtMatmulDescCreate", &description_,
                   *ApiComputeType(problem_.compute_type), *ApiType(query.needs.compute));
  Set(kTransposeA, kOperationNone + static_cast<int>(problem_.transpose_a));
  Set(kTransposeB, kOperationNone + static_cast<int>(problem_.transpose_b));
  if (problem_.compute_input_a) Set(kInputTypeA, *ApiType(*problem_.compute_input_a));
  if (problem_.compute_input_b) Set(kInputTypeB, *ApiType(*problem_.compute_input_b));
  DescribeEpilogue(query);
  library_.Require("hipblasLtMatmulPreferenceCreate", &preference_);
  library_.Require("hipblasLtMatmulPreferenceSetAttribute", preference_, kPreferenceWorkspace,
                   &problem_.workspace, sizeof(problem_.workspace));
}

Matmul::~Matmul() {  // NOLINT(bugprone-exception-escape): every release has these functions.
  for (void* layout : layouts_) library_.Call("hipblasLtMatrixLayoutDestroy", layout);
  library_.Call("hipblasLtMatmulDescDestroy", description_);
  library_.Call("hipblasLtMatmulPreferenceDestroy", preference_);
}

void* Matmul::MakeLayout(DataType type, const Layout& layout) const {
  void* made = nullptr;
  library_.Require("hipblasLtMatrixLayoutCreate", &made, *ApiType(type), layout.rows,
                   layout.columns, layout.leading);
  const auto set = [&](int attribute, auto value) {
    library_.Require("hipblasLtMatrixLayoutSetAttribute", made, attribute, &value, sizeof(value));
  };
  set(kLayoutBatchCount, static_cast<int32_t>(problem_.batch));
  set(kLayoutBatchStride, layout.batch_stride);
  return made;
}

void Matmul::DescribeEpilogue(const Query& query) {
  using enum MatmulAttribute;
  Set(kEpilogue, *ApiEpilogue(problem_));
  Set(kActivationValue0, static_cast<float>(operands_.activation[0]));
  Set(kActivationValue1, static_cast<float>(operands_.activation[1]));
  if (problem_.bias_vector) Set(kBias, operands_.bias);
  if (problem_.bias_type) Set(kBiasType, *ApiType(*problem_.bias_type));
  if (problem_.aux_type) Set(kAuxType, *ApiType(*problem_.aux_type));
  if (problem_.use_e) {
    Set(kAux, operands_.e);
    Set(kAuxLeading, query.e.leading);
    Set(kAuxStride, query.e.batch_stride);
  }
  if (problem_.scale_a == ScaleMode::kVector) Set(kScaleModeA, kScaleModeVector);
  if (problem_.scale_b == ScaleMode::kVector) Set(kScaleModeB, kScaleModeVector);
  if (problem_.scale_a != ScaleMode::kNone) Set(kScaleA, operands_.scale_a);
  if (problem_.scale_b != ScaleMode::kNone) Set(kScaleB, operands_.scale_b);
  if (problem_.scale_c) Set(kScaleC, operands_.scale_c);
  if (problem_.scale_d) Set(kScaleD, operands_.scale_d);
  if (problem_.scale_alpha_vector) Set(kPointerMode, kPointerModeAlphaVector);
  if (problem_.amax_d) Set(kAmaxD, operands_.amax_d);
}

Answer Matmul::Ask(int count) {
  const auto ask = library_.Find<int, void*, void*, void*, void*, void*, void*, void*, int,
                                 HeuristicResult*, int*>("hipblasLtMatmulAlgoGetHeuristic");
  const auto [a, b, c, d] = layouts_;
  results_.assign(count, {});
  int found = 0;
  const auto start = std::chrono::steady_clock::now();
  Answer answer = {
      ask(handle_, description_, a, b, c, d, preference_, count, results_.data(), &found)};
  duration_ = std::chrono::steady_clock::now() - start;
  results_.resize(found);
  for (const HeuristicResult& result : results_) {
    answer.indices.push_back(result.algorithm[0]);
    answer.workspaces.push_back(result.workspace_needed);
  }
  return answer;
}

Run Matmul::Launch(size_t place) {
  HeuristicResult& solution = results_[place];
  const auto alpha_value = Scalar(operands_.alpha, problem_.compute_type);
  const auto beta = Scalar(operands_.beta, problem_.compute_type);
  const void* alpha = problem_.scale_alpha_vector
                          ? std::bit_cast<const void*>(operands_.scale_alpha_vector)
                          : &alpha_value;
  Run run = {.index = solution.algorithm[0], .workspace = solution.workspace_needed};
  FakeHip& hip = TheFakeHip();
  hip.log.clear();
  hip.launches.clear();
  if (problem_.splitk != 0 || problem_.wgm != 0) {
    LaunchTuned(solution, alpha, &beta, run);
  } else {
    const auto [a, b, c, d] = layouts_;
    run.status = library_.Call("hipblasLtMatmul", handle_, description_, alpha, operands_.a, a,
                               operands_.b, b, &beta, operands_.c, c, operands_.d, d, &solution,
                               operands_.workspace, problem_.workspace,
                               /*stream=*/nullptr);
  }
  for (const FakeHip::Launch& launch : hip.launches) {
    run.kernels.push_back(
        {launch.kernel, launch.workgroup_size, launch.work_items, Hexadecimal(launch.arguments)});
  }
  return run;
}

void Matmul::LaunchTuned(HeuristicResult& solution, const void* alpha, const void* beta, Run& run) {
  OpaqueObject tuning = {};
  library_.Call<void>(kTuningConstruct, &tuning);
  library_.Call<void>(kTuningSetSplit, &tuning, static_cast<uint16_t>(problem_.splitk));
  library_.Call<void>(kTuningSetMapping, &tuning, static_cast<int16_t>(problem_.wgm));
  OpaqueObject gemm = {};
  const auto [a, b, c, d] = layouts_;
  library_.Call<void>(kGemmConstruct, &gemm, handle_, description_, alpha, operands_.a, a,
                      operands_.b, b, beta, operands_.c, c, operands_.d, d);
  library_.Call<void>(kGemmSetWorkspace, &gemm, problem_.workspace);
  if (problem_.compute_type == ComputeType::kXf32) {
    // The object falls back from xf32 to f32 only in a selection of its own.
    OpaqueObject preference = {};
    std::vector<HeuristicResult> unused;
    library_.Call<void>(kPreferenceConstruct, &preference);
    library_.Call<void>(kPreferenceSetWorkspace, &preference, problem_.workspace);
    library_.Call(kGemmSelect, &gemm, 1, &preference, &unused);
    library_.Call<void>(kPreferenceDestroy, &preference);
  }
  if (CanCheckTuning(problem_)) {
    run.status = library_.Call(kGemmIsSupported, &gemm, &solution, &tuning, &run.workspace);
  }
  run.turned_down = run.status != 0;
  if (run.status == 0) {
    run.status = library_.Call(kGemmInitialize, &gemm, &solution, &tuning, operands_.workspace,
                               /*user_arguments=*/false, /*stream=*/nullptr);
  }
  if (run.status == 0) {
    run.status =
        library_.Call(kGemmRun, &gemm, /*stream=*/nullptr, /*start=*/nullptr, /*stop=*/nullptr);
  }
  library_.Call<void>(kGemmDestroy, &gemm);
  library_.Call<void>(kTuningDestroy, &tuning);
}

}  // namespace gemmlogic::conform
