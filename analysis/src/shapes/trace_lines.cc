// A trace line describes the matrices as they are stored, and not the sizes of the product:
//
//   [Trace][rocblaslt_matmul] Adesc=[type=R_16BF rows=64 cols=48 ld=64]
//   Bdesc=[... rows=64 cols=2 ...] ... Ddesc=[... rows=48 cols=2 ...]
//   computeDesc=[... transA=OP_T transB=OP_N ...] ... beta=0
//
// M and N are the sides of D, here 48 and 2. K is the side of A that is not M, here 64.
#include "shapes/trace_lines.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kTraceMark = "[Trace][rocblaslt_matmul]";

// A name in a trace line, with the name that hipblaslt-bench has for the same thing.
using TraceName = std::pair<absl::string_view, absl::string_view>;

constexpr TraceName kTraceTypes[] = {
    {"R_16F", "f16_r"},
    {"R_16BF", "bf16_r"},
    {"R_32F", "f32_r"},
    {"R_64F", "f64_r"},
    {"R_8I", "i8_r"},
    {"R_32I", "i32_r"},
    {"R_8F_E4M3", "f8_r"},
    {"R_8F_E5M2", "bf8_r"},
    {"R_8F_E4M3_FNUZ", "f8_fnuz_r"},
    {"R_8F_E5M2_FNUZ", "bf8_fnuz_r"},
    {"R_6F_E2M3", "f6_r"},
    {"R_6F_E3M2", "bf6_r"},
    {"R_4F_E2M1", "f4_r"},
};

constexpr TraceName kTraceComputeTypes[] = {
    {"COMPUTE_16F", "f16_r"},
    {"COMPUTE_32F", "f32_r"},
    {"COMPUTE_32XF", "xf32_r"},
    {"COMPUTE_64F", "f64_r"},
    {"COMPUTE_32I", "i32_r"},
    {"COMPUTE_32F_16F", "f32_f16_r"},
    {"COMPUTE_32F_16BF", "f32_bf16_r"},
    {"COMPUTE_32F_8F", "f32_f8_r"},
    {"COMPUTE_32F_8BF", "f32_bf8_r"},
    {"COMPUTE_32F_8F8BF", "f32_f8bf8_r"},
    {"COMPUTE_32F_8BF8F", "f32_bf8f8_r"},
    {"COMPUTE_32F_8F_FNUZ", "f32_f8_fnuz_r"},
    {"COMPUTE_32F_8BF_FNUZ", "f32_bf8_fnuz_r"},
    {"COMPUTE_32F_8F8BF_FNUZ", "f32_f8bf8_fnuz_r"},
    {"COMPUTE_32F_8BF8F_FNUZ", "f32_bf8f8_fnuz_r"},
};

constexpr TraceName kTraceTransposes[] = {{"OP_N", "N"}, {"OP_T", "T"}, {"OP_C", "C"}};

// The values of one line. A key within brackets is called by both names, as "Adesc.rows".
class TraceValues {
 public:
  static absl::StatusOr<TraceValues> Split(absl::string_view text) {
    TraceValues values;
    std::string group;
    for (absl::string_view word :
         absl::StrSplit(text, absl::ByAnyChar(" \t\",;\x1b"), absl::SkipEmpty())) {
      if (const size_t open = word.find("=["); open != absl::string_view::npos) {
        group = absl::StrCat(word.substr(0, open), ".");
        word.remove_prefix(open + 2);
      }
      const bool closes = absl::ConsumeSuffix(&word, "]");
      if (const size_t sign = word.find('='); sign != absl::string_view::npos) {
        const std::string key = absl::StrCat(group, word.substr(0, sign));
        if (!values.values_.emplace(key, word.substr(sign + 1)).second) {
          return absl::InvalidArgumentError(absl::StrCat(
              Quoted(key), " stands twice, as when processes share a log; put %i in its name"));
        }
      }
      if (closes) group.clear();
    }
    return values;
  }

  // Returns the value of `key`, which is empty if the line has none.
  absl::string_view Find(const std::string& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? absl::string_view() : found->second;
  }

  absl::StatusOr<absl::string_view> Require(const std::string& key) const {
    if (!Find(key).empty()) return Find(key);
    return absl::InvalidArgumentError(absl::StrCat("the trace line has no ", key));
  }

  // Sets `field` to the value of `key`, which is first looked up in `names` if there are any.
  absl::Status Copy(const std::string& key, absl::string_view field, Settings& settings,
                    absl::Span<const TraceName> names = {}) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view value, Require(key));
    const auto name = std::ranges::find(names, value, &TraceName::first);
    if (!names.empty() && name == names.end()) {
      return absl::InvalidArgumentError(absl::StrCat(key, ": ", Quoted(value), " is not known"));
    }
    settings.Set(field, names.empty() ? value : name->second);
    return absl::OkStatus();
  }

 private:
  std::map<std::string, absl::string_view> values_;
};

// `matrix` is one of a, b, c and d.
absl::Status ReadTraceMatrix(const TraceValues& values, const std::string& matrix,
                             Settings& settings) {
  const std::string group = absl::AsciiStrToUpper(matrix) + "desc.";
  // The logger has no name for 32-bit integers.
  if (values.Find(group + "type") == "Invalid" && (matrix == "c" || matrix == "d") &&
      values.Find("computeDesc.computeType") == "COMPUTE_32I") {
    settings.Set(matrix + "_type", "i32_r");
  } else {
    GEMMLOGIC_RETURN_IF_ERROR(values.Copy(group + "type", matrix + "_type", settings, kTraceTypes));
  }
  GEMMLOGIC_RETURN_IF_ERROR(values.Copy(group + "ld", "ld" + matrix, settings));
  if (values.Find(group + "batch_count").empty()) return absl::OkStatus();
  if (!values.Find(group + "batch_mode").empty()) {
    settings.Set("batch_mode", values.Find(group + "batch_mode"));
  }
  settings.Set("batch", values.Find(group + "batch_count"));
  int64_t leading = 0;
  int64_t columns = 0;
  int64_t stride = 0;
  if (Parse(values.Find(group + "ld"), leading).ok() &&
      Parse(values.Find(group + "cols"), columns).ok() &&
      Parse(values.Find(group + "batch_stride"), stride).ok() &&
      (stride < 0 || (stride != 0 && columns > 0 && leading > INT32_MAX / columns))) {
    return absl::InvalidArgumentError(absl::StrCat(
        group, "batch_stride has been cut to 32 bits by the logger; HIPBLASLT_LOG_MASK=32 has it"));
  }
  return values.Copy(group + "batch_stride", "stride_" + matrix, settings);
}

absl::Status ReadTraceSizes(const TraceValues& values, Settings& settings) {
  GEMMLOGIC_RETURN_IF_ERROR(
      values.Copy("computeDesc.transA", "transA", settings, kTraceTransposes));
  GEMMLOGIC_RETURN_IF_ERROR(
      values.Copy("computeDesc.transB", "transB", settings, kTraceTransposes));
  const bool plain_a = *settings.Find("transA") == "N";
  const bool plain_b = *settings.Find("transB") == "N";
  const struct {
    absl::string_view size;
    const char* key;
    const char* same_key;
  } sides[] = {
      {"m", "Ddesc.rows", plain_a ? "Adesc.rows" : "Adesc.cols"},
      {"n", "Ddesc.cols", plain_b ? "Bdesc.cols" : "Bdesc.rows"},
      {"k", plain_a ? "Adesc.cols" : "Adesc.rows", plain_b ? "Bdesc.rows" : "Bdesc.cols"},
  };
  for (const auto& [size, key, same_key] : sides) {
    GEMMLOGIC_RETURN_IF_ERROR(values.Copy(key, size, settings));
    if (values.Find(key) != values.Find(same_key)) {
      return absl::InvalidArgumentError(
          absl::StrCat(key, " and ", same_key, " give different ", size));
    }
  }
  return absl::OkStatus();
}

// An epilogue's name lists its parts, as EPILOGUE_GELU_AUX_BIAS does.
absl::Status ReadTraceEpilogue(absl::string_view name, Settings& settings) {
  // Up to ROCm 7.2, the gradients of a bias alone are logged with a DGELU that they do not have.
  const bool bias_alone = absl::EndsWith(name, "BGRADA") || absl::EndsWith(name, "BGRADB");
  for (const absl::string_view part : absl::StrSplit(name, '_')) {
    if (part == "BIAS") {
      settings.Set("bias_vector", "true");
    } else if (part == "AUX") {
      settings.Set("use_e", "true");
    } else if (part == "BGRAD" || part == "BGRADA" || part == "BGRADB") {
      settings.Set("gradient", "true");
      settings.Set("bias_vector", "true");
      settings.Set("bias_source", part.substr(part.size() - 1));
    } else if (part == "DGELU" || part == "DRELU") {
      if (bias_alone) continue;
      settings.Set("gradient", "true");
      settings.Set("use_e", "true");
      settings.Set("activation_type", part.substr(1));
    } else if (CheckSetting({"activation_type", std::string(part)}).ok()) {
      settings.Set("activation_type", part);
    } else if (part != "ROCBLASLT" && part != "EPILOGUE" && part != "DEFAULT" && part != "EXT") {
      return absl::InvalidArgumentError(
          absl::StrCat("the epilogue ", Quoted(name), " is not known"));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadTraceOperation(const TraceValues& values, Settings& settings) {
  GEMMLOGIC_RETURN_IF_ERROR(
      values.Copy("computeDesc.computeType", "compute_type", settings, kTraceComputeTypes));
  GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view epilogue,
                             values.Require("computeDesc.epilogue"));
  GEMMLOGIC_RETURN_IF_ERROR(ReadTraceEpilogue(epilogue, settings));
  for (const auto& [key, field] : {std::pair("computeDesc.biasType", "bias_type"),
                                   std::pair("computeDesc.epilogueAuxDataType", "aux_type")}) {
    if (values.Find(key).empty()) continue;
    // Here, too, the type that the logger has no name for is the 32-bit integer.
    if (values.Find(key) == "Invalid" && *settings.Find("compute_type") == "i32_r") {
      settings.Set(field, "i32_r");
    } else {
      GEMMLOGIC_RETURN_IF_ERROR(values.Copy(key, field, settings, kTraceTypes));
    }
  }
  if (settings.Has("use_e")) {
    GEMMLOGIC_RETURN_IF_ERROR(values.Copy("computeDesc.epilogueAuxLd", "lde", settings));
  }
  GEMMLOGIC_RETURN_IF_ERROR(values.Copy("workSpaceSizeInBytes", "workspace", settings));
  // Beta follows the workspace, so a line that has it was not cut short within that number.
  GEMMLOGIC_ASSIGN_OR_RETURN(const absl::string_view beta, values.Require("beta"));
  const bool alpha_vector = !values.Find("alphaVector").empty();
  if (alpha_vector) settings.Set("scaleAlpha_vector", "true");
  // The logger reads both factors as floats, whatever they are.
  if (values.Find("computeDesc.scaleType") != "R_32F") return absl::OkStatus();
  settings.Set("beta", beta);
  return alpha_vector ? absl::OkStatus() : values.Copy("alpha", "alpha", settings);
}

absl::StatusOr<std::vector<Shape>> ReadTrace(absl::string_view text) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const TraceValues values, TraceValues::Split(text));
  Settings settings;
  for (const char* matrix : {"a", "b", "c", "d"}) {
    GEMMLOGIC_RETURN_IF_ERROR(ReadTraceMatrix(values, matrix, settings));
  }
  GEMMLOGIC_RETURN_IF_ERROR(ReadTraceSizes(values, settings));
  GEMMLOGIC_RETURN_IF_ERROR(ReadTraceOperation(values, settings));
  return settings.ToShapes(Defaults::kBench);
}

}  // namespace

bool TraceLines::Read(ShapeScan& scan) {
  const size_t mark = scan.line().find(kTraceMark);
  if (!logged_twice_ && !searched_) {
    searched_ = mark != absl::string_view::npos;
    const absl::string_view text = searched_ ? scan.ReadToEnd() : scan.line();
    logged_twice_ = absl::StrContains(text, "hipblaslt-bench --api_method") ||
                    absl::StrContains(text, "{ function: matmul");
  }
  if (mark == absl::string_view::npos) return false;
  if (logged_twice_) {
    scan.WarnOnce(
        "trace lines are passed over, since this log also has its calls as bench lines or as a "
        "profile");
    return true;
  }
  if (!scan.Add(ReadTrace(scan.line().substr(mark + kTraceMark.size())))) return true;
  Shape& shape = scan.file().shapes.back();
  shape.calls = scan.RepeatCount();
  if (Info(shape.problem.a_type).is(DataTypeInfo::kNarrowFloat) ||
      Info(shape.problem.b_type).is(DataTypeInfo::kNarrowFloat)) {
    scan.WarnOnce(
        "a trace line does not record scales, so A and B are taken to have none; "
        "HIPBLASLT_LOG_MASK=32 records them");
  }
  return true;
}

}  // namespace gemmlogic::analysis
