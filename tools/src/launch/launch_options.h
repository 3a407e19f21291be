// What `plan` and `run` share: LIB, PROBLEMS, and the solution to launch for each problem.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/launch/plan.h"
#include "library_options.h"
#include "shapes/problem_options.h"
#include "solution_place.h"

namespace gemmlogic::tools {

struct LaunchOptions {
  std::string name;  // LIB
  LibraryOptions library;
  ProblemOptions problems;
  std::optional<SolutionPlace> place;  // It wins over a solution that a shape names.

  void AddTo(Command& command);
};

// One shape on its way to a launch.
struct PlannedShape {
  std::optional<Choice> choice;  // Empty if there is none, and then `status` says why.
  absl::Status status;
  LaunchPlan plan;
  std::vector<ArgumentField> fields;
  // Whether this makes the command's answer a no.
  bool refused = false;
};

class ShapePlanner {
 public:
  // Reads as much of LIB as the shapes need. Each must have a device.
  static absl::StatusOr<ShapePlanner> Open(const LaunchOptions& options,
                                           const std::vector<Shape>& shapes);

  absl::StatusOr<Selector> SelectorFor(const Device& device) { return selectors_.For(device); }
  // An error means bad input; a launch that is refused is a result.
  absl::StatusOr<PlannedShape> PlanShape(const Shape& shape);

 private:
  ShapePlanner(const LaunchOptions& options, const Library& library)
      : options_(&options), library_(library), selectors_(options.library, library) {}

  absl::StatusOr<Solution> Find(const Shape::SolutionName& name, const Device& device) const;

  const LaunchOptions* options_;
  Library library_;
  Selectors selectors_;
};

// The shape's problem and device, and on a second line its solution if it has one.
std::string Heading(const Shape& shape, const PlannedShape& planned);

}  // namespace gemmlogic::tools
