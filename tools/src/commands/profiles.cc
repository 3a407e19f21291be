#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "commands/commands.h"
#include "gemmlogic/internal/json_line.h"
#include "gemmlogic/logic/behavior.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

std::string ProfileListText() {
  TextRows rows = {{"name", "stands for", "evidence"}};
  for (const ProfileInfo& profile : Profiles()) {
    rows.push_back({std::string(profile.name), std::string(profile.stands_for),
                    std::string(profile.evidence)});
  }
  return absl::StrCat(TextTable(rows, ""),
                      "\nAn installed library's profile is told from its files. Logic has ",
                      Behavior().Name(), " unless --profile or .gemmlogic.yaml gives another.\n");
}

std::string ProfileListJson() {
  std::string text;
  for (const ProfileInfo& profile : Profiles()) {
    std::vector<std::string> switches;
    for (const SwitchInfo& info : Switches()) {
      if (profile.behavior.has(info.id)) switches.emplace_back(info.name);
    }
    text += JsonLine({{"name", std::string(profile.name)},
                      {"stands_for", std::string(profile.stands_for)},
                      {"evidence", std::string(profile.evidence)},
                      {"default", profile.behavior == Behavior()},
                      {"switches", switches}});
  }
  return text;
}

}  // namespace

void AddProfiles(Command& program) {
  Command command = program.Subcommand("profiles", "List the releases that --profile can name",
                                       "gemmlogic profiles --format json");
  auto& format = command.Keep<std::string>();
  command.AddFormat(format, {"text", "json"});
  command.OnRun([&format] {
    Print(format == "json" ? ProfileListJson() : ProfileListText());
    return Answer::kYes;
  });
}

}  // namespace gemmlogic::tools
