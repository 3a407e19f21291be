// The rules that one run applies.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/linter.h"
#include "rule.h"

namespace gemmlogic::lint {

// Returns every rule, in the order of their names.
const std::vector<const Rule*>& Catalog();

// These rules have no hooks, since the run itself reports under them.
extern const Rule kStaleBaseline;
extern const Rule kStaleKnownBug;
extern const Rule kUnreadableFile;
extern const Rule kYamlSyntax;

// An active rule is one that runs, with the severity that the options give it, if they give one.
struct ActiveRule {
  const Rule* rule;
  std::optional<Severity> severity;

  bool operator==(const ActiveRule&) const = default;
};

// A rule set holds the active rules, in the order of their names.
class RuleSet {
 public:
  // Returns the rules that `options` select. An unknown name anywhere in them is an error.
  static absl::StatusOr<RuleSet> Select(const LintOptions& options);

  const std::vector<ActiveRule>& rules() const { return rules_; }
  // Returns whether any of the rules judges logic, and not just the gate's own files.
  bool judges_logic() const;
  // Returns the rule with this name, or null if it is not active.
  const ActiveRule* Find(absl::string_view name) const;
  // Returns these rules, less those from which `options` exempt the file at the absolute path
  // `location`.
  RuleSet For(const std::string& location, const LintOptions& options) const;

 private:
  std::vector<ActiveRule> rules_;
};

}  // namespace gemmlogic::lint
