#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "coverage_text.h"
#include "nlohmann/json.hpp"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::tools {
namespace {

using analysis::CoverageReport;
using nlohmann::json;
using test::Contains;
using test::Must;
using test::Tile;

CoverageReport Measure(const Library& library, absl::string_view device,
                       absl::string_view shapes = "") {
  analysis::CoverageOptions options = {.device = Must(ParseDevice(device))};
  if (!shapes.empty()) options.shapes = Must(analysis::ReadShapes("shapes", shapes));
  return Must(analysis::MeasureCoverage(library, options));
}

json Report(std::vector<std::string> options) {
  options.insert(options.begin(),
                 {"coverage", test::SourcePath("examples/logic"), "--format", "json"});
  const ProcessResult result = test::RunGemmlogic(options);
  EXPECT_EQ(result.exit_status, 0) << result.err;
  return json::parse(result.out)["devices"];
}

TEST(Coverage, TheXccRuleChangesMi300aAlone) {
  json with = Report({});
  json without = Report({"--behavior", "mi300a-xcc=off"});
  ASSERT_EQ(with.size(), without.size());
  std::vector<std::string> changed;
  for (size_t i = 0; i < with.size(); ++i) {
    if (with[i] == without[i]) continue;
    changed.push_back(with[i]["name"]);
    EXPECT_EQ(with[i]["solutions"]["rejected"], 0);
    EXPECT_EQ(without[i]["solutions"]["rejections"][0]["predicate"], "WorkgroupMappingXCCCheck");
    EXPECT_GE(with[i]["selections"]["distinct_kernels"].get<int>(),
              2 * without[i]["selections"]["distinct_kernels"].get<int>());
  }
  EXPECT_EQ(changed, std::vector<std::string>{"mi300a"});
}

TEST(Coverage, CountsSolutionsByWhatKeepsThemOut) {
  const test::Settings eight = {{"WorkGroupMappingXCC", "8"}, {"WorkGroupMappingXCCGroup", "-1"}};
  const Library library = test::BuildFrom({
      {.solutions = {Tile(32, 32), Tile(64, 64, 32, eight), Tile(96, 96, 32, eight), Tile(64, 32)}},
      {.library_type = "FreeSize", .rows = {}},
      {.cu_count = 77},
  });
  const CoverageReport coverage = Measure(library, "mi300x-cpx");
  const analysis::SolutionCounts& admission = coverage.devices.at(0).solutions;
  EXPECT_EQ(admission.admitted, 3);
  EXPECT_EQ(admission.unreferenced, 1);
  EXPECT_EQ(admission.free_size, 1);
  EXPECT_EQ(admission.for_other_parts, 1);
  EXPECT_TRUE(Contains(CoverageText(coverage),
                       "2  rejected by WorkgroupMappingXCCCheck: 38 CUs is not a multiple"));
  EXPECT_EQ(DeviceName(Must(analysis::MeasureCoverage(library)).devices.back().device),
            "gfx942,cu=77");
}

TEST(Coverage, TheMatrixShowsHoles) {
  const Library library = test::BuildFrom({
      {},
      {.library_type = "Equality", .problem_type = {{"TransposeA", "true"}, {"UseBias", "1"}}},
      {.library_type = "FreeSize", .problem_type = {{"TransposeB", "true"}}, .rows = {}},
      {.cu_count = 80, .problem_type = {{"DataType", "7"}, {"DestDataType", "7"}}},
  });
  const std::string text = CoverageText(Measure(library, "mi300x"));
  EXPECT_TRUE(Contains(text, "f16_r   #f=.   ..=.  ...."));
  EXPECT_TRUE(Contains(text, "bf16_r  ....   ....  ...."));
}

TEST(Coverage, WeighsShapesByTheirCalls) {
  const Library library = test::BuildFrom({
      {},
      {.library_type = "Equality", .solutions = {Tile(64, 64)}, .rows = {{{64, 64, 1, 64}, 0}}},
      {.library_type = "Prediction", .problem_type = {{"TransposeA", "true"}}, .rows = {}},
  });
  const CoverageReport coverage = Measure(library, "mi300x",
                                          "m,n,k,trans,calls,device\n"
                                          "64,64,64,NN,50,\n"
                                          "64,64,64,NN,10,mi300x\n"
                                          "64,64,64,NN,99,mi300a\n"
                                          "65,64,64,NN,20,\n"
                                          "1000000000,1000000,64,NN,1,\n"
                                          "64,64,64,TN,15,\n"
                                          "64,64,64,TT,4,\n");
  const json report = json::parse(CoverageJson(coverage))["devices"][0]["selections"];
  EXPECT_EQ(report["exact"], json({{"problems", 1}, {"calls", 60}, {"share", 0.6}}));
  EXPECT_EQ(report["grid"]["calls"], 20);
  EXPECT_EQ(report["predicted"]["calls"], 15);
  EXPECT_EQ(report["estimate"]["calls"], 15);
  EXPECT_EQ(report["miss"]["calls"], 5);
  EXPECT_EQ(report["missed"][0]["line"], 8);
  EXPECT_EQ(report["distinct_kernels"], coverage.devices.at(0).selections.kernels.size());
  EXPECT_TRUE(Contains(CoverageText(coverage), "(estimate)"));
}

TEST(Coverage, FlagsASelectionThatCannotLaunch) {
  const Library library = test::BuildFrom(
      {{.solutions = {Tile(32, 32, 32, {{"GlobalSplitU", "1"}})}}}, test::Profile2024());
  const CoverageReport coverage =
      Measure(library, "mi300x", "m,n,k\n128,128,128\n1000000,1000000,128\n");
  const analysis::SelectionCounts& selections = coverage.devices.at(0).selections;
  EXPECT_EQ(selections.misses.problems, 0);
  ASSERT_EQ(selections.cannot_launch.size(), 1);
  EXPECT_EQ(selections.shapes[selections.cannot_launch[0].shape].line, 3);
}

TEST(Coverage, CountsOneCuInTheSingular) {
  EXPECT_TRUE(Contains(CoverageText(Measure(test::BuildFrom({{}}), "gfx942,cu=1", "m,n,k\n1,1,1")),
                       "(gfx942, 1 CU)"));
}

TEST(Devices, EveryListedNameMeansWhatTheListSays) {
  const ProcessResult result = test::RunGemmlogic({"devices", "--format", "json"});
  const std::vector<std::string> lines = absl::StrSplit(result.out, '\n', absl::SkipEmpty());
  ASSERT_EQ(lines.size(), NamedDevices().size() + Targets().size());
  for (const std::string& line : lines) {
    const json entry = json::parse(line);
    const json problem = {{"m", 1}, {"n", 1}, {"k", 1}, {"device", entry}};
    EXPECT_EQ(Must(analysis::ReadShapes("line", problem.dump())).at(0).device,
              Must(ParseDevice(entry["name"].get<std::string>())))
        << line;
  }
}

}  // namespace
}  // namespace gemmlogic::tools
