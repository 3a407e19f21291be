#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "commands/commands.h"
#include "configuration.h"
#include "gemmlogic/linter/linter.h"
#include "gemmlogic/linter/output.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "terminal.h"

namespace gemmlogic::tools {
namespace {

struct LintArguments : LintRequest {
  std::string format;
  lint::Detail detail = lint::Detail::kFitted;
  std::string unused;  // For the options of upstream's check that mean nothing here.
};

absl::StatusOr<std::unique_ptr<lint::ReportSink>> Output(const LintArguments& arguments,
                                                         const lint::Writer& write) {
  const std::string& format = arguments.format;
  const lint::Detail detail = arguments.detail;
  if (format == "text") return lint::TextOutput(write, OutputTakesColor(), detail);
  if (detail == lint::Detail::kStatistics) {
    return absl::InvalidArgumentError("--statistics is for --format text");
  }
  if (format == "sarif") return lint::SarifOutput(write, detail);
  if (format == "github") return lint::GithubOutput(write, detail);
  if (detail == lint::Detail::kErrors) {
    return absl::InvalidArgumentError(
        absl::StrCat("--format ", format, " is always complete, so it takes no --quiet"));
  }
  return format == "json" ? lint::JsonOutput(write) : lint::JunitOutput(write);
}

absl::StatusOr<Answer> RunLint(const LintArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(lint::LintOptions options, ResolveLint(arguments));
  ProgressBar bar;
  options.progress = [&](size_t done, size_t files) { bar.Show(done, files); };
  const lint::Writer write = [&](absl::string_view text) {
    bar.Hide();
    Print(text);
  };
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto output, Output(arguments, write));
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::Totals totals, lint::Lint(options, *output));
  bar.Hide();
  if (arguments.format != "text") Note(lint::Summary(totals));
  if (!options.write_baseline.empty()) Note(absl::StrCat("wrote ", options.write_baseline));
  return totals.Count(lint::Severity::kError) == 0 ? Answer::kYes : Answer::kNo;
}

void AddGateOptions(Command& command, lint::LintOptions& given) {
  const std::string group = "Adopting the gate";
  command.Add("--baseline", given.baseline, "Accept the findings that this file holds")
      .ValueName("FILE")
      .Group(group);
  const Option write =
      command.Add("--write-baseline", given.write_baseline, "Accept all findings, into this file")
          .ValueName("FILE")
          .Group(group);
  command.Add("--since", given.since, "Report only what is new since this git revision")
      .ValueName("REV")
      .Excludes(write)
      .Group(group);
}

void AddDetailOptions(Command& command, lint::Detail& detail) {
  const auto add = [&](const std::string& names, lint::Detail value, const std::string& help) {
    return command.AddFlag(names, [&detail, value] { detail = value; }, help);
  };
  const Option all = add("--all", lint::Detail::kAll, "Show every finding, however many there are");
  const Option quiet = add("-q,--quiet", lint::Detail::kErrors, "Show errors only").Excludes(all);
  add("--statistics", lint::Detail::kStatistics, "Show only the counts of each rule")
      .Excludes(all)
      .Excludes(quiet);
}

void AddUpstreamOptions(Command& command, LintArguments& arguments) {
  const std::string group = "As in TensileLogic";
  lint::LintOptions& given = arguments.given;
  command.Add("--known-bugs", given.known_bugs, "Let the solutions in this known_bugs.yaml through")
      .ValueName("FILE")
      .Group(group);
  command.AddFlag("--strict-known-bugs", given.strict_known_bugs, "Fail if a known bug now passes")
      .Group(group);
  command.Add("--architecture", given.architectures, "Only logic for these: 'gfx942;gfx950'")
      .ValueName("TARGETS")
      .Group(group);
  const Option all = command.AddFlag("--check-all", [] {}, "The default").Group(group);
  command
      .AddFlag("--check-only-custom-kernels", given.custom_kernels_only,
               "Check only the solutions with handwritten kernels")
      .Excludes(all)
      .Group(group);
  command.Add("-v,--verbose", arguments.unused, "").Group("");
  command.Add("--cxx-compiler", arguments.unused, "").Group("");
}

}  // namespace

void AddLint(Command& program) {
  Command command = program.Subcommand(
      "lint", "Check logic files",
      "gemmlogic lint examples/logic\n"
      "gemmlogic lint examples/logic --select xcc-mapping,dangling-row --format json");
  auto& arguments = command.Keep<LintArguments>();
  lint::LintOptions& given = arguments.given;
  given.note = Note;
  command.Add("PATH", given.paths, "Logic files and folders, also as REV:PATH");
  command.Add("--kernels", given.kernels, "The custom kernels' sources").ValueName("DIR");
  command.Add("--select", given.select, "Run only these rules; also `default` and `all`")
      .ValueName("RULES");
  command.Add("--ignore", given.ignore, "Do not run these rules").ValueName("RULES");
  command.AddFlag("--fix", given.fix, "Mend in place what leaves the meaning alone");
  command.Add("--dialect", arguments.dialect, "hipblaslt (the default), rocblas or hipsparselt")
      .ValueName("NAME");
  AddProfileOption(
      command, "--profile", given.profile,
      absl::StrCat("The hipBLASLt that the logic is for; ", Behavior().Name(), " unless given"));
  command.Add("--config", arguments.config, "In place of the nearest .gemmlogic.yaml")
      .ValueName("FILE");
  command.AddFormat(arguments.format, {"text", "json", "sarif", "github", "junit"});
  AddDetailOptions(command, arguments.detail);
  command.AddJobs(given.jobs);
  AddGateOptions(command, given);
  AddUpstreamOptions(command, arguments);
  command.OnRun([&arguments] { return RunLint(arguments); });
}

}  // namespace gemmlogic::tools
