#include "host/reference.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace gemmlogic::kernels {
namespace {

double Activated(Activation activation, double x, const Operands& operands) {
  switch (activation) {
    case Activation::kNone:
      break;
    case Activation::kRelu:
      return std::max(x, 0.0);
    case Activation::kGelu:
      return x / 2 * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x)));
    case Activation::kSwish:
      return x / (1 + std::exp(-x));
    case Activation::kClamp:
      return std::clamp(x, operands.activation[0], operands.activation[1]);
    case Activation::kSigmoid:
      return 1 / (1 + std::exp(-x));
  }
  return x;
}

std::vector<float> MatrixLevels(bool integer) {
  if (integer) return {-2, -1, 0, 1, 2};
  std::vector<float> levels;
  for (int eighths = -8; eighths <= 8; ++eighths) levels.push_back(static_cast<float>(eighths) / 8);
  return levels;
}

}  // namespace

Pattern Pattern::Of(Input input, DataType type, const Problem& problem) {
  const bool integer = Info(type).is(DataTypeInfo::kInteger);
  // No scalar is 1, so that a kernel which passes over one is found out. Those of A and B are
  // powers of two, because a kernel that narrows an input scales it first.
  const auto scalar = [&](float real, float whole) {
    return Pattern{input, {integer ? whole : real}};
  };
  Pattern factors = {input,
                     integer ? std::vector{1.F, 2.F, 3.F} : std::vector{.5F, .75F, 1.F, 2.F}};
  switch (input) {
    case Input::kScaleA:
      return problem.scale_a == ScaleMode::kScalar ? scalar(2, 2) : factors;
    case Input::kScaleB:
      return problem.scale_b == ScaleMode::kScalar ? scalar(0.25, 3) : factors;
    case Input::kScaleC:
      return scalar(1.5, 5);
    case Input::kScaleD:
      return scalar(0.625, 7);
    case Input::kAlphas:
      return factors;
    default:
      return {input, MatrixLevels(integer)};
  }
}

Reference::Reference(const Problem& problem, const Query& query, const Operands& operands,
                     uint64_t batch)
    : problem_(problem), query_(query), operands_(operands), batch_(batch), a_(query.m * query.k) {
  const Pattern a = Pattern::Of(Input::kA, problem.a_type, problem);
  const bool transposed = problem.transpose_a != Transpose::kNone;
  for (uint64_t l = 0; l < query.k; ++l) {
    for (uint64_t i = 0; i < query.m; ++i) {
      a_[l * query.m + i] = a[OffsetIn(query.a, transposed ? l : i, transposed ? i : l, batch)];
    }
  }
}

std::vector<Reference::Element> Reference::Column(uint64_t column) const {
  const Problem& p = problem_;
  const uint64_t m = query_.m;
  const Pattern b = Pattern::Of(Input::kB, p.b_type, p);
  const bool transposed = p.transpose_b != Transpose::kNone;
  std::vector<float> sums(m);
  for (uint64_t l = 0; l < query_.k; ++l) {
    const float factor =
        b[OffsetIn(query_.b, transposed ? column : l, transposed ? l : column, batch_)];
    const float* a = &a_[l * m];
    float* sum = sums.data();
    for (uint64_t i = 0; i < m; ++i) sum[i] += a[i] * factor;
  }

  const DataType compute = query_.needs.compute;
  const auto scale = [&](Input input, bool used) {
    return used ? Pattern::Of(input, compute, p) : Pattern{input, {1}};
  };
  const Pattern scale_a = scale(Input::kScaleA, p.scale_a != ScaleMode::kNone);
  const Pattern alphas = scale(Input::kAlphas, p.scale_alpha_vector);
  const double scale_b = scale(Input::kScaleB, p.scale_b != ScaleMode::kNone)[column];
  const double scale_d = scale(Input::kScaleD, p.scale_d)[0];
  const Pattern c = Pattern::Of(Input::kC, p.c_type, p);
  const Pattern bias =
      p.bias_vector ? Pattern::Of(Input::kBias, query_.bias_type, p) : Pattern{Input::kBias, {0}};
  // An integer kernel is given alpha and beta as integers.
  const bool integer = Info(compute).is(DataTypeInfo::kInteger);
  double alpha = integer ? std::trunc(operands_.alpha) : operands_.alpha;
  if (p.scale_alpha_vector) alpha = 1;
  const double beta =
      (integer ? std::trunc(operands_.beta) : operands_.beta) * scale(Input::kScaleC, p.scale_c)[0];

  std::vector<Element> elements(m);
  for (uint64_t i = 0; i < m; ++i) {
    const double factor = alpha * alphas[i] * scale_a[i] * scale_b;
    const double value =
        factor * sums[i] + beta * c[OffsetIn(query_.c, i, column, batch_)] + bias[i];
    // Parts of a split are scaled before they are added, and activations are approximate.
    const double error = 1e-5 * (1 + std::abs(beta) + std::abs(factor) * std::sqrt(query_.k));
    elements[i] = {scale_d * Activated(p.activation, value, operands_), scale_d * error};
  }
  return elements;
}

}  // namespace gemmlogic::kernels
