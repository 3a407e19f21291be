#include "gemmlogic/analysis/coverage.h"

#include <string>

#include "commands/commands.h"
#include "coverage_csv.h"
#include "coverage_text.h"
#include "gemmlogic/analysis/untuned.h"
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
  bool untuned = false;
  std::string by;
};

absl::Status CheckCoverageUsage(const CoverageArguments& arguments) {
  if (arguments.untuned) {
    if (arguments.problems.given()) return absl::OkStatus();
    return absl::InvalidArgumentError("--untuned needs problems, such as --shapes FILE");
  }
  if (!arguments.by.empty()) return absl::InvalidArgumentError("--by needs --untuned");
  if (arguments.format != "bench" && arguments.format != "tensile") return absl::OkStatus();
  return absl::InvalidArgumentError("--format " + arguments.format + " needs --untuned");
}

void PrintUntuned(const analysis::CoverageReport& report, const analysis::ShapeList& list,
                  const CoverageArguments& arguments) {
  using analysis::Weighing;
  const Weighing by = arguments.by == Name(Weighing::kCalls) ? Weighing::kCalls : Weighing::kFlops;
  if (arguments.format == "json") {
    Print(UntunedJson(report, by));
  } else if (arguments.format == "csv") {
    PrintUntunedCsv(report, list, by);
  } else if (arguments.format == "text") {
    Print(UntunedText(report, by));
  } else {
    Print(UnreadText(report, "# "));
    Print(arguments.format == "bench" ? UntunedBenchLines(report, by)
                                      : UntunedProblemSizes(report, by));
  }
}

absl::StatusOr<Answer> RunCoverage(const CoverageArguments& arguments) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckCoverageUsage(arguments));
  analysis::CoverageOptions options = {.device = arguments.problems.device()};
  analysis::ShapeList list;
  if (arguments.problems.given() && arguments.format == "csv") {
    GEMMLOGIC_ASSIGN_OR_RETURN(list, arguments.problems.ReadList());
    options.shapes = list.shapes;
  } else if (arguments.problems.given()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.shapes, arguments.problems.Read(&options.unread_shapes));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.options.ParseFor(arguments.library));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::CoverageReport report,
                             MeasureCoverage(arguments.library, options, PrintedNotes().list()));
  if (arguments.untuned) {
    PrintUntuned(report, list, arguments);
  } else if (arguments.format == "csv") {
    PrintCoverageCsv(report, list);
  } else {
    Print(arguments.format == "json" ? CoverageJson(report) : CoverageText(report));
  }
  return Answer::kYes;
}

}  // namespace

void AddCoverage(Command& program) {
  Command command = program.Subcommand(
      "coverage", "Show what each device really gets: solutions, types, hits and misses",
      "gemmlogic coverage examples/logic --device mi300a --behavior mi300a-xcc=off\n"
      "gemmlogic coverage examples/logic --device mi300x --shapes examples/shapes/bench.log "
      "--untuned");
  auto& arguments = command.Keep<CoverageArguments>();
  command.Add("LIB", arguments.library, kLibraryHelp).Required();
  command.AddFlag("--untuned", arguments.untuned,
                  "List the shapes that no Equality or Range row answers, heaviest first");
  command.Add("--by", arguments.by, "What makes an untuned shape heavy; flops unless given")
      .OneOf({"flops", "calls"});
  arguments.options.AddTo(command);
  command.AddFormat(arguments.format, {"text", "json", "csv", "bench", "tensile"});
  arguments.problems.AddTo(command);
  command.OnRun([&arguments] { return RunCoverage(arguments); });
}

}  // namespace gemmlogic::tools
