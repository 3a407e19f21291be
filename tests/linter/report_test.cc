// Each format fits its reader, and says what it leaves out.

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/linter/output.h"
#include "linter/scratch_tree.h"

namespace gemmlogic::test {
namespace {

using lint::Detail;
using lint::Severity;

size_t CountOf(const std::string& text, absl::string_view part) {
  return std::vector<absl::string_view>(absl::StrSplit(text, part)).size() - 1;
}

class Reports : public ScratchTree {
 protected:
  // Gives a sink 6,000 files with a warning that stands twice. The first twelve also have an error,
  // and the last has the only warning of another rule.
  std::string Of(const std::unique_ptr<lint::ReportSink>& sink) {
    lint::Totals totals;
    const auto finding = [&](const char* rule, Severity severity, size_t count) {
      totals.by_rule[rule][static_cast<size_t>(severity)] += count;
      return lint::Finding{.rule = Must(lint::FindRule(rule)),
                           .severity = severity,
                           .message = "wrong",
                           .occurrences = std::vector<lint::Occurrence>(count, {{7, 1}})};
    };
    for (int i = 0; i < 6000; ++i) {
      lint::FileReport report = {absl::StrCat(i, ".yaml"),
                                 {finding("isa-arch", Severity::kWarning, 2)}};
      if (i < 12) report.findings.push_back(finding("dead-row", Severity::kError, 1));
      if (i == 5999) report.findings.push_back(finding("row-speed", Severity::kWarning, 1));
      sink->Add(report);
    }
    sink->Finish(totals);
    return std::exchange(written_, "");
  }

  std::string written_;
  const lint::Writer write_ = [this](absl::string_view text) { absl::StrAppend(&written_, text); };
};

TEST_F(Reports, TextHasExamplesOfEachRuleAndThenEveryError) {
  const std::string text = Of(lint::TextOutput(write_));
  EXPECT_EQ(CountOf(text, "[isa-arch]"), 3U);
  EXPECT_EQ(CountOf(text, "[row-speed]"), 1U);
  EXPECT_EQ(CountOf(text, "[dead-row]"), 12U);
  EXPECT_LT(text.rfind(": warning:"), text.find(": error:"));
  EXPECT_TRUE(Contains(text, "... and 11994 more warnings; --all shows them."));
  EXPECT_EQ(CountOf(Of(lint::TextOutput(write_, false, Detail::kAll)), "[isa-arch]"), 6000U);
}

TEST_F(Reports, SarifAndAnnotationsStayWithinGithubsLimits) {
  const std::string sarif = Of(lint::SarifOutput(write_));
  EXPECT_EQ(CountOf(sarif, "ruleIndex"), 4900U);
  EXPECT_LT(sarif.rfind(R"("ruleId":"dead-row")"), sarif.find(R"("ruleId":"isa-arch")"));
  EXPECT_TRUE(Contains(sarif, R"("ruleId":"row-speed")"));
  EXPECT_TRUE(Contains(sarif, "Left out: 2226 isa-arch warnings."));

  const std::string github = Of(lint::GithubOutput(write_));
  EXPECT_TRUE(github.starts_with("::error file=0.yaml,line=7,"));
  EXPECT_EQ(CountOf(github, "::error "), 10U);
  EXPECT_EQ(CountOf(github, "::warning "), 10U);
  EXPECT_TRUE(Contains(github, "title=row-speed"));
  EXPECT_TRUE(Contains(github, "::Left out: 2 dead-row errors, 11982 isa-arch warnings."));
  EXPECT_EQ(CountOf(Of(lint::GithubOutput(write_, Detail::kAll)), "\n"), 6013U);
  EXPECT_EQ(CountOf(Of(lint::JsonOutput(write_)), "\n"), 12013U);
}

TEST_F(Reports, QuietHasTheErrorsAndStatisticsTheCounts) {
  dir_.Write("a.yaml", LogicWith({{"Valid", "false"}, {"ISA", "[9, 4, 1]"}}));
  const std::string quiet = Shell("gemmlogic lint . --quiet").out;
  EXPECT_EQ(CountOf(quiet, "invalid-solution"), 1U);
  EXPECT_EQ(CountOf(quiet, "isa-arch"), 0U);
  const ProcessResult statistics = Shell("gemmlogic lint . --statistics");
  EXPECT_EQ(statistics.exit_status, 1);
  EXPECT_TRUE(statistics.out.starts_with("rule ")) << statistics.out;
  EXPECT_TRUE(Refuses("gemmlogic lint . --quiet --format json", "always complete"));
}

TEST_F(Reports, NamesCannotIssueCommandsOrControlATerminal) {
  dir_.Write(" ::error::a.yaml", LogicWith({{"\"x\\e[2J\\u009b\\n::error::y\"", "1"}}));
  const ProcessResult result = Shell("gemmlogic lint *.yaml; gemmlogic lint './b\x1b\n::error'");
  const std::string all = "\n" + result.out + result.err;
  EXPECT_TRUE(Contains(all, "unknown key x?[2J??::error::y"));
  for (const char* part : {"\x1b", "\xc2\x9b", "\n::", "\n ::"})
    EXPECT_EQ(CountOf(all, part), 0U) << all;
}

}  // namespace
}  // namespace gemmlogic::test
