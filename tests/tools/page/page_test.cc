// Uses the HTML report of `gemmlogic diff` in Chromium, and reads what it shows.
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "browser.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

constexpr int kDesktop = 1280;
constexpr int kPhone = 390;

LogicText Tuned(const Settings& solution, std::vector<LogicText::Row> rows) {
  return {.library_type = "Equality", .solutions = {solution}, .rows = std::move(rows)};
}

// One browser serves all the tests, as starting it takes longer than they do.
class PageTest : public testing::Test {
 protected:
  static void SetUpTestSuite() {
    if (Browser::Installed()) browser_ = std::make_unique<Browser>();
  }
  static void TearDownTestSuite() { browser_.reset(); }
  void SetUp() override {
    if (!browser_) GTEST_SKIP() << "chromium is not on PATH";
  }

  void Write(const std::string& name, const LogicText& before, const LogicText& after) const {
    folder_.Write("old/" + name, before.ToString());
    folder_.Write("new/" + name, after.ToString());
  }

  // Opens the report on the folders old and new. `shapes` are the lines of a shape file, if any.
  void Open(std::vector<std::string> options = {}, const std::string& shapes = "",
            int width = kDesktop) {
    options.insert(options.begin(), {"diff", folder_ / "old", folder_ / "new", "--format", "html"});
    if (!shapes.empty()) options.insert(options.end(), {"--shapes", "-"});
    const ProcessResult result = RunGemmlogic(options, shapes);
    ASSERT_EQ(result.exit_status, 0) << result.err;
    browser_->Open(folder_.Write(absl::StrCat("page", ++pages_, ".html"), result.out), width);
  }

  // Opens a report on mi300x with three groups:
  //   a.yaml  256x128x64 gets 20% slower and 256x128x512 25% faster.
  //   b.yaml  1256x128x64 and 256x1280x64 leave a tile of 256x128x64, and 15 parameters differ.
  //   c.yaml  Eight TN sizes, from 2048x8192x1 to 2048x8192x8, and 2049x8192x1 beside them.
  void OpenThreeGroups(int width = kDesktop) {
    Write("a.yaml",
          Tuned(Tile(32, 32), {{{256, 128, 1, 64}, 0, "100"}, {{256, 128, 1, 512}, 0, "100"}}),
          Tuned(Tile(64, 64), {{{256, 128, 1, 64}, 0, "80"}, {{256, 128, 1, 512}, 0, "125"}}));
    const std::vector<LogicText::Row> near = {{{1256, 128, 1, 64}}, {{256, 1280, 2, 64}}};
    const Settings many = {
        {"1LDSBuffer", "1"},       {"GlobalSplitU", "2"},     {"LdsPadA", "4"},
        {"LdsPadB", "4"},          {"NonTemporalA", "1"},     {"NonTemporalB", "1"},
        {"NonTemporalC", "1"},     {"NonTemporalD", "1"},     {"StaggerU", "16"},
        {"StaggerUStride", "512"}, {"WorkGroupMapping", "19"}};
    Write("b.yaml", Tuned(Tile(256, 128, 64), near), Tuned(Tile(96, 96, 32, many), near));
    LogicText before = Tuned(Tile(128, 128), {{{2049, 8192, 1, 1}}});
    before.problem_type["TransposeA"] = "true";
    for (int k = 1; k <= 8; ++k) before.rows.push_back({{2048, 8192, 1, k}});
    LogicText after = before;
    after.solutions = {Tile(128, 128, 16)};
    Write("c.yaml", before, after);
    std::string shapes = Shape(256, 128, 64) + Shape(256, 128, 512) + Shape(1256, 128, 64) +
                         Shape(256, 1280, 64, "--batch_count 2") +
                         Shape(2049, 8192, 1, "--transA T");
    for (int k = 1; k <= 8; ++k) shapes += Shape(2048, 8192, k, "--transA T");
    Open({"--device", "mi300x"}, shapes, width);
  }

  static std::string Shape(int m, int n, int k, const std::string& more = "") {
    return absl::StrCat("hipblaslt-bench -m ", m, " -n ", n, " -k ", k, " ", more, "\n");
  }

  static std::string Text(const std::string& selector) { return browser_->Text(selector); }
  static std::string Sizes() { return Text(".sizes"); }

  // Returns the sizes that are listed after a search.
  static std::string Search(const std::string& text) {
    browser_->Evaluate("document.forms[0].text.focus(), document.forms[0].text.select()");
    browser_->Type(text);
    return Sizes();
  }

  // Picks an option of a list, whose popup is no part of the page.
  static void Choose(const std::string& list, const std::string& value) {
    browser_->Evaluate(absl::StrCat("document.forms[0].", list, ".value = '", value,
                                    "', document.forms[0].", list,
                                    ".dispatchEvent(new Event('input', { bubbles: true }))"));
  }

  // Returns a selector for the mark that has this title.
  static std::string Mark(const std::string& title) {
    return browser_->Evaluate(
        absl::StrCat("`.mark:nth-child(${[...document.querySelector('svg').children]"
                     ".findIndex((each) => each.textContent === '",
                     title, "') + 1})`"));
  }

  // Presses Tab until the focus is on an element that a selector finds.
  static void TabTo(const std::string& selector) {
    for (int presses = 0; presses < 30; ++presses) {
      browser_->Press(Key::kTab);
      if (browser_->Evaluate("document.activeElement.matches('" + selector + "')") == true) return;
    }
    FAIL() << "Tab does not reach " << selector;
  }

  static inline std::unique_ptr<Browser> browser_;
  TempDir folder_;
  int pages_ = 0;
};

constexpr absl::string_view kSizesOfA = "256x128x64 (-20.0%), 256x128x512 (+25.0%)";
constexpr absl::string_view kSizesOfB = "1256x128x64, 256x1280x64 batch 2";
constexpr absl::string_view kWholeStatus = "13 calls in 13 problems, in 3 groups.";

TEST_F(PageTest, CountsAndReasonsFollowTheDevice) {
  // Of the three devices, only the first has a multiple of 16 CUs.
  const std::vector<LogicText::Row> rows = {{{512, 512, 1, 512}}, {{1024, 512, 1, 512}}};
  const Settings xcc = {{"WorkGroupMappingXCC", "16"}, {"WorkGroupMappingXCCGroup", "-1"}};
  Write("tuned.yaml", Tuned(Tile(64, 64), rows), Tuned(Tile(64, 64, 32, xcc), rows));
  std::string shapes;
  for (const char* device : {"mi300x", "mi300x-cpx", "mi300a"}) {
    for (const int m : {512, 1024}) {
      absl::StrAppend(&shapes, R"({"device":")", device, R"(","m":)", m, R"(,"n":512,"k":512})",
                      "\n");
    }
  }
  Open({"--behavior", "cu-fallback=off", "--behavior", "mi300a-xcc=off"}, shapes);
  EXPECT_EQ(Text("#kinds b"), "4 | 2 | 0 | (no speeds recorded)");
  EXPECT_TRUE(Contains(Text(".reason"), "38 CUs"));
  EXPECT_TRUE(Contains(Text(".reason"), "228 CUs"));

  Choose("device", "mi300a");
  EXPECT_EQ(Text("#shown"), "2 calls in 2 problems, in 1 of 2 groups.");
  EXPECT_EQ(Text("#kinds b"), "2 | 0 | 0 | (no speeds recorded)");
  EXPECT_EQ(Text("#devices tbody tr"), "mi300a 2 0 0 2");
  EXPECT_EQ(Text("h2"), "Lost: 2 calls in 2 problems, Equality → none");
  EXPECT_EQ(Text(".count, .where"), "2 calls in 2 problems | NN f16_r on mi300a");
  EXPECT_TRUE(Contains(Text(".reason"), "228 CUs"));
  EXPECT_FALSE(Contains(Text(".reason"), "38 CUs"));

  Choose("device", "");
  const std::map<std::string, std::string> devices_by_search = {
      {"MI300A", "NN f16_r on mi300a"},
      {"mi300x", "NN f16_r on mi300x"},
      {"cpx", "NN f16_r on mi300x-cpx"},
      {"gfx942 lost", "NN f16_r on mi300x-cpx, mi300a"}};
  for (const auto& [search, devices] : devices_by_search) {
    Search(search);
    EXPECT_EQ(Text(".where"), devices) << search;
  }
  browser_->Click("#clear");
  browser_->Click("[name=lost]");
  EXPECT_EQ(Text(".where"), "NN f16_r on mi300x");
  EXPECT_EQ(Text("#devices tbody tr"), "mi300x 0 2 0 2 | mi300x-cpx 0 0 0 2 | mi300a 0 0 0 2");
}

TEST_F(PageTest, CountsAndReasonsFollowTheSize) {
  const std::vector<LogicText::Row> rows = {{{512, 512, 1, 100}}, {{512, 512, 1, 200}}};
  Write("tuned.yaml", Tuned(Tile(64, 64), rows),
        Tuned(Tile(64, 64, 32, {{"AssertSummationElementMultiple", "64"}}), rows));
  Open({"--device", "mi300x"}, Shape(512, 512, 100) + Shape(512, 512, 200) + Shape(512, 512, 200));
  EXPECT_EQ(Text(".count"), "3 calls in 2 problems");
  for (const auto& [k, count] :
       {std::pair("100", "1 call in 1 problem"), std::pair("200", "2 calls in 1 problem")}) {
    Choose("k", k);
    EXPECT_EQ(Text(".count"), count);
    EXPECT_TRUE(Contains(Text(".reason"), absl::StrCat(k, " is not a multiple")));
  }
}

TEST_F(PageTest, ThePageCountsDerivedProblemsAsTheTextDoes) {
  const std::vector<std::string> diff = {"diff", SourcePath("examples/logic/aquavanjaram/gfx942"),
                                         SourcePath("examples/retuned")};
  const std::string text = RunGemmlogic(diff).out;
  browser_->Open(
      folder_.Write("page.html", RunGemmlogic({diff[0], diff[1], diff[2], "--format", "html"}).out),
      kDesktop);
  const nlohmann::json counts =
      browser_->Evaluate("[...document.querySelectorAll('.count')].map((each) => each.innerText)");
  ASSERT_GT(counts.size(), 2);
  for (const nlohmann::json& count : counts) {
    EXPECT_TRUE(Contains(text, absl::StrCat("  ", count.get<std::string>(), ": ")));
  }
  Choose("device", "mi300a");
  EXPECT_EQ(Search("6144x2048"), "6144x2048x1024");
  EXPECT_EQ(Text("h2"), "Changed: 1 size, 1 problem, Equality → Equality");
}

TEST_F(PageTest, AMarkListsItsOwnSizes) {
  OpenThreeGroups();
  browser_->Click(Mark("M 256, N 128: changed"));
  EXPECT_EQ(Sizes(), kSizesOfA);
  EXPECT_EQ(Text(".mark[aria-pressed=true]"), "M 256, N 128: changed");
  browser_->Click(Mark("M 1256, N 128: changed"));
  EXPECT_EQ(Sizes(), "1256x128x64");
  // Sizes that are too close for marks of their own share one, which says so.
  browser_->Click(Mark("M 2048 to 2049, N 8192: changed"));
  EXPECT_EQ(Text(".count"), "9 calls in 9 problems");
  browser_->Click("#at");
  EXPECT_EQ(Text("#shown"), kWholeStatus);
}

TEST_F(PageTest, AndMoreOpens) {
  OpenThreeGroups();
  Choose("problem", "TN f16_r");
  EXPECT_TRUE(Contains(Sizes(), "2048x8192x5, and 3 more"));
  browser_->Click(".sizes .more");
  EXPECT_TRUE(Contains(Sizes(), "2048x8192x5, 2048x8192x6, 2048x8192x7, 2048x8192x8"));
  EXPECT_EQ(Text(".sizes .more"), "");

  Choose("problem", "");
  EXPECT_FALSE(Contains(Text(".parameters"), "WorkGroupMapping"));
  browser_->Click(".parameters .more");
  EXPECT_TRUE(Contains(Text(".parameters"), "→ 19"));
}

TEST_F(PageTest, SearchFindsSizesAsPeopleTypeThem) {
  OpenThreeGroups();
  for (const char* typed :
       {"256x128x64", "256 X 128 X 64", "256×128×64", "256*128*64", "256 128 64", "256,128,64",
        "(256, 128, 64)", "[256, 128, 1, 64]", "M=256 N=128 K=64", "m=256,n=128,k=64",
        "k: 64, n: 128, m: 256", "hipblaslt-bench --transA N -m 256 -n 128 -k 64 --alpha 1"}) {
    EXPECT_EQ(Search(typed), "256x128x64") << typed;
  }
  const std::map<std::string, absl::string_view> sizes_by_search = {
      {"256x128", kSizesOfA},
      {"1256x", "1256x128x64"},
      {"1,256", "1256x128x64"},
      {"512", "256x128x512"},
      {"2k x 8k x 3", "2048x8192x3"},
      {"2,048x8,192x3", "2048x8192x3"},
      {"256x1280x64 batch 2", "256x1280x64 batch 2"},
      {"MT256x128x64", kSizesOfB},
      {"96x96", kSizesOfB},  // No problem has this size, so it is a tile.
      {"tn k=2", "2048x8192x2"},
      {"56x128", ""}};
  for (const auto& [typed, sizes] : sizes_by_search) EXPECT_EQ(Search(typed), sizes) << typed;
  Search("56x128");
  EXPECT_EQ(Text("#shown"), "Nothing on this page matches the filters.");
}

TEST_F(PageTest, SearchFindsEveryParameterAndShowsIt) {
  OpenThreeGroups();
  for (const char* typed :
       {"workgroupmapping", "WorkGroupMapping=19", "WorkGroupMapping: 19", "WorkGroupMapping 19"}) {
    EXPECT_EQ(Search(typed), kSizesOfB) << typed;
    EXPECT_TRUE(Contains(Text(".parameters"), "→ 19"));
    EXPECT_TRUE(Contains(Text("#solutions li"), "→ 19"));
  }
  EXPECT_EQ(Search("WorkGroupMapping=1"), "");
  EXPECT_EQ(Search("1LDSBuffer"), kSizesOfB);
  EXPECT_EQ(Search("a.yaml"), kSizesOfA);
}

TEST_F(PageTest, SlowerChangesCanBeFiltered) {
  OpenThreeGroups();
  EXPECT_EQ(Text(".speed"), "recorded speed -20.0% to +25.0%");
  browser_->Click("[name=slower]");
  EXPECT_EQ(Sizes(), "256x128x64");
  EXPECT_EQ(Text(".speed"), "recorded speed 100 → 80 (-20.0%)");
  EXPECT_EQ(Text("#kinds b"), "0 | 1 | 0 | 1");
  EXPECT_EQ(Text(".mark"), "M 256, N 128: changed");
}

TEST_F(PageTest, BackUndoesOneFilterAtATime) {
  OpenThreeGroups();
  Choose("k", "64");
  Search("256");
  browser_->Type("x128");
  browser_->Click("[name=changed]");
  EXPECT_EQ(Sizes(), "");
  browser_->Back();
  EXPECT_EQ(Sizes(), "256x128x64");
  browser_->Back();  // The two keystrokes were one search.
  EXPECT_EQ(Sizes(), absl::StrCat("256x128x64 | ", kSizesOfB));
  EXPECT_EQ(browser_->Evaluate("document.forms[0].text.value"), "");
  browser_->Back();
  EXPECT_EQ(Text("#shown"), kWholeStatus);
  EXPECT_EQ(browser_->Evaluate("document.forms[0].k.value"), "");
}

TEST_F(PageTest, ALinkHoldsTheFilters) {
  OpenThreeGroups();
  browser_->Click(Mark("M 1256, N 128: changed"));
  const std::string link = browser_->Evaluate("location.pathname + '?again' + location.hash");
  browser_->Open(link, kDesktop);
  EXPECT_EQ(Sizes(), "1256x128x64");
}

TEST_F(PageTest, WorksByKeyboard) {
  OpenThreeGroups();
  TabTo("[name=problem]");
  browser_->Press(Key::kDown);
  EXPECT_EQ(Text("#shown"), "4 calls in 4 problems, in 2 of 3 groups.");
  browser_->Press(Key::kUp);
  TabTo("[name=slower]");
  browser_->Press(Key::kSpace);
  EXPECT_EQ(Sizes(), "256x128x64");
  browser_->Press(Key::kSpace);

  TabTo(".mark");
  EXPECT_EQ(Text(":focus"), "M 256, N 1280: changed");
  browser_->Press(Key::kDown);
  browser_->Press(Key::kEnter);
  EXPECT_EQ(Sizes(), kSizesOfA);
  browser_->Press(Key::kRight);
  browser_->Press(Key::kSpace);
  EXPECT_EQ(Text(":focus"), "M 1256, N 128: changed");
  EXPECT_EQ(Sizes(), "1256x128x64");
  browser_->Press(Key::kSpace);

  TabTo(".sizes .more");
  browser_->Press(Key::kEnter);
  EXPECT_EQ(Text(":focus"), "2048x8192x6,");
}

TEST_F(PageTest, FitsAndWorksOnAPhone) {
  const std::vector<LogicText::Row> rows = {{{64, 64, 1, 64}}};
  Write(std::string(120, 'w') + ".yaml", Tuned(Tile(32, 64), rows), Tuned(Tile(64, 32), rows));
  OpenThreeGroups(kPhone);
  browser_->Click("#solutions summary");
  browser_->Click(".parameters .more");
  EXPECT_EQ(browser_->Evaluate(R"([...document.body.querySelectorAll("*")]
      .filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.tagName))"),
            nlohmann::json::array());
  EXPECT_LE(browser_->Evaluate("document.documentElement.scrollWidth"), kPhone);
  browser_->Click(Mark("M 256, N 128: changed"));
  EXPECT_EQ(Sizes(), kSizesOfA);
}

TEST_F(PageTest, ThePageHasTheSummaryOfTheJsonReport) {
  OpenThreeGroups();
  Open({"--device", "mi300x"});
  nlohmann::json report =
      nlohmann::json::parse(RunGemmlogic({"diff", folder_ / "old", folder_ / "new", "--device",
                                          "mi300x", "--format", "json"})
                                .out);
  for (const char* partial : {"changes", "solutions", "speeds"}) report.erase(partial);
  EXPECT_EQ(browser_->Evaluate("data.summary"), report);
}

TEST_F(PageTest, ShowsTheVerdictItsDoubtsAndEachFile) {
  Write("a.yaml", {}, {});
  Open();
  browser_->Evaluate(R"(
      Object.assign(data.summary, { verdict: "unproved", verdict_scope: "shapes",
        unproved: ["A <b>row</b> differs."],
        file_summaries: [{ path: "a.yaml", rows_added: 6, rows_retuned: 5, rows_removed: 4,
                           picked: 3, shadowed: 2, rejected: 1 }] });
      drawHeader();
      drawFiles();)");
  EXPECT_EQ(Text("h1 .unproved"), "unproved for these shapes");
  EXPECT_EQ(Text("#unproved"), "A <b>row</b> differs.");
  EXPECT_EQ(Text("#files tbody tr"), "a.yaml 6 5 4 3 2 1");
}

TEST_F(PageTest, NamesAndSearchesStayText) {
  const std::string name = "<img src=x><!--<script>$&@DATA@.yaml";
  const std::vector<LogicText::Row> rows = {{{64, 64, 1, 64}}};
  Write(name, Tuned(Tile(32, 32), rows), Tuned(Tile(64, 64), rows));
  Open({"--device", "mi300x"}, Shape(64, 64, 64));
  EXPECT_EQ(Search(name), "64x64x64");
  EXPECT_EQ(Text("section > div p"), "in " + name);
  EXPECT_EQ(browser_->Evaluate("document.images.length"), 0);
  EXPECT_EQ(Search("[(\\"), "");
}

}  // namespace
}  // namespace gemmlogic::test
