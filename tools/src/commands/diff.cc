#include "diff/diff.h"

#include <cstdint>
#include <limits>
#include <string>

#include "commands/commands.h"
#include "diff/formats.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/problem_options.h"

namespace gemmlogic::tools {
namespace {

struct DiffArguments {
  DiffOptions options;
  ProblemOptions problems;
  std::string format;
  std::string fail_on;
  int limit = kDefaultLimit;
};

void AddSide(Command& command, const std::string& side, SideOptions& options) {
  const std::string group = "One side only";
  command.Add("--" + side + "-behavior", options.switches, "Set a switch for the " + side + " side")
      .ValueName("NAME=on|off")
      .Group(group);
  command.Add("--" + side + "-kernels", options.kernels, "The " + side + " side's custom kernels")
      .ValueName("DIR")
      .Group(group);
}

void PrintReport(const Report& report, const DiffArguments& arguments) {
  const size_t limit = arguments.limit == 0 ? SIZE_MAX : arguments.limit;
  if (arguments.format == "json") {
    WriteJson(report, Print);
  } else if (arguments.format == "markdown") {
    Print(FormatMarkdown(report, limit));
  } else if (arguments.format == "html") {
    Print(FormatHtml(report));
  } else {
    Print(FormatText(report, limit));
  }
}

absl::StatusOr<Answer> RunDiff(DiffArguments& arguments) {
  DiffOptions& options = arguments.options;
  options.device = arguments.problems.device();
  if (arguments.problems.given()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.shapes, arguments.problems.Read());
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Report report, Diff(options));
  PrintReport(report, arguments);
  const bool tripped = (arguments.fail_on == "lost" && report.problems.lost > 0) ||
                       (arguments.fail_on == "changed" && report.problems.differing() > 0);
  return tripped ? Answer::kNo : Answer::kYes;
}

}  // namespace

void AddDiff(Command& program) {
  Command command = program.Subcommand(
      "diff", "Report which problems get another kernel, or lose theirs",
      "gemmlogic diff examples/logic examples/retuned\n"
      "gemmlogic diff origin/main:logic HEAD:logic --fail-on lost --format markdown");
  auto& arguments = command.Keep<DiffArguments>();
  DiffOptions& options = arguments.options;
  command.Add("OLD", options.before.name, kLibraryHelp).Required();
  command.Add("NEW", options.after.name, "The same, after the change").Required();
  command
      .Add("--fail-on", arguments.fail_on,
           "Exit with 1 if a problem loses its kernel, or if any selection differs")
      .OneOf({"lost", "changed"});
  command.AddFormat(arguments.format, {"text", "json", "markdown", "html"});
  command
      .Add("--limit", arguments.limit,
           "Groups of changes, and solutions, that text and Markdown list; 0 is all")
      .Between(0, std::numeric_limits<int>::max());
  options.shared.AddTo(command);
  AddSide(command, "old", options.before);
  AddSide(command, "new", options.after);
  arguments.problems.AddTo(command);
  command.OnRun([&arguments] { return RunDiff(arguments); });
}

}  // namespace gemmlogic::tools
