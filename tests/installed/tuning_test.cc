// `tuning`, `show` and `select --override`, through the program.
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/file_io.h"
#include "installed/installed_text.h"
#include "support/logic_text.h"

namespace gemmlogic::test {
namespace {

constexpr char kVersion[] = "Git Version: 1a2b3c4d\n";
constexpr absl::string_view kHeader =
    "    transA,transB,batch_count,m,n,k,a_type,b_type,c_type,d_type,compute_type,amaxD,us,"
    "solution_index,gcnArchName,CUs\n";

std::string Values(int m, int index, int amax = 0) {
  return absl::StrCat("    N,N,1,", m, ",128,128,f16_r,f16_r,f16_r,f16_r,f32_r,", amax, ",23.10,",
                      index, ",gfx942:sramecc+:xnack-,304\n");
}

std::string Row(int m, int index, int amax = 0) {
  return absl::StrCat(kHeader, Values(m, index, amax));
}

std::string TunableRow(int m, absl::string_view winner) {
  return absl::StrCat("GemmTunableOp_Half_NN,nn_", m, "_128_128,", winner, ",0.0231\n");
}

class Tuning : public testing::Test {
 protected:
  ProcessResult Check(absl::string_view file, absl::string_view format = "text") const {
    return RunGemmlogic({"tuning", "check", root_.Write("tuning.csv", file), "--library", old_,
                         "--format", std::string(format)});
  }

  // Gives the result, and the new file in `migrated_`.
  ProcessResult Migrate(absl::string_view file, const InstalledText& to,
                        std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.begin(),
                     {"tuning", "migrate", root_.Write("tuning.csv", file), "--from", old_, "--to",
                      to.Install(root_, "new"), "-o", root_ / "out.csv"});
    ProcessResult result = RunGemmlogic(arguments);
    migrated_ = ReadFile(root_ / "out.csv").value_or("not written");
    return result;
  }

  // Returns the indices of the ranked answer.
  std::string Select(absl::string_view file, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"select", old_, "--device", "mi300x", "--format", "json",
                                         "--override", root_.Write("tuning.csv", file)});
    const std::string json = RunGemmlogic(arguments).out;
    std::string indices;
    constexpr absl::string_view kField = "\"index\":";
    for (size_t at = 0; (at = json.find(kField.data(), at)) != std::string::npos;) {
      at += kField.size();
      absl::StrAppend(&indices, indices.empty() ? "" : " ", json.substr(at, 2));
    }
    return indices;
  }

  const TempDir root_;
  const InstalledText old_text_ = {
      .solutions = {{10, 128},
                    {11, 256},
                    {12, 64, "PGR2", R"({"type": "Free0SizeMultiple", "index": 0, "value": 2},)"},
                    {13, 32, "PGR1"},
                    {14, 32, "PGR1"},
                    {.index = 15, .amax = true}}};
  const std::string old_ = old_text_.Install(root_, "old");
  std::string migrated_;
};

TEST_F(Tuning, EachReleaseTriesTheRowsOfAKeyInItsOwnWay) {
  // Solution 12 turns an odd M down, and the search itself answers with 10.
  const std::string file = absl::StrCat(kVersion, Row(65, 12), Row(65, 11), Row(65, 13));
  EXPECT_EQ(Select(file, {"-m", "65", "--profile", "2026"}), "11");
  EXPECT_EQ(Select(file, {"-m", "65", "--profile", "6.4"}), "13");
  EXPECT_EQ(Select(file, {"-m", "65", "--profile", "7.2"}), "10");
  const auto check = [&](const char* profile) {
    return RunGemmlogic(
               {"tuning", "check", root_ / "tuning.csv", "--library", old_, "--profile", profile})
        .out;
  };
  EXPECT_TRUE(
      Contains(check("6.4"), "index 11: shadowed: line 7 has the same key and is tried first"));
  EXPECT_TRUE(Contains(check("7.2"), "rows: 2 shadowed, 1 rejected\n"));
}

TEST_F(Tuning, MigrateGivesEachLibraryItsOwnProfile) {
  const InstalledText recent = {.recent = true};
  EXPECT_TRUE(Contains(Migrate(Row(128, 11), recent).out, "old profile 2024, new profile 2026\n"));
  EXPECT_TRUE(
      Contains(Migrate(Row(128, 11), recent, {"--old-profile", "6.4", "--profile", "7.2"}).out,
               "old profile 6.4, new profile 7.2\n"));
}

TEST_F(Tuning, CheckGivesEachRowItsVerdict) {
  const ProcessResult result =
      Check(absl::StrCat(kVersion, Row(128, 11), Row(128, 12), Row(64, 99), Row(65, 12), Row(66, 0),
                         Values(67, 11), Row(65, 11), Row(128, 15, /*amax=*/1)));
  EXPECT_EQ(result.exit_status, 1) << result.err;
  for (const char* line : {
           "tuning.csv:3: 128x128x128 NN f16_r, index 11: ok\n"
           "  it names:   index 11, 256x128x32, GridBased\n"
           "  without it: index 12, 64x128x32, GridBased, from line 5\n",
           "index 12: shadowed: line 3 has the same key and comes first",
           "index 99: missing: no gfx942 solution has this index\n"
           "  without it: index 10, 128x128x32, GridBased\n",
           "65x128x128 NN f16_r, index 12: rejected: ",
           "index 0: ignored: hipBLASLt drops a row whose index is not positive",
           "67x128x128 NN f16_r, index 11: ignored: hipBLASLt reads a row only directly below",
           // The earlier rows of their keys reject these two problems.
           "65x128x128 NN f16_r, index 11: ok",
           "index 15: ok",
           "rows: 3 ok, 1 shadowed, 1 rejected, 1 missing, 2 ignored\n",
       }) {
    EXPECT_TRUE(Contains(result.out, line));
  }
  EXPECT_EQ(Check(kVersion + Row(128, 11)).exit_status, 0);
  EXPECT_EQ(Check(kVersion + Row(128, 11) + absl::StrReplaceAll(Row(64, 11), {{"f32_r", "f99"}}))
                .exit_status,
            1);
}

TEST_F(Tuning, CheckReadsTunableOp) {
  const ProcessResult result =
      Check(TunableRow(128, "Default") + TunableRow(128, "Gemm_Hipblaslt_11") +
                TunableRow(64, "Gemm_Hipblaslt_12"),
            "json");
  EXPECT_EQ(result.exit_status, 1) << result.err;
  for (const char* part : {R"({"line":1,"status":"foreign","index":null,)",
                           R"({"line":2,"status":"shadowed","index":11,)",
                           R"("exists":true,"accepts":true,"shadowed_by":1,)",
                           R"({"line":3,"status":"ok","index":12,)"}) {
    EXPECT_TRUE(Contains(result.out, part));
  }
}

TEST_F(Tuning, MigrateFollowsSolutionsAndListsTheRest) {
  // The new build names one more parameter. 12 is gone, and 11 could be either of two.
  const InstalledText to = {.recent = true,
                            .compressed = true,
                            .solutions = {{1200, 32, "PGR1_PLR1"},
                                          {1201, 32, "PGR1_PLR1"},
                                          {7, 256, "PGR2_PLR0"},
                                          {8, 256, "PGR2_PLR1"},
                                          {9, 128, "PGR1_PLR1"},
                                          {500, 128, "PGR2_PLR1"}},
                            .rows = {}};
  const auto crlf = [](const std::string& text) {
    return absl::StrReplaceAll(text, {{"\n", "\r\n"}});
  };
  const ProcessResult result =
      Migrate(crlf(absl::StrCat(kVersion, Row(16, 10), Row(32, 11), "# mine\n", Row(48, 12),
                                Row(64, 14), Row(80, 99))),
              to, {"--git-version", "5e6f7a8b9"});
  EXPECT_EQ(result.exit_status, 1) << result.err;
  EXPECT_EQ(migrated_, crlf(absl::StrCat("Git Version: 5e6f7a8b9\n", Row(16, 500), "# mine\n",
                                         Row(64, 1201))));
  for (const char* line :
       {"index 10: migrated to 500", "index 11: ambiguous: it could be any of 7, 8",
        "index 12: removed", "it was Cijk_Ailk_Bljk_HHS_BH_MT64x128x32", "index 99: unknown",
        "rows: 2 migrated, 1 ambiguous, 1 removed, 1 unknown"}) {
    EXPECT_TRUE(Contains(result.out, line));
  }
  EXPECT_TRUE(Contains(result.err, "those that both sides have"));
}

TEST_F(Tuning, MigrateToTheSameLibraryChangesNothing) {
  std::string file(kVersion);
  for (const InstalledText::Solution& solution : old_text_.solutions) {
    file += Row(128, static_cast<int>(solution.index));
  }
  const ProcessResult result = Migrate(file, old_text_);
  EXPECT_EQ(result.exit_status, 0) << result.out;
  EXPECT_EQ(migrated_, file);
  EXPECT_TRUE(Contains(result.err, "Give --git-version"));
}

TEST_F(Tuning, MigrateKeepsASharedHeaderAndAddsAVersion) {
  Migrate(Row(16, 12) + Values(32, 10), {}, {"--git-version", "1a2b3c4d"});
  EXPECT_EQ(migrated_, absl::StrCat(kVersion, Row(32, 10)));
}

TEST_F(Tuning, MigrateWarnsOfRowsThatItCannotRead) {
  const std::string file = Row(16, 10) + absl::StrReplaceAll(Row(32, 11), {{"f32_r", "f99"}});
  const ProcessResult result = Migrate(file, {});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(Contains(result.err, "rows that cannot be read (1) still have their old index"));
}

TEST_F(Tuning, MigrateRewritesNames) {
  const auto named = [](int index, absl::string_view tokens) {
    return absl::StrReplaceAll(
        Row(16, index),
        {{"CUs", "CUs,solution_name"},
         {"304", absl::StrCat("304,Cijk_Ailk_Bljk_HHS_BH_MT128x128x32_MI16x16x1_SN_", tokens,
                              "_SU0_WGM8")}});
  };
  EXPECT_TRUE(Contains(Check(kVersion + named(11, "PGR2")).out, "index 11: renamed"));
  Migrate(named(10, "PGR2") + named(11, "PGR2"),
          {.solutions = {{20, 128, "PGR2_PLR1"}, {21, 256}}, .rows = {}});
  EXPECT_EQ(migrated_, named(20, "PGR2_PLR1"));
}

TEST_F(Tuning, MigrateSetsValidatorsAndKeepsOtherWinners) {
  const auto file = [](absl::string_view version, absl::string_view winner) {
    return absl::StrCat("Validator,PT_VERSION,2.6.0\nValidator,HIPBLASLT_VERSION,", version,
                        "\nValidator,GCN_ARCH_NAME,gfx942:sramecc+:xnack-\n",
                        TunableRow(16, winner), TunableRow(32, "Default"),
                        TunableRow(48, "Gemm_Rocblas_10"));
  };
  const InstalledText to = {.solutions = {{7, 128}}, .rows = {}};
  const std::string original = file("1000-1a2b", "Gemm_Hipblaslt_10");
  for (const char* bad : {"NO_SUCH=1", "PT_VERSION=2,6", "PT_VERSION"}) {
    EXPECT_EQ(Migrate(original, to, {"--validator", bad}).exit_status, 2) << bad;
    EXPECT_EQ(migrated_, "not written");
  }
  const ProcessResult result = Migrate(original, to, {"--validator", "HIPBLASLT_VERSION=1200-9f"});
  EXPECT_EQ(result.exit_status, 0) << result.err;
  EXPECT_EQ(migrated_, file("1200-9f", "Gemm_Hipblaslt_7"));
  EXPECT_TRUE(Contains(result.err, "the validators PT_VERSION are not set"));
  EXPECT_TRUE(Contains(result.err, "rows with a rocBLAS index (1)"));
}

TEST_F(Tuning, RefusesWhatCannotBeMeant) {
  EXPECT_TRUE(
      Contains(Migrate(Row(16, 10), {.architecture = "gfx90a"}).err, "no solutions for gfx942"));
  EXPECT_TRUE(Contains(Check("m,n,k\n1,2,3\n").err, "no row names a solution"));
  root_.Write("logic/a.yaml", LogicText().ToString());
  root_.Write("logic/b.yaml", LogicText().ToString());
  const ProcessResult result = RunGemmlogic(
      {"tuning", "check", root_.Write("tuning.csv", Row(16, 10)), "--library", root_ / "logic"});
  EXPECT_EQ(result.exit_status, 2);
  EXPECT_TRUE(Contains(result.err, "name the installed library"));
  InstalledText{.architecture = "gfx90a"}.Install(root_, "old");
  EXPECT_TRUE(Contains(Check(TunableRow(16, "Gemm_Hipblaslt_10")).err, "give --device"));
}

TEST_F(Tuning, AnOverrideTakesTheFirstPlace) {
  EXPECT_EQ(Select(kVersion + Row(64, 12), {}), "10");
  EXPECT_EQ(Select(kVersion + Row(128, 12), {"--lda", "256"}), "12");
  EXPECT_EQ(Select(kVersion + Row(128, 12), {"--top", "2"}), "12 10");
  EXPECT_EQ(Select(kVersion + Row(128, 10), {"--top", "2"}), "10");
  EXPECT_EQ(Select(kVersion + Row(65, 99) + Row(65, 12) + Row(65, 13) + Row(65, 11), {"-m", "65"}),
            "13");
  EXPECT_EQ(Select(kVersion + Row(64, 12) + Values(128, 12), {}), "10");
}

TEST_F(Tuning, ShowFindsASolutionInEveryWay) {
  const ProcessResult json = RunGemmlogic({"show", old_, "--index", "11", "--format", "json"});
  EXPECT_TRUE(Contains(json.out, R"("MacroTile0":"256")"));
  constexpr absl::string_view kField = R"("fingerprint":")";
  const std::string fingerprint = json.out.substr(json.out.find(kField.data()) + kField.size(), 16);
  const std::pair<std::string, std::string> ways[] = {
      {"--index", "11"},
      {"--fingerprint", fingerprint},
      {"--name", "Cijk_Ailk_Bljk_HHS_BH_MT256x128x32_MI16x16x1_SN_PGR2"},
      {"--solution", old_text_.ShardName() + "#1"}};
  for (const auto& [option, value] : ways) {
    const ProcessResult result = RunGemmlogic({"show", old_, option, value});
    EXPECT_EQ(result.exit_status, 0) << result.err;
    EXPECT_TRUE(Contains(result.out, "  global index  11\n"));
    EXPECT_TRUE(Contains(result.out, "    PrefetchGlobalRead: 2\n"));
  }
  EXPECT_EQ(RunGemmlogic({"show", old_, "--index", "99"}).exit_status, 1);
  EXPECT_EQ(RunGemmlogic({"show", old_, "--index", "11", "--device", "gfx90a"}).exit_status, 1);
  EXPECT_EQ(RunGemmlogic({"show", old_}).exit_status, 2);
}

TEST_F(Tuning, AFileWithoutAVersionOnItsFirstLineIsDiscarded) {
  const std::string row = Row(128, 11);
  EXPECT_EQ(Select(absl::StrCat(kVersion, row), {}), "11");
  for (const std::string& file :
       {row, absl::StrCat("\n", kVersion, row), absl::StrCat("Git Version:1a2b\n", row)}) {
    const ProcessResult result = Check(file);
    EXPECT_EQ(result.exit_status, 1);
    EXPECT_TRUE(Contains(result.out, "discards the whole file"));
    EXPECT_EQ(Select(file, {}), "10");
  }
  EXPECT_TRUE(Contains(Check(absl::StrCat("Git Version: 1a2b\r\n", row)).err, "CR LF"));
}

}  // namespace
}  // namespace gemmlogic::test
