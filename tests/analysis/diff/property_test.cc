// The problems that a diff derives, against whole libraries and a dense sweep.
#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/diff.h"
#include "generator.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

analysis::DiffReport DiffOf(const Files& before, const Files& after, const std::string& profile) {
  const TempDir folder;
  for (const Files* files : {&before, &after}) {
    for (size_t i = 0; i < files->size(); ++i) {
      folder.Write(absl::StrCat(files == &before ? "old/" : "new/", i, ".yaml"),
                   (*files)[i].ToString());
    }
  }
  return Must(analysis::Diff({.before = {folder / "old"},
                              .after = {folder / "new"},
                              .shared = {.profile = Must(Behavior::Profile(profile)), .jobs = 1}}));
}

// The two sides, built whole, on one device.
class Oracle {
 public:
  Oracle(const Library& before, const Library& after, const Device& device)
      : before_(Must(before.Bind(device))), after_(Must(after.Bind(device))) {}

  // Counts the problem if its answers differ.
  void Compare(const Problem& problem, analysis::Tally& tally, bool with_pools = true) const {
    const std::optional<Choice> before = *before_.Best(problem);
    const std::optional<Choice> after = *after_.Best(problem);
    if (before && after) {
      const bool changed =
          before->solution.fingerprint() != after->solution.fingerprint() ||
          (before->cu_fallback != after->cu_fallback &&
           LaunchOf(before_, *before, problem) != LaunchOf(after_, *after, problem));
      tally.changed += changed ? 1 : 0;
      return;
    }
    if (!before && !after && !with_pools) return;
    Possible::Of(before_, problem).Count(Possible::Of(after_, problem), tally);
  }

  analysis::Tally Sweep() const {
    constexpr int kLast = kLargestKey + 6;
    analysis::Tally tally;
    Problem problem;
    for (int variant = 0; variant < 8; ++variant) {
      problem.bias_vector = (variant & 1) != 0;
      problem.activation = (variant & 2) != 0 ? Activation::kRelu : Activation::kNone;
      problem.batch = 1 + variant / 4;
      for (const int k : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 37, 40, 63, 64, 66, 70, 72}) {
        problem.k = k;
        for (problem.m = 1; problem.m <= kLast; ++problem.m) {
          for (problem.n = 1; problem.n <= kLast; ++problem.n) {
            // Pools are slow to list, and depend on M and N only by multiples of up to 8.
            Compare(problem, tally, problem.m <= 8 && problem.n <= 8 && problem.batch == 1);
          }
        }
      }
    }
    return tally;
  }

 private:
  Selector before_;
  Selector after_;
};

// Reading only some of the files must not invent a change either.
void ExpectChangesAreReal(const analysis::DiffReport& report, const Library& before,
                          const Library& after) {
  for (const analysis::ComparedDevice& compared : report.devices) {
    const Oracle oracle(before, after, compared.device);
    analysis::Tally real = {.compared = compared.problems.compared};
    for (const analysis::Transition& transition : report.transitions) {
      for (const analysis::Change& change : transition.changes) {
        const analysis::Study& study = report.studies[change.study];
        if (std::ranges::count(study.DevicesOf(change.devices), compared.device) == 0) continue;
        oracle.Compare(study.At(change.size), real);
      }
    }
    EXPECT_TRUE(real == compared.problems) << DeviceName(compared.device);
  }
}

TEST(DiffProperty, EditsThatKeepTheMeaningReportNothing) {
  uint64_t compared = 0;
  for (int number = 0; number < Cases(50); ++number) {
    Generator generator(number);
    const Files before = generator.Library();
    Files after = before;
    for (LogicText& file : after) generator.EditKeepingMeaning(file);
    const analysis::DiffReport report = DiffOf(before, after, generator.OneOf({"2024", "2026"}));
    ASSERT_TRUE(report.transitions.empty() && report.solutions.empty()) << "case " << number;
    EXPECT_EQ(report.unproved, analysis::Notes()) << "case " << number;
    compared += report.problems.compared;
  }
  EXPECT_GT(compared, 20 * Cases(50));
}

TEST(DiffProperty, DerivedProblemsFindWhatADenseSweepFinds) {
  constexpr int kCases = Cases(40);
  int changing = 0;
  for (int number = 0; number < kCases; ++number) {
    SCOPED_TRACE(absl::StrCat("case ", number));
    Generator generator(number);
    const Files before = generator.Library();
    Files after = before;
    generator.Edit(after);
    const std::string profile = generator.OneOf({"2024", "2026"});
    const analysis::DiffReport report = DiffOf(before, after, profile);
    const Library old_library = BuildFrom(before, Must(Behavior::Profile(profile)));
    const Library new_library = BuildFrom(after, Must(Behavior::Profile(profile)));
    ExpectChangesAreReal(report, old_library, new_library);

    const Device device = Must(ParseDevice(generator.OneOf({"mi300x", "mi300a"})));
    const analysis::Tally swept = Oracle(old_library, new_library, device).Sweep();
    const auto compared =
        std::ranges::find(report.devices, device, &analysis::ComparedDevice::device);
    const analysis::Tally found =
        compared == report.devices.end() ? analysis::Tally() : compared->problems;
    EXPECT_TRUE(swept.differing() == 0 || found.differing() > 0) << "a change was missed";
    EXPECT_TRUE(swept.lost == 0 || found.lost > 0) << "a loss was missed";
    changing += swept.differing() > 0 ? 1 : 0;
  }
  EXPECT_GE(changing, kCases / 4);
}

}  // namespace
}  // namespace gemmlogic::test
