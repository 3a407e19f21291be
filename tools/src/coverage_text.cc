#include "coverage_text.h"

#include <algorithm>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using analysis::SelectionCounts;
using analysis::Usage;

constexpr size_t kMostListed = 5;
constexpr absl::string_view kIndent = "  ";

std::string Percent(uint64_t part, uint64_t whole) {
  if (whole == 0) return "-";
  return absl::StrFormat("%.1f%%", 100 * static_cast<double>(part) / static_cast<double>(whole));
}

// The hits in each kind of table and then the misses, by name.
std::vector<std::pair<absl::string_view, Usage>> OutcomesOf(const SelectionCounts& selections) {
  std::vector<std::pair<absl::string_view, Usage>> outcomes;
  outcomes.reserve(selections.hits.size() + 1);
  for (const auto& hits : selections.hits) outcomes.emplace_back(hits.name, hits.usage);
  outcomes.emplace_back("miss", selections.misses);
  return outcomes;
}

std::string DeviceSummary(absl::Span<const analysis::DeviceCoverage> devices) {
  TextRows rows = {{"device", "admitted", "rejected"}};
  for (const auto& [name, usage] : OutcomesOf(devices.front().selections)) {
    rows[0].emplace_back(name);
  }
  rows[0].insert(rows[0].end(), {"kernels", "fallback"});
  for (const auto& [device, admission, matrix, selections] : devices) {
    std::vector<std::string> row = {DeviceName(device), absl::StrCat(admission.admitted),
                                    absl::StrCat(admission.rejected())};
    for (const auto& [name, usage] : OutcomesOf(selections)) {
      row.push_back(Percent(usage.calls, selections.all.calls));
    }
    row.push_back(absl::StrCat(selections.kernels.size()));
    row.push_back(Percent(selections.fallbacks.calls, selections.all.calls));
    rows.push_back(std::move(row));
  }
  return TextTable(rows, "l" + std::string(rows[0].size() - 1, 'r'));
}

std::string AdmissionText(const analysis::SolutionCounts& admission) {
  const uint64_t all = admission.admitted + admission.rejected();
  TextRows rows;
  for (const analysis::SolutionCounts::Reason& reason : admission.reasons) {
    rows.push_back({absl::StrCat(reason.solutions),
                    absl::StrCat("rejected by ", Name(reason.predicate), ": ", reason.message)});
  }
  const auto add = [&](uint64_t count, const char* what) {
    if (count != 0) rows.push_back({absl::StrCat(count), what});
  };
  add(admission.unreferenced, "admitted, but named by no row");
  add(admission.free_size, "admitted, but FreeSize and so never ranked");
  add(admission.for_other_parts, "more are for other CU counts or chips");
  return absl::StrCat("Solutions: ", admission.admitted, " of ", all, " admitted (",
                      Percent(admission.admitted, all), ")\n", TextTable(rows, "r", kIndent));
}

std::string MatrixText(const std::vector<analysis::TypeRow>& matrix) {
  constexpr absl::string_view kMarks = ".f=#";  // By Reach.
  if (matrix.empty()) return "Types: none\n";
  TextRows rows = {{""}};
  for (const auto& cell : matrix.front().cells) rows[0].emplace_back(cell.epilogue);
  for (const analysis::TypeRow& types : matrix) {
    std::vector<std::string> row = {types.types};
    for (const auto& cell : types.cells) {
      std::string& marks = row.emplace_back();
      for (const analysis::Reach reach : cell.reach) marks += kMarks[static_cast<size_t>(reach)];
    }
    rows.push_back(std::move(row));
  }
  return absl::StrCat("Types, each cell for ", absl::StrJoin(analysis::kTransposeNames, " "),
                      " (# any size, = listed sizes, f FreeSize only, . hole)\n",
                      TextTable(rows, "", kIndent));
}

std::string More(size_t count) {
  if (count <= kMostListed) return "";
  return absl::StrCat(kIndent, "and ", count - kMostListed, " more; --format json lists all\n");
}

std::string OutcomesText(const SelectionCounts& selections) {
  const bool weighted = selections.all.calls != selections.all.problems;
  TextRows rows;
  const auto add = [&](absl::string_view name, const Usage& usage) {
    rows.push_back({std::string(name), absl::StrCat(usage.problems),
                    Percent(usage.problems, selections.all.problems)});
    if (!weighted) return;
    rows.back().insert(rows.back().end(), {Percent(usage.calls, selections.all.calls), "of calls"});
  };
  for (const auto& [name, usage] : OutcomesOf(selections)) add(name, usage);
  for (const auto& [name, usage] : {std::pair("arbitrary fallback", selections.fallbacks),
                                    std::pair("CU fallback", selections.cu_fallbacks),
                                    std::pair("xf32 as f32", selections.xf32_fallbacks),
                                    std::pair("estimates", selections.estimates),
                                    std::pair("cannot launch", selections.unlaunchable)}) {
    if (usage.problems != 0) add(name, usage);
  }
  return absl::StrCat(selections.swept ? "Sweep: " : "Shapes: ", selections.all.problems,
                      selections.all.problems == 1 ? " problem" : " problems",
                      weighted ? absl::StrCat(", ", selections.all.calls, " calls") : "", "\n",
                      TextTable(rows, "lrrr", kIndent));
}

std::string KernelsText(const SelectionCounts& selections) {
  TextRows rows;
  for (const auto& kernel : absl::MakeSpan(selections.kernels).subspan(0, kMostListed)) {
    rows.push_back({Percent(kernel.usage.calls, selections.all.calls),
                    analysis::DescribeTile(kernel.solution), analysis::Identity(kernel.solution),
                    kernel.estimate ? "(estimate)" : ""});
  }
  return absl::StrCat("Distinct kernels: ", selections.kernels.size(), "\n",
                      TextTable(rows, "r", kIndent), More(selections.kernels.size()));
}

std::string TroublesText(absl::string_view title,
                         absl::Span<const SelectionCounts::Trouble> troubles,
                         const SelectionCounts& selections) {
  if (troubles.empty()) return "";
  TextRows rows;
  for (const auto& [shape, usage, reason, fallback] : troubles.subspan(0, kMostListed)) {
    const std::string place = shape.line != 0 ? absl::StrCat("line ", shape.line, ": ") : "";
    rows.push_back({Percent(usage.calls, selections.all.calls),
                    absl::StrCat(place, usage.problems > 1 ? "such as " : "",
                                 analysis::DescribeProblem(shape.problem), ": ", reason)});
  }
  return absl::StrCat(title, "\n", TextTable(rows, "r", kIndent), More(troubles.size()));
}

}  // namespace

std::string CoverageText(const analysis::CoverageReport& report) {
  const std::vector<analysis::DeviceCoverage>& devices = report.devices;
  std::string text = absl::StrCat(
      "Profile ", analysis::DescribeProfile(report.behavior, report.environment), "\n");
  for (const Environment& own : report.shape_environments) {
    absl::StrAppend(&text, "Some problems have ", analysis::DescribeEnvironment(own), "\n");
  }
  if (devices.size() > 1) absl::StrAppend(&text, "\n", DeviceSummary(devices));
  for (const auto& [device, admission, matrix, selections] : devices) {
    absl::StrAppend(
        &text, "\n== ", DeviceName(device), " (", device.target->name, ", ", device.cu_count,
        " CUs)\n", AdmissionText(admission), MatrixText(matrix), OutcomesText(selections),
        KernelsText(selections), TroublesText("Missed", selections.missed, selections),
        TroublesText("Selected, but cannot launch", selections.cannot_launch, selections));
  }
  return text;
}

}  // namespace gemmlogic::tools
