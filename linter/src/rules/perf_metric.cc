#include <algorithm>
#include <vector>

#include "gemmlogic/internal/perf_metrics.h"
#include "gemmlogic/selector/predicates.h"
#include "nearest.h"
#include "rule.h"

namespace gemmlogic::lint {
namespace {

void CheckPerfMetric(const CheckedFile& file, Reporter& reporter) {
  const std::string& metric = file.logic.perf_metric;
  if (IsSelectedMetric(metric) || metric == kStreamKPerfMetric) return;
  std::vector<absl::string_view> known(std::begin(kOtherPerfMetrics), std::end(kOtherPerfMetrics));
  known.insert(known.begin(), kDefaultPerfMetric);
  const bool misspelt = std::ranges::count(known, metric) == 0;
  if (!misspelt && (file.dialect == Dialect::kRocblas || file.left_out())) return;
  reporter.Report(
      {.at = file.logic.sections.perf_metric.position(),
       .value = metric,
       .message = misspelt ? absl::StrCat("unknown PerfMetric ", metric,
                                          ", so the file is never selected from",
                                          Suggestion(metric, known))
                           : absl::StrCat("hipBLASLt does not select from logic for ", metric),
       .at_most = misspelt ? Severity::kError : Severity::kWarning});
}

}  // namespace

extern const Rule kPerfMetric = {
    .info =
        {
            .name = "perf-metric",
            .severity = Severity::kError,
            .what = "PerfMetric is not one that selection asks for.",
            .why = "Any other metric than DeviceEfficiency becomes a condition on the problem, so "
                   "a misspelt one takes the whole file out of selection. ExperimentalStreamK, "
                   "which a variable turns on, passes. Another metric that Tensile knows is a "
                   "warning, and passes in rocBLAS logic and in an `Experimental` folder.",
            .example = "PerfMetric: DeviceEfficency",
            .fix = "Write DeviceEfficiency.",
        },
    .check_file = CheckPerfMetric,
};

}  // namespace gemmlogic::lint
