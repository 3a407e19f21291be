// From a finished sum to an element of D, and the two helper kernels that do nothing else.
#pragma once

#include "device/arguments.h"

namespace gemmlogic::kernels {

GEMMLOGIC_DEVICE float Sigmoid(float x) { return 1 / (1 + Exp2(-1.44269504F * x)); }

// The numbers by which upstream's kernels know the activations. The planner has its own list, which
// this kernel is there to check.
enum ActivationCode : uint8_t {
  kGeluCode = 3,
  kReluCode = 5,
  kSigmoidCode = 6,
  kReluGradientCode = 9,
  kSwishCode = 11,
  kClampCode = 13,
};

// Applies the activation that the arguments name. Any other number leaves `x` as it is.
GEMMLOGIC_DEVICE float Activate(const Arguments& arguments, float x) {
  uint32_t code = arguments[Field::kActivation];
  if (code >= kReluGradientCode && !arguments.signature().has_relu_gradient) ++code;
  switch (code) {
    case kGeluCode:
      return x * Sigmoid(1.59576912F * (x + 0.044715F * x * x * x));
    case kReluCode:
      return x > 0 ? x : 0;
    case kSigmoidCode:
      return Sigmoid(x);
    case kSwishCode:
      return x * Sigmoid(x);
    case kClampCode:
      return -Min(-Min(x, arguments.Real(Field::kActivationHigh)),
                  -arguments.Real(Field::kActivationLow));
    default:
      return x;
  }
}

// A scale that has no address is 1.
GEMMLOGIC_DEVICE float Scale(const Arguments& arguments, Field field, uint32_t index = 0) {
  const float* scales = arguments.Pointer<float>(field);
  return scales != nullptr ? scales[index] : 1;
}

// What a sum is multiplied by: alpha, and the scales of A and B.
GEMMLOGIC_DEVICE float Factor(const Arguments& arguments, Coordinates at) {
  const bool vectors = arguments.signature().vector_scales;
  return arguments.Real(Field::kAlpha) * Scale(arguments, Field::kAlphas, at.row) *
         Scale(arguments, Field::kScaleA, vectors ? at.row : 0) *
         Scale(arguments, Field::kScaleB, vectors ? at.column : 0);
}

// scaleD x activation(factor x sum + beta x scaleC x C + bias).
GEMMLOGIC_DEVICE float Epilogue(const Arguments& arguments, Coordinates at, float sum) {
  const Signature& signature = arguments.signature();
  float value = Factor(arguments, at) * sum;
  if (const float beta = arguments.Real(Field::kBeta); beta != 0) {
    value += beta * Scale(arguments, Field::kScaleC) *
             arguments.MatrixAt(Field::kC, signature.d).Get(at);
  }
  if (const void* bias = arguments.Pointer(Field::kBias)) {
    const Element type = arguments.has(Field::kBiasType)
                             ? static_cast<Element>(arguments[Field::kBiasType])
                             : signature.bias;
    value += Load(type, bias, at.row);
  }
  return Scale(arguments, Field::kScaleD) * Activate(arguments, value);
}

// The parts of a split lie in the workspace one after another, each as large as D.
GEMMLOGIC_DEVICE float SumOfParts(const Arguments& arguments, const Matrix& workspace,
                                  Coordinates at, uint32_t parts) {
  // Other workgroups of this launch may have written them, so no cache may answer.
  const volatile float* first = workspace.floats() + workspace.Index(at);
  float sum = 0;
  for (uint32_t part = 0; part < parts; ++part) sum += first[part * arguments.elements()];
  return sum;
}

// The beta-only kernel is the conversion of no parts.
GEMMLOGIC_DEVICE void RunHelper(const Arguments& arguments, const Workgroup& workgroup) {
  const Signature& signature = arguments.signature();
  const Matrix d =
      arguments.MatrixAt(Field::kD, signature.adds_in_workspace ? Element::kF32 : signature.d);
  const Matrix workspace = arguments.MatrixAt(Field::kWorkspace, Element::kF32);
  const uint32_t m = arguments[Field::kM];
  const uint32_t n = arguments[Field::kN];
  workgroup.ForEachThread([&](uint32_t thread) {
    const uint64_t first =
        (uint64_t{workgroup.id[0]} * workgroup.threads + thread) * signature.vector_width;
    if (first >= arguments.elements()) return;
    const uint64_t column = first / m;
    Coordinates at = {static_cast<uint32_t>(first % m), static_cast<uint32_t>(column % n),
                      static_cast<uint32_t>(column / n)};
    for (uint32_t lane = 0; lane < signature.vector_width; ++lane, ++at.row) {
      d.Set(at, Epilogue(arguments, at,
                         SumOfParts(arguments, workspace, at, arguments[Field::kParts])));
    }
  });
}

}  // namespace gemmlogic::kernels
