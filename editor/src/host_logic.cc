#include "gemmlogic/internal/host_logic.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/host_name.h"
#include "gemmlogic/internal/problem_type_reader.h"
#include "gemmlogic/internal/stepping.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/yaml.h"
#include "pairing.h"

namespace gemmlogic::editor {
namespace {

// The logic serves the device's CU count alone, unless that is the target's usual one.
LogicHeader HeaderFor(const Device& device) {
  const Target& target = *device.target;
  LogicHeader header = {.target = &target};
  if (device.cu_count != target.cu_count) header.cu_count = device.cu_count;
  if (std::ranges::count(target.chip_ids, device.chip_id) != 0 && target.selects_by_chip_id) {
    header.chip_ids = {device.chip_id};
  }
  return header;
}

// Returns what a scalar is read as.
Document ReadScalarText(absl::string_view scalar) {
  return ParseYaml(absl::StrCat("- ", scalar, "\n")).document;
}

// Returns `text` in quotes, unless YAML reads it back without them.
std::string HostScalar(absl::string_view text) {
  const auto is_safe = [](char c) { return absl::ascii_isalnum(c) || absl::StrContains("_.-", c); };
  const bool plain = std::ranges::all_of(text, is_safe) && text != "null" &&
                     ReadScalarText(text).root().item(0).ToString() == text;
  return plain ? std::string(text) : JsonString(text);
}

std::string HostNameText(absl::string_view name) {
  std::string scalar = HostScalar(name);
  const bool survives = ReadScalarText(scalar).root().item(0).text() == name &&
                        !absl::StartsWith(name, kHostNameMark);
  return survives ? scalar : JsonString(absl::StrCat(kHostNameMark, name));
}

// Many fields follow from others, so after the basic ones it adds the first that is still read
// wrongly, until none is.
std::string HostTypeText(const ProblemType& type, Behavior behavior) {
  const std::vector<Parameter> wanted = Fields(type);
  std::map<std::string, std::string> stated = {
      {"DataType", std::string(Info(InputType(type)).letters)}, {"OperationType", "GEMM"}};
  if (type.activation != ActivationSet::kNone) stated["Activation"] = "true";
  constexpr absl::string_view kBasic[] = {"ActivationType", "ComputeDataType", "DestDataType",
                                          "TransposeA",     "TransposeB",      "UseBias"};
  for (const auto& [name, value] : wanted) {
    if (std::ranges::count(kBasic, name) != 0 && value != "none" && value != "0") {
      stated[name] = value;
    }
  }
  while (true) {
    std::string text = "ProblemType:\n";
    for (const auto& [name, value] : stated) absl::StrAppend(&text, "  ", name, ": ", value, "\n");
    const Document document = ParseYaml(text).document;
    std::vector<Fault> faults;
    const std::vector<Parameter> read =
        Fields(ReadProblemType(document.root()["ProblemType"], behavior, faults).value_or(type));
    size_t i = 0;
    while (i < wanted.size() && (wanted[i] == read[i] || stated.contains(wanted[i].name))) ++i;
    if (i == wanted.size()) return text;
    stated[wanted[i].name] = wanted[i].value;
  }
}

std::string HostSolutionText(const HostKernel& kernel, size_t position) {
  std::string text = absl::StrCat("- SolutionIndex: ", position,
                                  "\n  HostKernel: ", HostNameText(kernel.name), "\n");
  const std::pair<const char*, int64_t> numbers[] = {
      {"MacroTile0", kernel.tile_m},
      {"MacroTile1", kernel.tile_n},
      {"DepthU", kernel.tile_k},
      {"AssertFree0ElementMultiple", kernel.multiple_m > 1 ? kernel.multiple_m : 0},
      {"AssertFree1ElementMultiple", kernel.multiple_n > 1 ? kernel.multiple_n : 0},
      {"AssertSummationElementMultiple", kernel.multiple_k > 1 ? kernel.multiple_k : 0},
      {"LdsNumBytes", kernel.lds_bytes},
      {"HostWorkspace", kernel.workspace},
      {"HostWorkspacePerElement", kernel.workspace_per_element}};
  for (const auto& [key, value] : numbers) {
    if (value != 0) absl::StrAppend(&text, "  ", key, ": ", value, "\n");
  }
  if (!kernel.parameters.empty()) text += "  HostParameters:\n";
  for (const auto& [name, value] : kernel.parameters) {
    absl::StrAppend(&text, "    ", HostScalar(name), ": ", HostScalar(value), "\n");
  }
  return text;
}

}  // namespace

std::string FolderOfTable(const HostTable& table) {
  LogicHeader header = HeaderFor(table.device);
  std::string folder = HardwareFolder(header);
  // Partitions of one chip would otherwise share a folder.
  if (header.cu_count != 0 && !absl::EndsWith(folder, "cu")) {
    absl::StrAppend(&folder, "/", header.cu_count, "cu");
  }
  return absl::StrCat(folder, "/", Name(table.library_type));
}

std::string TextOfTable(const HostTable& table, Behavior behavior) {
  const LogicHeader header = HeaderFor(table.device);
  std::string text = absl::StrCat(
      kImportMark, "\nMinimumRequiredVersion: 5.0.0\nScheduleName: ", header.target->name,
      "\nArchitectureName: ", BaseOf(header.target)->name,
      "\nCUCount: ", header.cu_count == 0 ? "null" : absl::StrCat(header.cu_count),
      "\nDeviceNames: [",
      header.chip_ids.empty() ? "fallback" : absl::StrCat("Device ", absl::Hex(header.chip_ids[0])),
      "]\n", HostTypeText(table.type, behavior), "Solutions:\n");
  std::map<absl::string_view, std::pair<const HostKernel*, size_t>> solutions;
  for (const HostRow& row : table.rows) solutions[row.kernel->name].first = row.kernel;
  size_t count = 0;
  for (auto& [name, solution] : solutions) {
    solution.second = count++;
    text += HostSolutionText(*solution.first, solution.second);
  }
  text += "IndexOrder: [2, 3, 0, 1]\n# [M, N, batch, K], then [solution, GFLOP/s]\nExactLogic:\n";
  for (const HostRow& row : table.rows) {
    absl::StrAppendFormat(&text, "- - [%s]\n  - [%d, %.3f]\n", absl::StrJoin(row.size, ", "),
                          solutions[row.kernel->name].second, row.gflops);
  }
  return absl::StrCat(text, "LibraryType: ", Name(table.library_type), "\n");
}

}  // namespace gemmlogic::editor
