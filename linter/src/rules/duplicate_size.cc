#include "repeats.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckDuplicateSize(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  const auto identity = [&](size_t row) { return RowIdentity(logic, row); };
  for (const auto [first, again] : FindRepeats(logic.rows.size(), identity)) {
    const bool same = logic.rows[first].solution == logic.rows[again].solution;
    reporter.Report({.at = RowPosition(logic, again),
                     .subject = identity(again),
                     .message = absl::StrCat(
                         "this size already has a row at line ", RowPosition(logic, first).line,
                         same ? ", with the same solution" : ", with another solution"),
                     .at_most = same || file.dialect == Dialect::kRocblas ? Severity::kWarning
                                                                          : Severity::kError});
  }
}

}  // namespace

extern const Rule kDuplicateSize = {
    .info =
        {
            .name = "duplicate-size",
            .severity = Severity::kError,
            .what = "A size has two rows in one file.",
            .why = "Only one of them is ever used, and an unstable sort may decide which. Leading "
                   "dimensions do not tell rows apart. It is a warning if both name the same "
                   "solution, and in rocBLAS logic.",
            .example = "- - [192, 8624, 1, 192]\n"
                       "  - [233, 23.5]\n"
                       "- - [192, 8624, 1, 192]\n"
                       "  - [236, 24.1]",
            .fix = "Keep the row of the faster solution.",
        },
    .check_file = CheckDuplicateSize,
};

}  // namespace gemmlogic::lint
