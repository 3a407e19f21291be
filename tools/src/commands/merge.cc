#include "gemmlogic/analysis/merge.h"

#include "commands/commands.h"
#include "edit_report.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {
namespace {

struct MergeArguments {
  editor::MergeOptions options;
  std::string keep;
  EditArguments common;
};

absl::StatusOr<Answer> RunMerge(const MergeArguments& arguments) {
  editor::MergeOptions options = arguments.options;
  GEMMLOGIC_ASSIGN_OR_RETURN(options.common, arguments.common.ParseFor(options.base));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions library,
                             arguments.common.library.ParseFor(options.base));
  if (arguments.keep == "faster") options.keep = editor::Keep::kFaster;
  if (arguments.keep == "old") options.keep = editor::Keep::kOld;
  GEMMLOGIC_ASSIGN_OR_RETURN(const editor::Report report,
                             analysis::MergeAndCheck(options, library));
  arguments.common.PrintReport(report);
  return Answer::kYes;
}

}  // namespace

void AddMerge(Command& program) {
  Command command = program.Subcommand("merge", "Merge tuning results into logic",
                                       "gemmlogic merge examples/logic examples/tuned -o merged");
  auto& arguments = command.Keep<MergeArguments>();
  editor::MergeOptions& options = arguments.options;
  command.Add("BASE", options.base, "A logic file or folder").Required();
  command.Add("NEW", options.additions, "Logic files, folders or tuning runs, merged in this order")
      .Required();
  command.Add("-o,--output", options.output, "Write the whole result here, and leave BASE as it is")
      .ValueName("OUT");
  command.Add("--keep", arguments.keep, "The row that stays if both have a size; new unless given")
      .OneOf({"new", "faster", "old"});
  arguments.common.AddTo(command, /*selects=*/true);
  command.OnRun([&arguments] { return RunMerge(arguments); });
}

}  // namespace gemmlogic::tools
