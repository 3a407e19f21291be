// Which file and which value an entry of a baseline accepts, and what rewriting one keeps.

#include <string>

#include "gemmlogic/logic/file_io.h"
#include "linter/lint_result.h"
#include "linter/scratch_tree.h"

namespace gemmlogic::test {
namespace {

using Baselines = ScratchTree;

TEST_F(Baselines, AcceptOnlyTheFileThatTheyName) {
  dir_.Write("logic/gfx942/GridBased/a.yaml", faulty_);
  dir_.Write("logic/gfx942/Experimental/GridBased/a.yaml", clean_);
  dir_.Write("logic/gfx942_304cu/GridBased/a.yaml", faulty_);
  dir_.Write("other/gfx942/GridBased/a.yaml", Replaced(faulty_, "gfx942\n- [", "gfx941\n- ["));
  const std::string lint = "gemmlogic lint --select invalid-solution --baseline b.yaml ";
  ASSERT_EQ(StatusOf("gemmlogic lint logic/gfx942 --write-baseline b.yaml"), 0);
  EXPECT_EQ(StatusOf(lint + "logic/gfx942"), 0);
  EXPECT_EQ(StatusOf("cp -r logic copy && " + lint + "copy/gfx942"), 0);
  EXPECT_EQ(StatusOf(lint + "logic/gfx942_304cu"), 1);
  EXPECT_EQ(StatusOf(lint + "other/gfx942"), 1);
  EXPECT_TRUE(Contains(Shell(lint + "logic").out, "1 error, 0 warnings, 0 notes. Accepted 1"));
  dir_.Write("logic/gfx942/Experimental/GridBased/a.yaml", faulty_);
  EXPECT_EQ(StatusOf(lint + "logic/gfx942/Experimental"), 1);
}

TEST_F(Baselines, AcceptOnlyTheValueThatTheyHave) {
  const auto put = [&](const char* lds, int cu_count) {
    dir_.Write(
        "gfx942_80cu/a.yaml",
        LogicText{.cu_count = cu_count, .solutions = {Tile(64, 64, 32, {{"LdsNumBytes", lds}})}}
            .ToString());
  };
  const std::string lint = "gemmlogic lint gfx942_80cu --baseline b.yaml";
  put("70000", 64);
  ASSERT_EQ(StatusOf("gemmlogic lint gfx942_80cu --write-baseline b.yaml && " + lint), 0);
  put("140000", 64);
  EXPECT_EQ(StatusOf(lint), 1);
  put("70000", 20);
  EXPECT_EQ(StatusOf(lint), 1);
}

TEST_F(Baselines, KeepWhatTheRunThatWritesThemHasNotJudged) {
  dir_.Write("logic/one/a.yaml", faulty_);
  dir_.Write("logic/two/a.yaml", faulty_);
  const std::string write = "gemmlogic lint --write-baseline b.yaml ";
  ASSERT_EQ(StatusOf(write + "logic/one && " + write + "logic/two && " + write +
                     "logic --select row-size"),
            0);
  EXPECT_EQ(StatusOf("gemmlogic lint logic --baseline b.yaml"), 0);

  dir_.Write("logic/one/a.yaml", clean_);
  ASSERT_EQ(StatusOf(write + "logic/one"), 0);
  dir_.Write("logic/one/a.yaml", faulty_);
  EXPECT_EQ(StatusOf("gemmlogic lint logic/one --baseline b.yaml"), 1);
  EXPECT_EQ(StatusOf("gemmlogic lint logic/two --baseline b.yaml"), 0);
}

TEST_F(Baselines, OfVersion1StillMatchAndAreRewrittenWithoutLoss) {
  const std::string findings = R"(
  findings:
  - rule: invalid-solution
    severity: error
    topic: "Valid"
    subjects:
    - s59e2ffdc
)";
  dir_.Write("b.yaml", "version: 1\nfiles:\n- path: \"a.yaml\"" + findings +
                           "- path: \"sub/b.yaml\"" + findings);
  dir_.Write("logic/a.yaml", faulty_);
  dir_.Write("logic/sub/b.yaml", faulty_);
  dir_.Write("logic/sub/a.yaml", clean_);
  const std::string lint = "gemmlogic lint --baseline b.yaml ";
  EXPECT_EQ(StatusOf(lint + "logic && " + lint + "logic/sub && " + lint + "logic/sub/b.yaml"), 0);
  dir_.Write("logic/sub/a.yaml", faulty_);
  EXPECT_EQ(StatusOf(lint + "logic/sub"), 1) << "the entry for a.yaml is not for sub/a.yaml";

  dir_.Write("apart/c.yaml", clean_);
  EXPECT_TRUE(Refuses("gemmlogic lint apart --write-baseline b.yaml", "cannot be kept"));
  ASSERT_EQ(StatusOf("gemmlogic lint logic/sub --write-baseline b.yaml"), 0);
  EXPECT_TRUE(Contains(Must(ReadFile(dir_ / "b.yaml")),
                       "version: 2\nroot: \"logic\"\nfiles:\n- path: \"a.yaml\"" + findings));
  EXPECT_EQ(StatusOf(lint + "logic"), 0);
}

}  // namespace
}  // namespace gemmlogic::test
