// The formats of a sweep that have a line for each interval.
#include <string>

#include "absl/strings/str_cat.h"
#include "command.h"
#include "gemmlogic/logic/status_macros.h"
#include "shape_csv.h"
#include "sweep/formats.h"
#include "sweep/wording.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using IntervalLine = std::string(const analysis::Sweep&, size_t device, const analysis::Interval&);

absl::Status PrintIntervalLines(const analysis::Sweep& sweep, IntervalLine& line_of) {
  for (size_t device = 0; device < sweep.selectors().size(); ++device) {
    GEMMLOGIC_RETURN_IF_ERROR(
        ForEachInterval(sweep.Read(device), [&](const analysis::Interval& each) {
          Print(line_of(sweep, device, each));
          return absl::OkStatus();
        }));
  }
  return absl::OkStatus();
}

std::string IntervalCsv(const analysis::Sweep& sweep, size_t device,
                        const analysis::Interval& interval) {
  const Selector& selector = sweep.selectors()[device];
  const auto& [first, last, count] = interval.sizes;
  const Problem problem = sweep.swept().At(first, interval.across_size);
  std::string row = absl::StrCat(SelectorCells(selector), ",", Name(sweep.swept().along.axis), ",",
                                 first, ",", last, ",", count, ",", ProblemCells(problem), ",",
                                 SolutionCells(interval.serving), ",",
                                 analysis::DescribeEnvironment(selector.environment()), ",",
                                 LaunchCells(interval.serving, problem), ",",
                                 interval.tuned_above ? absl::StrCat(*interval.tuned_above) : "");
  for (const analysis::SizeSpan& flagged : interval.flags)
    absl::StrAppend(&row, ",", flagged.count);
  analysis::Serving worst = interval.serving;
  worst.refusal = interval.refusal;
  return absl::StrCat(row, ",", CsvText(worst.Trouble()), "\n");
}

}  // namespace

absl::Status PrintSweepJson(const analysis::Sweep& sweep) {
  return PrintIntervalLines(sweep, analysis::IntervalJson);
}

absl::Status PrintSweepCsv(const analysis::Sweep& sweep) {
  Print(absl::StrCat(kSelectorColumns, ",axis,first,last,sizes,", kProblemColumns, ",",
                     kSolutionColumns, ",env,", kLaunchColumns, ",tuned_above"));
  for (size_t flag = 0; flag < analysis::kSweepFlagCount; ++flag) {
    Print(absl::StrCat(",", Name(static_cast<analysis::SweepFlag>(flag)), "_sizes"));
  }
  Print(",reason\n");
  return PrintIntervalLines(sweep, IntervalCsv);
}

}  // namespace gemmlogic::tools
