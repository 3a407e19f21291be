// `edit`, and what `lint` does about a gap in the indices.

#include "absl/strings/str_replace.h"
#include "editor/files.h"
#include "tools/diff/repository.h"

namespace gemmlogic::test {
namespace {

class Editing : public testing::Test {
 protected:
  // Edits a.yaml, and returns its text afterwards or else the error.
  std::string Edit(const std::string& text, std::vector<std::string> arguments) {
    const std::string path = dir_.Write("a.yaml", text);
    arguments.insert(arguments.begin(), {"edit", dir_.path()});
    const ProcessResult result = RunGemmlogic(arguments);
    if (result.exit_status == 0) return Text(path);
    EXPECT_EQ(result.exit_status, 2);
    EXPECT_EQ(Text(path), text);
    return result.err;
  }

  TempDir dir_;
  const Tuning tuning_ = {{1, 2}, {{64, 0}, {128, 1}}};
  const std::string list_ = tuning_.ToString();
  const std::string mapping_ = tuning_.ToString({.mapping = true, .default_mapping = 4});
  // Kernel 2 was deleted by hand from 1, 2, 3, 4, and the rows still go by the old positions.
  const std::string gap_ = With(With(Tuning{{1, 3, 4}, {{64, 0}, {128, 1}, {192, 2}}}.ToString(),
                                     "SolutionIndex: 2", "SolutionIndex: 3"),
                                "SolutionIndex: 1", "SolutionIndex: 2");
};

TEST_F(Editing, SetReplacesAValueOrAddsItInOrder) {
  EXPECT_EQ(
      Edit(list_, {"--set", "WorkGroup=[64,4,1]", "--set", "1LDSBuffer=1", "--set", "StaggerU=0",
                   "--solution", "a.yaml#0"}),
      With(With(list_, "WorkGroup: [16, 16,\n      1]", "StaggerU: 0\n    WorkGroup: [64, 4, 1]"),
           "DepthU", "1LDSBuffer: 1\n    DepthU"));
}

TEST_F(Editing, SetForAllChangesTheDefaultAndThoseThatOverrideIt) {
  EXPECT_EQ(
      Edit(mapping_, {"--set", "WorkGroupMapping=1"}),
      absl::StrReplaceAll(mapping_, {{"Mapping: 4", "Mapping: 1"}, {"Mapping: 8", "Mapping: 1"}}));
}

TEST_F(Editing, SetReachesTheHeaderOfBothLayouts) {
  const std::vector<std::string> port = {"--set", "CUCount=80", "--set",
                                         "DeviceNames=[Device 74a2]"};
  EXPECT_EQ(Edit(list_, port), With(list_, "- gfx942\n- [Device 74a1]",
                                    "- {Architecture: gfx942, CUCount: 80}\n- [Device 74a2]"));
  EXPECT_EQ(Edit(mapping_, port), With(mapping_, "DeviceNames: [Device 74a1]",
                                       "CUCount: 80\nDeviceNames: [Device 74a2]"));
  EXPECT_EQ(
      Edit(With(mapping_, "DeviceNames: [Device 74a1]", "CUCount:\nDeviceNames:\n- Device 74a1"),
           port),
      Edit(mapping_, port));
  const std::string with_copy = With(list_, "K1\n", "K1\n    ProblemType: {Batched: true}\n");
  EXPECT_EQ(Edit(with_copy, {"--set", "ProblemType.Batched=false"}),
            absl::StrReplaceAll(with_copy, {{"Batched: true", "Batched: false"}}));
}

TEST_F(Editing, APortedCopySharesNoUidWithItsOriginal) {
  const std::string text = With(list_, "K1\n", "K1\n    SolutionUID: 0uR2gI270f1q\n");
  EXPECT_TRUE(Contains(Edit(text, {"--set", "CUCount=80"}), "SolutionUID: 0u"));
  dir_.Write("original.yaml", text);
  EXPECT_EQ(RunGemmlogic({"lint", dir_.path(), "--select", "solution-uid"}).exit_status, 0);
}

TEST_F(Editing, RefusesWhatCannotBeMeant) {
  const std::pair<std::vector<std::string>, const char*> cases[] = {
      {{}, "give --remove"},
      {{"--set", "DepthUU=4"}, "it is no known key"},
      {{"--set", "DepthU=4, 5"}, "must be one YAML value"},
      {{"--set", "DepthU=4", "--set", "DepthU=8"}, "given twice"},
      {{"--set", "DepthU=deep"}, "the result would have a fault"},
      {{"--set", "UseBias=1"}, "write ProblemType.UseBias"},
      {{"--set", "SolutionUID=0u1"}, "a UID is for one named solution"},
      {{"--remove", "a.yaml#2"}, "there is no solution 2; the list has 2"},
      {{"--remove", "b.yaml#0"}, "not among the files to edit"}};
  for (const auto& [arguments, message] : cases)
    EXPECT_TRUE(Contains(Edit(list_, arguments), message));
}

TEST_F(Editing, AFolderMayHoldAFileForAnUnknownTargetButNoOtherFault) {
  const std::string other = dir_.Write("b.yaml", With(list_, "- gfx942", "- gfx9999"));
  EXPECT_TRUE(Contains(Edit(list_, {"--layout", "mapping"}), "ExactLogic:"));
  EXPECT_EQ(Text(other), With(list_, "- gfx942", "- gfx9999"));
  dir_.Write("b.yaml", With(list_, "[1, 100.0]", "[2, 100.0]"));
  EXPECT_TRUE(Contains(Edit(list_, {"--layout", "mapping"}), "the row names solution 2"));
}

TEST_F(Editing, ADryRunWritesNothing) {
  EXPECT_EQ(Edit(list_, {"--remove", "a.yaml#0", "--dry-run"}), list_);
}

TEST_F(Editing, TheMappingLayoutKeepsComments) {
  const std::string list =
      With(Tuning{{2}, {{64, 0}}}.ToString({.comments = true}), "- - - [64", "# sizes\n- - - [64");
  EXPECT_EQ(Edit(list, {"--layout", "mapping"}), R"(# top
MinimumRequiredVersion: 5.0.0
ScheduleName: aquavanjaram
ArchitectureName: gfx942
CUCount: null
DeviceNames: [Device 74a1]
ProblemType:
  Batched: true
  ComputeDataType: 0
  DataType: 4
  HighPrecisionAccumulate: true
  TransposeB: false
Solutions:
- SolutionIndex: 0
  SolutionNameMin: K2
  DepthU: 32
  MacroTile0: 32
  MacroTile1: 64
  WorkGroup: [16, 16,
    1]  # tuned
IndexOrder: [2, 3, 0, 1]
# sizes
ExactLogic:
- - [64, 64, 1, 64]
  - [0, 100.0] # row
RangeLogic: null
TileSelectionIndices: null
PerfMetric: DeviceEfficiency
LibraryType: Equality
)");
}

TEST_F(Editing, RowsBySaysWhatAGapMeans) {
  EXPECT_EQ(Edit(gap_, {"--rows-by", "index"}),
            (Tuning{{1, 3, 4}, {{64, 0}, {192, 1}}}.ToString()));
  EXPECT_EQ(Edit(gap_, {"--rows-by", "position"}),
            (Tuning{{1, 3, 4}, {{64, 0}, {128, 1}, {192, 2}}}.ToString()));
  EXPECT_EQ(Edit(With(gap_, "[2, 100.0]", "[3, 100.0]"), {"--rows-by", "index"}),
            (Tuning{{1, 3, 4}, {{64, 0}, {192, 2}}}.ToString()));
  EXPECT_TRUE(
      Contains(Edit(With(list_, "SolutionIndex: 1", "SolutionIndex: 0"), {"--rows-by", "index"}),
               "solutions 0 and 1 have this index"));
}

TEST_F(Editing, NothingElseClosesSuchAGap) {
  EXPECT_TRUE(Contains(Edit(gap_, {"--remove", "a.yaml#0"}), "--rows-by index|position"));
  const std::string text =
      With(With(gap_, "[0, 100.0]", "[1, 100.0]"), "Batched: true", "Batched: 1");
  EXPECT_EQ(Edit(text, {"--prune"}), text);
  const ProcessResult result =
      RunGemmlogic({"lint", dir_.path(), "--fix", "--select", "solution-index,parameter-type"});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(Contains(result.out, "edit --rows-by index|position"));
  EXPECT_EQ(Text(dir_ / "a.yaml"), text);
}

TEST_F(Editing, ANewGapFailsTheGateAndAnOldOneDoesNot) {
  const Repository repository;
  const std::vector<std::string> gate = {"lint", ".",        "--since",
                                         "HEAD", "--select", "solution-index"};
  repository.Write("a.yaml", Tuning{{1, 2, 3, 4}, {{64, 0}, {128, 1}, {192, 2}}}.ToString());
  Repository::Commit();
  repository.Write("a.yaml", gap_);
  const ProcessResult result = RunGemmlogic(gate);
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(
      Contains(result.out, "error: SolutionIndex is 3 at position 2; the indices have a gap"));
  Repository::Commit();
  repository.Write("a.yaml", gap_ + "# touched\n");
  EXPECT_EQ(RunGemmlogic(gate).exit_status, 0);
}

}  // namespace
}  // namespace gemmlogic::test
