#include "gemmlogic/analysis/import.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "commands/commands.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

struct ImportArguments {
  std::string results;
  std::string device;
  std::string format;
  LibraryArguments library;
  analysis::ImportOptions options;
};

std::vector<std::string> LostCells(const std::string& label, const analysis::TimeLost& lost) {
  const auto percent = [](double part) { return absl::StrFormat("%.1f%%", 100 * part); };
  return {label, percent(lost.mean), percent(lost.total), percent(lost.worst),
          absl::StrCat(lost.untimed)};
}

std::string ImportText(const analysis::ImportReport& report, const std::string& folder) {
  std::string text = absl::StrCat(
      "rows: ", report.rows, "\nkernels: ", report.kept.size(), " of ", report.kernels, " kept",
      report.best_set_proved ? "\n" : ", found by exchanges; another set may lose less\n");
  for (const analysis::ImportedType& each : report.types) {
    absl::StrAppend(&text, Summary(each.type), "\n  sizes: ", each.sizes,
                    "\n  best single kernel: ", Printable(each.best_single_kernel), "\n");
    for (const std::string& file : each.files) {
      absl::StrAppend(&text, "  wrote ", Printable(folder), folder.ends_with('/') ? "" : "/", file,
                      "\n");
    }
  }
  TextRows rows = {{"time lost to the fastest kernel", "mean", "total", "worst", "untimed"},
                   LostCells("this logic, on measured sizes", report.measured)};
  if (report.held_out) rows.push_back(LostCells("this logic, on held-out sizes", *report.held_out));
  rows.push_back(LostCells("the best single kernel", report.single_kernel));
  absl::StrAppend(&text, "\n", TextTable(rows, "lrrrr"));
  if (!report.held_out) text += "With one size of a type, none can be held out.\n";
  if (report.measured.untimed + report.held_out.value_or(report.measured).untimed +
          report.single_kernel.untimed !=
      0) {
    text +=
        "An untimed size got a kernel without a time for it, and its loss is a guess: a quarter\n"
        "more than the slowest kernel that has one.\n";
  }
  return text;
}

absl::StatusOr<Answer> RunImport(const ImportArguments& arguments) {
  analysis::ImportOptions options = arguments.options;
  if (options.output.empty()) return absl::InvalidArgumentError("--output needs a folder's name");
  // The configuration may describe the device's target.
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions library,
                             arguments.library.ParseFor(options.output));
  options.behavior = library.profile.value_or(Behavior());
  GEMMLOGIC_ASSIGN_OR_RETURN(options.device, ParseDevice(arguments.device));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, ReadFile(arguments.results));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const analysis::ImportReport report,
      analysis::Import(arguments.results, text, options, PrintedNotes().list()));
  if (absl::StrContains(arguments.device, "like=")) {
    Note("other commands know this target only if .gemmlogic.yaml has it under `targets`");
  }
  Print(arguments.format == "json" ? ImportJson(report) : ImportText(report, options.output));
  return Answer::kYes;
}

}  // namespace

void AddImport(Command& program) {
  Command command = program.Subcommand(
      "import", "Turn the timings of your own kernels into logic",
      "gemmlogic import examples/results/tiny_blas.csv --device generic -o logic");
  auto& arguments = command.Keep<ImportArguments>();
  command
      .Add("RESULTS", arguments.results, "CSV with the columns kernel, m, n, k, and time or gflops")
      .Required();
  command
      .Add("--device", arguments.device,
           "Where they were measured: generic,cu=132, mi300x; see `devices`")
      .ValueName("DEVICE")
      .Required();
  command.Add("-o,--output", arguments.options.output, "The folder that gets the logic")
      .ValueName("FOLDER")
      .Required();
  command
      .Add("--max-kernels", arguments.options.max_kernels,
           "Keep only so many kernels, those that lose least")
      .Between(1, limits::kSolutions)
      .ValueName("N");
  AddProfileOption(command, "--profile", arguments.library.profile,
                   "The profile that the logic will be used with");
  command.AddFormat(arguments.format, {"text", "json"});
  command.AddJobs(arguments.options.jobs);
  command.OnRun([&arguments] { return RunImport(arguments); });
}

}  // namespace gemmlogic::tools
