#include "gemmlogic/analysis/diff.h"

#include <cstdint>
#include <limits>
#include <string>

#include "commands/commands.h"
#include "diff/formats.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "problem_options.h"

namespace gemmlogic::tools {
namespace {

// What the command line says of one side alone.
struct SideArguments {
  absl::StatusOr<analysis::SideOptions> Parse() const {
    analysis::SideOptions options = {.name = name, .kernels = kernels, .profile = profile};
    GEMMLOGIC_ASSIGN_OR_RETURN(options.switches, ParseSwitches(switches));
    return options;
  }

  std::string name;
  std::string kernels;
  std::vector<std::string> switches;
  std::optional<Behavior> profile;
};

struct DiffArguments {
  SideArguments before;
  SideArguments after;
  LibraryArguments shared;
  ProblemOptions problems;
  std::string format;
  std::string fail_on;
  int limit = kDefaultLimit;
};

void AddSide(Command& command, const std::string& side, SideArguments& options) {
  const std::string group = "One side only";
  AddProfileOption(command, "--" + side + "-profile", options.profile,
                   "The " + side + " side's profile")
      .Group(group);
  command.Add("--" + side + "-behavior", options.switches, "Set a switch for the " + side + " side")
      .ValueName("NAME=on|off")
      .Group(group);
  command.Add("--" + side + "-kernels", options.kernels, "The " + side + " side's custom kernels")
      .ValueName("DIR")
      .Group(group);
}

void PrintReport(const analysis::DiffReport& report, const DiffArguments& arguments) {
  const size_t limit = arguments.limit == 0 ? SIZE_MAX : arguments.limit;
  if (arguments.format == "json") {
    WriteDiffJson(report, Print);
  } else if (arguments.format == "markdown") {
    Print(FormatMarkdown(report, limit));
  } else if (arguments.format == "html") {
    Print(FormatHtml(report));
  } else if (arguments.format == "bench") {
    Print(FormatComments(report));
    WriteDiffBench(report, Print);
  } else {
    Print(FormatText(report, limit));
  }
}

absl::StatusOr<Answer> RunDiff(const DiffArguments& arguments) {
  analysis::DiffOptions options = {.device = arguments.problems.device()};
  if (arguments.problems.given()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.shapes, arguments.problems.Read(&options.unread_shapes));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(options.shared, arguments.shared.Parse());
  GEMMLOGIC_ASSIGN_OR_RETURN(options.before, arguments.before.Parse());
  GEMMLOGIC_ASSIGN_OR_RETURN(options.after, arguments.after.Parse());
  GEMMLOGIC_RETURN_IF_ERROR(ConfigureSides(options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::DiffReport report,
                             Diff(options, PrintedNotes().list()));
  PrintReport(report, arguments);
  const bool tripped =
      (arguments.fail_on == "lost" && report.may_lose()) ||
      (arguments.fail_on == "changed" && report.verdict != analysis::DiffVerdict::kSame);
  return tripped ? Answer::kNo : Answer::kYes;
}

}  // namespace

void AddDiff(Command& program) {
  Command command = program.Subcommand(
      "diff", "Report which problems get another kernel, or lose theirs",
      "gemmlogic diff examples/logic examples/retuned\n"
      "gemmlogic diff origin/main:logic HEAD:logic --fail-on lost --format markdown");
  auto& arguments = command.Keep<DiffArguments>();
  command.Add("OLD", arguments.before.name, kLibraryHelp).Required();
  command.Add("NEW", arguments.after.name, "The same, after the change").Required();
  command
      .Add("--fail-on", arguments.fail_on,
           "Exit with 1 if a problem loses its kernel or its launch, or unless the verdict is "
           "`same`")
      .OneOf({"lost", "changed"});
  command.AddFormat(arguments.format, {"text", "json", "markdown", "html", "bench"});
  command
      .Add("--limit", arguments.limit,
           "Groups of changes, files and solutions that text and Markdown list; 0 is all")
      .Between(0, std::numeric_limits<int>::max());
  arguments.shared.AddTo(command);
  AddSide(command, "old", arguments.before);
  AddSide(command, "new", arguments.after);
  arguments.problems.AddTo(command);
  command.OnRun([&arguments] { return RunDiff(arguments); });
}

}  // namespace gemmlogic::tools
