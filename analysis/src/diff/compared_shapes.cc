#include <algorithm>
#include <map>
#include <utility>

#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

using ComparedShapeVisitor = absl::FunctionRef<void(const ComparedShape&)>;

absl::Status VisitCompared(const ComparedDevice& on, const Shape& shape,
                           std::optional<ChangeKind> kind, ComparedShapeVisitor visit) {
  ComparedShape compared = {.shape = &shape, .on = &on, .kind = kind};
  GEMMLOGIC_ASSIGN_OR_RETURN(compared.before, ServingOf(on.before, shape.problem));
  GEMMLOGIC_ASSIGN_OR_RETURN(compared.after, ServingOf(on.after, shape.problem));
  visit(compared);
  return absl::OkStatus();
}

}  // namespace

absl::Status VisitGivenShapes(const DiffReport& report, const std::vector<Shape>& shapes,
                              ComparedShapeVisitor visit) {
  // What became of each problem, by the index of the device in the report.
  using Fates = std::map<size_t, std::optional<ChangeKind>>;
  std::map<std::pair<Problem, Environment>, Fates> fates;
  const auto fate_in = [&](const Study& study) -> std::optional<ChangeKind>& {
    const size_t device = report.On(study.devices.front()) - report.devices.data();
    return fates[{study.problem, study.environment}][device];
  };
  // The study of a given shape has one size and one device.
  for (const Study& study : report.studies) fate_in(study);
  for (const Transition& transition : report.transitions) {
    for (const Change& change : transition.changes) {
      fate_in(report.studies[change.study]) = transition.kind();
    }
  }
  const bool names_devices = report.after.device.has_value();
  for (const Shape& shape : shapes) {
    const Environment environment = report.after.options.environment.With(shape.environment);
    for (const auto& [index, kind] : fates[{shape.problem, environment}]) {
      const Device& device = report.devices[index].device;
      if (!names_devices && shape.device.value_or(report.only_device.value_or(device)) != device) {
        continue;
      }
      GEMMLOGIC_RETURN_IF_ERROR(VisitCompared(*report.On(device, environment), shape, kind, visit));
    }
  }
  return absl::OkStatus();
}

absl::Status VisitChangedShapes(const DiffReport& report, ComparedShapeVisitor visit) {
  for (const Section& section : SectionsOf(report)) {
    for (const Section::Entry& entry : section.entries) {
      for (const ChangedProblem& each : report.ProblemsOf(*entry.transition)) {
        const Shape shape = {.problem = each.problem, .calls = each.calls};
        GEMMLOGIC_RETURN_IF_ERROR(VisitCompared(*report.On(each.device, each.environment), shape,
                                                entry.transition->kind(), visit));
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::analysis
