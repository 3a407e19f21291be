// What `plan` and `run` share: LIB, PROBLEMS, and the solution to launch for each problem.
#pragma once

#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/analysis/planning.h"
#include "library_arguments.h"
#include "problem_options.h"

namespace gemmlogic::tools {

struct LaunchArguments {
  // Adds LIB, --solution, and the options of a library and of problems.
  void AddTo(Command& command);
  // Opens LIB for the shapes, and prints the notes.
  absl::StatusOr<analysis::ShapePlanner> OpenPlanner(analysis::PackedShapes shapes) const;
  // Returns whether this makes the command's answer a no. A problem from a file that merely has no
  // solution does not.
  bool IsRefusal(const analysis::PlannedShape& planned) const;

  std::string name;
  LibraryArguments library;
  ProblemOptions problems;
  std::optional<analysis::SolutionPlace> place;
};

// Describes the shape's problem, device and profile, and below that its solution if it has one.
std::string Heading(const analysis::PlannedShape& planned);

}  // namespace gemmlogic::tools
