// The rules that one run applies.
#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/linter/linter.h"
#include "rule.h"

namespace gemmlogic::lint {

// Every rule, in the order of their names.
const std::vector<const Rule*>& Catalog();

// The rules that the run itself reports under.
extern const Rule kStaleBaseline;
extern const Rule kStaleKnownBug;
extern const Rule kUnreadableFile;

struct ActiveRule {
  const Rule* rule;
  std::optional<Severity> severity;  // The configuration's, if it has one.
};

class RuleSet {
 public:
  static absl::StatusOr<RuleSet> Select(const LintOptions& options);

  const std::vector<ActiveRule>& rules() const { return rules_; }
  // Null if the rule is not active.
  const ActiveRule* Find(absl::string_view name) const;
  // Less those from which the options exempt the file at an absolute path.
  RuleSet For(const std::string& location, const LintOptions& options) const;

 private:
  std::vector<ActiveRule> rules_;
};

}  // namespace gemmlogic::lint
