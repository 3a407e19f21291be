// PyTorch TunableOp's CSV: operator, parameters, and where it was tuned the winner and its time.
#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/csv.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {
namespace {

using Words = absl::Span<const absl::string_view>;

// Takes a type's name, which may be several words, off the front. Empty if there is none.
std::string TakeType(Words& words) {
  constexpr size_t kLongestName = 3;
  for (size_t count = std::min(words.size(), kLongestName); count > 0; --count) {
    std::string name = absl::StrJoin(words.first(count), "_");
    if (std::optional<DataType> type; Parse(name, type).ok()) {
      words.remove_prefix(count);
      return name;
    }
  }
  return "";
}

// "GemmAndBiasTunableOp_Half_TN"; a scaled GEMM has the types of A, B and the output.
absl::Status ReadOperator(absl::string_view text, Settings& settings) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, '_');
  Words words = Words(parts).subspan(1);
  const auto take_type = [&](absl::string_view field) { settings.Set(field, TakeType(words)); };
  if (parts[0] == "ScaledGemmTunableOp") {
    for (absl::string_view field : {"a_type", "b_type", "output_type"}) take_type(field);
    settings.Set("scaleA", "s");
    settings.Set("scaleB", "s");
  } else if (parts[0] != "GemmTunableOp" && parts[0] != "GemmAndBiasTunableOp" &&
             parts[0] != "GemmStridedBatchedTunableOp") {
    return absl::InvalidArgumentError(absl::StrCat("unknown operator ", Quoted(parts[0])));
  } else if (!words.empty() && words[0] == "tf32") {
    words.remove_prefix(1);
    settings.Set("precision", "f32_r");
    settings.Set("compute_type", "xf32_r");
  } else {
    take_type("precision");
  }
  if (parts[0] == "GemmAndBiasTunableOp") settings.Set("bias_vector", "true");
  if (words.size() == 1) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat("unknown types in ", Quoted(text)));
}

// Sets each of `fields` from the next word. False if there are too few.
bool Take(Words& words, std::initializer_list<absl::string_view> fields, Settings& settings) {
  if (words.size() < fields.size()) return false;
  for (const absl::string_view field : fields) {
    settings.Set(field, words.front());
    words.remove_prefix(1);
  }
  return true;
}

bool TakeTagged(Words& words, Settings& settings) {
  const absl::string_view tag = words.front();
  words.remove_prefix(1);
  if (tag == "B") return Take(words, {"batch"}, settings);
  if (tag == "ld") return Take(words, {"lda", "ldb", "ldc"}, settings);
  if (tag == "rw" && !words.empty() && (words[0] == "0" || words[0] == "1")) {
    for (absl::string_view scale : {"scaleA", "scaleB"}) {
      settings.Set(scale, words[0] == "1" ? "v" : "s");
    }
    words.remove_prefix(1);
    return true;
  }
  if (tag != "bias") return false;
  const std::string type = TakeType(words);
  settings.Set("bias_type", type);
  settings.Set("bias_vector", type == "None" ? "false" : "true");
  return !type.empty();
}

// "tn_6144_40_4096", then any of "_B_16", "_ld_4096_4096_6144", "_rw_1" and "_bias_Half".
absl::Status ReadParameters(absl::string_view text, Settings& settings) {
  const std::vector<absl::string_view> parts = absl::StrSplit(text, '_');
  Words words = parts;
  bool understood = Take(words, {"trans", "m", "n", "k"}, settings);
  while (understood && !words.empty()) understood = TakeTagged(words, settings);
  if (understood) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(Quoted(text), " is not like tn_M_N_K[_B_BATCH][_ld_LDA_LDB_LDC]"));
}

absl::Status ReadWinner(absl::string_view text, const ShapeScan& scan, TunedRow& row) {
  if (absl::ConsumePrefix(&text, "Gemm_Hipblaslt_")) {
    row.winner = TunedRow::Winner::kHipblaslt;
  } else if (absl::ConsumePrefix(&text, "Gemm_Rocblas_")) {
    row.winner = TunedRow::Winner::kRocblas;
  } else {
    return absl::OkStatus();
  }
  // Some releases put the transposes before the index. Without them, npos + 1 is 0.
  text.remove_prefix(text.rfind('_') + 1);
  row.index_text = scan.RangeOf(text);
  return Parse(text, row.index);
}

absl::StatusOr<std::vector<Shape>> ReadRow(Words cells, ShapeScan& scan, TunedRow& row) {
  Settings settings;
  GEMMLOGIC_RETURN_IF_ERROR(ReadOperator(cells[0], settings));
  GEMMLOGIC_RETURN_IF_ERROR(ReadParameters(cells.size() > 1 ? cells[1] : "", settings));
  if (cells.size() > 2) GEMMLOGIC_RETURN_IF_ERROR(ReadWinner(cells[2], scan, row));
  if (row.winner == TunedRow::Winner::kHipblaslt) {
    settings.Set("solution_index", absl::StrCat(row.index));
  }
  // Validators come in one block, so the last few are this row's.
  constexpr size_t kBlock = 16;
  const absl::Span<const VersionLine> versions = scan.file().versions;
  for (const VersionLine& version : versions.last(std::min(versions.size(), kBlock))) {
    if (version.name == "GCN_ARCH_NAME" && FindTarget(version.value) != nullptr) {
      settings.Set("device", version.value);
    }
  }
  return settings.ToShapes(Defaults::kInferred);
}

// By its operator or, should that be damaged, by its parameters.
bool LooksLikeRow(Words cells) {
  if (absl::StrContains(cells[0], "TunableOp_") && !absl::StrContains(cells[0], ' ')) return true;
  const absl::string_view parameters = cells.size() > 1 ? cells[1] : "";
  return parameters.size() > 3 && parameters.find_first_not_of("ntNT") == 2 &&
         parameters[2] == '_' && absl::ascii_isdigit(parameters[3]);
}

}  // namespace

bool ReadTunableOpRow(ShapeScan& scan) {
  const absl::string_view line = scan.line();
  // Most lines of other formats are told without being split.
  if (!absl::StrContains(line, '_') && !absl::StrContains(line, "Validator")) return false;
  const size_t first_end = line.find_first_of(",;\t");
  const auto cells = SplitCells(line, first_end < line.size() ? line[first_end] : ',');
  if (!cells) {
    if (!absl::StrContains(line, "TunableOp_")) return false;
    scan.Report(Remark::Kind::kSkipped, "a quote is not closed");
    return true;
  }
  ShapeFile& file = scan.file();
  if ((*cells)[0] == "Validator" && cells->size() > 2) {
    file.versions.push_back({std::string((*cells)[1]), std::string((*cells)[2]), scan.line_number(),
                             scan.RangeOf((*cells)[2])});
    return true;
  }
  if (!LooksLikeRow(*cells)) return false;
  TunedRow row = {.shape = file.shapes.size(),
                  .format = TunedRow::Format::kTunableOp,
                  .row_text = scan.RecordRange()};
  const bool has_winner = cells->size() > 2 && !(*cells)[2].empty();
  if (scan.Add(ReadRow(*cells, scan, row)) && has_winner) file.tuned.push_back(row);
  return true;
}

}  // namespace gemmlogic::analysis
