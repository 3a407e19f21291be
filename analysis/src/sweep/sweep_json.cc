#include <string>

#include "gemmlogic/analysis/sweep.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

void AddSpan(const SizeSpan& span, JsonText& json) {
  json.Member("first").Add(span.first);
  json.Member("last").Add(span.last);
  json.Member("sizes").Add(span.count);
}

void AddFlags(const Interval& interval, JsonText& json) {
  for (size_t i = 0; i < kSweepFlagCount; ++i) {
    const auto flag = static_cast<SweepFlag>(i);
    if (interval.flagged(flag).count == 0) continue;
    json.Member(Name(flag)).AddObject([&] {
      AddSpan(interval.flagged(flag), json);
      if (flag == SweepFlag::kCannotLaunch) json.Member("reason").Add(interval.refusal);
    });
  }
}

void AddExtremes(const auto& both, JsonText& json) {
  json.AddArray([&] {
    json.Add(both.least);
    json.Add(both.most);
  });
}

}  // namespace

std::string IntervalJson(const Sweep& sweep, size_t device, const Interval& interval) {
  const Selector& selector = sweep.selectors()[device];
  const SweptProblem& swept = sweep.swept();
  std::string line;
  JsonText json(line);
  json.AddObject([&] {
    AddObject(selector.device(), json.Member("device"));
    json.Member("profile").Add(selector.behavior().Name());
    AddObject(swept.At(interval.sizes.first, interval.across_size), json.Member("problem"));
    AddEnvironment(selector.environment(), json);
    json.Member("axis").Add(Name(swept.along.axis));
    AddSpan(interval.sizes, json);
    json.Member("solution");
    interval.serving.choice ? AddObject(interval.serving, json) : json.Add(nullptr);
    json.Member("tuned").Add(interval.serving.tuned());
    json.Member("tuned_above").Add(interval.tuned_above);
    json.Member("flags").AddObject([&] { AddFlags(interval, json); });
    if (!interval.serving.choice) return;
    AddExtremes(interval.workgroups, json.Member("workgroups"));
    AddExtremes(interval.waves, json.Member("waves"));
    AddExtremes(interval.padding, json.Member("padding"));
    AddExtremes(interval.workspace, json.Member("workspace"));
  });
  return line + "\n";
}

}  // namespace gemmlogic::analysis
