#include "selection/explanation.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/analysis/selection.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

// Rows for other transposes and matrix types are many, and of no interest one by one.
bool IsOtherType(const Trace::RowVisit& row) {
  return row.rejection.predicate >= Predicate::kTransposes &&
         row.rejection.predicate <= Predicate::kInputTypeB;
}

std::string Place(const Solution& solution, uint32_t line) {
  return solution.installed() ? std::string(solution.file())
                              : absl::StrCat(solution.file(), ":", line);
}

std::string Reason(const Rejection& rejection) {
  return absl::StrCat(Describe(rejection), " (", Name(rejection.predicate), ")");
}

std::string SearchName(const Trace::TableVisit& visit) {
  const LibraryTypeInfo& kind = Info(visit.table.type());
  if (kind.rows != RowMeaning::kNearSizes) return std::string(kind.name);
  return absl::StrCat(kind.name, visit.kd_tree ? ", KD-tree" : ", binary search");
}

std::string DescribeCandidate(const Trace::Candidate& candidate) {
  const Solution& solution = candidate.solution;
  std::string text =
      absl::StrCat("solution ", solution.position(), " (", DescribeTile(solution), ")");
  if (candidate.row == Choice::kNoRow) {
    return absl::StrCat(text, " at ", Place(solution, solution.line()));
  }
  const Row row = solution.table().row(candidate.row);
  return absl::StrCat(text, " by row ", DescribeRow(row), " at ", Place(solution, row.line));
}

void AppendTable(const Trace::TableVisit& visit, std::string& text) {
  const Table& table = visit.table;
  const bool has_rows = HasRows(table.type());
  const uint32_t count = has_rows ? table.row_count() : table.solution_count();
  absl::StrAppend(&text, "    ", SearchName(visit), ", ", count, has_rows ? " row" : " solution",
                  count == 1 ? "" : "s",
                  visit.candidates.empty() ? ": none for this size\n" : "\n");
  for (const Trace::Candidate& candidate : visit.candidates) {
    absl::StrAppend(&text, candidate.rejection ? "      turned down " : "      took ",
                    DescribeCandidate(candidate), "\n");
    if (candidate.rejection) absl::StrAppend(&text, "        ", Reason(candidate.rejection), "\n");
  }
}

Json RejectionJson(const Rejection& rejection) {
  if (!rejection) return nullptr;
  return {{"predicate", std::string(Name(rejection.predicate))}, {"message", Describe(rejection)}};
}

Json VisitJson(const Trace::TableVisit& visit) {
  Json candidates = Json::array();
  for (const Trace::Candidate& candidate : visit.candidates) {
    Json entry = ToJson(candidate.solution);
    if (candidate.row != Choice::kNoRow) entry["row"] = RowToJson(visit.table, candidate.row);
    entry["rejection"] = RejectionJson(candidate.rejection);
    candidates.push_back(std::move(entry));
  }
  return {{"library_type", std::string(Name(visit.table.type()))},
          {"kd_tree", visit.kd_tree},
          {"candidates", std::move(candidates)}};
}

// The solution that passed the most predicates.
std::string ClosestCandidate(const Trace& trace) {
  const Trace::Candidate* closest = nullptr;
  for (const Trace::RowVisit& row : trace.rows) {
    for (const Trace::TableVisit& table : row.tables) {
      for (const Trace::Candidate& candidate : table.candidates) {
        if (closest == nullptr || candidate.rejection.predicate > closest->rejection.predicate) {
          closest = &candidate;
        }
      }
    }
  }
  return closest == nullptr
             ? ""
             : absl::StrCat(DescribeCandidate(*closest), ": ", Reason(closest->rejection));
}

std::string Unserved(const Library& library, const Device& device) {
  std::vector<std::string> others;
  for (const Hardware& hardware : library.hardware()) others.push_back(Describe(hardware));
  return absl::StrCat("no logic serves ", DeviceName(device), " (", device.target->name, ", ",
                      device.cu_count, " CUs)", others.empty() ? "" : "; there is logic for ",
                      absl::StrJoin(others, "; "),
                      library.installed() ? "; `gemmlogic doctor` tells what is missing" : "");
}

}  // namespace

std::string DescribeTrace(const Trace& trace) {
  std::string text;
  std::string heading;
  for (const Trace::RowVisit& row : trace.rows) {
    if (IsOtherType(row)) continue;
    const std::string here = absl::StrCat("logic for ", Describe(row.hardware),
                                          row.xf32_retry ? ", again as f32" : "", "\n");
    if (here != heading) text += heading = here;
    absl::StrAppend(&text, "  ", Summary(*row.type), "\n");
    if (row.rejection) absl::StrAppend(&text, "    skipped: ", Reason(row.rejection), "\n");
    for (const Trace::TableVisit& table : row.tables) AppendTable(table, text);
    if (!row.rejection && row.tables.empty()) text += "    FreeSize only, which is never ranked\n";
  }
  return text;
}

Json ToJson(const Trace& trace) {
  Json rows = Json::array();
  for (const Trace::RowVisit& row : trace.rows) {
    if (IsOtherType(row)) continue;
    Json tables = Json::array();
    for (const Trace::TableVisit& table : row.tables) tables.push_back(VisitJson(table));
    rows.push_back({{"hardware", Describe(row.hardware)},
                    {"problem_type", Summary(*row.type)},
                    {"xf32_retry", row.xf32_retry},
                    {"rejection", RejectionJson(row.rejection)},
                    {"tables", std::move(tables)}});
  }
  return rows;
}

absl::StatusOr<std::string> DescribeClosest(const Library& library, const Selector& selector,
                                            const Problem& problem) {
  Trace trace;
  Choice choice;
  GEMMLOGIC_RETURN_IF_ERROR(selector.Top(problem, {&choice, 1}, &trace).status());
  if (trace.rows.empty()) return Unserved(library, selector.device());
  std::string text = ClosestCandidate(trace);
  if (text.empty()) {
    const auto nearness = [](const Trace::RowVisit& row) {
      return std::pair(!row.rejection, row.rejection.predicate);
    };
    const Trace::RowVisit& row = *std::ranges::max_element(trace.rows, {}, nearness);
    text = absl::StrCat(
        "the logic for ", Summary(*row.type), ": ",
        row.rejection ? Reason(row.rejection) : "none of its tables has a row for this size");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Choice> pool, selector.All(problem));
  if (pool.size() == 1) {
    absl::StrAppend(&text, "; hipBLASLt would fall back on the solution that --all lists");
  } else if (!pool.empty()) {
    absl::StrAppend(&text, "; hipBLASLt would fall back on one of the ", pool.size(),
                    " solutions that --all lists");
  }
  return text;
}

}  // namespace gemmlogic::analysis
