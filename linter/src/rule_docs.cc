#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/linter/rule_info.h"

namespace gemmlogic::lint {
namespace {

constexpr size_t kWidth = 100;

std::string Paragraph(absl::string_view text) {
  std::string wrapped;
  size_t column = 0;
  for (const absl::string_view word : absl::StrSplit(text, ' ')) {
    const bool breaks = column + 1 + word.size() > kWidth;
    if (column != 0) wrapped += breaks ? '\n' : ' ';
    column = (breaks || column == 0 ? 0 : column + 1) + word.size();
    absl::StrAppend(&wrapped, word);
  }
  return wrapped + "\n\n";
}

std::string Traits(const RuleInfo& rule) {
  std::vector<absl::string_view> traits = {Name(rule.severity)};
  if (rule.optional) traits.emplace_back("off by default");
  if (rule.fixable) traits.emplace_back("`--fix`");
  if (rule.waivable) traits.emplace_back("`--known-bugs`");
  if (!rule.in_rocblas) traits.emplace_back("not for rocBLAS");
  if (!rule.in_hipsparselt) traits.emplace_back("not for hipSPARSELt");
  return absl::StrJoin(traits, ", ");
}

}  // namespace

std::string DescribeRule(const RuleInfo& rule) {
  std::string text = absl::StrCat("## ", rule.name, "\n\n*", Traits(rule), "*\n\n",
                                  Paragraph(absl::StrCat(rule.what, " ", rule.why)), "```yaml\n",
                                  rule.example, "\n```\n\n", Paragraph(rule.fix));
  text.pop_back();
  return text;
}

std::string DescribeRules() {
  std::string text = absl::StrCat(
      "# Lint rules\n\n",
      Paragraph("`gemmlogic rules --format markdown` writes this page, from the files in "
                "`linter/src/rules/`. An error stands for a broken build, a wrong selection or a "
                "failed launch. [The CI gate](ci-gate.md) tells how to choose rules and change "
                "their severities."),
      "| Rule | Severity | Finds |\n|---|---|---|\n");
  for (const RuleInfo* rule : Rules()) {
    absl::StrAppend(&text, "| [", rule->name, "](#", rule->name, ") | ", Name(rule->severity),
                    rule->optional ? " (off)" : "", " | ", rule->what, " |\n");
  }
  for (const RuleInfo* rule : Rules()) absl::StrAppend(&text, "\n", DescribeRule(*rule));
  return text;
}

}  // namespace gemmlogic::lint
