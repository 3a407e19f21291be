#include "diff/findings.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "binding.h"
#include "diff/sides.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {

absl::StatusOr<Comparer*> Findings::ComparerFor(const Device& device, const Shape& shape) {
  const Environment& shared = report_.after.options.environment;
  const Environment environment = shared.With(shape.environment);
  for (Comparer& each : comparers_) {
    if (each.on().device == device && each.on().after.environment() == environment) return &each;
  }
  // A device's problems are counted beside its selectors for the shared variables.
  if (environment != shared) GEMMLOGIC_RETURN_IF_ERROR(ComparerFor(device, Shape()).status());
  const auto bind = [&](const Side& side) {
    return BindForShape(side.library, DeviceOfSide(side, device), side.options, shape);
  };
  GEMMLOGIC_ASSIGN_OR_RETURN(Selector before, bind(report_.before));
  GEMMLOGIC_ASSIGN_OR_RETURN(Selector after, bind(report_.after));
  std::vector<ComparedDevice>& list = environment == shared ? report_.devices : report_.rebound;
  list.push_back({device, std::move(before), std::move(after)});
  return &comparers_.emplace_back(list.back(), matcher_);
}

Tally& Findings::TallyOn(const Device& device) {
  return std::ranges::find(report_.devices, device, &ComparedDevice::device)->problems;
}

void Findings::CountCompared(const Device& device, uint64_t problems, uint64_t calls) {
  TallyOn(device).compared += problems;
  report_.problems.compared += problems;
  report_.calls.compared = Sum(report_.calls.compared, calls);
}

void Findings::Add(TransitionSet found) {
  for (const Transition& transition : found.transitions()) {
    const ChangeKind kind = transition.kind();
    const bool stops_running = transition.stops_running();
    for (const Change& change : transition.changes) {
      const Study& study = report_.studies[change.study];
      for (uint64_t left = change.devices; left != 0; left &= left - 1) {
        TallyOn(study.devices[std::countr_zero(left)]).Add(kind, 1);
        report_.problems.Add(kind, 1);
        report_.calls.Add(kind, study.calls);
        if (stops_running) ++report_.cannot_launch;
      }
    }
  }
  found_.Append(std::move(found));
}

void Findings::Finish() && { report_.transitions = std::move(found_).Release(); }

}  // namespace gemmlogic::analysis
