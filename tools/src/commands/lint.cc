#include <unistd.h>

#include <memory>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "commands/commands.h"
#include "gemmlogic/linter/config.h"
#include "gemmlogic/linter/linter.h"
#include "gemmlogic/linter/output.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"
#include "terminal.h"

namespace gemmlogic::tools {
namespace {

struct LintArguments {
  lint::LintOptions given = {.select = {}};
  std::string config;
  std::string dialect;
  std::string format;
  lint::Detail detail = lint::Detail::kFitted;
  std::string unused;  // For the options of upstream's check that mean nothing here.
};

// Each value may be a list.
std::vector<std::string> SplitLists(const std::vector<std::string>& values) {
  std::vector<std::string> words;
  for (const std::string& value : values) {
    for (const absl::string_view word :
         absl::StrSplit(value, absl::ByAnyChar(",; "), absl::SkipEmpty())) {
      words.push_back(absl::AsciiStrToLower(word));
    }
  }
  return words;
}

// Returns the configuration as it is today or, if `revision` is not empty, as it was then.
absl::StatusOr<lint::LintOptions> Configured(const LintArguments& arguments,
                                             const std::string& revision) {
  std::string config = arguments.config;
  if (config.empty() && !arguments.given.paths.empty()) {
    config = lint::FindPastConfig(revision, arguments.given.paths.front());
  }
  if (config.empty()) config = lint::FindPastConfig(revision, ".");
  return config.empty() ? lint::LintOptions() : lint::ReadPastConfig(revision, config);
}

// The command line over the configuration.
absl::StatusOr<lint::LintOptions> Combine(const LintArguments& arguments,
                                          const lint::LintOptions& config) {
  lint::LintOptions options = arguments.given;
  options.exclude = config.exclude;
  options.severities = config.severities;
  options.exemptions = config.exemptions;
  options.dialect = config.dialect;
  if (!arguments.dialect.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.dialect, lint::ParseDialect(arguments.dialect));
  }
  if (!options.profile) options.profile = config.profile;
  if (options.paths.empty()) options.paths = config.paths;
  if (options.kernels.empty()) options.kernels = config.kernels;
  if (options.baseline.empty()) options.baseline = config.baseline;
  if (options.known_bugs.empty()) options.known_bugs = config.known_bugs;
  options.architectures = SplitLists(options.architectures);
  options.select = SplitLists(options.select);
  options.ignore = SplitLists(options.ignore);
  if (arguments.given.select.empty()) {
    options.select = config.select;
    options.ignore.insert(options.ignore.end(), config.ignore.begin(), config.ignore.end());
  }
  return options;
}

absl::StatusOr<lint::LintOptions> Resolve(const LintArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::LintOptions config, Configured(arguments, ""));
  GEMMLOGIC_ASSIGN_OR_RETURN(lint::LintOptions options, Combine(arguments, config));
  if (options.paths.empty()) {
    return absl::InvalidArgumentError(
        "give a logic file or folder as PATH, or set `paths` in .gemmlogic.yaml");
  }
  if (options.since.empty()) return options;
  const absl::StatusOr<lint::LintOptions> past_config = Configured(arguments, options.since);
  if (!past_config.ok() && !absl::IsNotFound(past_config.status())) {
    Note(absl::StrCat(options.since,
                      " is checked without its configuration: ", past_config.status().message()));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(lint::LintOptions past,
                             Combine(arguments, past_config.value_or(lint::LintOptions())));
  if (past.paths.empty()) past.paths = options.paths;
  options.past = std::make_shared<lint::LintOptions>(std::move(past));
  return options;
}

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
  GEMMLOGIC_ASSIGN_OR_RETURN(lint::LintOptions options, Resolve(arguments));
  options.note = Note;
  if (!options.known_bugs.empty() && access(options.known_bugs.c_str(), F_OK) != 0) {
    Note(absl::StrCat(options.known_bugs, " does not exist, so there are no known bugs"));
  }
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
