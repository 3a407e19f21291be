// Uses the page of `gemmlogic sweep` in Chromium, and reads what it shows.
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "browser.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

class SweepPageTest : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    if (Browser::Installed()) browser_ = std::make_unique<Browser>();
  }
  static void TearDownTestSuite() { browser_.reset(); }
  void SetUp() override {
    if (!browser_) GTEST_SKIP() << "chromium is not on PATH";
  }

  // The grid changes its kernel above M = 64 and above N = 64, and one size is tuned.
  void Open(const std::string& options, int width = 1280) {
    folder_.Write(
        "logic/<img src=x>.yaml",
        LogicText{
            .solutions = {Tile(32, 32), Tile(64, 64), Tile(128, 128)},
            .rows = {{{64, 64, 1, 128}, 0}, {{64, 4096, 1, 128}, 1}, {{4096, 4096, 1, 128}, 2}}}
            .ToString());
    folder_.Write("logic/exact.yaml", LogicText{.library_type = "Equality",
                                                .solutions = {Tile(64, 32)},
                                                .rows = {{{64, 200, 1, 128}}}}
                                          .ToString());
    std::vector<std::string> words = absl::StrSplit(options, ' ');
    words.insert(words.begin(), {"sweep", folder_ / "logic", "--format", "html"});
    const ProcessResult result = RunGemmlogic(words);
    ASSERT_EQ(result.exit_status, 0) << result.err;
    browser_->Open(folder_.Write("page.html", result.out), width);
  }

  static int Count(const std::string& selector) {
    return browser_->Evaluate(absl::StrCat("document.querySelectorAll('", selector, "').length"));
  }
  // Presses the middle of a kernel's area, and returns what the first chart then says.
  static std::string PointAt(int kernel) {
    browser_->Click(absl::StrCat("[data-kernel='", kernel, "']"));
    return browser_->Text("figure:first-child figcaption");
  }

  static inline std::unique_ptr<Browser> browser_;
  TempDir folder_;
};

TEST_F(SweepPageTest, PlotsOneRangeForEachDevice) {
  Open("--device mi300x --device mi300a -m 64 -n 1:1000");
  EXPECT_TRUE(Contains(browser_->Text("figure h2"), "mi300a, 228 CUs 1,000 sizes in 4 intervals"));
  EXPECT_EQ(Count("main .curve"), 4);
  EXPECT_EQ(Count("main .tuned"), 2);
  EXPECT_TRUE(Contains(PointAt(1), "K1 32x32x32 from GridBased, for N 1 to 64. 2 workgroups"));
  EXPECT_TRUE(Contains(browser_->Text("#intervals tbody tr"), "next at 200"));
  EXPECT_TRUE(Contains(browser_->Text("#kernels"), "<img src=x>.yaml#0"));
  EXPECT_EQ(Count("img"), 0);
}

TEST_F(SweepPageTest, MapsTwoRangesOnEitherScale) {
  Open("--device mi300x -m 16,32,64,65,512 -n 1:256");
  EXPECT_TRUE(Contains(PointAt(1), "K1 32x32x32 from GridBased, for M 16 to 64."));
  EXPECT_TRUE(Contains(PointAt(2), "K2 128x128x32 from GridBased, for M 65 to 512."));
  browser_->Click("#kernels button");
  EXPECT_EQ(Count(".dimmed"), 3);
  const std::string width = "document.querySelector('[data-kernel]').getBBox().width";
  const double logarithmic = browser_->Evaluate(width);
  browser_->Evaluate("document.querySelector('select').focus()");
  browser_->Press(Key::kDown);
  EXPECT_LT(browser_->Evaluate(width).get<double>(), logarithmic / 2);
  EXPECT_EQ(Count(".dimmed"), 3);
}

TEST_F(SweepPageTest, FitsAPhoneAndShowsWhereNothingAnswers) {
  Open("--device mi300x -n 0:100000 --transB T", 390);
  EXPECT_EQ(browser_->Evaluate("document.querySelector('text.name').textContent"), "no solution");
  EXPECT_TRUE(Contains(browser_->Text("header"), "The curves are drawn from"));
  EXPECT_LE(browser_->Evaluate("document.documentElement.scrollWidth").get<int>(), 390);
}

}  // namespace
}  // namespace gemmlogic::test
