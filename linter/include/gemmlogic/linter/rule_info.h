// The linter's rules, as users see them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::lint {

// An error stands for a broken build, a wrong selection or a failed launch.
enum class Severity : uint8_t { kNote, kWarning, kError };

absl::string_view Name(Severity severity);
std::optional<Severity> ParseSeverity(absl::string_view name);

struct RuleInfo {
  absl::string_view name;
  // Of its worst findings. `why` tells when one is milder.
  Severity severity;
  absl::string_view what;
  absl::string_view why;
  absl::string_view example;  // YAML.
  absl::string_view fix;      // Also the hint under each finding.
  bool optional = false;      // A policy: it runs only where it is selected.
  bool fixable = false;       // --fix mends some or all of its findings.
  bool waivable = false;      // A known-bugs entry silences it for a solution.
  bool in_rocblas = true;
  bool in_hipsparselt = true;
};

// In the order of their names. The pointers are valid for ever.
const std::vector<const RuleInfo*>& Rules();
// The error suggests the nearest name.
absl::StatusOr<const RuleInfo*> FindRule(absl::string_view name);

// Markdown: one rule, and the manual's page of all of them.
std::string DescribeRule(const RuleInfo& rule);
std::string DescribeRules();

}  // namespace gemmlogic::lint
