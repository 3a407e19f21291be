#include "absl/strings/str_replace.h"
#include "gemmlogic/analysis/coverage.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

TEST(Coverage, LogicWithAnotherPerfMetricCoversNothing) {
  const test::TempDir folder;
  const test::LogicText nn = {.mapping_layout = true};
  const test::LogicText tn = {.mapping_layout = true, .problem_type = {{"TransposeA", "true"}}};
  folder.Write("nn.yaml", nn.ToString());
  folder.Write("tn.yaml",
               absl::StrReplaceAll(tn.ToString(), {{"DeviceEfficiency", "CUEfficiency"}}));

  const CoverageReport report =
      test::Must(MeasureCoverage(folder.path(), {.device = test::Must(ParseDevice("mi300x"))}));
  const DeviceCoverage& coverage = report.devices.at(0);
  EXPECT_EQ(coverage.solutions.admitted, 1);
  ASSERT_EQ(coverage.solutions.reasons.size(), 1);
  EXPECT_EQ(coverage.solutions.reasons[0].predicate, Predicate::kPerfMetric);
  EXPECT_EQ(coverage.solutions.reasons[0].solutions, 1);
  const std::array nn_alone = {Reach::kAnySize, Reach::kNone, Reach::kNone, Reach::kNone};
  EXPECT_EQ(coverage.matrix.at(0).cells.at(0).reach, nn_alone);
}

}  // namespace
}  // namespace gemmlogic::analysis
