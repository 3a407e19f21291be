#include "rule_set.h"

#include <algorithm>

#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

using Names = std::vector<std::string>;

bool Includes(const Names& names, const RuleInfo& rule) {
  return std::ranges::any_of(names, [&](const std::string& name) {
    return name == rule.name || name == "all" || (name == "default" && !rule.optional);
  });
}

absl::Status Validate(const Names& names) {
  for (const std::string& name : names) {
    if (name != "all" && name != "default") GEMMLOGIC_RETURN_IF_ERROR(FindRule(name).status());
  }
  return absl::OkStatus();
}

bool Applies(const RuleInfo& rule, Dialect dialect) {
  if (dialect == Dialect::kRocblas) return rule.in_rocblas;
  return dialect != Dialect::kHipsparselt || rule.in_hipsparselt;
}

}  // namespace

absl::StatusOr<RuleSet> RuleSet::Select(const LintOptions& options) {
  GEMMLOGIC_RETURN_IF_ERROR(Validate(options.select));
  GEMMLOGIC_RETURN_IF_ERROR(Validate(options.ignore));
  for (const auto& exemption : options.exemptions) {
    GEMMLOGIC_RETURN_IF_ERROR(Validate(exemption.rules));
  }
  for (const auto& [name, severity] : options.severities) {
    GEMMLOGIC_RETURN_IF_ERROR(FindRule(name).status());
  }

  RuleSet set;
  for (const Rule* rule : Catalog()) {
    const RuleInfo& info = rule->info;
    if (rule == &kStaleKnownBug && options.strict_known_bugs) {
      set.rules_.push_back({rule, Severity::kError});
    } else if (Includes(options.select, info) && !Includes(options.ignore, info) &&
               Applies(info, options.dialect)) {
      const auto chosen = options.severities.find(std::string(info.name));
      set.rules_.push_back({rule});
      if (chosen != options.severities.end()) set.rules_.back().severity = chosen->second;
    }
  }
  return set;
}

bool RuleSet::judges_logic() const {
  return std::ranges::any_of(rules_, [](const ActiveRule& active) {
    return active.rule != &kStaleBaseline && active.rule != &kStaleKnownBug;
  });
}

const ActiveRule* RuleSet::Find(absl::string_view name) const {
  for (const ActiveRule& active : rules_) {
    if (active.rule->info.name == name) return &active;
  }
  return nullptr;
}

RuleSet RuleSet::For(const std::string& location, const LintOptions& options) const {
  RuleSet set = *this;
  for (const auto& exemption : options.exemptions) {
    if (!Matches(exemption.files, location)) continue;
    std::erase_if(set.rules_, [&](const ActiveRule& active) {
      return Includes(exemption.rules, active.rule->info);
    });
  }
  return set;
}

}  // namespace gemmlogic::lint
