#include <map>

#include "diff/comparison.h"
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

struct GivenShapeVisitor::State {
  const DiffReport* report = nullptr;
  SolutionMatcher matcher;
  std::map<const ComparedDevice*, Comparer> comparers;
};

GivenShapeVisitor::GivenShapeVisitor(const DiffReport& report) : state_(std::make_shared<State>()) {
  state_->report = &report;
  for (const std::vector<ComparedDevice>* list : {&report.devices, &report.rebound}) {
    for (const ComparedDevice& on : *list) state_->comparers.try_emplace(&on, on, state_->matcher);
  }
}

absl::Status GivenShapeVisitor::Visit(const Shape& shape, ComparedShapeVisitor visit) const {
  const DiffReport& report = *state_->report;
  const Environment environment = report.after.options.environment.With(shape.environment);
  for (const Device& device : report.DevicesFor(shape)) {
    const ComparedDevice* on = report.On(device, environment);
    if (on == nullptr) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Answers answers,
                               state_->comparers.at(on).Compare(shape.problem));
    std::optional<ChangeKind> kind;
    if (answers.changed) kind = Transition{{answers.before}, {answers.after}}.kind();
    GEMMLOGIC_RETURN_IF_ERROR(VisitCompared(*on, shape, kind, visit));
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
