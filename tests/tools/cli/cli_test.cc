// select and compile as a user runs them, and what every command shares.

#include <string>
#include <vector>

#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/source_tree.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

ProcessResult Select(const std::string& library, std::vector<std::string> options = {},
                     absl::string_view input = {}) {
  options.insert(options.begin(), {"select", library, "--device", "mi300x"});
  return RunGemmlogic(options, input);
}

// `script` finds the program in $0 and the arguments from $1 on.
ProcessResult Shell(const std::string& script, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"bash", "-c", script, ProgramPath()});
  return Must(RunProcess(arguments));
}

TEST(Select, ExitsWithOneOnlyForAnUnansweredProblemGivenByOptions) {
  const std::string logic = SourcePath("examples/logic");
  EXPECT_EQ(Select(logic).exit_status, 0);
  const ProcessResult none = Select(logic, {"--amaxD"});
  EXPECT_EQ(none.exit_status, 1);
  EXPECT_TRUE(Contains(none.out, "the problem has an amax output, which the kernel lacks"));
  const ProcessResult file =
      Select(logic, {"--shapes", "-", "--format", "json"}, "hipblaslt-bench -m 8 --amaxD\n");
  EXPECT_EQ(file.exit_status, 0);
  EXPECT_TRUE(Contains(file.out, R"("top":[])"));
}

TEST(Select, ChecksOnlyTheTablesOfACompiledLibraryThatItNeeds) {
  std::string bytes(BuildFrom({{}, {.architecture = "gfx950"}}).bytes());
  bytes[bytes.size() - 100] ^= 1;
  const TempDir folder;
  const std::string library = folder.Write("library", bytes);
  EXPECT_EQ(Select(library).exit_status, 0);
  for (const ProcessResult& needed : {RunGemmlogic({"select", library, "--device", "gfx950"}),
                                      RunGemmlogic({"show", library, "--solutions"})}) {
    EXPECT_EQ(needed.exit_status, 2);
    EXPECT_TRUE(Contains(needed.err, "damaged in table 1"));
  }
}

TEST(Select, AnswersAWrongValueWithTheRightOnes) {
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{"--a_type", "f17_r"}, "bf16_r"},  {{"--profile", "2025"}, "2024"},
      {{"--format", "xml"}, "csv"},       {{"--behavior", "fast=on"}, "mi300a-xcc"},
      {{"--tranA", "T"}, "--transA"},     {{"--top", "0"}, "1024"},
      {{"--top", "2", "--all"}, "--all"}, {{"--kernels", "nowhere"}, "nowhere"}};
  for (const auto& [options, hint] : cases) {
    const ProcessResult result = Select(SourcePath("examples/logic"), options);
    EXPECT_EQ(result.exit_status, 2) << hint;
    EXPECT_TRUE(Contains(result.err, hint));
    EXPECT_EQ(result.out, "");
  }
}

TEST(Select, NamesAFileThatItCannotSelectFrom) {
  const std::pair<std::string, const char*> cases[] = {
      {"", "the file is empty"},
      {LogicText{.library_type = "Euclidean"}.ToString(),
       "cannot select from the library type Euclidean"},
      {LogicText{.rows = {{{8, 8, 1, 8}, 3}}}.ToString(), "names solution 3"},
      {LogicText().ToString() + "=======\n", "conflict marker"}};
  for (const auto& [text, cause] : cases) {
    const TempDir folder;
    folder.Write("good.yaml", LogicText().ToString());
    const std::string path = folder.Write("other.yaml", text);
    const ProcessResult result = Select(folder.path());
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_TRUE(Contains(result.err, path + ":"));
    EXPECT_TRUE(Contains(result.err, cause));
  }
}

TEST(Select, MarksAnEstimateInEveryFormatAndKeepsNamesText) {
  const TempDir folder;
  folder.Write(
      "=a,b.yaml",
      LogicText{.solutions = {Tile(64, 64, 32, {{"CustomKernelName", "mine"}})}}.ToString());
  EXPECT_TRUE(
      Contains(Select(folder.path()).out, "estimate: the custom kernel's source was not given"));
  EXPECT_TRUE(Contains(Select(folder.path(), {"--format", "json"}).out, R"("estimate":true)"));
  const std::string csv = Select(folder.path(), {"--format", "csv"}).out;
  EXPECT_TRUE(Contains(csv, R"(,"'=a,b.yaml",0,0,mine,)"));
  EXPECT_TRUE(Contains(csv, ",0,0,1,,,,0,"));
}

TEST(Select, PrintsALongListInItsOrderUpToTheFirstError) {
  const TempDir folder;
  folder.Write("a.yaml", LogicText().ToString());
  std::string shapes = "m,n,k\n";
  for (int m = 1; m <= 1100; ++m) shapes += std::to_string(m) + ",8,8\n";
  shapes += R"({"m":1,"n":1,"k":1,"env":{"TENSILE_STREAMK_DYNAMIC_GRID":77}})";
  for (int i = 0; i < 600; ++i) shapes += "\n7,7,7";
  const ProcessResult result = Select(folder.path(), {"--shapes", "-", "-j", "3"}, shapes);
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "line 1102: "));
  EXPECT_EQ(LineOf(result.out, "1100x8x8"), 1099 * 5 + 1);
  EXPECT_FALSE(Contains(result.out, "7x7x7"));
  EXPECT_EQ(result.out, Select(folder.path(), {"--shapes", "-", "-j", "1"}, shapes).out);
}

TEST(Compile, TheLibraryAnswersAsItsLogicAndKeepsItsProfile) {
  const TempDir folder;
  const std::string logic = SourcePath("examples/logic");
  ASSERT_EQ(RunGemmlogic({"compile", logic, "-o", folder / "out", "--profile", "2024"}).exit_status,
            0);
  const std::string answer =
      Select(folder / "out", {"--top", "5", "--explain", "--format", "json"}).out;
  EXPECT_TRUE(Contains(answer, R"("profile":"2024")"));
  EXPECT_EQ(
      answer,
      Select(logic, {"--top", "5", "--explain", "--format", "json", "--profile", "2024"}).out);
  EXPECT_TRUE(
      Contains(Select(folder / "out", {"--profile", "2026"}).err, "compiled with profile 2024"));
  EXPECT_TRUE(
      Contains(RunGemmlogic({"compile", logic, "-o", folder / "out", "--arch", "gfx90a"}).err,
               "no logic for gfx90a"));
}

TEST(Compile, AWriteThatFailsLeavesTheOldFileAndNothingElse) {
  const TempDir folder;
  const std::string output = folder / "out";
  ASSERT_EQ(RunGemmlogic({"compile", SourcePath("examples/stream-k"), "-o", output}).exit_status,
            0);
  const std::string old = Must(ReadFile(output));
  const ProcessResult result = Shell(R"(ulimit -f 4; exec "$0" compile "$1" -o "$2")",
                                     {SourcePath("examples/logic"), output});
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "File too large"));
  EXPECT_TRUE(Must(ReadFile(output)) == old);
  EXPECT_EQ(Must(OpenFolder(folder.path()))->files().size(), 1);
}

TEST(Program, ReportsAFullDiskAndEndsQuietlyAtAClosedPipe) {
  const ProcessResult full = Shell(R"(exec "$0" devices >/dev/full)", {});
  EXPECT_EQ(full.exit_status, 2);
  EXPECT_TRUE(Contains(full.err, "standard output: No space left"));
  const ProcessResult closed = Shell(
      R"(yes "hipblaslt-bench -m 8" | head -n 2000 | "$0" select "$1" --device mi300x --shapes - | head -n 1)",
      {SourcePath("examples/logic")});
  EXPECT_TRUE(Contains(closed.out, "8x128x128"));
  EXPECT_EQ(closed.err, "");
}

}  // namespace
}  // namespace gemmlogic::test
