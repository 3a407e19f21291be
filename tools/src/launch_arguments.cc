#include "launch_arguments.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {

void LaunchArguments::AddTo(Command& command) {
  command.Add("LIB", name, kLibraryHelp).Required();
  command
      .Add(
          "--solution",
          [this](absl::string_view text) -> absl::Status {
            GEMMLOGIC_ASSIGN_OR_RETURN(place, analysis::SolutionPlace::Parse(text));
            return absl::OkStatus();
          },
          "Launch this solution of LIB instead of selecting one")
      .ValueName("FILE#POSITION");
  library.AddTo(command);
  problems.AddTo(command);
}

absl::StatusOr<analysis::ShapePlanner> LaunchArguments::OpenPlanner(
    analysis::PackedShapes shapes) const {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions options, library.ParseFor(name));
  return analysis::ShapePlanner::Open(
      name, std::move(shapes), {.library = options, .solution = place}, PrintedNotes().list());
}

bool LaunchArguments::IsRefusal(const analysis::PlannedShape& planned) const {
  return !planned.status.ok() && (planned.choice || planned.named || !problems.from_file());
}

std::string Heading(const analysis::PlannedShape& planned) {
  const analysis::Shape& shape = planned.shape;
  std::string text = absl::StrCat(
      analysis::DescribeProblem(shape.problem), " on ", DeviceName(*shape.device), ", profile ",
      analysis::DescribeProfile(planned.selector.behavior(), planned.selector.environment()), "\n");
  if (planned.choice) {
    const Solution& solution = planned.choice->solution;
    absl::StrAppend(&text, "  solution: ", analysis::Identity(solution), ", ",
                    analysis::DescribeTile(solution), "\n");
  }
  if (planned.pool_size != 0) {
    absl::StrAppend(&text, "  fallback: ", analysis::DescribeFallback(planned.pool_size), "\n");
  }
  return text;
}

}  // namespace gemmlogic::tools
