#include "conform/common/api_numbers.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace gemmlogic::conform {
namespace {

template <typename Key>
std::optional<int> NumberOf(Key key, std::initializer_list<std::pair<Key, int>> numbers) {
  for (const auto& [known, number] : numbers) {
    if (known == key) return number;
  }
  return std::nullopt;
}

}  // namespace

std::optional<int> ApiType(DataType type) {
  using enum DataType;
  return NumberOf(type, {{kF32, 0},
                         {kF64, 1},
                         {kF16, 2},
                         {kI8, 3},
                         {kI32, 10},
                         {kBf16, 14},
                         {kF8, 28},
                         {kBf8, 29},
                         {kF8Fnuz, 1000},
                         {kBf8Fnuz, 1001}});
}

std::optional<int> ApiComputeType(ComputeType type) {
  using enum ComputeType;
  return NumberOf(
      type, {{kF16, 0}, {kF32, 2}, {kF32F16, 4}, {kF32Bf16, 5}, {kXf32, 6}, {kF64, 7}, {kI32, 9}});
}

std::optional<int> ApiEpilogue(const Problem& problem) {
  using enum Activation;
  constexpr int kPlain = 1;
  constexpr int kBias = 4;
  constexpr int kAux = 128;
  constexpr int kGeluGradient = 192;
  constexpr int kBiasGradient = 16;
  const Activation activation = problem.activation;
  if (problem.bias_source != BiasSource::kD) {
    if (!problem.gradient || !problem.bias_vector || problem.use_e || activation != kNone)
      return {};
    return NumberOf(problem.bias_source, {{BiasSource::kA, 256}, {BiasSource::kB, 512}});
  }
  if (problem.gradient) {
    if (activation != kGelu || !problem.use_e) return {};
    return kGeluGradient | (problem.bias_vector ? kBiasGradient : 0);
  }
  if (problem.use_e && activation != kRelu && activation != kGelu && activation != kClamp)
    return {};
  const int number = *NumberOf(activation, {{kNone, 0},
                                            {kRelu, 2},
                                            {kGelu, 32},
                                            {kSwish, 1 << 16},
                                            {kClamp, 1 << 17},
                                            {kSigmoid, 1 << 18}}) |
                     (problem.bias_vector ? kBias : 0) | (problem.use_e ? kAux : 0);
  return number != 0 ? number : kPlain;
}

bool CanCheckTuning(const Problem& problem) {
  return problem.compute_type != ComputeType::kF64 && problem.compute_type != ComputeType::kI32;
}

bool CanAsk(const Problem& problem) {
  const std::optional<DataType> types[] = {
      problem.a_type,    problem.b_type,   problem.c_type,          problem.d_type,
      problem.bias_type, problem.aux_type, problem.compute_input_a, problem.compute_input_b};
  return std::ranges::all_of(types, [](const auto& type) { return !type || ApiType(*type); }) &&
         ApiComputeType(problem.compute_type) && ApiEpilogue(problem) &&
         std::max(problem.scale_a, problem.scale_b) <= ScaleMode::kVector && !problem.swizzle_a &&
         !problem.swizzle_b && !problem.grouped_gemm && !problem.pointer_array &&
         (problem.splitk == 0 || CanCheckTuning(problem)) &&
         std::in_range<uint16_t>(problem.splitk) && std::in_range<int16_t>(problem.wgm);
}

}  // namespace gemmlogic::conform
