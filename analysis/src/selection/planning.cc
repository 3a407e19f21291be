#include "gemmlogic/analysis/planning.h"

#include <algorithm>
#include <set>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "binding.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "json.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {
namespace {

struct Pointer {
  absl::string_view name;
  DeviceAddress Operands::* address;
};

// Where a shape gives no pointers, the first has this address, the second twice this, and so on.
constexpr uint64_t kPointerSpacing = uint64_t{1} << 32;

constexpr Pointer kPointers[] = {
    {"a", &Operands::a},
    {"b", &Operands::b},
    {"c", &Operands::c},
    {"d", &Operands::d},
    {"e", &Operands::e},
    {"bias", &Operands::bias},
    {"scaleA", &Operands::scale_a},
    {"scaleB", &Operands::scale_b},
    {"scaleC", &Operands::scale_c},
    {"scaleD", &Operands::scale_d},
    {"scaleAlphaVec", &Operands::scale_alpha_vector},
    {"amaxD", &Operands::amax_d},
    {"workspace", &Operands::workspace},
    {"synchronizer", &Operands::synchronizer},
};

absl::StatusOr<Operands> OperandsOf(const Shape& shape) {
  Operands operands = {.alpha = shape.alpha, .beta = shape.beta};
  if (!shape.pointers) {
    uint64_t count = 0;
    for (const Pointer& pointer : kPointers) operands.*pointer.address = ++count * kPointerSpacing;
    return operands;
  }
  for (const auto& entry : *shape.pointers) {
    const auto* pointer = std::find_if(std::begin(kPointers), std::end(kPointers),
                                       [&](const Pointer& p) { return p.name == entry.first; });
    if (pointer == std::end(kPointers)) {
      std::string message = absl::StrCat("line ", shape.line, ": unknown pointer ",
                                         Quoted(entry.first), "; there are");
      for (const Pointer& known : kPointers) absl::StrAppend(&message, " ", known.name);
      return absl::InvalidArgumentError(message);
    }
    operands.*pointer->address = entry.second;
  }
  return operands;
}

absl::StatusOr<Solution> FindNamed(const Library& library, const Shape::SolutionName& name,
                                   const Device& device) {
  if (name.position) return library.FindAt(name.file, *name.position);
  const int64_t index = name.index.value_or(-1);
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Solution> found, library.FindByIndex(index));
  if (library.installed()) {
    // The index is global, though each architecture may have been built apart.
    for (const Solution& solution : found) {
      if (Serves({solution.table().hardware().architecture}, device)) return solution;
    }
    return absl::NotFoundError(absl::StrCat("no solution has the global index ", index));
  }
  std::erase_if(found, [&](const Solution& solution) { return solution.file() != name.file; });
  // Indices can repeat. A position is left out where it equals the index.
  for (const Solution& solution : found) {
    if (found.size() == 1 || solution.position() == index) return solution;
  }
  return absl::NotFoundError(absl::StrCat(name.file, " has ", found.size(),
                                          " solutions with index ", index,
                                          found.empty() ? "" : "; give a position"));
}

// Plans the solution that the options or the shape name.
absl::Status PlanNamed(const Library& library, const std::optional<SolutionPlace>& place,
                       const Operands& operands, PlannedShape& planned) {
  const Shape& shape = planned.shape;
  const absl::StatusOr<Solution> solution =
      place ? library.FindAt(place->file, place->position)
            : FindNamed(library, *shape.solution, *shape.device);
  if (absl::IsNotFound(solution.status())) {
    planned.status = absl::NotFoundError(absl::StrCat(
        solution.status().message(), " (in the logic for ", shape.device->target->name, ")"));
    return place ? planned.status : absl::OkStatus();
  }
  GEMMLOGIC_RETURN_IF_ERROR(solution.status());
  GEMMLOGIC_ASSIGN_OR_RETURN(const Admission admission,
                             planned.selector.Admit(*solution, shape.problem));
  planned.choice = admission.choice;
  planned.status =
      Plan(planned.selector, *solution, shape.problem, operands, planned.plan, &planned.fields);
  return absl::OkStatus();
}

absl::Status PlanSelected(const Operands& operands, PlannedShape& planned) {
  const Problem& problem = planned.shape.problem;
  GEMMLOGIC_ASSIGN_OR_RETURN(planned.choice, planned.selector.Best(problem));
  if (!planned.choice) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Fallback> fallback,
                               planned.selector.Scan(problem));
    if (fallback) {
      planned.choice = fallback->choice;
      planned.pool_size = fallback->pool_size;
    }
  }
  planned.status = planned.choice ? Plan(planned.selector, *planned.choice, problem, operands,
                                         planned.plan, &planned.fields)
                                  : absl::NotFoundError("no solution serves this problem");
  return absl::OkStatus();
}

}  // namespace

struct ShapePlanner::State {
  PackedShapes shapes;
  std::optional<SolutionPlace> place;
  Selectors selectors;
};

absl::StatusOr<ShapePlanner> ShapePlanner::Open(const std::string& name, PackedShapes shapes,
                                                const PlanOptions& options, Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(RequireDevices(shapes.kinds()));
  const std::optional<SolutionPlace>& place = options.solution;
  std::set<std::string> named;
  bool needs_all_files = false;
  const bool installed = KindOfLibrary(name) == LibraryKind::kInstalled;
  for (const Shape& shape : shapes.kinds()) {
    if (place || shape.solution) named.insert(place ? place->file : shape.solution->file);
    if (!place && (!shape.solution || (installed && !shape.solution->position))) {
      needs_all_files = true;
    }
  }
  LibraryPart part = {ScopeOf(shapes.kinds())};
  // A named solution is read even if it is for another type, so that the refusal can say so.
  if (!named.empty()) part.scope = {.targets = part.scope.targets};
  if (!needs_all_files)
    part.filter = [&](const SourceFile& file) { return named.contains(file.path); };
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             OpenLibrary(name, options.library, part, notes));
  return Open(library, std::move(shapes), options);
}

absl::StatusOr<ShapePlanner> ShapePlanner::Open(const Library& library, PackedShapes shapes,
                                                const PlanOptions& options) {
  GEMMLOGIC_RETURN_IF_ERROR(RequireDevices(shapes.kinds()));
  return ShapePlanner(std::make_shared<State>(
      State{std::move(shapes), options.solution, Selectors(library, options.library)}));
}

size_t ShapePlanner::size() const { return state_->shapes.size(); }

absl::StatusOr<PlannedShape> ShapePlanner::PlanShape(size_t index) {
  if (index >= size()) return absl::OutOfRangeError(absl::StrCat("there is no shape ", index));
  const Shape shape = state_->shapes[index];
  GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector, state_->selectors.For(*shape.device, shape));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Operands operands, OperandsOf(shape));
  PlannedShape planned = {
      .shape = shape, .selector = std::move(selector), .named = state_->place || shape.solution};
  GEMMLOGIC_RETURN_IF_ERROR(
      planned.named ? PlanNamed(state_->selectors.library(), state_->place, operands, planned)
                    : PlanSelected(operands, planned));
  if (planned.status.ok()) {
    planned.estimate = planned.choice->predicted ? EstimateReason(*planned.choice)
                                                 : std::string(planned.plan.estimate);
  }
  return planned;
}

absl::string_view PlannedShape::BytesOf(const ArgumentField& field) const {
  const uint8_t* bytes = plan.kernels()[field.kernel].argument_bytes.data() + field.offset;
  return {reinterpret_cast<const char*>(bytes), field.size};
}

std::string PlanJson(const PlannedShape& planned) {
  const Shape& shape = planned.shape;
  Json line = {{"device", ToJson(*shape.device)},
               {"profile", planned.selector.behavior().Name()},
               {"problem", ToJson(shape.problem)}};
  AddEnvironment(planned.selector.environment(), line);
  if (planned.choice) line["solution"] = ToJson(planned.choice->solution);
  if (planned.pool_size != 0)
    line["fallback"] = ToJson(Fallback{*planned.choice, planned.pool_size});
  if (!planned.status.ok()) {
    line["error"] = std::string(planned.status.message());
    return JsonLine(line);
  }
  if (!planned.estimate.empty()) line["estimate"] = planned.estimate;
  line["required_workspace"] = planned.plan.workspace_bytes;
  Json& kernels = line["kernels"] = Json::array();
  for (const KernelLaunch& kernel : planned.plan.kernels()) {
    kernels.push_back({{"name", std::string(kernel.name())},
                       {"workgroup_size", kernel.workgroup_size},
                       {"num_workgroups", kernel.workgroups},
                       {"cluster", kernel.cluster},
                       {"shared_mem_bytes", 0},
                       {"args_size", kernel.argument_size},
                       {"args", Json::array()}});
  }
  for (const ArgumentField& field : planned.fields) {
    kernels[field.kernel]["args"].push_back({std::string(field.name), field.offset, field.size,
                                             absl::BytesToHexString(planned.BytesOf(field))});
  }
  return JsonLine(line);
}

}  // namespace gemmlogic::analysis
