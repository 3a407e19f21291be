#include "readers/installed/stored_type.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::installed {
namespace {

using Slots = std::vector<LogicWriter::Slot>;

struct TypeField {
  enum Form : uint8_t { kAsStored, kDataType, kElsewhere };

  absl::string_view field;
  absl::string_view predicate;  // That tests it by itself.
  absl::string_view key;        // In a logic file.
  Form form = kAsStored;
};

constexpr TypeField kFields[] = {
    {kOperationField, "OperationIdentifierEqual", "", TypeField::kElsewhere},
    {"computeInputType", "", "DataType", TypeField::kDataType},
    {"computeInputTypeA", "", "DataType", TypeField::kDataType},
    {"computeInputTypeA", "", "MacDataTypeA", TypeField::kDataType},
    {"computeInputTypeB", "", "MacDataTypeB", TypeField::kDataType},
    {"aType", "", "DataTypeA", TypeField::kDataType},
    {"bType", "", "DataTypeB", TypeField::kDataType},
    {"dType", "", "DestDataType", TypeField::kDataType},
    {"eType", "DataTypeE", "DataTypeE", TypeField::kDataType},
    {"computeType", "", "ComputeDataType", TypeField::kDataType},
    {"f32XdlMathOp", "F32XdlMathOp", "F32XdlMathOp", TypeField::kDataType},
    {"highPrecisionAccumulate", "HighPrecisionAccumulate", "HighPrecisionAccumulate"},
    {"activationType", "Activation", "", TypeField::kElsewhere},
    {"activationComputeDataType", "ActivationComputeType", "ActivationComputeDataType",
     TypeField::kDataType},
    {"activationNoGuard", "ActivationNoGuard", "ActivationNoGuard"},
    {"useBeta", "", "UseBeta"},
    {"useBias", "UseBias", "UseBias"},
    {"biasDataTypeWhiteList", "BiasDataTypeWhiteList", "BiasDataTypeList"},
    {"biasSrcWhiteList", "BiasSrcWhiteList", "", TypeField::kElsewhere},
    {"useGradient", "UseGradient", "Gradient"},
    {"useE", "UseE", "UseE"},
    {"useGateResidual", "UseGateResidual", "UseGateResidual"},
    {"gateResidualDataTypeWhiteList", "GateResidualDataTypeWhiteList", "GateResidualDataTypeList"},
    {"useScaleAB", "UseScaleAB", "UseScaleAB"},
    {"useScaleCD", "UseScaleCD", "UseScaleCD"},
    {"useScaleAlphaVec", "UseScaleAlphaVec", "UseScaleAlphaVec"},
    {"outputAmaxD", "AmaxDCheck", "OutputAmaxD"},
    {"useInitialStridesAB", "", "UseInitialStridesAB"},
    {"useInitialStridesCD", "", "UseInitialStridesCD"},
    {"stridedBatched", "StridedBatched", "StridedBatched"},
    {"groupedGemm", "GroupedGemm", "GroupedGemm"},
    {kUserArgumentsField, "SupportDeviceUserArguments", "SupportUserArgs"},
    {"sparse", "Sparse", "Sparse"},
    {"metadataLayout", "", "MetadataLayout"},
    {"swizzleTensorA", "SwizzleTensorA", "SwizzleTensorA"},
    {"swizzleTensorB", "SwizzleTensorB", "SwizzleTensorB"},
    {"mxBlockA", "MXBlockA", "MXBlockA"},
    {"mxBlockB", "MXBlockB", "MXBlockB"},
    {"mxTypeA", "DataTypeMXSA", "", TypeField::kElsewhere},
    {"mxTypeB", "DataTypeMXSB", "", TypeField::kElsewhere},
    {"fusedGemmA2A", "FusedGemmA2A", "FusedGemmA2A"},
};

// What TypesEqual lists, before and after A and B had an input type each.
constexpr absl::string_view kFiveTypes[] = {"aType", "bType", "cType", "dType", "computeInputType"};
constexpr absl::string_view kSixTypes[] = {
    "aType", "bType", "cType", "dType", "computeInputTypeA", "computeInputTypeB"};

absl::Status WriteDataType(absl::string_view key, Packed type, LogicWriter& writer, Slots& slots) {
  if (!ParseTensileType(type.text())) return Unknown("data type", type.ToString());
  slots.push_back(writer.Setting(key, type.text()));
  return absl::OkStatus();
}

// "Contraction_l_Alik_BljkC_Cijk_Dijk" has A transposed and B conjugated.
absl::Status WriteOperation(absl::string_view operation, LogicWriter& writer, Slots& slots) {
  absl::string_view rest = operation;
  const auto read_operand = [&](absl::string_view operand, absl::string_view plain,
                                absl::string_view transposed) {
    const bool is_transposed = absl::ConsumePrefix(&rest, transposed);
    if (!is_transposed && !absl::ConsumePrefix(&rest, plain)) return false;
    slots.push_back(
        writer.Setting(absl::StrCat("Transpose", operand), is_transposed ? "true" : "false"));
    slots.push_back(writer.Setting(absl::StrCat("ComplexConjugate", operand),
                                   absl::ConsumePrefix(&rest, "C") ? "true" : "false"));
    return true;
  };
  const bool known = absl::ConsumePrefix(&rest, "Contraction_l") &&
                     read_operand("A", "_Ailk", "_Alik") && read_operand("B", "_Bljk", "_Bjlk") &&
                     rest == "_Cijk_Dijk";
  return known ? absl::OkStatus() : Unknown("operation", operation);
}

absl::Status WriteActivation(Packed stored, LogicWriter& writer, Slots& slots) {
  if (!stored.present()) return absl::OkStatus();
  const std::string type = absl::AsciiStrToLower(stored.text());
  if (type != "none" && type != "all" && type != "hipblaslt_all") {
    return Unknown("fixed activation", stored.ToString());
  }
  slots.push_back(writer.Setting("Activation", type == "none" ? "false" : "true"));
  slots.push_back(writer.Setting("ActivationType", type));
  return absl::OkStatus();
}

absl::Status WriteBiasSource(Packed sources, LogicWriter& writer, Slots& slots) {
  if (sources.size() == 0) return absl::OkStatus();
  constexpr absl::string_view kTensors = "ABCD";
  const auto tensor = static_cast<size_t>(sources.item(0).integer().value_or(-1));
  if (sources.size() > 1 || tensor >= kTensors.size()) {
    return Unknown("list of bias sources", sources.ToString());
  }
  slots.push_back(writer.Setting("BiasSrc", kTensors.substr(tensor, 1)));
  return absl::OkStatus();
}

}  // namespace

bool ForEachTestedField(const StoredPredicate& predicate,
                        absl::FunctionRef<void(absl::string_view field, Packed value)> visit) {
  if (predicate.name == "TypesEqual") {
    const size_t count = predicate.value.size();
    if (count != std::size(kFiveTypes) && count != std::size(kSixTypes)) return false;
    const absl::string_view* field = count == std::size(kFiveTypes) ? kFiveTypes : kSixTypes;
    for (const Packed type : predicate.value) visit(*field++, type);
    return true;
  }
  for (const TypeField& entry : kFields) {
    if (entry.predicate == predicate.name && !predicate.name.empty()) {
      visit(entry.field, predicate.value);
      return true;
    }
  }
  return false;
}

absl::StatusOr<LogicWriter::Slot> WriteProblemType(
    absl::string_view operation, absl::FunctionRef<Packed(absl::string_view)> field,
    LogicWriter& writer) {
  if (field("cType") != field("dType")) {
    return Unknown("type of C, unlike D's,", field("cType").ToString());
  }
  Slots slots = {writer.Setting("OperationType", "GEMM"), writer.Setting("Batched", "true")};
  for (const TypeField& entry : kFields) {
    const Packed value = field(entry.field);
    if (!value.present()) continue;
    if (entry.form == TypeField::kAsStored) {
      slots.push_back(writer.Member(entry.key, writer.Copy(value)));
    } else if (entry.form == TypeField::kDataType) {
      GEMMLOGIC_RETURN_IF_ERROR(WriteDataType(entry.key, value, writer, slots));
    }
  }
  // Without block scaling the stored scale type is a filler.
  for (const absl::string_view operand : {"A", "B"}) {
    if (field(absl::StrCat("mxBlock", operand)).integer().value_or(0) == 0) continue;
    GEMMLOGIC_RETURN_IF_ERROR(WriteDataType(absl::StrCat("DataTypeMXS", operand),
                                            field(absl::StrCat("mxType", operand)), writer, slots));
  }
  GEMMLOGIC_RETURN_IF_ERROR(WriteOperation(operation, writer, slots));
  GEMMLOGIC_RETURN_IF_ERROR(WriteActivation(field("activationType"), writer, slots));
  GEMMLOGIC_RETURN_IF_ERROR(WriteBiasSource(field("biasSrcWhiteList"), writer, slots));
  return writer.Member("ProblemType", writer.Mapping(slots));
}

}  // namespace gemmlogic::installed
