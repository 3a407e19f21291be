// Lint passes nothing that it has not looked at, and no command loses a file or an option.

#include <string>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "linter/lint_result.h"
#include "linter/scratch_tree.h"

namespace gemmlogic::test {
namespace {

using Soundness = ScratchTree;

TEST_F(Soundness, NoCommandReplacesAFileOfAnotherKind) {
  const std::string victim = dir_.Write("logic/a.yaml", clean_);
  dir_.Write("logic/b.yaml", clean_);
  const std::string notes = dir_.Write("notes.txt", "version: 1\n");
  EXPECT_TRUE(
      Refuses("gemmlogic lint --write-baseline logic/*.yaml", "logic/a.yaml is not a baseline"));
  EXPECT_TRUE(Refuses("gemmlogic lint logic --write-baseline notes.txt", "is not a baseline"));
  EXPECT_TRUE(Refuses("gemmlogic compile logic -o notes.txt", "is not a compiled library"));
  const std::string migrate = "gemmlogic tuning migrate t.txt --from x --to y -o ";
  EXPECT_TRUE(Refuses(migrate + "logic/a.yaml", "is not a tuning file"));
  EXPECT_EQ(Must(ReadFile(victim)), clean_);
  EXPECT_EQ(Must(ReadFile(notes)), "version: 1\n");

  EXPECT_EQ(StatusOf("touch c && gemmlogic compile logic -o c && gemmlogic compile logic -o c"), 0);
  dir_.Write("old.txt", "Git Version: 1234\n");
  EXPECT_TRUE(Refuses(migrate + "old.txt", "t.txt: No such file"));
}

TEST_F(Soundness, AnOptionGivenTwiceIsNeverDropped) {
  dir_.Write("logic/a.yaml", faulty_);
  EXPECT_TRUE(Refuses("gemmlogic select logic --device mi300x --device mi210",
                      "--device takes one value, but is given mi300x and mi210"));
  for (const char* command :
       {"select logic --device mi300x -m 1 -m 2", "lint logic --baseline a --baseline b",
        "lint logic --format json --format text",
        "check-tile --target gfx942 --type fp8 --type fp16"}) {
    EXPECT_TRUE(Refuses(absl::StrCat("gemmlogic ", command), "takes one value")) << command;
  }
  EXPECT_TRUE(
      Refuses("gemmlogic select logic --device mi300x --behavior flat-grid=on,flat-grid=off",
              "both on and off"));
  EXPECT_TRUE(
      Refuses("gemmlogic tuning migrate t --from x --to y -o z --validator A=1 --validator A=2",
              "A is given twice"));
  const std::string grid = " --env TENSILE_STREAMK_FIXED_GRID=";
  EXPECT_TRUE(Refuses("gemmlogic select logic --device mi300x" + grid + "1" + grid + "2",
                      "GRID is given twice"));
  EXPECT_EQ(StatusOf("gemmlogic lint logic --select invalid-solution --select row-size"), 1);
  EXPECT_EQ(StatusOf("gemmlogic show logic --index 0 --index 0"), 0);
}

TEST_F(Soundness, AFileThatIsNotReadFailsWhateverTheRules) {
  for (const std::string& text : {std::string("a: [\n"), std::string(), clean_ + "\t\n"}) {
    dir_.Write("a.yaml", text);
    EXPECT_EQ(StatusOf("gemmlogic lint . --select xcc-mapping --ignore yaml-syntax"), 1) << text;
  }
}

TEST_F(Soundness, NothingToCheckIsNoPass) {
  dir_.Write("logic/a.yaml", clean_);
  for (const char* options : {"--ignore all", "--select ,", "--select stale-baseline",
                              "--select dead-row --dialect rocblas"}) {
    EXPECT_TRUE(Refuses(absl::StrCat("gemmlogic lint logic ", options), "no rule")) << options;
  }
  dir_.Write("leftovers/a.yaml.orig", clean_);
  EXPECT_TRUE(Refuses("gemmlogic lint leftovers", "no logic file"));
  dir_.Write("rocm/lib/hipblaslt/library/TensileLibrary_lazy_gfx942.dat", "");
  EXPECT_TRUE(Refuses("gemmlogic lint rocm", "`gemmlogic doctor`"));
}

TEST_F(Soundness, LogicNamedYmlIsFoundBehindALongComment) {
  dir_.Write("a.yaml", clean_);
  const std::string licence = "\xEF\xBB\xBF# " + std::string(5000, 'c') + "\r\n---\n";
  dir_.Write("list.yml", licence + clean_);
  dir_.Write("mapping.yml", licence + LogicText{.mapping_layout = true}.ToString());
  EXPECT_EQ(RunLint({.paths = {dir_.path()}, .select = {"stray-file"}}).errors(), 2U);
}

TEST_F(Soundness, AnUnknownAssertionIsReported) {
  const LintResult result =
      RunLint({.paths = {dir_.Write("a.yaml", LogicWith({{"AssertLucky", "7"}}))}});
  EXPECT_TRUE(Contains(result.Of("unknown-key").at(0).message, "AssertLucky"));
}

TEST_F(Soundness, RulesJudgeTheParametersOfCustomConfig) {
  const std::string logic = dir_.Write("a.yaml", LogicWith({{"CustomKernelName", "mine"}}));
  const auto rules_broken_by = [&](const std::string& setting) {
    dir_.Write(
        "kernels/mine.s",
        ".amdgpu_metadata\n---\ncustom.config:\n  InternalSupportParams: {KernArgsVersion: 2}\n  " +
            setting + "\n...\n");
    std::string rules;
    for (const Hit& hit :
         RunLint({.paths = {logic}, .kernels = dir_ / "kernels", .ignore = {"kernel-name"}}).hits)
      rules += hit.rule;
    return rules;
  };
  EXPECT_EQ(rules_broken_by("MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 2, 2]"), "");
  EXPECT_EQ(rules_broken_by("MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 2, 2]"),
            "matrix-instruction");
  EXPECT_EQ(rules_broken_by("MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 8, 4]"), "work-group");
  EXPECT_EQ(rules_broken_by("WorkGroup: [64, 8, 1]"), "");
  EXPECT_EQ(rules_broken_by("WorkGroup: [5, 3, 1]"), "work-group");
  EXPECT_EQ(rules_broken_by("Valid: false"), "invalid-solution");
  EXPECT_EQ(rules_broken_by("ISA: [9, 0, 10]"), "isa-arch");
  EXPECT_EQ(rules_broken_by("StreamK: 2"), "retired-stream-k");
  EXPECT_EQ(rules_broken_by("StagerU: 4"), "unknown-key");
  EXPECT_EQ(rules_broken_by("SourceSwap: 1"), "parameter-type");
}

TEST_F(Soundness, TheProfileComesFromTheConfigurationOrTheOption) {
  dir_.Write("a.yaml", LogicWith({{"StreamK", "2"}}));
  dir_.Write(".gemmlogic.yaml", "profile: 7.2\n");
  EXPECT_EQ(StatusOf("gemmlogic lint ."), 0);
  EXPECT_EQ(StatusOf("gemmlogic lint . --profile 2026"), 1);
  EXPECT_TRUE(Refuses("gemmlogic lint . --profile 9", "--profile"));
}

TEST_F(Soundness, ARevisionIsLintedAsItsCheckoutWouldBe) {
  dir_.Write("shared/a.yaml", faulty_);
  dir_.Write("logic/gfx950/b.yaml", clean_);
  ASSERT_EQ(StatusOf("ln -s ../shared logic/linked && ln -s . logic/loop && commit"), 0);
  const std::string checkout = Shell("gemmlogic lint logic").out;
  EXPECT_TRUE(Contains(checkout, "logic/linked/a.yaml"));
  EXPECT_TRUE(Contains(checkout, "[arch-folder]"));
  EXPECT_EQ(Shell("rm -r logic shared && gemmlogic lint HEAD:logic | sed s/HEAD://").out, checkout);
  EXPECT_EQ(StatusOf("gemmlogic lint HEAD:logic/linked/a.yaml"), 1);
  EXPECT_EQ(StatusOf("gemmlogic lint HEAD:logic --since HEAD"), 0);
  EXPECT_TRUE(Refuses("gemmlogic lint HEAD:logic --fix", "--fix cannot write"));
}

TEST_F(Soundness, WhatARevisionDoesNotHoldIsRefusedByName) {
  dir_.Write("logic/a.yaml", clean_);
  ASSERT_EQ(StatusOf("ln -s ../../elsewhere logic/Range && commit"), 0);
  EXPECT_TRUE(Refuses("gemmlogic lint HEAD:logic", "the link 'logic/Range' cannot be followed"));
  dir_.Write("logic/vendor/b.yaml", clean_);
  ASSERT_EQ(StatusOf("rm logic/Range && (cd logic/vendor && commit) && commit"), 0);
  for (const char* command : {"lint HEAD:logic", "lint HEAD:logic/vendor/b.yaml",
                              "lint logic --since HEAD", "diff HEAD:logic logic"}) {
    EXPECT_TRUE(Refuses(absl::StrCat("gemmlogic ", command), "'logic/vendor' is a submodule"))
        << command;
  }
}

}  // namespace
}  // namespace gemmlogic::test
