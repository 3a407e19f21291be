#include "gemmlogic/internal/problem_type_reader.h"

#include "absl/strings/str_cat.h"
#include "field_reader.h"

namespace gemmlogic {
namespace {

class ProblemTypeReader {
 public:
  ProblemTypeReader(FieldReader& fields, Behavior behavior)
      : fields_(fields), behavior_(behavior) {}

  ProblemType Read() && {
    ReadShape();
    ReadTypes();
    ReadActivation();
    ReadBias();
    ReadScales();
    return type_;
  }

 private:
  DataType Type(Key key, Node node, DataType fallback) {
    if (!node.present()) return fallback;
    const std::optional<int64_t> number = node.integer();
    const std::optional<DataType> type = number && *number >= 0 && *number < kDataTypeCount
                                             ? static_cast<DataType>(*number)
                                             : ParseTensileType(node.text());
    if (!type) {
      fields_.Reject(key, absl::StrCat("a data type's number (0 to ", kDataTypeCount - 1,
                                       "), letter or name"));
    }
    return Canonical(type.value_or(fallback), behavior_);
  }
  DataType Type(Key key, DataType fallback) { return Type(key, fields_[key], fallback); }

  Transpose TransposeOf(Key transposed, Key conjugated, bool fallback) {
    const bool conjugate = fields_.Bool(conjugated);
    if (!fields_.Bool(transposed, fallback)) return Transpose::kNone;
    return conjugate ? Transpose::kConjugate : Transpose::kTranspose;
  }

  void ReadShape() {
    type_.transpose_a = TransposeOf("TransposeA", "ComplexConjugateA", false);
    type_.transpose_b = TransposeOf("TransposeB", "ComplexConjugateB", true);
    type_.use_beta = fields_.Bool("UseBeta", true);
    type_.batched = fields_.Bool("Batched");
    type_.strided_batched = fields_.Bool("StridedBatched", true);
    type_.grouped = fields_.Bool("GroupedGemm");
    type_.user_args = fields_.Bool("SupportUserArgs", true);
    type_.sparse = fields_.Integer<uint8_t>("Sparse");
    type_.metadata_layout = fields_.Integer<uint8_t>("MetadataLayout");
    type_.swizzle_a = fields_.Bool("SwizzleTensorA");
    type_.swizzle_b = fields_.Bool("SwizzleTensorB");
    type_.initial_strides_ab = fields_.Bool("UseInitialStridesAB");
    type_.initial_strides_cd = fields_.Bool("UseInitialStridesCD");
    type_.gate_residual = fields_.Bool("UseGateResidual");
    type_.fused_all_to_all = fields_.Bool("FusedGemmA2A") ||
                             fields_.OneOf("FusedA2A", {"Disabled", "GemmA2A", "A2AGemm"}) != 0;
  }

  void ReadTypes() {
    if (!fields_["DataType"].present()) fields_.Reject("DataType", "a data type");
    input_ = Type("DataType", DataType::kF32);
    type_.input_a = TypeOfA(Type("MacDataTypeA", input_));
    type_.input_b = TypeOfB(Type("MacDataTypeB", input_));
    type_.a = TypeOfA(Type("DataTypeA", type_.input_a));
    type_.b = TypeOfB(Type("DataTypeB", type_.input_b));
    type_.d = Type("DestDataType", input_);
    type_.e = Type("DataTypeE", type_.d);
    type_.compute = Type("ComputeDataType", type_.d);
    type_.amax = Type("DataTypeAmaxD", type_.compute);
    type_.xf32 = Type("F32XdlMathOp", DataType::kF32) == DataType::kXf32;
    type_.stochastic_rounding = fields_.Bool("StochasticRounding");
    type_.high_precision_accumulate = fields_.Bool("HighPrecisionAccumulate");
    if (type_.high_precision_accumulate && type_.compute == input_) {
      if (input_ == DataType::kF16 || input_ == DataType::kBf16) type_.compute = DataType::kF32;
      if (input_ == DataType::kI8) type_.compute = DataType::kI32;
    }
  }

  void ReadActivation() {
    // Upstream asks only whether the key Activation is there, and takes any other type for none.
    const absl::string_view set =
        fields_["Activation"].present() ? fields_["ActivationType"].text() : "";
    if (set == "all") type_.activation = ActivationSet::kAll;
    if (set == "hipblaslt_all") type_.activation = ActivationSet::kHipblaslt;
    const bool has_activation = type_.activation != ActivationSet::kNone;

    const DataType asked = Type("ActivationComputeDataType", type_.compute);
    const bool may_use_d =
        asked == type_.d && (Bits(asked) == Bits(type_.compute) || Bits(input_) >= Bits(type_.d));
    type_.activation_compute = !has_activation || may_use_d ? asked : type_.compute;
    type_.activation_no_guard = fields_.Bool("ActivationNoGuard");
    type_.use_e = fields_.Bool("UseE") && has_activation;
    type_.gradient = fields_.Bool("Gradient");
  }

  void ReadBias() {
    type_.bias = fields_.Integer<uint8_t>("UseBias");
    type_.bias_source = static_cast<BiasSource>(
        fields_.OneOf("BiasSrc", {"A", "B", "C", "D"}, static_cast<int>(BiasSource::kD)));
    if (type_.bias == 0) return;
    const auto allow = [&](DataType type) { type_.bias_types |= 1U << static_cast<int>(type); };
    if (const Node list = fields_["BiasDataTypeList"]; list.present()) {
      if (!list.is_sequence()) fields_.Reject("BiasDataTypeList", "a list of data types");
      for (Node item : list.items()) allow(Type("BiasDataTypeList", item, type_.d));
      return;
    }
    for (DataType type : {input_, type_.compute, type_.d}) {
      const bool too_narrow =
          behavior_.has(Switch::kTargetDefaults) ? Bits(type) <= 8 : type == DataType::kI8;
      if (!too_narrow) allow(type);
    }
  }

  void ReadScales() {
    // Before vectors were possible it was a boolean.
    type_.scale_ab = static_cast<ScaleAB>(
        fields_["UseScaleAB"].integer() ? int{fields_.Bool("UseScaleAB")}
                                        : fields_.OneOf("UseScaleAB", {"", "Scalar", "Vector"}));
    type_.scale_cd = fields_.Bool("UseScaleCD");
    type_.scale_alpha_vec = fields_.Integer<uint8_t>("UseScaleAlphaVec");
    type_.amax_d = fields_.Bool("OutputAmaxD");
    type_.mx_block_a = fields_.Integer<uint8_t>("MXBlockA");
    type_.mx_block_b = fields_.Integer<uint8_t>("MXBlockB");
    type_.mx_scale_a = Type("DataTypeMXSA", DataType::kE8);
    type_.mx_scale_b = Type("DataTypeMXSB", DataType::kE8);
  }

  FieldReader& fields_;
  Behavior behavior_;
  DataType input_ = DataType::kF32;
  ProblemType type_;
};

}  // namespace

std::optional<ProblemType> ReadProblemType(Node mapping, Behavior behavior,
                                           std::vector<Fault>& faults) {
  const ParameterSet parameters(mapping, nullptr);
  FieldReader fields(parameters, parameters, faults);
  const ProblemType type = ProblemTypeReader(fields, behavior).Read();
  return fields.ok() ? std::optional(type) : std::nullopt;
}

}  // namespace gemmlogic
