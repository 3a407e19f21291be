#include "editor/files.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/file_io.h"

namespace gemmlogic::test {
namespace {

using Lines = std::vector<std::string>;

// The built-in value is 8, so a third of the kernels need not state theirs.
int MappingOf(int kernel) { return 2 << kernel % 3; }

std::string Hanging(absl::string_view text, size_t columns) {
  return absl::StrReplaceAll(text, {{"\n", "\n" + std::string(columns, ' ')}});
}

std::string SolutionOf(int kernel, size_t position, const Style& style) {
  Lines members = {absl::StrCat("MacroTile0: ", 16 * kernel), "MacroTile1: 64",
                   absl::StrCat("SolutionNameMin: K", kernel), "WorkGroup: [16, 16,\n  1]"};
  members.insert(members.begin() + (style.mapping ? 0 : 2),
                 absl::StrCat("SolutionIndex: ", position));
  if (style.default_mapping == 0)
    members.insert(members.begin() + (style.mapping ? 1 : 0), "DepthU: 32");
  if (MappingOf(kernel) != (style.default_mapping != 0 ? style.default_mapping : 8)) {
    members.push_back(absl::StrCat("WorkGroupMapping: ", MappingOf(kernel)));
  }
  if (style.flow_solutions || style.flow_lists) return "{" + absl::StrJoin(members, ", ") + "}";
  if (style.comments) members.back() += "  # tuned";
  return absl::StrJoin(members, "\n");
}

// Returns a list as it follows its key or its dash.
std::string ListOf(const Lines& items, const Style& style) {
  if (items.empty()) return " []";
  if (style.flow_lists) return " [\n    " + Hanging(absl::StrJoin(items, ",\n"), 4) + "]";
  Lines dashed;
  for (const std::string& item : items) dashed.push_back("- " + Hanging(item, 2));
  const std::string list = absl::StrJoin(dashed, style.comments ? "\n# next\n" : "\n");
  if (style.indented) return Hanging("\n" + list, 4);
  return style.mapping ? "\n" + list : " " + Hanging(list, 2);
}

}  // namespace

std::string Tuning::ToString(const Style& style) const {
  Lines solutions;
  for (const int kernel : kernels) solutions.push_back(SolutionOf(kernel, solutions.size(), style));
  Lines table;
  for (const Row& row : rows) {
    const std::string size = absl::StrCat("[", row.m, ", 64, 1, 64]");
    const std::string value = absl::StrCat("[", row.solution, ", ", row.speed, ".0]");
    table.push_back(style.flow_rows || style.flow_lists
                        ? absl::StrCat("[", size, ", ", value, "]")
                        : absl::StrCat("- ", size, "\n- ", value, style.comments ? " # row" : ""));
  }
  std::vector<std::pair<std::string, std::string>> items = {
      {"MinimumRequiredVersion", style.mapping ? " 5.0.0" : " {MinimumRequiredVersion: 5.0.0}"},
      {"ScheduleName", " aquavanjaram"},
      {"ArchitectureName", " gfx942"},
      {"DeviceNames", " [Device 74a1]"},
      {"ProblemType", absl::StrCat(style.mapping ? "\n " : "",
                                   " Batched: true\n  ComputeDataType: 0\n  DataType: 4\n"
                                   "  HighPrecisionAccumulate: true\n  TransposeB: false")},
      {"Solutions", ListOf(solutions, style)},
      {"IndexOrder", " [2, 3, 0, 1]"},
      {"ExactLogic", ListOf(table, style)},
      {"RangeLogic", " null"},
      {"TileSelectionIndices", " null"},
      {"PerfMetric", " DeviceEfficiency"},
      {"LibraryType", " " + library_type}};
  if (style.default_mapping != 0) {
    items.emplace_back(
        "DefaultSolution",
        absl::StrCat(" {DepthU: 32, WorkGroupMapping: ", style.default_mapping, "}"));
  }
  // So that the table is also tried as the end of a file.
  if (style.mapping && !style.final_line_end) std::swap(items[7], items.back());
  std::string text =
      absl::StrCat(style.byte_order_mark ? "\xef\xbb\xbf" : "", style.comments ? "# top\n" : "");
  for (const auto& [key, value] : items)
    absl::StrAppend(&text, style.mapping ? key + ":" : "-", value, "\n");
  if (!style.final_line_end) text.pop_back();
  return style.crlf ? absl::StrReplaceAll(text, {{"\n", "\r\n"}}) : text;
}

std::map<int64_t, int> Tuning::Kernels() const {
  std::map<int64_t, int> by_size;
  for (const Row& row : rows) by_size[row.m] = kernels[row.solution];
  return by_size;
}

std::map<int64_t, int> SelectedKernels(const std::string& path) {
  const Library library = Must(analysis::OpenLibrary(path, {.jobs = 1}));
  const Selector selector = Must(library.Bind(Must(ParseDevice("mi300x"))));
  std::map<int64_t, int> by_size;
  for (const Table& table : Must(library.Tables())) {
    for (uint32_t i = 0; i < table.row_count(); ++i) {
      const int64_t m = table.row(i).size[0];
      const std::optional<Choice> choice = Must(selector.Best({.m = m, .n = 64, .k = 64}));
      if (!choice) continue;
      const Solution& solution = choice->solution;
      const int kernel = by_size[m] = solution.spec().macro_tile_m / 16;
      EXPECT_EQ(solution.spec().workgroup_mapping, MappingOf(kernel));
      EXPECT_EQ(solution.spec().depth_u, 32);
      EXPECT_EQ(solution.name(), absl::StrCat("K", kernel));
      EXPECT_EQ(solution.index(), solution.position());
    }
  }
  return by_size;
}

testing::AssertionResult SelectsTheSame(const std::string& before, const std::string& after) {
  const analysis::DiffReport report =
      Must(analysis::Diff({.before = {before}, .after = {after}, .shared = {.jobs = 1}}));
  if (report.verdict == analysis::DiffVerdict::kSame) return testing::AssertionSuccess();
  return testing::AssertionFailure()
         << "from " << before << " to " << after << ", the verdict is " << Name(report.verdict);
}

std::string Text(const std::string& path) { return Must(ReadFile(path)); }

std::string With(std::string text, absl::string_view part, absl::string_view replacement) {
  const size_t at = absl::string_view(text).find(part);
  if (at == std::string::npos) Fail(absl::NotFoundError(absl::StrCat(part, " is not in\n", text)));
  return text.replace(at, part.size(), std::string(replacement));
}

absl::StatusOr<editor::FileReport> Drive(const TempDir& folder, const std::string& ancestor,
                                         const std::string& ours, const std::string& theirs) {
  const absl::StatusOr<editor::Report> report =
      editor::MergeThreeWay({.ancestor = folder.Write("ancestor.yaml", ancestor),
                             .ours = folder.Write("ours.yaml", ours),
                             .theirs = folder.Write("theirs.yaml", theirs)});
  if (!report.ok()) return report.status();
  return report->files.front();
}

std::string Resolved(const std::string& text, bool ours) {
  std::vector<absl::string_view> kept;
  bool keep = true;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (absl::StartsWith(line, "<<<<<<<")) {
      keep = ours;
    } else if (absl::StartsWith(line, "=======")) {
      keep = !ours;
    } else if (absl::StartsWith(line, ">>>>>>>")) {
      keep = true;
    } else if (keep) {
      kept.push_back(line);
    }
  }
  return absl::StrJoin(kept, "\n");
}

}  // namespace gemmlogic::test
