// The manual and --help show what the program really does.

#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/source_tree.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// Runs a command line in a scratch folder that has the examples, and gives both its outputs.
std::string RunShown(absl::string_view command) {
  const TempDir folder;
  const std::string script = absl::StrCat(
      R"(program=$0; gemmlogic() { "$program" "$@"; }; cd "$1"; ln -s "$2" .; exec 2>&1; )",
      command);
  const ProcessResult result = Must(
      RunProcess({"bash", "-c", script, ProgramPath(), folder.path(), SourcePath("examples")}));
  EXPECT_LE(result.exit_status, 1) << command << "\n" << result.out;
  return result.out;
}

// In a console block each "$ " line is run, and the lines below it must be in its output. "..."
// stands for text that is left out.
int CheckConsoleBlocks(const std::string& page) {
  int commands = 0;
  bool inside = false;
  std::string output;
  for (absl::string_view line : absl::StrSplit(page, '\n')) {
    if (absl::StartsWith(line, "```")) {
      inside = line == "```console";
    } else if (inside && absl::ConsumePrefix(&line, "$ ")) {
      output = RunShown(line);
      ++commands;
    } else if (inside) {
      for (absl::string_view part : absl::StrSplit(line, "...")) {
        EXPECT_TRUE(Contains(output, absl::StripAsciiWhitespace(part)));
      }
    }
  }
  return commands;
}

TEST(Manual, ShowsRealCommandsWithTheirRealOutput) {
  const std::string readme = Must(ReadFile(SourcePath("README.md")));
  int commands = CheckConsoleBlocks(readme);
  const std::unique_ptr<SourceTree> docs = Must(OpenFolder(SourcePath("docs")));
  for (const SourceFile& file : docs->files()) {
    if (!absl::EndsWith(file.path, ".md")) continue;
    SCOPED_TRACE(file.path);
    EXPECT_TRUE(Contains(readme, "(docs/" + file.path + ")"));
    commands += CheckConsoleBlocks(Must(docs->Read(file)));
  }
  EXPECT_GE(commands, 15);
}

TEST(Manual, ListsEverySwitchWithItsProfiles) {
  const std::string page = absl::AsciiStrToLower(Must(ReadFile(SourcePath("docs/selection.md"))));
  for (const SwitchInfo& info : Switches()) {
    std::vector<absl::string_view> on_in;
    for (const ProfileInfo& profile : Profiles()) {
      if (profile.behavior.has(info.id)) on_in.push_back(profile.name);
    }
    const std::string row = absl::StrCat(
        info.part_of ? "| ↳ `" : "| `", info.name, info.compiled_in ? "` * | " : "` | ",
        absl::AsciiStrToLower(info.when_on), " | ", absl::StrJoin(on_in, ", "), " |");
    EXPECT_TRUE(absl::StrContains(page, row)) << row;
  }
}

TEST(Help, EveryCommandHasAnExampleAndThoseOnTheExamplesRun) {
  for (const char* command : {"lint", "rules", "select", "show", "plan", "run", "diff", "coverage",
                              "compile", "check-tile", "merge", "merge-driver", "edit",
                              "tuning check", "tuning migrate", "doctor", "devices", "profiles"}) {
    const std::string help = RunShown(absl::StrCat("gemmlogic ", command, " --help"));
    const std::pair<absl::string_view, absl::string_view> parts =
        absl::StrSplit(help, "Example:\n");
    EXPECT_TRUE(Contains(parts.second, absl::StrCat("gemmlogic ", command)));
    for (absl::string_view line : absl::StrSplit(parts.second, '\n')) {
      if (absl::StrContains(line, " examples/")) RunShown(line);
    }
  }
}

}  // namespace
}  // namespace gemmlogic::test
