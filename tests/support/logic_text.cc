#include "support/logic_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/logic/reader.h"
#include "gemmlogic/selector/builder.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

Settings Overlay(Settings base, const Settings& changes) {
  for (const auto& [key, value] : changes) base[key] = value;
  std::erase_if(base, [](const auto& setting) { return setting.second.empty(); });
  return base;
}

// The first line starts with `lead`, and the others are indented as far.
std::string Block(const std::string& lead, const Settings& settings) {
  std::string text;
  for (const auto& [key, value] : settings) {
    absl::StrAppend(&text, text.empty() ? lead : std::string(lead.size(), ' '), key, ": ", value,
                    "\n");
  }
  return text.empty() ? lead + "{}\n" : text;
}

Settings ProblemTypeOf(const LogicText& file) {
  return Overlay({{"Activation", "false"},
                  {"Batched", "true"},
                  {"ComputeDataType", "0"},
                  {"DataType", "4"},
                  {"DestDataType", "4"},
                  {"HighPrecisionAccumulate", "true"},
                  {"OperationType", "GEMM"},
                  {"TransposeA", "false"},
                  {"TransposeB", "false"},
                  {"UseBeta", "true"}},
                 file.problem_type);
}

Settings Completed(const LogicText& file, size_t position) {
  const Settings type = ProblemTypeOf(file);
  Settings solution = file.solutions[position];
  const auto transposed = [&](const char* key) {
    return type.contains(key) && type.at(key) == "true";
  };
  const auto value = [&](const char* key) {
    return solution.contains(key) ? solution.at(key) : "";
  };
  const std::string kernel = absl::StrCat(
      "Cijk_", transposed("TransposeA") ? "Alik" : "Ailk",
      transposed("TransposeB") ? "_Bjlk" : "_Bljk", "_HHS_BH_UserArgs_MT", value("MacroTile0"), "x",
      value("MacroTile1"), "x", value("DepthU"), "_MI16x16x1_SN");
  Settings filled = {{"SolutionIndex", absl::StrCat(position)},
                     {"KernelNameMin", kernel},
                     {"SolutionNameMin", absl::StrCat(kernel, "_V", position)}};
  if (const Target* target = FindTarget(file.architecture)) {
    filled["ISA"] = absl::StrCat("[", absl::StrJoin(target->isa, ", "), "]");
  }
  return Overlay(filled, solution);
}

// In the list layout a list is an item of the top-level list; in the mapping layout it has a key.
std::string Solutions(const LogicText& file) {
  std::string text = file.mapping_layout ? "Solutions:" : "-";
  if (file.solutions.empty()) return text + " []\n";
  for (size_t i = 0; i < file.solutions.size(); ++i) {
    if (file.mapping_layout) {
      absl::StrAppend(&text, i == 0 ? "\n" : "", Block("- ", Completed(file, i)));
    } else {
      text += Block("  - ", Completed(file, i)).substr(i == 0 ? 1 : 0);
    }
  }
  return text;
}

std::string Table(const LogicText& file) {
  const LibraryType type = ParseLibraryType(file.library_type);
  const char* order = type == LibraryType::kRange ? "[0, 1, 2, 3, 4, 5, 6, 7]" : "[2, 3, 0, 1]";
  std::string text =
      absl::StrCat(file.mapping_layout ? "IndexOrder: " : "- ", HasRows(type) ? order : "null",
                   file.mapping_layout ? "\nExactLogic:" : "\n-");
  if (!HasRows(type) || file.rows.empty()) return text + (HasRows(type) ? " []\n" : " null\n");
  const char* indent = file.mapping_layout ? "" : "  ";
  const char* lead = file.mapping_layout ? "\n" : " ";
  for (const LogicText::Row& row : file.rows) {
    absl::StrAppend(&text, lead, "- - [", absl::StrJoin(row.size, ", "), "]\n", indent, "  - [",
                    row.solution, ", ", row.speed, "]\n");
    lead = indent;
  }
  return text;
}

}  // namespace

Settings Tile(int m, int n, int depth, const Settings& changes) {
  Settings tile = {{"DepthU", absl::StrCat(depth)},
                   {"EnableMatrixInstruction", "true"},
                   {"GlobalReadVectorWidthA", "1"},
                   {"GlobalReadVectorWidthB", "1"},
                   {"LocalSplitU", "1"},
                   {"MIBlock", "[16, 16, 16, 1, 1, 1]"},
                   {"MIInputPerThread", "4"},
                   {"MIWaveGroup", "[2, 2]"},
                   {"MIWaveTile", absl::StrCat("[", m / 32, ", ", n / 32, "]")},
                   {"MacroTile0", absl::StrCat(m)},
                   {"MacroTile1", absl::StrCat(n)},
                   {"MatrixInstB", "1"},
                   {"MatrixInstBM", "1"},
                   {"MatrixInstBN", "1"},
                   {"MatrixInstK", "16"},
                   {"MatrixInstM", "16"},
                   {"MatrixInstN", "16"},
                   {"MatrixInstruction", "[16, 16, 16, 1]"},
                   {"NumThreads", "256"},
                   {"Valid", "true"},
                   {"WavefrontSize", "64"},
                   {"WorkGroup", "[32, 8, 1]"}};
  for (const auto& [key, value] : changes) tile[key] = value;
  return tile;
}

std::string LogicText::ToString() const {
  const std::string kd_tree = use_kd_tree ? "UseKdTree: true" : "";
  const std::string count = cu_count != 0 ? absl::StrCat(cu_count) : "null";
  const Settings defaults = Overlay({}, default_solution);
  if (mapping_layout) {
    return absl::StrCat(
        "MinimumRequiredVersion: 5.0.0\nScheduleName: ", architecture,
        "\nArchitectureName: ", architecture, "\nCUCount: ", count, "\nDeviceNames: ", device_names,
        "\n", kd_tree, use_kd_tree ? "\n" : "", "ProblemType:\n", Block("  ", ProblemTypeOf(*this)),
        defaults.empty() ? "" : "DefaultSolution:\n" + Block("  ", defaults), Solutions(*this),
        Table(*this), "RangeLogic: null\nPerfMetric: DeviceEfficiency\nLibraryType: ", library_type,
        "\n");
  }
  const std::string hardware =
      cu_count == 0 && !use_kd_tree
          ? architecture
          : absl::StrCat("{Architecture: ", architecture, ", CUCount: ", count,
                         use_kd_tree ? ", " : "", kd_tree, "}");
  return absl::StrCat("- {MinimumRequiredVersion: 5.0.0}\n- ", architecture, "\n- ", hardware,
                      "\n- ", device_names, "\n", Block("- ", ProblemTypeOf(*this)),
                      Solutions(*this), Table(*this), "- null\n- null\n- DeviceEfficiency\n- ",
                      library_type, "\n", defaults.empty() ? "" : Block("- ", defaults));
}

Library BuildFrom(const std::vector<LogicText>& files, Behavior behavior) {
  LibraryBuilder builder(behavior);
  for (size_t i = 0; i < files.size(); ++i) {
    Must(builder.Add(i, ReadLogicFile(absl::StrCat(i, ".yaml"), files[i].ToString(), {behavior})));
  }
  return Must(std::move(builder).Build(1));
}

Behavior Profile2024() { return Must(Behavior::Profile("2024")); }

}  // namespace gemmlogic::test
