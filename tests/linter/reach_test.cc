// --since reads few of the unchanged files, and still reports all that a change does across files.
// The judge is a full run against a baseline that a full run of the old revision has written.

#include <unistd.h>

#include <map>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/reader.h"
#include "linter/lint_result.h"
#include "linter/scratch_tree.h"

namespace gemmlogic::test {
namespace {

// A draft has a choice for each thing that the rules compare. The choices are few, so that files
// often merge, conflict or depend on each other.
struct Draft {
  static constexpr int kAspects = 12;

  void Vary(int aspect, std::mt19937& random) {
    const auto pick = [&](std::vector<std::string> choices) {
      return choices[random() % choices.size()];
    };
    switch (aspect) {
      case 0:
        logic.architecture = pick({"gfx942", "gfx942", "gfx942", "gfx942", "gfx90a", "fallback"});
        break;
      case 1:
        logic.cu_count = random() % 6 == 0 ? 80 : 0;
        break;
      case 2:
        logic.device_names = pick({"[Device 74a1]", "[Device 74a1]", "[Device 74a0]"});
        break;
      case 3:
        logic.problem_type["DestDataType"] = pick({"4", "4", "4", "0"});
        break;
      case 4:
        logic.problem_type["TransposeA"] = pick({"false", "false", "true"});
        logic.problem_type["TransposeB"] = pick({"false", "false", "true"});
        break;
      case 5:
        logic.problem_type["BiasDataTypeList"] = pick({"[0]", "[0, 4]", "[0, 4]"});
        break;
      case 6:
        logic.library_type = pick({"Equality", "Equality", "GridBased"});
        break;
      case 7:
        logic.rows[0].size[0] = random() % 3 == 0 ? 32 : 64;
        break;
      case 8:
        logic.solutions[0]["LdsPadA"] = pick({"0", "4", "8"});
        break;
      case 9:
        logic.solutions[0]["SolutionUID"] =
            absl::StrCat(pick({"\"0u", "\"0U", "\"0u", "\"0\\x75"}), 1 + random() % 12, "\"");
        break;
      case 10:  // A peek sees nothing of such a file.
        before = random() % 8 == 0 ? absl::StrCat("#", std::string(kHeaderBytes, '-'), "\n") : "";
        break;
      default:  // A peek takes such a file for a sound one.
        after = random() % 8 == 0 ? "- [\n" : "";
    }
  }

  LogicText logic = {.problem_type = {{"UseBias", "1"}},
                     .solutions = {Tile(64, 64)},
                     .rows = {{{64, 64, 1, 64}, 0}}};
  std::string before;
  std::string after;
};

class ReachOfAChange : public ScratchTree {
 protected:
  Draft NewDraft() {
    Draft draft;
    for (int aspect = 0; aspect < Draft::kAspects; ++aspect) draft.Vary(aspect, random_);
    return draft;
  }

  void Put(const std::string& path, const std::optional<Draft>& draft) {
    if (draft) {
      dir_.Write(path, draft->before + draft->logic.ToString() + draft->after);
    } else {
      unlink((dir_ / path).c_str());
    }
  }

  std::string Lint(lint::LintOptions options) const {
    options.paths = {dir_ / "logic"};
    options.select = {"bias-type-hole",   "no-fallback",   "sibling-defaults",
                      "sibling-mismatch", "size-conflict", "solution-uid"};
    std::string findings;
    for (const Hit& hit : RunLint(options).hits) {
      absl::StrAppend(&findings, hit.file, ":", hit.line, " ", hit.rule, "\n");
    }
    return findings;
  }

  void Commit() {
    ASSERT_EQ(StatusOf("rm -f old.yaml && commit"), 0);
    Lint({.write_baseline = dir_ / "old.yaml"});
  }

  // Returns the findings that are new since Commit(), and expects --since to report just those.
  std::string News() const {
    std::string news = Lint({.baseline = dir_ / "old.yaml"});
    EXPECT_EQ(Lint({.since = "HEAD"}), news) << Shell("git status -s; git diff").out;
    return news;
  }

  // With --gtest_repeat, each repetition has cases of its own.
  static inline unsigned next_seed = 1;
  std::mt19937 random_{next_seed++};
};

TEST_F(ReachOfAChange, TakesInEveryNewFindingAcrossFiles) {
  std::map<std::string, std::optional<Draft>> files;
  for (const char* path : {"Equality/a", "Equality/b", "Equality/c", "Range/a", "Range/b",
                           "GridBased/a", "GridBased/d", "GridBased/e", "Experimental/f"}) {
    files[absl::StrCat("logic/", path, ".yaml")];
  }
  int rounds_with_news = 0;
  for (int tree = 0; tree < 3; ++tree) {
    for (auto& [path, draft] : files) {
      draft = random_() % 8 == 0 ? std::nullopt : std::optional(NewDraft());
      Put(path, draft);
    }
    Commit();
    for (const auto& [path, old] : files) {
      std::optional<Draft> changed = old.value_or(NewDraft());
      for (int i = 0; i < 3; ++i)
        changed->Vary(static_cast<int>(random_() % Draft::kAspects), random_);
      if (random_() % 6 == 0) changed.reset();
      Put(path, changed);
      rounds_with_news += News().empty() ? 0 : 1;
      Put(path, old);
    }
  }
  EXPECT_GT(rounds_with_news, 3);
}

TEST_F(ReachOfAChange, TakesInTheFilesThatMergeWithNewRows) {
  Put("logic/a.yaml", Draft{{.rows = {{{1, 1, 1, 1}, 0}}}});
  Put("logic/b.yaml", Draft{{.solutions = {Tile(64, 64)}}});
  Commit();
  Put("logic/a.yaml", Draft{LogicText()});
  EXPECT_TRUE(Contains(News(), "size-conflict"));
}

TEST_F(ReachOfAChange, TakesInWhatLogicForAnyTargetServed) {
  Put("logic/any.yaml", Draft{{.architecture = "fallback"}});
  Put("logic/exact.yaml", Draft{{.library_type = "Equality"}});
  Commit();
  Put("logic/any.yaml", std::nullopt);
  EXPECT_TRUE(Contains(News(), "no-fallback"));
}

// A file is blamed for its devices only once, so its namesake decides whether that is new.
TEST_F(ReachOfAChange, TakesInNamesakesAndTheKinOfKin) {
  Put("logic/1/a.yaml", Draft{{.problem_type = {{"DestDataType", "0"}}}});
  Put("logic/2/a.yaml", Draft{{.device_names = "[Device 74a0]"}});
  Commit();
  Put("logic/0/merges_with_2.yaml", Draft{LogicText()});
  EXPECT_EQ(News(), "");
  Put("logic/0/merges_with_2.yaml", std::nullopt);
  Put("logic/3/a.yaml",
      Draft{{.device_names = "[Device 74a2]", .problem_type = {{"DataType", "7"}}}});
  EXPECT_TRUE(Contains(News(), "sibling-mismatch"));
}

// The search goes by steps of 32 bytes, and blank lines put each UID near the edge of one.
TEST_F(ReachOfAChange, FindsAUidInAnUnrelatedFileWhereverItStands) {
  LogicText copies = {.solutions = {}};
  for (int file = 0; file < 4; ++file) {
    LogicText holder = {.architecture = "gfx90a", .solutions = {Tile(64, 64)}};
    const std::string uid = absl::StrCat("0uLygHa16AHY", file);
    holder.solutions[0]["SolutionUID"] = uid;
    copies.solutions.push_back(holder.solutions[0]);
    const std::string text = holder.ToString();
    const size_t blanks = 64 - text.find(uid) % 32 - file;
    dir_.Write(absl::StrCat("logic/", file, ".yaml"), std::string(blanks, '\n') + text);
  }
  dir_.Write("logic/end.yaml",
             "ScheduleName: aldebaran\nArchitectureName: gfx90a\nProblemType: {DataType: "
             "4}\nSolutions:\n- SolutionUID: 0uEnd");
  copies.solutions.push_back(Tile(64, 64, 32, {{"SolutionUID", "0uEnd"}}));
  Put("logic/escaped.yaml",
      Draft{{.architecture = "gfx90a",
             .solutions = {Tile(64, 64, 32, {{"SolutionUID", R"("0\x75Escaped")"}})}}});
  copies.solutions.push_back(Tile(64, 64, 32, {{"SolutionUID", "0uEscaped"}}));
  ASSERT_EQ(StatusOf("commit"), 0);
  dir_.Write("logic/new.yaml", copies.ToString());
  EXPECT_EQ(
      RunLint({.paths = {dir_ / "logic"}, .select = {"solution-uid"}, .since = "HEAD"}).errors(),
      6U);
}

}  // namespace
}  // namespace gemmlogic::test
