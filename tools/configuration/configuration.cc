#include "configuration.h"

#include <unistd.h>

#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/linter/config.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {
namespace {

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
absl::StatusOr<lint::LintOptions> Configured(const LintRequest& request,
                                             const std::string& revision) {
  std::string config = request.config;
  if (config.empty() && !request.given.paths.empty()) {
    config = lint::FindPastConfig(revision, request.given.paths.front());
  }
  if (config.empty()) config = lint::FindPastConfig(revision, ".");
  return config.empty() ? lint::LintOptions() : lint::ReadPastConfig(revision, config);
}

// Returns the configuration in or above `name`, else that of the current folder, else the defaults.
absl::StatusOr<lint::LintOptions> NearestConfig(const std::string& name) {
  const std::optional<std::string> revision = RevisionOf(name);
  std::string path = lint::FindConfig(revision ? "./" + name.substr(revision->size() + 1) : name);
  if (path.empty()) path = lint::FindConfig(".");
  return path.empty() ? lint::LintOptions() : lint::ReadConfig(path);
}

// The command line over the configuration.
absl::StatusOr<lint::LintOptions> Combine(const LintRequest& request,
                                          const lint::LintOptions& config) {
  lint::LintOptions options = request.given;
  options.exclude = config.exclude;
  options.severities = config.severities;
  options.exemptions = config.exemptions;
  options.dialect = config.dialect;
  if (!request.dialect.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.dialect, lint::ParseDialect(request.dialect));
  }
  if (!options.profile) options.profile = config.profile;
  if (options.paths.empty()) options.paths = config.paths;
  if (options.kernels.empty()) options.kernels = config.kernels;
  if (options.baseline.empty()) options.baseline = config.baseline;
  if (options.known_bugs.empty()) options.known_bugs = config.known_bugs;
  options.architectures = SplitLists(options.architectures);
  options.select = SplitLists(options.select);
  options.ignore = SplitLists(options.ignore);
  if (request.given.select.empty()) {
    options.select = config.select;
    options.ignore.insert(options.ignore.end(), config.ignore.begin(), config.ignore.end());
  }
  return options;
}

}  // namespace

absl::StatusOr<std::map<Switch, bool>> ParseSwitches(const std::vector<std::string>& settings) {
  std::map<Switch, bool> switches;
  for (const std::string& setting : settings) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Behavior with, Behavior().With(setting));
    for (const SwitchInfo& info : Switches()) {
      if (!absl::StartsWith(setting, absl::StrCat(info.name, "="))) continue;
      if (switches.emplace(info.id, with.has(info.id)).first->second != with.has(info.id)) {
        return absl::InvalidArgumentError(absl::StrCat(info.name, " is given as both on and off"));
      }
      for (const SwitchInfo& part : Switches()) {
        if (part.part_of == info.id) switches.erase(part.id);
      }
    }
  }
  return switches;
}

absl::StatusOr<GridSearch> ParseGridSearch(absl::string_view name) {
  if (name.empty()) return GridSearch::kFromHeader;
  if (name == "binary") return GridSearch::kBinary;
  if (name == "kdtree") return GridSearch::kKdTree;
  return absl::InvalidArgumentError(absl::StrCat(Quoted(name), " is not one of binary, kdtree"));
}

absl::Status Configure(const std::string& name, analysis::LibraryOptions& options) {
  if (analysis::KindOfLibrary(name) != analysis::LibraryKind::kLogic) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::LintOptions config, NearestConfig(name));
  if (!options.profile) options.profile = config.profile;
  if (options.kernels.empty()) options.kernels = config.kernels;
  return absl::OkStatus();
}

absl::Status DescribeConfiguredTargets(const std::vector<std::string>& names) {
  absl::Status status;
  for (const std::string& name : names) status.Update(NearestConfig(name).status());
  return status;
}

absl::Status ConfigureSides(analysis::DiffOptions& options) {
  analysis::LibraryOptions before = options.shared;
  analysis::LibraryOptions after = options.shared;
  GEMMLOGIC_RETURN_IF_ERROR(Configure(options.before.name, before));
  GEMMLOGIC_RETURN_IF_ERROR(Configure(options.after.name, after));
  if (!options.before.profile) options.before.profile = before.profile;
  if (!options.after.profile) options.after.profile = after.profile;
  options.before.shared_kernels = before.kernels;
  options.after.shared_kernels = after.kernels;
  return absl::OkStatus();
}

absl::StatusOr<lint::LintOptions> ResolveLint(const LintRequest& request) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::LintOptions config, Configured(request, ""));
  GEMMLOGIC_ASSIGN_OR_RETURN(lint::LintOptions options, Combine(request, config));
  if (options.paths.empty()) {
    return absl::InvalidArgumentError(
        "give a logic file or folder as PATH, or set `paths` in .gemmlogic.yaml");
  }
  if (options.note && !options.known_bugs.empty() &&
      access(options.known_bugs.c_str(), F_OK) != 0) {
    options.note(absl::StrCat(options.known_bugs, " does not exist, so there are no known bugs"));
  }
  if (options.since.empty()) return options;
  const absl::StatusOr<lint::LintOptions> past_config = Configured(request, options.since);
  if (!past_config.ok() && !absl::IsNotFound(past_config.status()) && options.note) {
    options.note(absl::StrCat(
        options.since, " is checked without its configuration: ", past_config.status().message()));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(lint::LintOptions past,
                             Combine(request, past_config.value_or(lint::LintOptions())));
  if (past.paths.empty()) past.paths = options.paths;
  options.past = std::make_shared<lint::LintOptions>(std::move(past));
  return options;
}

}  // namespace gemmlogic::tools
