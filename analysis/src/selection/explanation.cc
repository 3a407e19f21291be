#include "selection/explanation.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/selection.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/wording.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

// Rows for other transposes and matrix types are many, and of no interest one by one.
bool IsOtherType(const Trace::RowVisit& row) {
  return row.rejection.predicate >= Predicate::kTransposes &&
         row.rejection.predicate <= Predicate::kInputTypeB;
}

std::string SearchName(const Trace::TableVisit& visit) {
  const LibraryTypeInfo& kind = Info(visit.table.type());
  if (kind.rows != RowMeaning::kNearSizes) return std::string(kind.name);
  return absl::StrCat(kind.name, visit.kd_tree ? ", KD-tree" : ", binary search");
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
    if (candidate.rejection)
      absl::StrAppend(&text, "        ", DescribeWithName(candidate.rejection), "\n");
  }
}

void AddRejection(const Rejection& rejection, JsonText& json) {
  json.Member("rejection");
  if (!rejection) return json.Add(nullptr);
  json.AddObject([&] {
    json.Member("predicate").Add(Name(rejection.predicate));
    json.Member("message").Add(Describe(rejection));
  });
}

void AddCandidate(const Trace::Candidate& candidate, JsonText& json) {
  AddMembers(candidate.solution, json);
  if (candidate.row != Choice::kNoRow) {
    AddObject(TableRowAt{candidate.solution.table(), candidate.row}, json.Member("row"));
  }
  AddRejection(candidate.rejection, json);
}

void AddTableVisit(const Trace::TableVisit& visit, JsonText& json) {
  json.Member("library_type").Add(Name(visit.table.type()));
  json.Member("kd_tree").Add(visit.kd_tree);
  json.Member("candidates").AddArray([&] {
    for (const auto& each : visit.candidates) json.AddObject([&] { AddCandidate(each, json); });
  });
}

void AddRowVisit(const Trace::RowVisit& row, JsonText& json) {
  json.Member("hardware").Add(Describe(row.hardware));
  json.Member("problem_type").Add(Summary(*row.type));
  json.Member("xf32_retry").Add(row.xf32_retry);
  AddRejection(row.rejection, json);
  json.Member("tables").AddArray([&] {
    for (const auto& each : row.tables) json.AddObject([&] { AddTableVisit(each, json); });
  });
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
    if (row.rejection)
      absl::StrAppend(&text, "    skipped: ", DescribeWithName(row.rejection), "\n");
    for (const Trace::TableVisit& table : row.tables) AppendTable(table, text);
    if (!row.rejection && row.tables.empty()) text += "    FreeSize only, which is never ranked\n";
  }
  return text;
}

void AddTrace(const Trace& trace, JsonText& json) {
  json.AddArray([&] {
    for (const Trace::RowVisit& row : trace.rows) {
      if (!IsOtherType(row)) json.AddObject([&] { AddRowVisit(row, json); });
    }
  });
}

absl::StatusOr<std::string> DescribeMiss(const Library& library, const Selector& selector,
                                         const Problem& problem) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, DescribeClosest(library, selector, problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback, selector.Scan(problem));
  if (!fallback) return text;
  if (fallback->pool_size == 1) {
    absl::StrAppend(&text, "; hipBLASLt would fall back on the solution that --all lists");
  } else {
    absl::StrAppend(&text, "; hipBLASLt would fall back on one of the ", fallback->pool_size,
                    " solutions that --all lists");
  }
  return text;
}

}  // namespace gemmlogic::analysis
