#include "gemmlogic/analysis/diff.h"

#include <cstdint>
#include <limits>
#include <string>

#include "absl/strings/strip.h"
#include "commands/commands.h"
#include "diff/formats.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "problem_options.h"

namespace gemmlogic::tools {
namespace {

// What the command line says of one side alone.
struct SideArguments {
  bool has_own_options() const {
    return device || profile || !switches.empty() || !kernels.empty();
  }
  absl::StatusOr<analysis::SideOptions> Parse() const {
    analysis::SideOptions options = {
        .name = name, .kernels = kernels, .profile = profile, .device = device};
    GEMMLOGIC_ASSIGN_OR_RETURN(options.switches, ParseSwitches(switches));
    return options;
  }

  std::string name;
  std::string kernels;
  std::vector<std::string> switches;
  std::optional<Behavior> profile;
  std::optional<Device> device;
};

struct DiffArguments {
  SideArguments before;
  SideArguments after;
  LibraryArguments shared;
  ProblemOptions problems;
  std::string format;
  std::string fail_on;
  bool new_given = false;
  int limit = kDefaultLimit;
};

void AddSide(Command& command, const std::string& side, SideArguments& options) {
  const std::string group = "One side only";
  const auto set_device = [&options](absl::string_view name) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.device, ParseDevice(name));
    return absl::OkStatus();
  };
  command.Add("--" + side + "-device", set_device, "The " + side + " side's device")
      .ValueName("DEVICE")
      .Group(group);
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

absl::Status PrintReport(const analysis::DiffReport& report, const analysis::PackedShapeList& list,
                         const DiffArguments& arguments) {
  const size_t limit = arguments.limit == 0 ? SIZE_MAX : arguments.limit;
  if (arguments.format == "csv") {
    // The table has no place for what was left out, or for why a verdict is unproved.
    Note(absl::StripSuffix(FormatOpening(report, ""), "\n"));
    return PrintDiffCsv(report, list, arguments.shared.jobs);
  }
  if (arguments.format == "json") {
    WriteDiffJson(report, Print);
  } else if (arguments.format == "markdown") {
    Print(FormatMarkdown(report, limit));
  } else if (arguments.format == "html") {
    Print(FormatHtml(report));
  } else if (arguments.format == "bench") {
    Print(FormatOpening(report, "# "));
    WriteDiffBench(report, Print);
  } else {
    Print(FormatText(report, limit));
  }
  return absl::OkStatus();
}

absl::StatusOr<Answer> RunDiff(const DiffArguments& arguments) {
  analysis::PackedShapeList list;
  if (arguments.problems.given()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(list, arguments.problems.Read());
  }
  analysis::DiffOptions options = {
      .device = arguments.problems.device(),
      .unread_shapes = DescribeUnread(arguments.problems.file_name(), list)};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.shared, arguments.shared.Parse());
  GEMMLOGIC_ASSIGN_OR_RETURN(options.before, arguments.before.Parse());
  GEMMLOGIC_ASSIGN_OR_RETURN(options.after, arguments.after.Parse());
  if (!arguments.new_given) {
    if (!arguments.before.has_own_options() && !arguments.after.has_own_options()) {
      return absl::InvalidArgumentError(
          "NEW is required, unless an option such as --new-device tells the sides apart");
    }
    options.after.name = options.before.name;
  }
  GEMMLOGIC_RETURN_IF_ERROR(ConfigureSides(options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::DiffReport report,
                             Diff(options, list.shapes, PrintedNotes().list()));
  GEMMLOGIC_RETURN_IF_ERROR(PrintReport(report, list, arguments));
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
      "gemmlogic diff examples/logic --old-device mi300x --new-device mi300a\n"
      "gemmlogic diff origin/main:logic HEAD:logic --fail-on lost --format markdown");
  auto& arguments = command.Keep<DiffArguments>();
  command.Add("OLD", arguments.before.name, kLibraryHelp).Required();
  const auto set_new = [&arguments](absl::string_view name) {
    arguments.after.name = std::string(name);
    arguments.new_given = true;
    return absl::OkStatus();
  };
  command
      .Add("NEW", set_new,
           "The same, after the change; OLD again if only the options of the sides differ")
      .ValueName("TEXT");
  command
      .Add("--fail-on", arguments.fail_on,
           "Exit with 1 if a problem loses its kernel or its launch, or unless the verdict is "
           "`same`")
      .OneOf({"lost", "changed"});
  command.AddFormat(arguments.format, {"text", "json", "csv", "markdown", "html", "bench"});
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
