#include "gemmlogic/analysis/coverage.h"

#include <string>

#include "commands/commands.h"
#include "coverage_text.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "problem_options.h"

namespace gemmlogic::tools {
namespace {

struct CoverageArguments {
  std::string library;
  LibraryArguments options;
  ProblemOptions problems;
  std::string format;
};

absl::StatusOr<Answer> RunCoverage(const CoverageArguments& arguments) {
  analysis::CoverageOptions options = {.device = arguments.problems.device()};
  if (arguments.problems.given()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.shapes, arguments.problems.Read());
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.options.ParseFor(arguments.library));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::CoverageReport report,
                             MeasureCoverage(arguments.library, options, PrintedNotes().list()));
  Print(arguments.format == "json" ? CoverageJson(report) : CoverageText(report));
  return Answer::kYes;
}

}  // namespace

void AddCoverage(Command& program) {
  Command command = program.Subcommand(
      "coverage", "Show what each device really gets: solutions, types, hits and misses",
      "gemmlogic coverage examples/logic --device mi300a --behavior mi300a-xcc=off\n"
      "gemmlogic coverage examples/logic --device mi300x --shapes examples/shapes/bench.log");
  auto& arguments = command.Keep<CoverageArguments>();
  command.Add("LIB", arguments.library, kLibraryHelp).Required();
  arguments.options.AddTo(command);
  command.AddFormat(arguments.format, {"text", "json"});
  arguments.problems.AddTo(command);
  command.OnRun([&arguments] { return RunCoverage(arguments); });
}

}  // namespace gemmlogic::tools
