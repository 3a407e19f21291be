// A diff whose sides have devices of their own, against selecting on each device.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/diff.h"
#include "generator.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

analysis::DiffOptions OnTwoDevices(const std::string& name, const char* before, const char* after) {
  return {.before = {.name = name, .device = Must(ParseDevice(before))},
          .after = {.name = name, .device = Must(ParseDevice(after))},
          .shared = {.jobs = 1}};
}

TEST(DiffOfTwoDevices, CountsWhatSelectingOnEachGives) {
  int differing = 0;
  for (int number = 0; number < Cases(25); ++number) {
    SCOPED_TRACE(number);
    Generator random(number);
    const Files files = random.Library();
    const TempDir folder;
    for (size_t i = 0; i < files.size(); ++i) {
      folder.Write(absl::StrCat(i, ".yaml"), files[i].ToString());
    }
    // This one serves every device, and none of the problems.
    folder.Write("other.yaml", LogicText{.problem_type = {{"TransposeB", "true"}}}.ToString());
    analysis::DiffOptions options = number % 2 == 0
                                        ? OnTwoDevices(folder.path(), "mi300a", "mi300x")
                                        : OnTwoDevices(folder.path(), "mi300x-cpx", "mi300a");
    const analysis::DiffReport derived = Must(analysis::Diff(options));

    const Library library = BuildFrom(files);
    const Selector before = Must(library.Bind(*options.before.device));
    const Selector after = Must(library.Bind(*options.after.device));
    analysis::Tally expected;
    for (int i = 0; i < kLargestKey * kLargestKey; ++i) {
      const Problem problem = {.m = 1 + i / kLargestKey, .n = 1 + i % kLargestKey, .k = 8};
      options.shapes.push_back({problem, Must(ParseDevice("mi210"))});
      ++expected.compared;
      Possible::Of(before, problem).Count(Possible::Of(after, problem), expected);
    }
    const analysis::DiffReport given = Must(analysis::Diff(options));
    EXPECT_EQ(given.problems, expected);
    analysis::Tally visited;
    const analysis::GivenShapeVisitor visitor(given);
    for (const analysis::Shape& shape : options.shapes) {
      Must(visitor.Visit(shape, [&](const analysis::ComparedShape& each) {
        ++visited.compared;
        if (each.kind) visited.Add(*each.kind, 1);
      }));
    }
    EXPECT_EQ(visited, expected);
    EXPECT_NE(derived.verdict, analysis::DiffVerdict::kSame);
    if (expected.differing() == 0) continue;
    EXPECT_EQ(derived.verdict, analysis::DiffVerdict::kDiffers);
    ++differing;
  }
  EXPECT_GE(differing, Cases(25) / 4);
}

TEST(DiffOfTwoDevices, ProvesOnlyDevicesThatNothingTellsApart) {
  const TempDir folder;
  const std::string name = folder.Write("a.yaml", LogicText().ToString());
  EXPECT_EQ(Must(analysis::Diff(OnTwoDevices(name, "mi300x", "mi325x"))).verdict,
            analysis::DiffVerdict::kSame);
  const analysis::DiffReport report = Must(analysis::Diff(OnTwoDevices(name, "mi300x", "mi308x")));
  EXPECT_EQ(report.verdict, analysis::DiffVerdict::kUnproved);
  EXPECT_TRUE(Contains(report.unproved.at(0), "different devices, mi300x and mi308x"));

  EXPECT_TRUE(FailsWith(analysis::Diff(OnTwoDevices(name, "mi210", "mi300x")).status(),
                        "no logic of either side serves mi210"));
  analysis::DiffOptions lopsided = OnTwoDevices(name, "mi300x", "mi308x");
  lopsided.after.device.reset();
  EXPECT_TRUE(FailsWith(analysis::Diff(lopsided).status(), "the new side needs one too"));
  lopsided.device = Must(ParseDevice("mi300a"));
  EXPECT_EQ(Must(analysis::Diff(lopsided)).after.device, lopsided.device);
}

}  // namespace
}  // namespace gemmlogic::test
