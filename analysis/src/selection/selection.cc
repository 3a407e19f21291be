#include "gemmlogic/analysis/selection.h"

#include <algorithm>
#include <iterator>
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

// Makes `scope` take in `more`, and returns whether it had to grow. Both are from ScopeOf().
bool Widen(Scope& scope, const Scope& more) {
  const size_t known = scope.problems.size() + scope.devices.size();
  std::vector<Problem> problems;
  std::ranges::set_union(scope.problems, more.problems, std::back_inserter(problems));
  scope.problems = std::move(problems);
  for (const Device& device : more.devices) {
    if (std::ranges::count(scope.devices, device) != 0) continue;
    scope.devices.push_back(device);
    scope.targets.push_back(device.target);
  }
  return scope.problems.size() + scope.devices.size() != known;
}

}  // namespace

// The library, and what is asked of it.
struct ShapeSelector::Source {
  Source(const Library& library, const SelectOptions& asked)
      : options(asked), bound(library, asked.library), whole(bound) {}

  static absl::StatusOr<std::shared_ptr<Source>> Of(const Library& library,
                                                    const SelectOptions& options, Notes* notes) {
    auto source = std::make_shared<Source>(library, options);
    if (!options.override_file.empty()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(source->overrides,
                                 Overrides::Load(options.override_file, library, notes));
    }
    return source;
  }

  static absl::StatusOr<std::shared_ptr<Source>> Read(const std::string& name, const Scope& scope,
                                                      const SelectOptions& options, Notes* notes) {
    // An explanation names the rows that were skipped too, where reading them costs little.
    const bool whole = options.explain && KindOfLibrary(name) == LibraryKind::kLogic;
    const LibraryPart part = {whole ? Scope{.targets = scope.targets} : scope};
    GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                               OpenLibrary(name, options.library, part, notes));
    GEMMLOGIC_ASSIGN_OR_RETURN(std::shared_ptr<Source> source, Of(library, options, notes));
    source->name = name;
    source->scope = scope;
    if (!whole) source->whole.reset();
    return source;
  }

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
      absl::StatusOr<Library> library =
          OpenLibrary(name, options.library, {{.targets = scope.targets}}, notes);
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

  const SelectOptions options;
  // If the library was opened by its name, these are that name and what was needed of it.
  std::string name;
  Scope scope;
  std::optional<Overrides> overrides;
  // This guards the members below.
  std::mutex mutex;
  Selectors bound;
  // This has all the logic of the scope's targets, once that has been needed.
  std::optional<Selectors> whole;
  // Why that logic could not be read, if it could not.
  absl::Status fault;
};

struct ShapeSelector::List {
  PackedShapes shapes;
  // Each kind of shape has a selector, or an error that is given when its turn comes.
  std::vector<absl::StatusOr<Selector>> selectors;
};

ShapeSelector::ShapeSelector(std::shared_ptr<Source> source, PackedShapes shapes)
    : source_(std::move(source)) {
  List list = {std::move(shapes)};
  const std::lock_guard lock(source_->mutex);
  for (const Shape& kind : list.shapes.kinds()) {
    list.selectors.push_back(source_->bound.For(*kind.device, kind));
  }
  list_ = std::make_shared<List>(std::move(list));
}

absl::StatusOr<ShapeSelector> ShapeSelector::Open(const std::string& name, PackedShapes shapes,
                                                  const SelectOptions& options, Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckRequest(shapes.kinds(), options));
  GEMMLOGIC_ASSIGN_OR_RETURN(auto source,
                             Source::Read(name, ScopeOf(shapes.kinds()), options, notes));
  return ShapeSelector(std::move(source), std::move(shapes));
}

absl::StatusOr<ShapeSelector> ShapeSelector::Open(const Library& library, PackedShapes shapes,
                                                  const SelectOptions& options, Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckRequest(shapes.kinds(), options));
  GEMMLOGIC_ASSIGN_OR_RETURN(auto source, Source::Of(library, options, notes));
  return ShapeSelector(std::move(source), std::move(shapes));
}

absl::StatusOr<ShapeSelector> ShapeSelector::Next(PackedShapes shapes, Notes* notes) const {
  GEMMLOGIC_RETURN_IF_ERROR(RequireDevices(shapes.kinds()));
  std::shared_ptr<Source> source = source_;
  if (Scope scope = source->scope; !source->name.empty() && Widen(scope, ScopeOf(shapes.kinds()))) {
    GEMMLOGIC_ASSIGN_OR_RETURN(source, Source::Read(source_->name, scope, source_->options, notes));
  }
  return ShapeSelector(std::move(source), std::move(shapes));
}

size_t ShapeSelector::size() const { return list_->shapes.size(); }

absl::StatusOr<Selection> ShapeSelector::Select(size_t index, Notes* notes) {
  if (index >= size()) return absl::OutOfRangeError(absl::StrCat("there is no shape ", index));
  const absl::StatusOr<Selector>& selector = list_->selectors[list_->shapes.KindOf(index)];
  GEMMLOGIC_RETURN_IF_ERROR(selector.status());
  Selection selection = {list_->shapes[index], *selector};
  const Shape& shape = selection.shape;
  if (source_->options.all) {
    GEMMLOGIC_ASSIGN_OR_RETURN(selection.choices, selection.selector.All(shape.problem));
  } else {
    GEMMLOGIC_RETURN_IF_ERROR(source_->Rank(selection));
  }
  if (selection.choices.empty() && source_->options.find_closest) {
    GEMMLOGIC_ASSIGN_OR_RETURN(selection.closest, source_->Closest(shape, notes));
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
