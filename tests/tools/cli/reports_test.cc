// The reports on a workload as a user gets them: CSV that can be joined, untuned shapes and sweeps.
#include <map>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using CsvRecord = std::map<std::string, std::string>;

// Reads CSV strictly: the names are distinct, and every row has a cell for each.
std::vector<CsvRecord> ReadCsv(const std::string& text) {
  std::vector<std::vector<std::string>> rows = {{""}};
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"' && !(quoted && text[i + 1] == '"')) {
      quoted = !quoted;
    } else if (text[i] == ',' && !quoted) {
      rows.back().emplace_back();
    } else if (text[i] == '\n' && !quoted) {
      rows.push_back({""});
    } else {
      rows.back().back() += text[text[i] == '"' ? ++i : i];
    }
  }
  std::vector<CsvRecord> records;
  for (size_t row = 1; row + 1 < rows.size(); ++row) {
    CsvRecord& record = records.emplace_back();
    for (size_t i = 0; i < rows[row].size(); ++i) record[rows[0].at(i)] = rows[row][i];
    EXPECT_EQ(record.size(), rows[0].size()) << text;
  }
  return records;
}

// Returns the cells of one column, joined by bars.
std::string ColumnOf(const std::vector<CsvRecord>& records, const std::string& name) {
  std::string cells;
  for (const CsvRecord& record : records) absl::StrAppend(&cells, record.at(name), "|");
  return cells;
}

class Reports : public testing::Test {
 protected:
  Reports() {
    folder_.Write("logic/grid.yaml", LogicText{.rows = {{{256, 256, 1, 128}}}}.ToString());
    folder_.Write("logic/exact.yaml", LogicText{.cu_count = 304,
                                                .library_type = "Equality",
                                                .solutions = {Tile(64, 64)},
                                                .rows = {{{64, 64, 1, 64}}}}
                                          .ToString());
  }

  // Runs a command on the logic, with the shapes below on standard input.
  ProcessResult Run(const std::string& command, const std::string& options) const {
    std::vector<std::string> words = absl::StrSplit(options, ' ');
    words.insert(words.begin(), {command, folder_ / "logic"});
    return RunGemmlogic(words,
                        "layer,m,n,k,trans,calls,Kernel\n"
                        "broken,many,64,64,NN,1,a\n"
                        "\"q,\"\"k\"\"\",64,64,64,NN,10,-5\n"
                        "=wide,1024,200,128,NN,2,\n"
                        "often,32,32,32,NN,500,\n"
                        "missed,64,64,64,TT,1,\n"
                        "again,1024,200,128,NN,3,\n"
                        "last,1,,1,NN,1,z\n");
  }
  std::vector<CsvRecord> Csv(const std::string& command, const std::string& options) const {
    const ProcessResult result = Run(command, options + " --format csv");
    EXPECT_EQ(result.exit_status, 0) << result.err;
    return ReadCsv(result.out);
  }

  TempDir folder_;
};

TEST_F(Reports, EachCsvHasEveryInputRowWithItsOwnColumns) {
  for (const auto& [command, options] : {std::pair("select", "--device mi300x"),
                                         {"coverage", "--device mi300x"},
                                         {"diff", "--old-device mi300x --new-device mi300a"}}) {
    SCOPED_TRACE(command);
    const std::vector<CsvRecord> rows = Csv(command, absl::StrCat(options, " --shapes -"));
    EXPECT_EQ(ColumnOf(rows, "layer"), "broken|q,\"k\"|'=wide|often|missed|again|last|");
    EXPECT_EQ(ColumnOf(rows, "calls"), "1|10|2|500|1|3|1|");
    EXPECT_EQ(ColumnOf(rows, "input_line"), "2|3|4|5|6|7|8|");
    EXPECT_EQ(ColumnOf(rows, "m"), "|64|1024|32|64|1024||");
    EXPECT_EQ(ColumnOf(rows, rows.at(0).contains("kernel") ? "input_Kernel" : "Kernel"),
              "a|-5|||||z|");
    EXPECT_TRUE(Contains(rows.at(0).at("reason"), "not read: "));
    EXPECT_TRUE(Contains(rows.at(4).at("reason"), "no solution accepts it"));
  }
}

TEST_F(Reports, SelectGivesTheRowAndTheCountsInEveryFormat) {
  const std::vector<CsvRecord> rows = Csv("select", "--device mi300x --shapes -");
  EXPECT_EQ(ColumnOf(rows, "tuned"), "|1|0|0|0|0||");
  EXPECT_EQ(rows.at(2).at("row"), "[256, 256, 1, 128]");
  EXPECT_EQ(ColumnOf(rows, "distance"), "|1|4|8||4||");
  EXPECT_EQ(ColumnOf(rows, "workgroups"), "|1|16|1||16||");
  EXPECT_EQ(rows.at(2).at("padding"), "0.21875");
  EXPECT_TRUE(Contains(rows.at(4).at("reason"), "closest: the logic for NN"));
  const std::string problem = "--device mi300x-cpx -m 2432 -n 200";
  EXPECT_TRUE(Contains(Run("select", problem + " --format json").out,
                       R"("tile":[128,128],"depth":32,"split":1,"stream_k":false,"workgroups":38,)"
                       R"("waves":1.0,"padding":0.21875,"workspace":0})"));
  EXPECT_TRUE(Contains(Run("select", problem).out,
                       "38 workgroups, 1.00 waves over 38 CUs, 21.9% padding, 0 B of workspace\n"
                       "Workgroups, waves and padding are counts, not predictions of time.\n"));
}

TEST_F(Reports, AFaultInOtherLogicDoesNotCutCsvShort) {
  folder_.Write(
      "logic/other.yaml",
      LogicText{.problem_type = {{"TransposeB", "true"}}, .rows = {{{1, 1, 1, 1}, 7}}}.ToString());
  EXPECT_TRUE(Contains(Csv("select", "--device mi300x --shapes -").at(4).at("reason"),
                       "not known, as other logic cannot be read: "));
}

TEST_F(Reports, CsvOfDiffAndCoverageHasARowForEachDeviceOrChange) {
  EXPECT_EQ(ColumnOf(Csv("diff", "--old-device mi300x --new-device mi300a --shapes -"), "change"),
            "|changed|none|none|none|none||");
  const std::vector<CsvRecord> derived = Csv("diff", "--old-device mi300x --new-device mi300a");
  EXPECT_EQ(ColumnOf(derived, "old_tile_m") + ColumnOf(derived, "new_tile_m"), "64|128|");
  const std::vector<CsvRecord> devices = Csv("coverage", "-j 1");
  EXPECT_EQ(ColumnOf(Csv("coverage", "-m 64 -n 64 -k 64"), "device"), ColumnOf(devices, "device"));
  EXPECT_EQ(devices.at(0).at("problems"), "1125");
  EXPECT_TRUE(Contains(Run("diff", "-j 1").err, "NEW is required"));
}

TEST_F(Reports, UntunedShapesComeHeaviestFirstInEveryFormat) {
  const std::string options = "--device mi300x --shapes - --untuned";
  const std::vector<CsvRecord> rows = Csv("coverage", options);
  EXPECT_EQ(ColumnOf(rows, "layer"), "'=wide|often|missed|broken|last|");
  EXPECT_EQ(ColumnOf(rows, "total_calls"), "5|500|1|||");
  EXPECT_EQ(rows.at(0).at("flops"), absl::StrCat(2 * 1024 * 200 * 128 * 5));
  EXPECT_EQ(ColumnOf(Csv("coverage", options + " --by calls"), "m"), "32|1024|64|||");

  const std::string text = Run("coverage", options + " --by calls").out;
  EXPECT_TRUE(Contains(text, "Not counted: 2 lines that could not be read"));
  EXPECT_TRUE(Contains(text, "Untuned: 3 of 4 problems, 98.1% of the calls"));
  EXPECT_TRUE(Contains(text, "GridBased row [256, 256, 1, 128]     8.00x"));
  EXPECT_TRUE(Contains(Run("coverage", options + " --format json").out,
                       R"("distance":4.0,"line":4,"columns":{"layer":"=wide",)"));
  EXPECT_TRUE(Contains(Run("coverage", options + " --format tensile").out,
                       "# NN f16_r on mi300x\n- ProblemSizes:\n"
                       "  - Exact: [1024, 200, 1, 128]\n  - Exact: [32, 32, 1, 32]\n"
                       "# TT f16_r on mi300x\n- ProblemSizes:\n  - Exact: [64, 64, 1, 64]\n"));
  const std::vector<CsvRecord> again =
      ReadCsv(RunGemmlogic({"select", folder_ / "logic", "--device", "mi300x", "--shapes", "-",
                            "--format", "csv"},
                           Run("coverage", options + " --format bench").out)
                  .out);
  EXPECT_EQ(ColumnOf(again, "kind") + ColumnOf(again, "m"),
            "NN f16_r|NN f16_r|TT f16_r|1024|32|64|");

  const std::string whole = Run("coverage", "--device mi300x --shapes -").out;
  EXPECT_LT(whole.find("Untuned: 3 of 4"), whole.find("Solutions:"));
  for (const char* wrong : {"--untuned", "--by calls --shapes -", "--format bench --shapes -"}) {
    EXPECT_EQ(Run("coverage", wrong).exit_status, 2) << wrong;
  }
}

TEST_F(Reports, ASweepHasALineForEachIntervalOfEachDevice) {
  const std::string options = "--device mi300x --device mi300a -m 64 -n 16:256:16 -k 64";
  const std::vector<CsvRecord> rows = Csv("sweep", options);
  EXPECT_EQ(ColumnOf(rows, "device"), "mi300x|mi300x|mi300x|mi300a|");
  EXPECT_EQ(ColumnOf(rows, "first") + ColumnOf(rows, "last"), "16|64|80|16|48|64|256|256|");
  EXPECT_EQ(ColumnOf(rows, "tuned_above"), "64||||");
  EXPECT_EQ(ColumnOf(rows, "idle_sizes"), "3|1|12|16|");
  EXPECT_TRUE(Contains(
      Run("sweep", options).out,
      "  |  16..48   K1 128x128x32  next at 64  idle, padding  |  16..256  K1 128x128x32"));
  EXPECT_TRUE(Contains(Run("sweep", options + " --transB T --format json").out,
                       R"("first":16,"last":256,"sizes":16,"solution":null,)"));
  EXPECT_TRUE(Contains(Run("sweep", "--device mi300x -m 64,65 -n 1:2").out, "  N  M       Kernel"));
  EXPECT_TRUE(Contains(Run("sweep", "--device mi300x -n 1:8 -r f17").err, "f17"));
}

}  // namespace
}  // namespace gemmlogic::test
