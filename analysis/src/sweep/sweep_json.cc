#include <string>

#include "gemmlogic/analysis/sweep.h"
#include "json.h"

namespace gemmlogic::analysis {

std::string IntervalJson(const Sweep& sweep, size_t device, const Interval& interval) {
  const Selector& selector = sweep.selectors()[device];
  const SweptProblem& swept = sweep.swept();
  Json line = Json::object();
  line["device"] = ToJson(selector.device());
  line["profile"] = selector.behavior().Name();
  line["problem"] = ToJson(swept.At(interval.sizes.first, interval.across_size));
  AddEnvironment(selector.environment(), line);
  line["axis"] = std::string(Name(swept.along.axis));
  line["first"] = interval.sizes.first;
  line["last"] = interval.sizes.last;
  line["sizes"] = interval.sizes.count;
  line["solution"] = ToJson(interval.serving);
  line["tuned"] = interval.serving.tuned();
  line["tuned_above"] = interval.tuned_above ? Json(*interval.tuned_above) : Json();
  Json& flags = line["flags"] = Json::object();
  for (size_t i = 0; i < kSweepFlagCount; ++i) {
    const auto flag = static_cast<SweepFlag>(i);
    const SizeSpan& span = interval.flagged(flag);
    if (span.count == 0) continue;
    Json& entry = flags[std::string(Name(flag))];
    entry = {{"first", span.first}, {"last", span.last}, {"sizes", span.count}};
    if (flag == SweepFlag::kCannotLaunch) entry["reason"] = interval.refusal;
  }
  if (interval.serving.choice) {
    const auto bounds = [](const auto& both) { return Json::array({both.least, both.most}); };
    line["workgroups"] = bounds(interval.workgroups);
    line["waves"] = bounds(interval.waves);
    line["padding"] = bounds(interval.padding);
    line["workspace"] = bounds(interval.workspace);
  }
  return JsonLine(line);
}

}  // namespace gemmlogic::analysis
