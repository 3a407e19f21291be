#include "gemmlogic/linter/config.h"

#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gate/settings_file.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/status_macros.h"
#include "inputs.h"
#include "nearest.h"
#include "paths.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

using Words = std::vector<std::string>;

class ConfigReader {
 public:
  ConfigReader(const SettingsFile& file, bool is_past)
      : file_(file), is_past_(is_past), folder_(Parent(Absolute(file.path()))) {}

  absl::StatusOr<LintOptions> Read() && {
    for (const Member member : file_.root().members()) {
      if (file_.root().Find(member.name()).position() != member.position()) {
        return file_.Error(member.position(), absl::StrCat(member.name(), " stands twice"));
      }
      if (member.value().has_value()) GEMMLOGIC_RETURN_IF_ERROR(Set(member));
    }
    return std::move(options_);
  }

 private:
  absl::Status Set(Member member) {
    const absl::string_view key = member.name();
    const Node value = member.value();
    if (key == "version") return absl::OkStatus();
    if (key == "paths") return SetPaths(value);
    if (key == "exclude") return SetPatterns(value, options_.exclude);
    if (key == "dialect") return SetDialect(value);
    if (key == "profile") return SetProfile(value);
    if (key == "kernels") return SetPath(key, options_.kernels);
    if (key == "baseline") return SetPath(key, options_.baseline);
    if (key == "known-bugs") return SetPath(key, options_.known_bugs);
    if (key == "select") return AddRules(value, options_.select = {});
    if (key == "ignore") return AddRules(value, options_.ignore);
    if (key == "severity") return ForEach(value, &ConfigReader::AddSeverity);
    if (key == "per-file-ignores") return ForEach(value, &ConfigReader::AddExemption);
    if (key == "targets") return ForEach(value, &ConfigReader::Describe);
    const std::vector<absl::string_view> keys = {
        "version",    "paths",  "exclude", "dialect",  "profile",          "kernels", "baseline",
        "known-bugs", "select", "ignore",  "severity", "per-file-ignores", "targets"};
    return file_.Error(member.position(),
                       absl::StrCat("unknown key ", key, " (the keys are ",
                                    absl::StrJoin(keys, ", "), ")", Suggestion(key, keys)));
  }

  // YAML takes a name such as 7.2 for a number.
  absl::Status SetProfile(Node name) {
    const absl::StatusOr<Behavior> profile = Behavior::Profile(name.ToString());
    if (!profile.ok()) return file_.Error(name.position(), profile.status().message());
    options_.profile = *profile;
    return absl::OkStatus();
  }

  absl::Status ForEach(Node mapping, absl::Status (ConfigReader::*add)(Member)) {
    if (!mapping.is_mapping()) return file_.Error(mapping.position(), "expected a mapping");
    for (const Member member : mapping.members()) GEMMLOGIC_RETURN_IF_ERROR((this->*add)(member));
    return absl::OkStatus();
  }

  // Reads a list of strings, or one string.
  absl::StatusOr<Words> ReadWords(Node node) const {
    Words words;
    for (size_t i = 0; i < (node.is_sequence() ? node.size() : 1); ++i) {
      const Node word = node.is_sequence() ? node.item(i) : node;
      if (word.text().empty()) {
        return file_.Error(word.position(), absl::StrCat("expected a string, not ", AsYaml(word)));
      }
      words.emplace_back(word.text());
    }
    return words;
  }

  std::string Resolve(const std::string& path) const {
    return ForDisplay(Absolute(path.starts_with('/') ? path : Join(folder_, path)));
  }

  absl::Status SetPath(absl::string_view key, std::string& path) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string written, file_.Text(file_.root(), key));
    path = Resolve(written);
    return absl::OkStatus();
  }

  absl::Status SetPaths(Node value) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options_.paths, ReadWords(value));
    for (std::string& path : options_.paths) path = Resolve(path);
    return absl::OkStatus();
  }

  absl::Status SetPatterns(Node value, PathPatterns& patterns) const {
    patterns.folder = folder_;
    GEMMLOGIC_ASSIGN_OR_RETURN(patterns.patterns, ReadWords(value));
    return absl::OkStatus();
  }

  absl::Status SetDialect(Node value) {
    const absl::StatusOr<Dialect> dialect = ParseDialect(value.text());
    if (dialect.ok()) options_.dialect = *dialect;
    return file_.At(value.position(), dialect.status());
  }

  // Commas separate names too, as they do on the command line.
  absl::Status AddRules(Node value, Words& rules) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Words words, ReadWords(value));
    for (const std::string& word : words) {
      for (absl::string_view name : absl::StrSplit(word, ',', absl::SkipWhitespace())) {
        name = absl::StripAsciiWhitespace(name);
        if (name != "all" && name != "default") {
          GEMMLOGIC_RETURN_IF_ERROR(file_.At(value.position(), FindRule(name).status()));
        }
        rules.emplace_back(name);
      }
    }
    return absl::OkStatus();
  }

  absl::Status AddSeverity(Member member) {
    GEMMLOGIC_RETURN_IF_ERROR(file_.At(member.position(), FindRule(member.name()).status()));
    const std::string level = absl::AsciiStrToLower(member.value().text());
    if (level == "off") {
      options_.ignore.emplace_back(member.name());
    } else if (const std::optional<Severity> severity = ParseSeverity(level)) {
      options_.severities[std::string(member.name())] = *severity;
    } else {
      return file_.Error(
          member.value().position(),
          absl::StrCat("a severity is error, warning, note or off, not ", AsYaml(member.value())));
    }
    return absl::OkStatus();
  }

  // A process has one set of targets, which is the present one.
  absl::Status Describe(Member target) {
    if (is_past_) return absl::OkStatus();
    std::string description(target.name());
    for (const Member fact : target.value().members()) {
      absl::StrAppend(&description, ",", fact.name(), "=", fact.value().ToString());
    }
    return file_.At(target.position(), DescribeTarget(description).status());
  }

  absl::Status AddExemption(Member member) {
    options_.exemptions.push_back({.files = {folder_, {std::string(member.name())}}});
    return AddRules(member.value(), options_.exemptions.back().rules);
  }

  const SettingsFile& file_;
  bool is_past_;
  std::string folder_;
  LintOptions options_;
};

}  // namespace

std::string FindPastConfig(const std::string& revision, const std::string& path) {
  for (std::string folder = LocationOf(path).value_or(Absolute(path));; folder = Parent(folder)) {
    const std::string config = Join(folder, ".gemmlogic.yaml");
    const bool found = revision.empty() || !IsFolder(folder)
                           ? Exists(config)
                           : !absl::IsNotFound(SettingsFile::Read(config, revision).status());
    if (found) return ForDisplay(config);
    if (folder.size() <= 1) return "";
  }
}

absl::StatusOr<LintOptions> ReadPastConfig(const std::string& revision, const std::string& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const SettingsFile file, SettingsFile::Read(path, revision));
  return ConfigReader(file, !revision.empty()).Read();
}

std::string FindConfig(const std::string& path) { return FindPastConfig("", path); }

absl::StatusOr<LintOptions> ReadConfig(const std::string& path) { return ReadPastConfig("", path); }

absl::StatusOr<Dialect> ParseDialect(absl::string_view name) {
  if (absl::EqualsIgnoreCase(name, "hipblaslt")) return Dialect::kHipblaslt;
  if (absl::EqualsIgnoreCase(name, "rocblas")) return Dialect::kRocblas;
  if (absl::EqualsIgnoreCase(name, "hipsparselt")) return Dialect::kHipsparselt;
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown dialect ", Quoted(name), "; the dialects are hipblaslt, rocblas and hipsparselt"));
}

}  // namespace gemmlogic::lint
