#include "tuning_text.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"

namespace gemmlogic::tools {
namespace {

using analysis::RowMigration;

std::string Heading(const std::string& path, const analysis::TuningRow& row,
                    absl::string_view status) {
  return absl::StrCat(path, ":", row.shape.line, ": ", analysis::DescribeProblem(row.shape.problem),
                      row.index ? absl::StrCat(", index ", *row.index) : "", ": ", status);
}

std::string Brief(const Solution& solution) {
  return absl::StrCat("index ", solution.index(), ", ", analysis::DescribeTile(solution), ", ",
                      Name(solution.table().type()));
}

std::string WithoutText(const analysis::RowCheck& check) {
  if (!check.without) return "no ranked solution";
  std::string text = Brief(check.without->solution);
  if (check.without_line != 0) absl::StrAppend(&text, ", from line ", check.without_line);
  if (check.without->solution == check.solution) absl::StrAppend(&text, " (the same)");
  if (check.without->estimate()) {
    absl::StrAppend(&text, " (an estimate: ", analysis::EstimateReason(*check.without), ")");
  }
  return text;
}

std::string Explanation(const RowMigration& migration) {
  const std::string indices = absl::StrJoin(
      migration.counterparts, ", ",
      [](std::string* out, const Solution& solution) { absl::StrAppend(out, solution.index()); });
  switch (migration.outcome) {
    case RowMigration::Outcome::kForeign:
      return ": its winner is not a hipBLASLt solution; kept";
    case RowMigration::Outcome::kUnknown:
      return ": the old library has no such solution; left out";
    case RowMigration::Outcome::kRemoved:
      return ": the new library has no counterpart; left out";
    case RowMigration::Outcome::kAmbiguous:
      return absl::StrCat(": it could be any of ", indices, "; left out");
    case RowMigration::Outcome::kMigrated:
      break;
  }
  return absl::StrCat(" to ", indices,
                      migration.new_index_ignored ? ", a row that hipBLASLt ignores" : "");
}

}  // namespace

std::string RowText(const std::string& path, const analysis::RowCheck& check) {
  std::string text = Heading(path, check.row, Name(check.verdict));
  absl::StrAppend(&text, check.reason.empty() ? "" : ": ", check.reason, "\n");
  if (check.solution) absl::StrAppend(&text, "  it names:   ", Brief(*check.solution), "\n");
  absl::StrAppend(&text, "  without it: ", WithoutText(check), "\n");
  return text;
}

std::string RowText(const std::string& path, const RowMigration& migration) {
  std::string text = absl::StrCat(Heading(path, migration.row, Name(migration.outcome)),
                                  Explanation(migration), "\n");
  if (migration.failed() && migration.old_solution) {
    absl::StrAppend(&text, "  it was ", migration.old_solution->kernel_name(), "\n");
  }
  return text;
}

}  // namespace gemmlogic::tools
