// `merge`: what it writes, where it puts files, what it reports and what it refuses.

#include <filesystem>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "editor/files.h"
#include "gemmlogic/logic/reader.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic::test {
namespace {

class Merging : public testing::Test {
 protected:
  absl::StatusOr<editor::Report> Merge(const std::string& base, const std::string& added,
                                       editor::Keep keep = editor::Keep::kNew) {
    return editor::Merge({.base = dir_.Write("base.yaml", base),
                          .additions = {dir_.Write("new.yaml", added)},
                          .keep = keep});
  }
  std::string Merged() const { return Text(dir_ / "base.yaml"); }

  TempDir dir_;
  const Tuning base_ = {{1, 2}, {{64, 0}, {128, 1}}};
  const Tuning added_ = {{5, 1}, {{128, 0, 90}, {192, 1, 300}}};
  const Tuning both_ = {{1, 2, 5}, {{64, 0}, {128, 2, 90}, {192, 0, 300}}};
};

TEST_F(Merging, WritesWhatItAddsAsTheFileWouldHave) {
  for (const Style& style : {Style{}, Style{.mapping = true, .default_mapping = 4},
                             Style{.default_mapping = 8, .flow_rows = true, .crlf = true},
                             Style{.mapping = true, .indented = true, .final_line_end = false}}) {
    const editor::FileReport report =
        Must(Merge(base_.ToString(style),
                   added_.ToString({.mapping = !style.mapping, .default_mapping = 2})))
            .files.front();
    // The new file writes out the built-in 8, and only a DefaultSolution makes that needless.
    std::string expected = both_.ToString(style);
    if (style.default_mapping == 0) {
      const std::string indent(style.mapping ? 6 : 4, ' ');
      const std::string end =
          absl::StrCat("K5\n", indent, "WorkGroup: [16, 16,\n", indent, "  1]\n");
      expected = With(expected, end, absl::StrCat(end, indent, "WorkGroupMapping: 8\n"));
    }
    EXPECT_EQ(Merged(), expected);
    EXPECT_EQ(report.rows.added, 1U);
    EXPECT_EQ(report.rows.replaced, 1U);
    EXPECT_EQ(report.solutions.added, 1U);
    EXPECT_EQ(report.solutions.kept, 1U);
    EXPECT_TRUE(Contains(report.notes.at(0), "lost their last row: 1"));
  }
}

TEST_F(Merging, FasterRefusesSpeedsThatAreNotRecorded) {
  EXPECT_EQ(
      Must(Merge(base_.ToString(), added_.ToString(), editor::Keep::kFaster)).files[0].rows.kept,
      1U);
  for (const char* speed : {"0.0", ".inf"}) {
    const std::string added = With(added_.ToString(), "90.0", speed);
    EXPECT_TRUE(FailsWith(Merge(base_.ToString(), added, editor::Keep::kFaster).status(),
                          absl::StrCat("new.yaml:", LineOf(added, absl::StrCat("[0, ", speed)),
                                       ":11: no speed is recorded for [128, 64, 1, 64]")));
    EXPECT_EQ(Merged(), base_.ToString());
  }
}

TEST_F(Merging, LeadingDimensionsDoNotTellSizesApartAndAreLeftOutWhereTheFileHasNone) {
  const std::string added =
      With(With(added_.ToString(), "[128, 64, 1, 64]", "[128, 64, 1, 64, 9, 9, 9, 9]"),
           "[192, 64, 1, 64]", "[192, 64, 1, 64, 9, 9, 9, 9]");
  Must(Merge(base_.ToString(), added));
  EXPECT_EQ(Merged(), both_.ToString());
}

TEST_F(Merging, AFileWithoutATableGetsEveryNewSolution) {
  Must(Merge(Tuning{{1, 2}, {}, "FreeSize"}.ToString(), Tuning{{2, 3}, {}, "FreeSize"}.ToString()));
  EXPECT_EQ(Merged(), (Tuning{{1, 2, 3}, {}, "FreeSize"}.ToString()));
}

TEST_F(Merging, ANewSolutionHasACopyOfTheProblemTypeIfTheFilesOwnHave) {
  const auto with_copies = [](const std::string& text) {
    return absl::StrReplaceAll(
        text, {{"    SolutionIndex", "    ProblemType:\n      Batched: true\n    SolutionIndex"}});
  };
  Must(Merge(with_copies(base_.ToString()), added_.ToString()));
  EXPECT_EQ(Merged(), with_copies(both_.ToString()));
  Must(Merge(base_.ToString(), with_copies(added_.ToString())));
  EXPECT_EQ(Merged(), both_.ToString());
}

TEST_F(Merging, StreamKKeepsItsMeaningBetweenItsTwoSpellings) {
  const Style style = {.mapping = true, .default_mapping = 2};
  const std::string base =
      With(base_.ToString(style), "{DepthU", "{TileProcessingStrategy: StreamK, DepthU");
  Must(Merge(base, With(added_.ToString(style), "{DepthU", "{StreamK: 4, DepthU")));
  const LogicFile merged = ReadLogicFile("", Merged(), {});
  EXPECT_EQ(merged.solutions.at(0).spec.schedule, Schedule::kStreamKStatic);
  EXPECT_EQ(merged.solutions.at(2).spec.schedule, Schedule::kStreamKDynamic);
}

TEST_F(Merging, RefusesWhatItCannotMerge) {
  const std::string text = added_.ToString();
  const std::pair<std::string, const char*> cases[] = {
      {With(text, "DataType: 4", "DataType: 7"), "ProblemType.DataTypeA is B, not H"},
      {With(text, "- gfx942", "- {Architecture: gfx942, CUCount: 80}"), "CUCount is 80, not null"},
      {With(text, "Equality", "GridBased"), "LibraryType is GridBased, not Equality"},
      {With(text, "[1, 300.0]", "[2, 300.0]"), "the row names solution 2, but the list has 2"},
      {With(text, "DepthU: 32", "DepthU: &depth 32"), "new.yaml:10:13: an anchor cannot be edited"},
      {With(With(text, "DepthU: 32", "DepthU: &d 32"), "DepthU: 32", "DepthU: *d"),
       "an alias cannot"},
      {With(text, "SolutionIndex: 0", "SolutionIndex: 1"), "--rows-by index|position"}};
  for (const auto& [added, message] : cases) {
    EXPECT_TRUE(FailsWith(Merge(base_.ToString(), added).status(), message));
    EXPECT_EQ(Merged(), base_.ToString());
  }
}

// The new solution has no LdsNumBytes, and would take the base's.
TEST_F(Merging, TheProofStopsASolutionThatCannotBeWrittenAgainstTheDefaults) {
  const std::string base =
      With(base_.ToString({.default_mapping = 2}), "{DepthU", "{LdsNumBytes: 64, DepthU");
  EXPECT_TRUE(
      FailsWith(Merge(base, added_.ToString()).status(),
                "left as it is, since LdsNumBytes of solution 2 would not be what was meant"));
  EXPECT_EQ(Merged(), base);
}

TEST_F(Merging, TreesPairByMeaningAndNewFilesGoWhereTheyBelong) {
  const std::string grid = With(added_.ToString(), "Equality", "GridBased");
  const std::string small =
      With(added_.ToString(), "- gfx942", "- {Architecture: gfx942, CUCount: 80}");
  const std::string other = With(added_.ToString(), "- gfx942", "- gfx90a");
  dir_.Write("logic/aquavanjaram/gfx942/Equality/old_name.yaml", base_.ToString());
  dir_.Write("logic/aquavanjaram/gfx942/Experimental/Equality/a.yaml", base_.ToString());
  dir_.Write("runs/1/3_LibraryLogic/a.yaml", added_.ToString());
  dir_.Write("runs/1/2_BenchmarkData/a.yaml", "not: logic\n");
  dir_.Write("runs/2/3_LibraryLogic/a.yaml", grid);
  dir_.Write("runs/3/3_LibraryLogic/a.yaml", small);
  dir_.Write("runs/4/3_LibraryLogic/a.yaml", other);
  editor::MergeOptions options = {
      .base = dir_ / "logic", .additions = {dir_ / "runs"}, .output = dir_ / "out"};
  options.common.dry_run = true;
  EXPECT_EQ(Must(editor::Merge(options)).files.size(), 4U);
  EXPECT_FALSE(std::filesystem::exists(dir_ / "out"));
  options.common.dry_run = false;
  for (const std::string& root : {dir_ / "out", dir_ / "logic"}) {
    EXPECT_EQ(Text(dir_ / "logic/aquavanjaram/gfx942/Equality/old_name.yaml"), base_.ToString());
    Must(editor::Merge(options));
    EXPECT_EQ(Text(root + "/aquavanjaram/gfx942/Equality/old_name.yaml"), both_.ToString());
    EXPECT_EQ(Text(root + "/aquavanjaram/gfx942/Experimental/Equality/a.yaml"), base_.ToString());
    EXPECT_EQ(Text(root + "/aquavanjaram/gfx942/GridBased/a.yaml"), grid);
    EXPECT_EQ(Text(root + "/aquavanjaram/gfx942_80cu/Equality/a.yaml"), small);
    EXPECT_EQ(Text(root + "/aldebaran/gfx90a/Equality/a.yaml"), other);
    options.output.clear();
  }
  for (const editor::FileReport& file : Must(editor::Merge(options)).files)
    EXPECT_FALSE(file.changed);
}

TEST_F(Merging, OneRefusalInATreeWritesNothing) {
  const std::string path = dir_.Write("logic/a.yaml", base_.ToString());
  dir_.Write("new/1.yaml", added_.ToString());
  dir_.Write("new/a.yaml", With(added_.ToString(), "TransposeB: false", "TransposeB: true"));
  EXPECT_TRUE(
      FailsWith(editor::Merge({.base = dir_ / "logic", .additions = {dir_ / "new"}}).status(),
                "ProblemType.TransposeB is true, not false"));
  EXPECT_EQ(Text(path), base_.ToString());
}

TEST_F(Merging, TheOutputReplacesNoFileOfAnotherKind) {
  const std::string notes = dir_.Write("notes.yaml", "keep: me\n");
  EXPECT_TRUE(FailsWith(editor::Merge({.base = dir_.Write("base.yaml", base_.ToString()),
                                       .additions = {dir_.Write("new.yaml", added_.ToString())},
                                       .output = notes})
                            .status(),
                        "it is not a logic file"));
  EXPECT_EQ(Text(notes), "keep: me\n");
}

TEST_F(Merging, AUidThatTheTreeHasAlreadyIsRenewed) {
  const auto with_uid = [](const std::string& text) {
    return With(text, "SolutionIndex: 0\n", "SolutionIndex: 0\n    SolutionUID: 0uR2gI270f1q\n");
  };
  const std::string path = dir_.Write("logic/a.yaml", base_.ToString());
  dir_.Write("logic/b.yaml", with_uid(With(base_.ToString(), "- gfx942", "- gfx90a")));
  Must(editor::Merge({.base = dir_ / "logic",
                      .additions = {dir_.Write("new.yaml", with_uid(added_.ToString()))}}));
  EXPECT_TRUE(Contains(Text(path), "SolutionUID: 0u"));
  EXPECT_EQ(RunGemmlogic({"lint", dir_ / "logic", "--select", "solution-uid"}).exit_status, 0);
}

TEST_F(Merging, ReportsEachNewRowThatSelectionWouldNotPick) {
  dir_.Write("logic/a.yaml", base_.ToString());
  dir_.Write("logic/faster.yaml", Tuning{{7}, {{192, 0, 999}}}.ToString());
  const std::string added = With(Tuning{{5, 1}, {{100, 0}, {192, 1}, {256, 1}}}.ToString(),
                                 "DepthU: 32", "AssertFree0ElementMultiple: 8\n    DepthU: 32");
  const ProcessResult result =
      RunGemmlogic({"merge", dir_ / "logic", dir_.Write("new/a.yaml", added), "--format", "json"});
  EXPECT_EQ(result.exit_status, 0) << result.err;
  const Document json = ParseYaml(result.out).document;
  const Node file = json.root()["files"].item(0);
  EXPECT_EQ(file["rows"].ToString(), "{added: 3, replaced: 0, kept: 0, removed: 0}");
  const Node rows = file["not_picked"];
  ASSERT_EQ(rows.size(), 2U) << result.out;
  EXPECT_EQ(rows.item(0)["size"].text(), "[100, 64, 1, 64]");
  EXPECT_EQ(rows.item(0)["line"].integer(), LineOf(Text(dir_ / "logic/a.yaml"), "[100, 64"));
  EXPECT_TRUE(Contains(rows.item(0)["reason"].text(), "not a multiple of"));
  EXPECT_TRUE(Contains(rows.item(1)["reason"].text(), "faster.yaml#0 comes first"));
}

}  // namespace
}  // namespace gemmlogic::test
