#include "gemmlogic/logic/problem_type.h"

#include <type_traits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gemmlogic {
namespace {

static_assert(sizeof(ProblemType) == 48 && std::has_unique_object_representations_v<ProblemType>);

char Letter(Transpose transpose) { return "NTC"[static_cast<int>(transpose)]; }

std::string BiasTypeList(const ProblemType& type) {
  std::vector<absl::string_view> letters;
  for (int i = 0; i < kDataTypeCount; ++i) {
    const auto candidate = static_cast<DataType>(i);
    if (type.AllowsBiasType(candidate)) letters.push_back(Info(candidate).letters);
  }
  return absl::StrCat("[", absl::StrJoin(letters, ", "), "]");
}

}  // namespace

bool IsValid(const ProblemType& type) {
  for (DataType each : {type.a, type.b, type.d, type.e, type.input_a, type.input_b, type.compute,
                        type.activation_compute, type.amax, type.mx_scale_a, type.mx_scale_b}) {
    if (static_cast<int>(each) >= kDataTypeCount) return false;
  }
  return type.transpose_a <= Transpose::kConjugate && type.transpose_b <= Transpose::kConjugate &&
         type.bias_source <= BiasSource::kD && type.scale_ab <= ScaleAB::kVector &&
         type.activation <= ActivationSet::kAll;
}

DataType InputType(const ProblemType& type) {
  for (int number = 0; number < kDataTypeCount; ++number) {
    const DataTypeInfo& pair = kDataTypes[number];
    if (pair.half_a == type.input_a && pair.half_b == type.input_b) {
      return static_cast<DataType>(number);
    }
  }
  return type.input_a;
}

std::vector<Parameter> Fields(const ProblemType& type) {
  const auto letters = [](DataType value) { return std::string(Info(value).letters); };
  const auto flag = [](bool value) { return std::string(value ? "true" : "false"); };
  const auto number = [](int value) { return std::to_string(value); };
  constexpr const char* kActivations[] = {"none", "hipblaslt_all", "all"};
  constexpr const char* kScales[] = {"''", "Scalar", "Vector"};
  return {
      {"ActivationComputeDataType", letters(type.activation_compute)},
      {"ActivationNoGuard", flag(type.activation_no_guard)},
      {"ActivationType", kActivations[static_cast<int>(type.activation)]},
      {"Batched", flag(type.batched)},
      {"BiasDataTypeList", BiasTypeList(type)},
      {"BiasSrc", std::string(1, "ABCD"[static_cast<int>(type.bias_source)])},
      {"ComplexConjugateA", flag(type.transpose_a == Transpose::kConjugate)},
      {"ComplexConjugateB", flag(type.transpose_b == Transpose::kConjugate)},
      {"ComputeDataType", letters(type.compute)},
      {"DataTypeA", letters(type.a)},
      {"DataTypeAmaxD", letters(type.amax)},
      {"DataTypeB", letters(type.b)},
      {"DataTypeE", letters(type.e)},
      {"DataTypeMXSA", letters(type.mx_scale_a)},
      {"DataTypeMXSB", letters(type.mx_scale_b)},
      {"DestDataType", letters(type.d)},
      {"F32XdlMathOp", letters(type.xf32 ? DataType::kXf32 : DataType::kF32)},
      {"FusedGemmA2A", flag(type.fused_all_to_all)},
      {"Gradient", flag(type.gradient)},
      {"GroupedGemm", flag(type.grouped)},
      {"HighPrecisionAccumulate", flag(type.high_precision_accumulate)},
      {"MXBlockA", number(type.mx_block_a)},
      {"MXBlockB", number(type.mx_block_b)},
      {"MacDataTypeA", letters(type.input_a)},
      {"MacDataTypeB", letters(type.input_b)},
      {"MetadataLayout", number(type.metadata_layout)},
      {"OutputAmaxD", flag(type.amax_d)},
      {"Sparse", number(type.sparse)},
      {"StochasticRounding", flag(type.stochastic_rounding)},
      {"StridedBatched", flag(type.strided_batched)},
      {"SupportUserArgs", flag(type.user_args)},
      {"SwizzleTensorA", flag(type.swizzle_a)},
      {"SwizzleTensorB", flag(type.swizzle_b)},
      {"TransposeA", flag(type.transpose_a != Transpose::kNone)},
      {"TransposeB", flag(type.transpose_b != Transpose::kNone)},
      {"UseBeta", flag(type.use_beta)},
      {"UseBias", number(type.bias)},
      {"UseE", flag(type.use_e)},
      {"UseGateResidual", flag(type.gate_residual)},
      {"UseInitialStridesAB", flag(type.initial_strides_ab)},
      {"UseInitialStridesCD", flag(type.initial_strides_cd)},
      {"UseScaleAB", kScales[static_cast<int>(type.scale_ab)]},
      {"UseScaleAlphaVec", number(type.scale_alpha_vec)},
      {"UseScaleCD", flag(type.scale_cd)},
  };
}

std::string Summary(const ProblemType& type) {
  std::string text = {Letter(type.transpose_a), Letter(type.transpose_b)};
  absl::StrAppend(&text, " ", Info(type.a).bench_name, " x ", Info(type.b).bench_name, " > ",
                  Info(type.d).bench_name, ", compute ",
                  Info(type.xf32 ? DataType::kXf32 : type.compute).bench_name);
  if (type.input_a != type.a || type.input_b != type.b) {
    absl::StrAppend(&text, " from ", Info(InputType(type)).bench_name);
  }
  const std::pair<bool, const char*> features[] = {
      {type.mx_block_a != 0 || type.mx_block_b != 0, "block scales"},
      {type.swizzle_a || type.swizzle_b, "swizzled"},
      {type.sparse != 0, "sparse"},
      {type.grouped, "grouped"},
      {!type.strided_batched, "pointer arrays"},
      {type.bias != 0, "bias"},
      {type.activation != ActivationSet::kNone, "activation"},
      {type.gradient, "gradient"},
      {type.use_e, "aux"},
      {type.scale_ab == ScaleAB::kScalar, "scale A/B"},
      {type.scale_ab == ScaleAB::kVector, "scale A/B vectors"},
      {type.scale_cd, "scale C/D"},
      {type.scale_alpha_vec != 0, "alpha vector"},
      {type.amax_d, "amax"},
  };
  for (const auto& [present, name] : features) {
    if (present) absl::StrAppend(&text, ", ", name);
  }
  return text;
}

std::string GroupName(const ProblemType& type, Behavior behavior) {
  const auto letters = [behavior](DataType value) { return Letters(value, behavior); };
  std::string name = absl::StrCat("_", letters(type.a), letters(type.b), "_", letters(type.d),
                                  letters(InputType(type)));
  const auto add = [&name](bool applies, const auto&... parts) {
    if (applies) absl::StrAppend(&name, parts...);
  };
  add(type.activation == ActivationSet::kAll, "_A");
  add(type.activation == ActivationSet::kHipblaslt, "_HA");
  add(type.mx_block_a != 0, "_MXA", letters(type.mx_scale_a), "B", int{type.mx_block_a});
  add(type.mx_block_b != 0, "_MXB", letters(type.mx_scale_b), "B", int{type.mx_block_b});
  add(type.swizzle_a, "_STA");
  add(type.swizzle_b, "_STB");
  add(type.bias != 0, "_Bias");
  add(type.use_e, type.gradient ? "_Grad" : "_Aux");
  add(type.grouped, "_GG");
  add(!type.grouped && !type.strided_batched, "_GB");
  add(type.scale_ab != ScaleAB::kNone, type.scale_ab == ScaleAB::kScalar ? "_SAB" : "_SABV");
  add(type.scale_cd, "_SCD");
  add(type.scale_alpha_vec != 0, "_SAV");
  add(type.sparse != 0, type.sparse == kSparseA ? "_SPA" : "_SPB");
  add(type.xf32, "_MX");
  add(type.user_args, "_UA");
  add(type.gate_residual, "_GateRes");
  add(true, "_Type_", letters(type.a), letters(type.d));
  add(type.high_precision_accumulate, "_HPA");
  return name;
}

}  // namespace gemmlogic
