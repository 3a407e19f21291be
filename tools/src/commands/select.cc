#include <atomic>
#include <string>

#include "absl/strings/str_cat.h"
#include "commands/commands.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "print_each.h"
#include "problem_options.h"
#include "selection_report.h"

namespace gemmlogic::tools {
namespace {

struct SelectArguments {
  std::string library_name;
  LibraryArguments library;
  ProblemOptions problems;
  analysis::SelectOptions options;
  std::string format;
};

absl::StatusOr<Answer> RunSelect(const SelectArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::PackedShapeList list,
                             arguments.problems.ReadWithDevices());
  const bool by_options = !arguments.problems.from_file();
  analysis::SelectOptions options = arguments.options;
  // CSV has a reason for each miss, and a fault in logic that no answer needs does not cut it
  // short.
  const bool csv = arguments.format == "csv";
  options.find_closest = by_options || options.explain || csv;
  options.closest_tells_faults = csv && !by_options;
  GEMMLOGIC_ASSIGN_OR_RETURN(options.library, arguments.library.ParseFor(arguments.library_name));
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::ShapeSelector selector,
                             analysis::ShapeSelector::Open(arguments.library_name, list.shapes,
                                                           options, PrintedNotes().list()));
  const bool json = arguments.format == "json";
  const ShapeCsv table = SelectionCsv(list);
  std::atomic<size_t> unanswered = 0;
  const auto format = [&](size_t index, std::string& text) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::Selection selection,
                               selector.Select(index, PrintedNotes().list()));
    if (selection.choices.empty() && !selection.fallback) ++unanswered;
    if (csv) {
      if (index == 0) text += table.header();
      text += table.UnreadRows(index);
      AppendSelectionRows(selection, table, text);
    } else if (json) {
      text += SelectionJson(selection);
    } else {
      AppendSelectionText(selection, text);
    }
    return absl::OkStatus();
  };
  GEMMLOGIC_RETURN_IF_ERROR(PrintEach(selector.size(), options.library.jobs, format));
  if (csv) {
    Print(table.UnreadRows(selector.size()));
  } else if (!json && unanswered < selector.size()) {
    Print(absl::StrCat(kCountsCaveat, "\n"));
  }
  return by_options && unanswered > 0 ? Answer::kNo : Answer::kYes;
}

}  // namespace

void AddSelect(Command& program) {
  Command command = program.Subcommand(
      "select", "Give the kernels that hipBLASLt would pick, with counts of their launches",
      "gemmlogic select examples/logic --device mi300x -m 4096 -n 4096 -k 1024 --top 3");
  auto& arguments = command.Keep<SelectArguments>();
  command.Add("LIB", arguments.library_name, kLibraryHelp).Required();
  const Option top = command
                         .Add("--top", arguments.options.top,
                              "How many ranked solutions to ask for; 1 unless given")
                         .Between(1, limits::kTop)
                         .ValueName("N");
  const Option all =
      command
          .AddFlag("--all", arguments.options.all, "List every solution that accepts the problem")
          .Excludes(top);
  command
      .AddFlag("--explain", arguments.options.explain,
               "Show the search, and why solutions were turned down")
      .Excludes(all);
  command
      .Add("--override", arguments.options.override_file, "Apply a hipBLASLt tuning override file")
      .ValueName("FILE")
      .Excludes(all);
  command.AddFormat(arguments.format, {"text", "json", "csv"});
  arguments.library.AddTo(command);
  arguments.problems.AddTo(command);
  command.OnRun([&arguments]() -> absl::StatusOr<Answer> {
    if (arguments.options.explain && arguments.format == "csv") {
      return absl::InvalidArgumentError("--explain needs --format text or json");
    }
    return RunSelect(arguments);
  });
}

}  // namespace gemmlogic::tools
