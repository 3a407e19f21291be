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

absl::Status PrintCoverage(const analysis::CoverageReport& report,
                           const analysis::PackedShapeList& list,
                           const CoverageArguments& arguments) {
  using analysis::Weighing;
  const Weighing by = arguments.by == Name(Weighing::kCalls) ? Weighing::kCalls : Weighing::kFlops;
  const std::string& format = arguments.format;
  const int jobs = arguments.options.jobs;
  if (format == "csv") {
    return arguments.untuned ? PrintUntunedCsv(report, list, by, jobs)
                             : PrintCoverageCsv(report, list, jobs);
  }
  if (format == "json") {
    arguments.untuned ? WriteUntunedJson(report, by, Print) : WriteCoverageJson(report, Print);
  } else if (format == "text") {
    arguments.untuned ? PrintUntunedText(report, by) : Print(CoverageText(report));
  } else {
    Print(UnreadText(report, "# "));
    format == "bench" ? WriteUntunedBench(report, by, Print)
                      : Print(UntunedProblemSizes(report, by));
  }
  return absl::OkStatus();
}

absl::StatusOr<Answer> RunCoverage(const CoverageArguments& arguments) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckCoverageUsage(arguments));
  analysis::PackedShapeList list;
  if (arguments.problems.given()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(list, arguments.problems.Read());
  }
  analysis::CoverageOptions options = {
      .device = arguments.problems.device(),
      .unread_shapes = DescribeUnread(arguments.problems.file_name(), list)};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.options.ParseFor(arguments.library));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const analysis::CoverageReport report,
      MeasureCoverage(arguments.library, options, list.shapes, PrintedNotes().list()));
  GEMMLOGIC_RETURN_IF_ERROR(PrintCoverage(report, list, arguments));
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
