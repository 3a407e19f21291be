// `merge-driver`, by itself and under git.

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "editor/files.h"
#include "tools/diff/repository.h"

namespace gemmlogic::test {
namespace {

class Driver : public testing::Test {
 protected:
  // Merges both ways round, expects no conflict, and returns the text with `first` as ours.
  std::string Cleanly(const std::string& first, const std::string& second) {
    EXPECT_TRUE(Must(Drive(dir_, old_, second, first)).conflicts.empty());
    const std::string mirrored = dir_.Write("mirrored.yaml", Merged());
    EXPECT_TRUE(Must(Drive(dir_, old_, first, second)).conflicts.empty());
    EXPECT_TRUE(SelectsTheSame(mirrored, dir_ / "ours.yaml"));
    return Merged();
  }
  std::string Merged() const { return Text(dir_ / "ours.yaml"); }

  TempDir dir_;
  const std::string old_ = Tuning{{1, 2}, {{64, 0}, {128, 1}}}.ToString();
  const std::string with_5_ = Tuning{{1, 2, 5}, {{64, 0}, {128, 1}, {192, 2}}}.ToString();
  const std::string with_8_ = Tuning{{1, 2, 8}, {{64, 0}, {128, 1}, {256, 2}}}.ToString();
  const std::string with_both_ =
      Tuning{{1, 2, 5, 8}, {{64, 0}, {128, 1}, {192, 2}, {256, 3}}}.ToString();
  const std::string retuned_to_5_ = Tuning{{1, 2, 5}, {{64, 2, 110}, {128, 1}}}.ToString();
  const std::string retuned_to_8_ =
      Tuning{{1, 2, 8}, {{64, 2, 120}, {128, 1}, {256, 2}}}.ToString();
};

TEST_F(Driver, AnEditedSolutionFollowsItsRenumbering) {
  const std::string pruned = Tuning{{2}, {{128, 0}}}.ToString();
  const auto edit = [](const std::string& text) {
    return With(text, "K2\n", "K2\n    StaggerU: 4\n");
  };
  EXPECT_EQ(Cleanly(pruned, edit(old_)), edit(pruned));
}

TEST_F(Driver, ASolutionThatOneSidePrunedStaysForTheOthersNewRow) {
  Cleanly(Tuning{{2}, {{128, 0}}}.ToString(),
          Tuning{{1, 2}, {{64, 0}, {128, 1}, {192, 0}}}.ToString());
  EXPECT_EQ(Merged(), (Tuning{{2, 1}, {{128, 0}, {192, 1}}}.ToString()));
}

TEST_F(Driver, AChangeOfTheHeaderOrTheLayoutMeetsANewKernel) {
  const auto edit = [](const std::string& text) {
    return "# Licence\n" + With(With(text, "- gfx942", "- {Architecture: gfx942, CUCount: 80}"),
                                "TransposeB: false", "TransposeB: false\n  UseBias: 1");
  };
  EXPECT_EQ(Cleanly(with_5_, edit(old_)), edit(with_5_));
  EXPECT_TRUE(
      Contains(Cleanly(with_5_, Tuning{{1, 2}, {{64, 0}, {128, 1}}}.ToString({.mapping = true})),
               "\nSolutions:\n- SolutionIndex: 0\n"));
}

TEST_F(Driver, ALabelAndAParameterOfOneSolutionBothArrive) {
  const auto label = [](const std::string& text) {
    return With(text, "K1\n", "K1\n    SolutionUID: 0u1\n");
  };
  const auto tune = [](const std::string& text) { return With(text, "DepthU: 32", "DepthU: 64"); };
  EXPECT_EQ(Cleanly(tune(old_), label(old_)), label(tune(old_)));
}

TEST_F(Driver, TheirCommentsComeWithWhatTheyAddOrAreReported) {
  const auto comment = [](const std::string& text) {
    return With(With(text, "K8\n", "K8  # mine\n"), "  - - [256", "  # for the model\n  - - [256");
  };
  const editor::FileReport report =
      Must(Drive(dir_, old_, with_5_, With(comment(with_8_), "K1\n", "K1  # old\n")));
  EXPECT_EQ(Merged(), comment(with_both_));
  EXPECT_EQ(report.notes,
            std::vector<std::string>{"a comment of theirs is not carried over: # old"});
}

TEST_F(Driver, FilesThatBothSidesAddedAreUnited) {
  EXPECT_TRUE(Must(Drive(dir_, "", with_5_, with_8_)).conflicts.empty());
  EXPECT_EQ(Merged(), with_both_);
}

TEST_F(Driver, AConflictInASolutionOrTheHeaderIsMarkedThereAlone) {
  const auto marked = [](absl::string_view ours, absl::string_view theirs) {
    return absl::StrCat("<<<<<<< ours\n", ours, "=======\n", theirs, ">>>>>>> theirs\n");
  };
  const char* const cases[][4] = {
      {"    MacroTile1: 64\n", "    MacroTile1: 32\n", "    MacroTile1: 16\n",
       "solution 0 of the ancestor: both sides edit it, and differ in MacroTile1"},
      {"- [Device 74a1]\n", "- [Device 74a2]\n", "- [Device 74a5]\n",
       "DeviceNames: ours has [Device 74a2], and theirs has [Device 74a5]"}};
  for (const auto& [old, ours, theirs, message] : cases) {
    const editor::FileReport report =
        Must(Drive(dir_, old_, With(with_5_, old, ours), With(with_8_, old, theirs)));
    ASSERT_EQ(report.conflicts.size(), 1U);
    EXPECT_EQ(report.conflicts[0].message, message);
    EXPECT_EQ(Merged(), With(with_both_, old, marked(ours, theirs)));
  }
}

TEST_F(Driver, EditingWhatTheOtherSideRemovedIsAConflict) {
  const std::string removed = Tuning{{2}, {{128, 0}}}.ToString();
  const std::string edited = With(old_, "MacroTile1: 64", "MacroTile1: 32");
  for (const bool ours_edits : {true, false}) {
    const editor::FileReport report =
        Must(Drive(dir_, old_, ours_edits ? edited : removed, ours_edits ? removed : edited));
    ASSERT_EQ(report.conflicts.size(), 2U);
    EXPECT_EQ(report.conflicts[0].kind, "solution");
    EXPECT_EQ(report.conflicts[1].kind, "size");
    EXPECT_TRUE(SelectsTheSame(dir_.Write("a.yaml", edited),
                               dir_.Write("b.yaml", Resolved(Merged(), ours_edits))));
    EXPECT_TRUE(SelectsTheSame(dir_.Write("a.yaml", removed),
                               dir_.Write("b.yaml", Resolved(Merged(), !ours_edits))));
  }
}

TEST_F(Driver, AFaultySideLeavesOursAsItIs) {
  EXPECT_TRUE(
      FailsWith(Drive(dir_, old_, with_5_, With(with_8_, "[2, 100.0]", "[3, 100.0]")).status(),
                "the row names solution 3"));
  EXPECT_EQ(Merged(), with_5_);
}

class DriverUnderGit : public Driver {
 protected:
  // Leaves `main` checked out, beside the branch `topic`.
  void Branch(const std::string& main, const std::string& topic) {
    for (const char* key : {"user.name", "user.email"}) Repository::Git({"config", key, "test"});
    Repository::Git({"config", "merge.gemmlogic.driver",
                     absl::StrCat("'", ProgramPath(), "' merge-driver %O %A %B %P")});
    repository_.Write(".gitattributes", "*.yaml merge=gemmlogic\n");
    Commit(old_);
    Repository::Git({"checkout", "--quiet", "-b", "topic"});
    Commit(topic);
    Repository::Git({"checkout", "--quiet", "main"});
    Commit(main);
  }
  void Commit(const std::string& text) {
    repository_.Write("logic/a.yaml", text);
    Repository::Commit();
  }

  Repository repository_;
};

TEST_F(DriverUnderGit, TwoNewKernelsMergeAndRebase) {
  Branch(with_5_, with_8_);
  Repository::Git({"checkout", "--quiet", "-b", "merged"});
  Repository::Git({"merge", "--no-edit", "topic"});
  EXPECT_EQ(Text("logic/a.yaml"), with_both_);
  Repository::Git({"rebase", "main", "topic"});
  EXPECT_EQ(Text("logic/a.yaml"), with_both_);
}

TEST_F(DriverUnderGit, ASizeThatBothRetunedIsShown) {
  Branch(retuned_to_5_, retuned_to_8_);
  const ProcessResult result = Must(RunProcess({"git", "merge", "--no-edit", "topic"}));
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(Contains(result.out, "conflict: size [64, 64, 1, 64]: ours has solution "));
  EXPECT_EQ(Text("logic/a.yaml"),
            With(Tuning{{1, 2, 5, 8}, {{64, 2, 110}, {128, 1}, {256, 3}}}.ToString(),
                 "    - [2, 110.0]\n",
                 "<<<<<<< ours\n    - [2, 110.0]\n=======\n    - [3, 120.0]\n>>>>>>> theirs\n"));
}

}  // namespace
}  // namespace gemmlogic::test
