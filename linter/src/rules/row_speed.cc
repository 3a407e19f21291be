#include <cmath>

#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void CheckRowSpeed(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  for (size_t row = 0; row < logic.rows.size(); ++row) {
    if (std::isfinite(logic.rows[row].speed) && logic.rows[row].speed >= 0) continue;
    const Node speed = SpeedNode(logic, row);
    reporter.Report({.at = speed.position(),
                     .subject = RowIdentity(logic, row),
                     .value = speed.ToCanonical(),
                     .message = absl::StrCat("the speed is ", AsYaml(speed))});
  }
}

}  // namespace

extern const Rule kRowSpeed = {
    .info =
        {
            .name = "row-speed",
            .severity = Severity::kWarning,
            .what = "A row's speed is infinite, negative or not a number.",
            .why = "It comes of a failed measurement. Where files merge, the row with the higher "
                   "speed wins its size, so such a row beats every real result. A speed of 0 is "
                   "usual.",
            .example = "- - [64, 448, 1, 3328]\n"
                       "  - [0, .inf]",
            .fix = "Measure the size again, or write 0.",
        },
    .check_file = CheckRowSpeed,
};

}  // namespace gemmlogic::lint
