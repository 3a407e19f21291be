#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckNonzeroSpeed(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  // A measured table is one finding: it has a row for every size.
  for (size_t row = 0; row < logic.rows.size(); ++row) {
    if (logic.rows[row].speed == 0) continue;
    return reporter.Report({.at = SpeedNode(logic, row).position(),
                            .message = "the table has measured speeds, from this row on"});
  }
}

}  // namespace

extern const Rule kNonzeroSpeed = {
    .info =
        {
            .name = "nonzero-speed",
            .severity = Severity::kError,
            .what = "A row's speed is not 0.",
            .why = "Upstream has an optional policy of publishing no measured speeds.",
            .example = "- - [64, 448, 1, 3328]\n"
                       "  - [0, 6030.33]",
            .fix = "Write 0.0.",
            .optional = true,
        },
    .check_file = CheckNonzeroSpeed,
};

}  // namespace gemmlogic::lint
