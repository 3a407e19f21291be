#include "gemmlogic/analysis/selection.h"

#include <mutex>
#include <utility>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"
#include "selection/explanation.h"
#include "shapes/shape_lists.h"
#include "tuning/overrides.h"

namespace gemmlogic::analysis {
namespace {

absl::Status CheckRequest(const std::vector<Shape>& shapes, const SelectOptions& options) {
  if (options.top < 1 || std::cmp_greater(options.top, limits::kTop)) {
    return absl::InvalidArgumentError(
        absl::StrCat("top is ", options.top, ", and has to be from 1 to ", limits::kTop));
  }
  return RequireDevices(shapes);
}

}  // namespace

struct ShapeSelector::State {
  absl::Status Rank(Selection& selection) const {
    const Problem& problem = selection.shape.problem;
    Trace* trace = options.explain ? &selection.trace.emplace() : nullptr;
    selection.choices.resize(options.top);
    const absl::Span<Choice> out = absl::MakeSpan(selection.choices);
    Overrides::Ranking ranking;
    if (overrides) {
      GEMMLOGIC_ASSIGN_OR_RETURN(ranking, overrides->Top(selection.selector, problem, out, trace));
    } else {
      GEMMLOGIC_ASSIGN_OR_RETURN(ranking.count, selection.selector.Top(problem, out, trace));
    }
    selection.choices.resize(ranking.count);
    selection.override_line = ranking.line;
    if (ranking.count == 0) {
      GEMMLOGIC_ASSIGN_OR_RETURN(selection.fallback, selection.selector.Scan(problem));
    }
    return absl::OkStatus();
  }

  // What comes closest may be logic of any type or CU count, which the answer did not need. A fault
  // in that logic is an error here, as it may be why there is no answer.
  absl::StatusOr<std::string> Closest(const Shape& shape, Notes* notes) {
    std::unique_lock lock(mutex);
    if (!whole && fault.ok()) {
      absl::StatusOr<Library> library = OpenLibrary(name, options.library, {targets}, notes);
      fault = library.status();
      if (library.ok()) whole.emplace(*std::move(library), options.library);
    }
    if (!fault.ok()) {
      if (!options.closest_tells_faults) return fault;
      return absl::StrCat("not known, as other logic cannot be read: ", fault.message());
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, whole->For(*shape.device, shape));
    lock.unlock();
    return DescribeMiss(whole->library(), selector, shape.problem);
  }

  PackedShapes shapes;
  SelectOptions options;
  // If only some of the logic of `targets` was read, this names the library that has the rest.
  std::string name;
  Scope targets;
  // Each kind of shape has a selector, or an error that is given when its turn comes.
  std::vector<absl::StatusOr<Selector>> selectors;
  std::optional<Overrides> overrides;
  // This guards the two members below.
  std::mutex mutex;
  // This has all the logic of `targets`, once that has been needed.
  std::optional<Selectors> whole;
  // Why that logic could not be read, if it could not.
  absl::Status fault;
};

absl::StatusOr<ShapeSelector> ShapeSelector::Open(const std::string& name, PackedShapes shapes,
                                                  const SelectOptions& options, Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckRequest(shapes.kinds(), options));
  const Scope scope = ScopeOf(shapes.kinds());
  const Scope targets = {.targets = scope.targets};
  // An explanation names the rows that were skipped too, where reading them costs little.
  const bool whole = options.explain && KindOfLibrary(name) == LibraryKind::kLogic;
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             OpenLibrary(name, options.library, {whole ? targets : scope}, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(ShapeSelector selector,
                             Open(library, std::move(shapes), options, notes));
  if (!whole) {
    selector.state_->name = name;
    selector.state_->targets = targets;
    selector.state_->whole.reset();
  }
  return selector;
}

absl::StatusOr<ShapeSelector> ShapeSelector::Open(const Library& library, PackedShapes shapes,
                                                  const SelectOptions& options, Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckRequest(shapes.kinds(), options));
  auto state = std::make_shared<State>();
  state->shapes = std::move(shapes);
  state->options = options;
  Selectors& bound = state->whole.emplace(library, options.library);
  for (const Shape& kind : state->shapes.kinds()) {
    state->selectors.push_back(bound.For(*kind.device, kind));
  }
  if (!options.override_file.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(state->overrides,
                               Overrides::Load(options.override_file, library, notes));
  }
  return ShapeSelector(std::move(state));
}

size_t ShapeSelector::size() const { return state_->shapes.size(); }

absl::StatusOr<Selection> ShapeSelector::Select(size_t index, Notes* notes) {
  if (index >= size()) return absl::OutOfRangeError(absl::StrCat("there is no shape ", index));
  const absl::StatusOr<Selector>& selector = state_->selectors[state_->shapes.KindOf(index)];
  GEMMLOGIC_RETURN_IF_ERROR(selector.status());
  Selection selection = {state_->shapes[index], *selector};
  const Shape& shape = selection.shape;
  if (state_->options.all) {
    GEMMLOGIC_ASSIGN_OR_RETURN(selection.choices, selection.selector.All(shape.problem));
  } else {
    GEMMLOGIC_RETURN_IF_ERROR(state_->Rank(selection));
  }
  if (selection.choices.empty() && state_->options.find_closest) {
    GEMMLOGIC_ASSIGN_OR_RETURN(selection.closest, state_->Closest(shape, notes));
  }
  return selection;
}

std::vector<Serving> ServingsOf(const Selection& selection) {
  const Problem& problem = selection.shape.problem;
  if (selection.fallback) return {ServingOf(selection.selector, problem, *selection.fallback)};
  std::vector<Serving> servings;
  servings.reserve(selection.choices.size());
  for (const Choice& choice : selection.choices) {
    servings.push_back(ServingOf(selection.selector, problem, choice));
  }
  return servings;
}

std::string SelectionJson(const Selection& selection) {
  constexpr size_t kUsualBytes = 1024;
  std::string line;
  line.reserve(kUsualBytes);
  JsonText json(line);
  json.AddObject([&] {
    AddObject(*selection.shape.device, json.Member("device"));
    json.Member("profile").Add(selection.selector.behavior().Name());
    AddObject(selection.shape.problem, json.Member("problem"));
    const std::vector<Serving> servings = ServingsOf(selection);
    json.Member("top").AddArray([&] {
      for (size_t i = 0; i < selection.choices.size(); ++i) AddObject(servings[i], json);
    });
    if (selection.fallback) AddObject(servings.front(), json.Member("fallback"));
    AddEnvironment(selection.selector.environment(), json);
    if (selection.override_line != 0) json.Member("override_line").Add(selection.override_line);
    if (!selection.closest.empty()) json.Member("closest").Add(selection.closest);
    if (selection.trace) AddTrace(*selection.trace, json.Member("explain"));
  });
  line += '\n';
  return line;
}

}  // namespace gemmlogic::analysis
