#include "commands/commands.h"
#include "edit_report.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {
namespace {

struct EditCommandArguments {
  editor::EditOptions options;
  std::string layout;
  std::string rows_by;
  EditArguments common;
};

absl::StatusOr<Answer> RunEdit(const EditCommandArguments& arguments) {
  editor::EditOptions options = arguments.options;
  GEMMLOGIC_ASSIGN_OR_RETURN(options.common, arguments.common.ParseFor(options.paths.front()));
  options.to_mapping = !arguments.layout.empty();
  if (arguments.rows_by == "index") options.rows_by = editor::RowsBy::kIndex;
  if (arguments.rows_by == "position") options.rows_by = editor::RowsBy::kPosition;
  if (!options.solutions.empty() && options.set.empty()) {
    return absl::InvalidArgumentError(
        "--solution names the solutions for --set, which is not given");
  }
  if (options.remove.empty() && options.set.empty() && !options.prune && !options.dedupe &&
      !options.to_mapping && arguments.rows_by.empty()) {
    return absl::InvalidArgumentError(
        "give --remove, --prune, --dedupe, --set, --layout or --rows-by");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const editor::Report report, editor::Edit(options));
  arguments.common.PrintReport(report);
  return Answer::kYes;
}

}  // namespace

void AddEdit(Command& program) {
  Command command =
      program.Subcommand("edit", "Remove, prune, change and convert solutions in place",
                         "gemmlogic edit examples/logic --prune --dedupe --dry-run");
  auto& arguments = command.Keep<EditCommandArguments>();
  editor::EditOptions& options = arguments.options;
  const auto adding_to = [](std::vector<editor::SolutionName>& names) {
    return [&names](absl::string_view text) -> absl::Status {
      GEMMLOGIC_ASSIGN_OR_RETURN(const auto place, analysis::SolutionPlace::Parse(text));
      names.push_back({place.file, place.position});
      return absl::OkStatus();
    };
  };
  const auto add_setting = [&options](absl::string_view text) {
    const size_t mark = text.find('=');
    if (mark == absl::string_view::npos) return absl::InvalidArgumentError("expected KEY=VALUE");
    options.set.push_back({std::string(text.substr(0, mark)), std::string(text.substr(mark + 1))});
    return absl::OkStatus();
  };
  command.Add("PATH", options.paths, "Logic files and folders").Required();
  command.Add("--remove", adding_to(options.remove), "Remove this solution and its rows")
      .ValueName("FILE#POSITION")
      .Repeatable();
  command.AddFlag("--prune", options.prune, "Remove the solutions that no row names");
  command.AddFlag("--dedupe", options.dedupe,
                  "Keep the first of equal solutions, with all their rows");
  command.Add("--set", add_setting, "Set a parameter, a header field or ProblemType.KEY")
      .ValueName("KEY=VALUE")
      .Repeatable();
  command
      .Add("--solution", adding_to(options.solutions), "Apply --set to this solution, not to all")
      .ValueName("FILE#POSITION")
      .Repeatable();
  command.Add("--layout", arguments.layout, "Convert files to this layout").OneOf({"mapping"});
  command
      .Add("--rows-by", arguments.rows_by, "What rows mean where SolutionIndex is not the position")
      .OneOf({"index", "position"});
  arguments.common.AddTo(command);
  command.OnRun([&arguments] { return RunEdit(arguments); });
}

}  // namespace gemmlogic::tools
