// The linter's rules, as users see them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// A severity says how grave a finding is, the mildest first. An error stands for a broken build, a
// wrong selection or a failed launch.
enum class Severity : uint8_t { kNote, kWarning, kError };

// Returns "note", "warning" or "error".
absl::string_view Name(Severity severity);

// Returns the severity with this Name(), or nothing if there is none.
std::optional<Severity> ParseSeverity(absl::string_view name);

// The description of a rule, from which its section of the manual is written.
struct RuleInfo {
  // Options and findings call the rule by this name, such as "dangling-row".
  absl::string_view name;
  // Its gravest findings have this severity. `why` tells when one is milder.
  Severity severity;
  // This is one sentence on what the rule finds.
  absl::string_view what;
  // This says what harm the fault does, and what is exempt.
  absl::string_view why;
  // This is a piece of YAML that has the fault.
  absl::string_view example;
  // This says how to mend the fault, and is also the hint under a finding.
  absl::string_view fix;
  // An optional rule is a policy, which "default" does not select.
  bool optional = false;
  // --fix mends some or all of the findings of a fixable rule.
  bool fixable = false;
  // An entry among the known bugs silences a waivable rule for one solution.
  bool waivable = false;
  // A rule does not run in a dialect for which its field is false, even if it is selected.
  bool in_rocblas = true;
  bool in_hipsparselt = true;
};

// Returns every rule, in the order of their names. The pointers are valid for ever.
const std::vector<const RuleInfo*>& Rules();

// Returns the rule with this name. If there is none, the error suggests a name that is near.
absl::StatusOr<const RuleInfo*> FindRule(absl::string_view name);

// Returns the manual's section on `rule`, in Markdown.
std::string DescribeRule(const RuleInfo& rule);

// Returns the manual's page of all rules, docs/rules.md, in Markdown.
std::string DescribeRules();

}  // namespace gemmlogic::lint
