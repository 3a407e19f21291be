// A diff's verdict, against a sweep of selections and plans over whole libraries. With
// GEMMLOGIC_DIFF_CASES=N it runs N cases, and sweeps each fully.
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/arithmetic.h"
#include "generator.h"
#include "tools/diff/repository.h"

namespace gemmlogic::test {
namespace {

using analysis::DiffVerdict;

// Returns the number of cases of a long run, or nothing for the usual one.
std::optional<int> LongRun() {
  const char* text = std::getenv("GEMMLOGIC_DIFF_CASES");
  int cases = 0;
  return text != nullptr && absl::SimpleAtoi(text, &cases) ? std::optional(cases) : std::nullopt;
}

// One side: its files, and the behaviour that it follows.
struct Logic {
  Files files;
  Behavior behavior;
};

// An edit whose effect shows late, or in a plan, or never.
void EditSubtly(Generator& generator, Files& files) {
  LogicText& file = files[generator.Below(files.size())];
  Settings& solution = file.solutions[file.rows[generator.Below(file.rows.size())].solution];
  switch (generator.Below(6)) {
    case 0:
      solution["LdsNumBytes"] = generator.OneOf({"1024", "70000"});
      break;
    case 1:
      solution["GlobalSplitU"] = generator.OneOf({"2", "4", "-1"});
      break;
    case 2:
      solution["AssertSizeLessThan"] =
          absl::StrCat("{", generator.Below(4), ": ", generator.OneOf({1000, 3000000}), "}");
      break;
    case 3:
      solution = Tile(generator.OneOf({32, 256}), generator.OneOf({32, 256}), 64);
      break;
    case 4:
      solution["CUOccupancy"] = "2";
      break;
    default:
      file.rows.push_back({file.rows.front().size, generator.Below(file.solutions.size())});
  }
}

// Writes the sides into the current folder in one of the ways in which users have them.
analysis::DiffReport DiffOf(Generator& generator, const Logic& before, const Logic& after) {
  const int layout = generator.Below(12);
  const bool in_git = layout < 3;
  const bool linked = layout == 0;
  const auto write = [&](const TempDir& root, const std::string& folder, const Files& files) {
    for (size_t i = 0; i < files.size(); ++i) {
      root.Write(absl::StrCat(folder, "/", i, ".yaml"), files[i].ToString());
    }
  };
  analysis::DiffOptions options = {.before = {.profile = before.behavior},
                                   .after = {.profile = after.behavior},
                                   .shared = {.jobs = 1}};
  if (!in_git) {
    const TempDir root;
    write(root, "old", before.files);
    write(root, "new", after.files);
    options.before.name = root / "old";
    options.after.name = root / "new";
    if (layout == 3) {
      options.before.name = root.Write("old.gl", BuildFrom(before.files, before.behavior).bytes());
    }
    return Must(analysis::Diff(options));
  }
  const Repository root;
  const std::string folder = linked ? "elsewhere" : "logic/sub";
  root.Write("logic/README", "");
  EXPECT_TRUE(!linked || symlink("../elsewhere", "logic/sub") == 0);
  write(root, folder, before.files);
  Repository::Commit();
  write(root, folder, after.files);
  options.before.name = "HEAD:logic";
  options.after.name = "logic";
  if (layout < 2) {
    root.Write("logic/README", "So that there is something to commit.");
    Repository::Commit();
    options.before.name = "HEAD~:logic";
    options.after.name = "HEAD:logic";
  }
  return Must(analysis::Diff(options));
}

// Sizes from the least to the huge, with ample, little and no workspace.
std::vector<Problem> SweptProblems() {
  const std::vector<int64_t> sides = {1, 4, 7, 8, 9, 16, 1000, 70001, 1 << 21, 9000008, 70000001};
  constexpr uint64_t kMostElements = uint64_t{1} << 42;
  std::vector<Problem> problems;
  for (const int64_t m : sides) {
    for (const int64_t n : sides) {
      for (const int64_t k : {4, 8, 63, 70, 4096, 20000008}) {
        for (const int64_t batch : {1, 2, 4097, 3000001, 20000000}) {
          if (Product(std::max({m * n, m * k, n * k}), batch) > kMostElements) continue;
          for (const uint64_t workspace : {0, 1 << 20, 128 << 20}) {
            Problem problem = {.m = m, .n = n, .k = k, .batch = batch, .workspace = workspace};
            problems.push_back(problem);
            problem.bias_vector = true;
            problem.activation = Activation::kRelu;
            problems.push_back(problem);
          }
        }
      }
    }
  }
  return problems;
}

// The first problem of a sweep that changes, and the first that loses its ranked answer or its
// launch. Each is empty if none is.
struct Swept {
  std::string change;
  std::string loss;
};

Swept Sweep(const Logic& before, const Logic& after, const Device& device, size_t first,
            size_t stride) {
  static const std::vector<Problem>& problems = *new auto(SweptProblems());
  const Selector old_side = Must(BuildFrom(before.files, before.behavior).Bind(device));
  const Selector new_side = Must(BuildFrom(after.files, after.behavior).Bind(device));
  Swept swept;
  for (size_t i = first; i < problems.size() && swept.loss.empty(); i += stride) {
    const Problem& problem = problems[i];
    const auto launch = [&](const Selector& side) {
      const std::optional<Choice> choice = Must(side.Pick(problem));
      return choice ? LaunchOf(side, *choice, problem) : "";
    };
    const Possible old_answer = Possible::Of(old_side, problem);
    const Possible new_answer = Possible::Of(new_side, problem);
    const std::string old_launch = launch(old_side);
    const std::string new_launch = launch(new_side);
    if (old_answer == new_answer && old_launch == new_launch) continue;
    const std::string name = absl::StrCat(analysis::DescribeProblem(problem), ", workspace ",
                                          problem.workspace, ", on ", DeviceName(device));
    if (swept.change.empty()) swept.change = name;
    if (old_answer.ranked && (!new_answer.ranked || (!old_launch.empty() && new_launch.empty()))) {
      swept.loss = name;
    }
  }
  return swept;
}

TEST(DiffVerdictProperty, NoChangeOfASweepIsSameAndNoLossPassesTheGate) {
  const int cases = LongRun().value_or(Cases(24));
  const size_t stride = LongRun() ? 1 : 37;
  std::map<absl::string_view, int> counts;
  for (int number = 0; number < cases; ++number) {
    SCOPED_TRACE(absl::StrCat("case ", number));
    Generator generator(number);
    const Logic before = {generator.Library(),
                          Profiles()[generator.Below(Profiles().size())].behavior};
    Logic after = before;
    const int way = generator.Below(5);
    if (way == 0) {
      const Switch id = Switches()[generator.Below(Switches().size())].id;
      after.behavior = before.behavior.With(id, !before.behavior.has(id));
    } else if (way < 3) {
      EditSubtly(generator, after.files);
    } else {
      generator.Edit(after.files);
    }
    const analysis::DiffReport report = DiffOf(generator, before, after);
    const Device device = Must(ParseDevice(generator.OneOf({"mi300x", "mi300a", "mi300x-cpx"})));
    const Swept swept = Sweep(before, after, device, number % stride, stride);
    EXPECT_TRUE(swept.change.empty() || report.verdict != DiffVerdict::kSame) << swept.change;
    EXPECT_TRUE(swept.loss.empty() || report.may_lose()) << swept.loss;
    EXPECT_EQ(report.verdict == DiffVerdict::kUnproved, !report.unproved.empty());
    ++counts[Name(report.verdict)];
    if (!swept.change.empty()) ++counts["swept changes"];
    if (!swept.loss.empty()) ++counts["swept losses"];
    if (report.verdict != DiffVerdict::kUnproved) continue;
    if (way == 0) ++counts["unproved for a switch"];
    if (!swept.change.empty())
      ++counts[way == 0 ? "unproved switches that the sweep sees"
                        : "unproved edits that the sweep sees"];
  }
  for (const auto& [what, count] : counts) std::cout << what << ": " << count << "\n";
  EXPECT_GE(counts["swept changes"], cases / 4);
  EXPECT_GE(counts["swept losses"], cases / 24);
}

TEST(DiffVerdictProperty, EveryChangeOfSpellingIsSame) {
  for (int number = 0; number < LongRun().value_or(Cases(24)); ++number) {
    Generator generator(number);
    const Logic before = {generator.Library(),
                          Profiles()[generator.Below(Profiles().size())].behavior};
    Logic after = before;
    for (LogicText& file : after.files) generator.EditKeepingMeaning(file);
    const analysis::DiffReport report = DiffOf(generator, before, after);
    EXPECT_EQ(Name(report.verdict), "same")
        << "case " << number << ": " << testing::PrintToString(report.unproved);
  }
}

}  // namespace
}  // namespace gemmlogic::test
