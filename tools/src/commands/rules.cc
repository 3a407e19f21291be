#include <string>

#include "absl/strings/str_format.h"
#include "commands/commands.h"
#include "gemmlogic/linter/rule_info.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::tools {
namespace {

struct Arguments {
  std::string rule;
  std::string format;
};

absl::StatusOr<Answer> Run(const Arguments& arguments) {
  if (!arguments.rule.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const lint::RuleInfo* rule, lint::FindRule(arguments.rule));
    Print(lint::DescribeRule(*rule));
  } else if (arguments.format == "markdown") {
    Print(lint::DescribeRules());
  } else {
    for (const lint::RuleInfo* rule : lint::Rules()) {
      Print(absl::StrFormat("%-22s %-8s %s%s\n", rule->name, Name(rule->severity), rule->what,
                            rule->optional ? " (off by default)" : ""));
    }
  }
  return Answer::kYes;
}

}  // namespace

void AddRules(Command& program) {
  Command command = program.Subcommand("rules", "List the lint rules, or explain one",
                                       "gemmlogic rules\ngemmlogic rules xcc-mapping");
  auto& arguments = command.Keep<Arguments>();
  command.Add("RULE", arguments.rule, "The rule to explain");
  command.AddFormat(arguments.format, {"text", "markdown"});
  command.OnRun([&arguments] { return Run(arguments); });
}

}  // namespace gemmlogic::tools
