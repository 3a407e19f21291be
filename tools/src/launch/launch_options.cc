#include "launch/launch_options.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "choice_text.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/field_values.h"
#include "shapes/problem_text.h"

namespace gemmlogic::tools {
namespace {

struct Pointer {
  absl::string_view name;
  DeviceAddress Operands::* address;
};

// Without `pointers`, the first has the address 1 << 32, the second twice that, and so on.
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
    for (const Pointer& pointer : kPointers) operands.*pointer.address = ++count << 32;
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

}  // namespace

void LaunchOptions::AddTo(Command& command) {
  command.Add("LIB", name, kLibraryHelp).Required();
  command
      .Add(
          "--solution",
          [this](absl::string_view text) -> absl::Status {
            GEMMLOGIC_ASSIGN_OR_RETURN(place, SolutionPlace::Parse(text));
            return absl::OkStatus();
          },
          "Launch this solution of LIB instead of selecting one")
      .ValueName("FILE#POSITION");
  library.AddTo(command);
  problems.AddTo(command);
}

absl::StatusOr<ShapePlanner> ShapePlanner::Open(const LaunchOptions& options,
                                                const std::vector<Shape>& shapes) {
  std::set<std::string> named;
  bool needs_all_files = false;
  const bool installed = KindOfLibrary(options.name) == LibraryKind::kInstalled;
  for (const Shape& shape : shapes) {
    if (options.place || shape.solution) {
      named.insert(options.place ? options.place->file : shape.solution->file);
    }
    if (!options.place && (!shape.solution || (installed && !shape.solution->position))) {
      needs_all_files = true;
    }
  }
  // A named solution is read even if it is for another type, so that the refusal can say so.
  Scope scope = ScopeOf(shapes);
  if (!named.empty()) scope = {.targets = scope.targets};
  std::function<bool(const SourceFile&)> filter;
  if (!needs_all_files) filter = [&](const SourceFile& file) { return named.contains(file.path); };
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             options.library.Load(options.name, scope, filter));
  return ShapePlanner(options, library);
}

absl::StatusOr<Solution> ShapePlanner::Find(const Shape::SolutionName& name,
                                            const Device& device) const {
  if (name.position) return library_.FindAt(name.file, *name.position);
  const int64_t index = name.index.value_or(-1);
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Solution> found, library_.FindByIndex(index));
  if (library_.installed()) {
    // The index is global, though each architecture may have been built apart.
    for (const Solution& solution : found) {
      const Target* target = FindTarget(solution.table().hardware().architecture);
      if (target == nullptr || target == device.target) return solution;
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

absl::StatusOr<PlannedShape> ShapePlanner::PlanShape(const Shape& shape) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, SelectorFor(*shape.device));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Operands operands, OperandsOf(shape));
  const std::optional<SolutionPlace>& place = options_->place;
  PlannedShape planned;
  if (!place && !shape.solution) {
    GEMMLOGIC_ASSIGN_OR_RETURN(planned.choice, selector.Best(shape.problem));
    planned.status = planned.choice ? Plan(selector, *planned.choice, shape.problem, operands,
                                           planned.plan, &planned.fields)
                                    : absl::NotFoundError("no solution serves this problem");
    planned.refused = planned.choice ? !planned.status.ok() : !options_->problems.from_file();
    return planned;
  }

  const absl::StatusOr<Solution> solution =
      place ? library_.FindAt(place->file, place->position) : Find(*shape.solution, *shape.device);
  if (solution.ok()) {
    planned.choice = {.solution = *solution,
                      .cu_fallback = IsCuFallback(solution->table().hardware(), selector.device(),
                                                  selector.behavior())};
    planned.status =
        Plan(selector, *solution, shape.problem, operands, planned.plan, &planned.fields);
  } else if (absl::IsNotFound(solution.status())) {
    planned.status = absl::NotFoundError(absl::StrCat(
        solution.status().message(), " (in the logic for ", shape.device->target->name, ")"));
    if (place) return planned.status;
  } else {
    return solution.status();
  }
  planned.refused = !planned.status.ok();
  return planned;
}

std::string Heading(const Shape& shape, const PlannedShape& planned) {
  std::string text = absl::StrCat(Describe(shape.problem), " on ", DeviceName(*shape.device), "\n");
  if (planned.choice) {
    const Solution& solution = planned.choice->solution;
    absl::StrAppend(&text, "  solution: ", Identity(solution), ", ", DescribeTile(solution), "\n");
  }
  return text;
}

}  // namespace gemmlogic::tools
