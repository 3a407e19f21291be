// --fix mends what it can be sure of, and changes no other byte.

#include <random>
#include <string>

#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/file_io.h"
#include "linter/lint_result.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

class Fix : public testing::Test {
 protected:
  LintResult Run() const {
    return RunLint({.paths = {dir_ / "logic"}, .ignore = {"locked-out"}, .fix = true});
  }

  TempDir dir_;
};

struct Blemish {
  const char* clean;
  const char* blemished;
};

// Whichever of these a file has, and whatever its line ends, --fix gives back the clean bytes.
TEST_F(Fix, UndoesBlemishesAndTouchesNothingElse) {
  const Blemish blemishes[] = {
      {"SolutionIndex: 1\n", "SolutionIndex: 0\n"},
      {"ISA: [9, 4, 2]", "ISA: [9, 0,\n      10]"},
      {"TransposeA: false\n", "TransposeA: 0\n"},
      {"SourceSwap: true  # tuned", "SourceSwap: 1  # tuned"},
      {"PrefetchGlobalRead: 1\n", "PrefetchGlobalRead: true\n    PrefetchGlobalRead: true\n"},
      {"GlobalReadPerMfma: 1.0", "GlobalReadPerMfma: 1"},
      {"UseSFC: false}", "UseSFC: 0, UseSFC: false}"},
      {"Valid: true\n    # again\n", "Valid: true\n    Valid: true  # again\n"},
  };
  const Settings extras = {{"SourceSwap", "true  # tuned"},
                           {"PrefetchGlobalRead", "1"},
                           {"GlobalReadPerMfma", "1.0"},
                           {"InternalSupportParams", "{UseSFC: false}"},
                           {"Valid", "true\n    # again"}};
  const std::string clean =
      "\xEF\xBB\xBF# note\n" + LogicText{.solutions = {Tile(32, 32), Tile(64, 64, 32, extras)},
                                         .rows = {{{32, 64, 1, 64}, 0}, {{64, 64, 1, 64}, 1}}}
                                   .ToString();
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    std::string text = clean;
    for (const Blemish& blemish : blemishes) {
      if (round == 0 || random() % 2 == 0) text = Replaced(text, blemish.clean, blemish.blemished);
    }
    const absl::string_view line_end = round % 2 == 0 ? "\n" : "\r\n";
    const std::string path =
        dir_.Write("logic/a.yaml", absl::StrReplaceAll(text, {{"\n", line_end}}));
    EXPECT_EQ(Run().Places(), "");
    ASSERT_EQ(Must(ReadFile(path)), absl::StrReplaceAll(clean, {{"\n", line_end}}));
    EXPECT_EQ(Run().totals.fixed, 0U);
  }
}

TEST_F(Fix, LeavesWhatItCannotBeSureOf) {
  const std::string clean = LogicText().ToString();
  for (const std::string& text : {
           Replaced(clean, "Valid: true", "StaggerU: 4\n    StaggerU: 8"),
           Replaced(clean, "Valid: true", "SourceSwap: 2"),
           Replaced(clean, "ISA: [9, 4, 2]", "ISA: [9, 4,  # why\n      1]"),
           Replaced(Replaced(clean, "SolutionIndex: 0", "SolutionIndex: 1"), "[0, 0.0]",
                    "[1, 0.0]"),
           Replaced(clean, "gfx942\n- [", "gfx941\n- ["),
       }) {
    const std::string path = dir_.Write("logic/gfx942/a.yaml", text);
    EXPECT_NE(Run().Places(), "");
    EXPECT_EQ(Must(ReadFile(path)), text);
  }
}

}  // namespace
}  // namespace gemmlogic::test
