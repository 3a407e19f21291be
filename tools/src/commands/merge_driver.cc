#include "commands/commands.h"
#include "edit_report.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {
namespace {

struct MergeDriverArguments {
  editor::ThreeWayOptions options;
  EditArguments common;
};

absl::StatusOr<Answer> RunMergeDriver(const MergeDriverArguments& arguments) {
  editor::ThreeWayOptions options = arguments.options;
  GEMMLOGIC_ASSIGN_OR_RETURN(
      options.common,
      arguments.common.ParseFor(options.path.empty() ? options.ours : options.path));
  const absl::StatusOr<editor::Report> report = editor::MergeThreeWay(options);
  if (!report.ok()) {
    Note("nothing was merged: the file has our version, without their changes and without markers");
    return report.status();
  }
  arguments.common.PrintReport(*report);
  return report->files.front().conflicts.empty() ? Answer::kYes : Answer::kNo;
}

}  // namespace

void AddMergeDriver(Command& program) {
  Command command =
      program.Subcommand("merge-driver", "Merge two branches' versions of a logic file, for git",
                         "git config merge.gemmlogic.driver 'gemmlogic merge-driver %O %A %B %P'\n"
                         "echo '**/Logic/**/*.yaml merge=gemmlogic' >> .gitattributes");
  auto& arguments = command.Keep<MergeDriverArguments>();
  editor::ThreeWayOptions& options = arguments.options;
  command.Add("ANCESTOR", options.ancestor, "The version that both started from").Required();
  command.Add("OURS", options.ours, "Our version, which gets the result").Required();
  command.Add("THEIRS", options.theirs, "Their version").Required();
  command.Add("PATH", options.path, "The file's name in messages");
  arguments.common.AddTo(command);
  command.OnRun([&arguments] { return RunMergeDriver(arguments); });
}

}  // namespace gemmlogic::tools
