#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "commands/commands.h"
#include "gemmlogic/linter/rule_info.h"
#include "gemmlogic/logic/status_macros.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

struct RulesArguments {
  std::string rule;
  std::string format;
};

absl::StatusOr<Answer> RunRules(const RulesArguments& arguments) {
  if (!arguments.rule.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const lint::RuleInfo* rule, lint::FindRule(arguments.rule));
    Print(lint::DescribeRule(*rule));
  } else if (arguments.format == "markdown") {
    Print(lint::DescribeRules());
  } else {
    std::vector<std::vector<std::string>> rows;
    for (const lint::RuleInfo* rule : lint::Rules()) {
      rows.push_back({std::string(rule->name), std::string(Name(rule->severity)),
                      absl::StrCat(rule->what, rule->optional ? " (off by default)" : "")});
    }
    Print(TextTable(rows, "lll"));
  }
  return Answer::kYes;
}

}  // namespace

void AddRules(Command& program) {
  Command command = program.Subcommand("rules", "List the lint rules, or explain one",
                                       "gemmlogic rules\ngemmlogic rules xcc-mapping");
  auto& arguments = command.Keep<RulesArguments>();
  command.Add("RULE", arguments.rule, "The rule to explain");
  command.AddFormat(arguments.format, {"text", "markdown"});
  command.OnRun([&arguments] { return RunRules(arguments); });
}

}  // namespace gemmlogic::tools
