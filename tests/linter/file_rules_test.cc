// The rules that judge one file. Each case changes one thing in a file on which its rule is silent.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/matrix_instruction.h"
#include "linter/lint_result.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using enum lint::Severity;

constexpr std::nullopt_t kSilent = std::nullopt;

struct Sample {
  std::string path;
  std::string text;
};

Sample Plain(const LogicText& file = {},
             const std::string& folder = "aquavanjaram/gfx942/GridBased",
             const std::string& name = "a_Cijk_Ailk_Bljk_HHS_BH.yaml") {
  return {absl::StrCat(folder, "/", name), file.ToString()};
}

Sample With(const Settings& changes, LogicText file = {}) {
  file.solutions = {Tile(128, 128, 32, changes)};
  return Plain(file, "logic");
}

Sample Pair() {
  return Plain({.solutions = {Tile(128, 128), Tile(128, 128, 32, {{"StaggerU", "4"}})},
                .rows = {{{128, 128, 1, 128}, 0}, {{256, 256, 1, 256, 256, 256, 256, 256}, 1}}});
}

Sample Mapping() {
  return With({{"StaggerU", "4"}},
              {.mapping_layout = true, .default_solution = {{"StaggerU", "8"}}});
}

Sample Gfx950(const std::string& folder, const std::string& devices) {
  return Plain({.architecture = "gfx950", .device_names = devices}, folder);
}

Sample Navi() {
  return With({{"WavefrontSize", "32"}, {"MIInputPerThread", "16"}}, {.architecture = "gfx1100"});
}

Sample Swapped() {
  return With({{"MatrixInstruction", "[32, 16, 128, 1]"},
               {"MIBlock", "[32, 16, 128, 1, 1, 1]"},
               {"SourceSwap", "true"},
               {"MatrixInstN", "32"},
               {"MatrixInstK", "128"},
               {"MIInputPerThread", "128"},
               {"WavefrontSize", "32"}},
              {.mapping_layout = true,
               .architecture = "gfx1250",
               .problem_type = {{"DataType", "21"}, {"DestDataType", "7"}}});
}

Sample WideK() {
  return With({{"MatrixInstruction", "[16, 16, 32, 1]"},
               {"MIBlock", "[16, 16, 32, 1, 1, 1]"},
               {"MatrixInstK", "32"},
               {"MIInputPerThread", "8"}},
              {.mapping_layout = true, .architecture = "gfx950"});
}

Sample Handwritten() {
  return With({{"CustomKernel",
                "{name: skinny, args: [], grid: [StreamKNoBatch, One, One],\n"
                "      macrotile: [128, 128, 32], threads: [256, 1, 1]}"},
               {"StreamK", "3"},
               {"KernelNameMin", "skinny"},
               {"SolutionNameMin", "skinny"},
               {"LdsNumBytes", "1024"},
               {"AssertSizeLessThan", "{1: 5}"}},
              {.library_type = "Range", .rows = {{{9, -1, 1, 4, 1, 1, 8, -1}, 0}}});
}

Sample Gradient() {
  return With({{"_WorkspaceSizePerElemBias", "4"}},
              {.problem_type = {{"Gradient", "true"}, {"UseBias", "1"}}});
}

Sample Biased() {
  Sample sample = With(
      {{"KernelNameMin", "Cijk_Ailk_Bljk_HHS_BH_BiasSH_AS_MT128x128x32"}, {"SolutionNameMin", ""}},
      {.problem_type = {{"UseBias", "1"},
                        {"BiasDataTypeList", "[0, 4]"},
                        {"Activation", "true"},
                        {"ActivationType", "hipblaslt_all"},
                        {"UseScaleAB", "''"}}});
  sample.path = "a_Cijk_Ailk_Bljk_HHS_BH_Bias_HA_S_UserArgs.yaml";
  return sample;
}

Sample Fnuz() {
  Sample sample =
      Plain({.problem_type = {{"DataType", "11"}}}, "logic", "a_Cijk_Ailk_Bljk_F8HS_BH.yaml");
  sample.text = Replaced(sample.text, "5.0.0", "4.33.0");
  return sample;
}

Sample Xcc(int cu_count, const std::string& folder, const std::string& group = "-1") {
  return Plain(
      {.cu_count = cu_count,
       .solutions = {Tile(128, 128, 32,
                          {{"WorkGroupMappingXCC", "2"}, {"WorkGroupMappingXCCGroup", group}})}},
      folder);
}

struct Case {
  std::string rule;
  Sample sample;
  std::string from;
  std::string to;
  std::optional<lint::Severity> severity;
  std::string message;  // Part of it.
  std::string line;     // Text on the line of the finding, if that is not the changed one.
  Dialect dialect = Dialect::kHipblaslt;
};

// clang-format off
std::vector<Case> Cases() {
  const Sample uid = With({{"SolutionUID", "0uR2gI270f1q"}});
  const Sample copy = With({{"ProblemType", "{TransposeA: false, UseBeta: true}"}});
  const Sample lds = With({{"LdsNumBytes", "65536"}, {"MaxLDS", "-1"}});
  const Sample cu80 = Plain({.cu_count = 80}, "aquavanjaram/gfx942_80cu/GridBased");
  const Sample chip = Gfx950("gfx950/gfx950_id75a3/GridBased", "[Device 75a3, Device 75a2]");
  return {
    {"arch-folder", Plain(), "gfx942\n- [", "gfx941\n- [", kError, "folder is for gfx942", "gfx941"},
    {"arch-folder", Plain({}, "aquavanjaram/GridBased"), "gfx942\n- [", "gfx90a\n- [", kError, "aquavanjaram", "gfx90a"},
    {"arch-folder", Plain({}, "gfx942/checkout/logic"), "gfx942\n- [", "gfx90a\n- [", kSilent},
    {"arch-folder", Plain({.architecture = "gfx1250"}, "gfx1250"), "- gfx1250", "- gfx1250v0", kError, "schedule"},
    {"bias-workspace", Gradient(), "ElemBias: 4", "ElemBias: 0", kWarning, "needs 4 bytes"},
    {"cu-count-folder", cu80, "{Architecture: gfx942, CUCount: 80}", "gfx942 ", kError, "every gfx942"},
    {"cu-count-folder", cu80, "CUCount: 80", "CUCount: 20", kError, "CUCount is 20"},
    {"cu-count-folder", Plain({.architecture = "gfx90a"}, "aldebaran/110CU/GridBased"), "74a1", "740c", kSilent},
    {"dangling-row", Plain(), "[0, 0.0]", "[1, 0.0]", kError, "solution 1"},
    {"device-ids", Plain(), "74a1", "738c", kWarning, "Device 738c is no gfx942 device"},
    {"device-ids", Plain(), "74a1", "0049", kSilent},
    {"device-ids", Plain(), "[Device 74a1]", "[]", kError, "empty"},
    {"device-ids", Gfx950("gfx950", "[Device 75a0]"), "75a0", "0049", kError},
    {"device-ids", chip, "75a2", "75a0", kError, "must not list Device 75a0"},
    {"device-ids", chip, "75a3", "75b3", kError, "needs Device 75a3"},
    {"duplicate-key", Plain(), "DepthU: 32\n", "DepthU: 64\n    DepthU: 32\n", kError, "32 overrides 64", "DepthU: 32"},
    {"duplicate-key", Plain(), "UseBeta: true\n", "UseBeta: true\n  UseBeta: 1\n", kWarning, "same value", "UseBeta: 1"},
    {"duplicate-key", copy, "UseBeta: true}", "UseBeta: true, UseBeta: false}", kError},
    {"duplicate-name", Pair(), "_SN_V1", "_SN_V0", kWarning, "solution 0 has the same name"},
    {"duplicate-size", Pair(), "[256, 256, 1, 256,", "[128, 128, 1, 128,", kError, "another solution"},
    {"duplicate-size", Pair(), "[256, 256, 1, 256,", "[128, 128, 1, 128,", kWarning, "", "", Dialect::kRocblas},
    {"duplicate-solution", Pair(), "StaggerU: 4", "StaggerU: 32", kWarning, "as solution 0", "\n  - DepthU"},
    {"gemm-type", Plain(), "DestDataType: 4", "DestDataType: 1", kError, "to f64_r", " DataType"},
    {"header-lines", Plain(), "- {Min", "# tuned\n- {Min", kError, "line 1", "- {Min"},
    {"header-shape", Plain(), "- GridBased", "- null\n- GridBased", kError, "pushes it down"},
    {"header-shape", Plain(), "- GridBased", "- GridBased\n- GridBased", kSilent, "", "", Dialect::kHipsparselt},
    {"invalid-solution", Plain(), "Valid: true", "Valid: false", kError},
    {"invalid-solution", Plain(), "Valid: true", "Valid: false", kSilent, "", "", Dialect::kRocblas},
    {"isa-arch", Plain(), "[9, 4, 2]", "[9, 4, 1]", kWarning, "gfx942 is [9, 4, 2]"},
    {"isa-arch", Plain(), "[9, 4, 2]", "[9, 9, 9]", kError, "no target"},
    {"kernel-name", Plain(), "MT128x128x32", "MT128x128x64", kError, "says MT128x128x64"},
    {"kernel-name", Plain(), "MI16x16x1", "MI32x32x1", kError, "says MI32x32x1"},
    {"kernel-name", Plain(), "MI16x16x1", "MI16x16x16x1", kSilent},
    {"kernel-name", Handwritten(), "SolutionNameMin: skinny", "SolutionNameMin: wide", kError, "skinny"},
    {"key-order", Plain(), "NumThreads", "ANumThreads", kError, "belongs before"},
    {"lds-capacity", lds, "65536", "65540", kError, "65540 bytes of LDS, but gfx942 has 65536"},
    {"lds-capacity", lds, "MaxLDS: -1", "MaxLDS: 32768", kError, "MaxLDS is 32768", "LdsNumBytes"},
    {"lds-capacity", lds, "DepthU: 32", "DepthU: 256", kError, "need 131072"},
    {"lds-capacity", WideK(), "DepthU: 32", "DepthU: 256", kSilent},
    {"lds-capacity", Handwritten(), "LdsNumBytes: 1024", "LdsNumBytes: 67072", kWarning},
    {"library-type", Plain(), "- GridBased", "- Euclidean", kError, "Euclidean"},
    {"library-type", Plain(), "- GridBased", "- Euclidean", kSilent, "", "", Dialect::kHipsparselt},
    {"library-type-folder", Plain(), "- GridBased", "- Equality", kError, "folder says GridBased"},
    {"library-type-folder", Plain({.library_type = "Prediction"}, "gfx942/Origami/Origami_nta4"), "- Prediction", "- FreeSize", kError},
    {"library-type-folder", Plain({}, "logic", "GridBased_a.yaml"), "- GridBased", "- Equality", kWarning},
    {"list-layout", Mapping(), Mapping().text, Plain().text, kError},
    {"locked-out", Xcc(0, "logic"), "XCC: 2", "XCC: 32", kWarning, "1 of 1 solutions are unreachable on mi300x", "gfx942\n- ["},
    {"locked-out", Xcc(0, "logic"), "XCC: 2", "XCC: 8", kNote, "mi300x-cpx", "gfx942\n- ["},
    {"locked-out", Xcc(304, "logic"), "XCC: 2", "XCC: 8", kSilent},
    {"macro-tile", Plain(), "MacroTile1: 128", "MacroTile1: 256", kError, "is 128"},
    {"macro-tile", Handwritten(), "MIWaveTile: [4, 4]", "MIWaveTile: [1, 1]", kSilent},
    {"macro-tile", Handwritten(), "[128, 128, 32]", "[128, 64, 32]", kWarning, "128x64x32"},
    {"matrix-instruction", WideK(), "ArchitectureName: gfx950", "ArchitectureName: gfx942", kError, "gfx942 has no [16, 16, 32, 1]", "MatrixInstruction: ["},
    {"matrix-instruction", Swapped(), "ArchitectureName: gfx1250", "ArchitectureName: gfx1250-strict", kError, "has no", "MatrixInstruction: ["},
    {"matrix-instruction", Swapped(), "MatrixInstM: 16", "MatrixInstM: 32", kError, "expected 16 (SourceSwap swaps M and N), found 32"},
    {"matrix-instruction", Plain(), "[16, 16, 16, 1, 1, 1]", "[16, 16, 16, 1, 1, 2]", kError, "MIBlock"},
    {"matrix-instruction", Navi(), "PerThread: 16", "PerThread: 8", kError, "expected 16"},
    {"matrix-instruction", Plain(), "Instruction: true", "Instruction: false", kError, "not enabled"},
    {"matrix-instruction", Plain(), " DataType: 4", " DataType: 7", kError, "MFMA_BF16_1K", "DepthU"},
    {"missing-uid", uid, "    SolutionUID: 0uR2gI270f1q\n", "", kError, "", "DepthU"},
    {"nonzero-speed", Plain(), "[0, 0.0]", "[0, 1.5]", kError},
    {"parameter-type", Plain(), "TransposeA: false", "TransposeA: 0", kError, "expected false"},
    {"parameter-type", Fnuz(), "TransposeA: false", "TransposeA: 0", kWarning},
    {"parameter-type", Mapping(), "StaggerU: 8", "StaggerU: true", kError, "expected 1"},
    {"parameter-type", Plain(), "LocalSplitU: 1", "LocalSplitU: true", kSilent},
    {"parameter-value", Plain(), "MacroTile0: 128", "MacroTile0: 0", kError},
    {"problem-type-copy", copy, "{TransposeA: false", "{TransposeA: true", kWarning, "TransposeA is true here"},
    {"problem-type-copy", copy, "{TransposeA: false", "{TransposeA: 0", kSilent},
    {"problem-type-name", Biased(), "UseScaleAB: ''", "UseScaleAB: Scalar", kWarning, "lacks SAB"},
    {"problem-type-name", Biased(), "UseBias: 1", "UseBias: 0", kWarning, "has Bias"},
    {"problem-type-name", Biased(), "UseBias: 1", "UseBias: 3", kWarning, "lacks FDMN", "", Dialect::kHipsparselt},
    {"problem-type-name", Plain(), "TransposeB: false", "TransposeB: true", kWarning, "calls for Bjlk"},
    {"problem-type-name", Plain(), "DestDataType: 4", "DestDataType: 0", kWarning, "types are HSS"},
    {"problem-type-name", Fnuz(), "4.33.0", "5.0.0", kWarning, "F8NHS", " DataType"},
    {"range-bounds", Handwritten(), "[9, -1, 1, 4,", "[9, -1, 1, 5,", kError, "N is 1 to 5"},
    {"range-bounds", Handwritten(), "[9, -1, 1, 4,", "[9, 8, 1, 4,", kError, "empty"},
    {"redundant-default", Mapping(), "StaggerU: 4", "StaggerU: 8", kNote},
    {"row-shape", Plain(), "[128, 128, 1, 128]", "[128, 128, 1]", kError},
    {"row-size", Plain(), "[128, 128, 1, 128]", "[128, 0, 1, 128]", kWarning, "zero"},
    {"row-size", Pair(), "256, 256]", "255, 256]", kWarning, "lda"},
    {"row-speed", Plain(), "[0, 0.0]", "[0, .inf]", kWarning},
    {"solution-index", Pair(), "SolutionIndex: 1", "SolutionIndex: 0", kWarning, "same index"},
    {"solution-uid", uid, "0uR2gI270f1q", "0u0R2gI270f1q", kError, "base 62"},
    {"solution-uid", uid, "0uR2gI270f1q", "0uzzzzzzzzzzz", kError, "64-bit"},
    {"solution-uid", Mapping(), "StaggerU: 8", "SolutionUID: 0u1", kError, "DefaultSolution"},
    {"stale-name", Biased(), "BiasSH_", "BiasSHB_", kWarning, "calls for BiasSH"},
    {"stream-k-grid", Handwritten(), "StreamKNoBatch", "StreamKWithBatch", kError},
    {"stream-k-grid", Handwritten(), "One, One]", "One, Batch]", kError},
    {"unknown-key", Plain(), "NumThreads", "NumThraeds", kWarning, "did you mean NumThreads?"},
    {"unknown-key", Plain(), "UseBeta: true", "StaggerU: 4", kWarning, "belongs in a solution"},
    {"unknown-key", Plain(), "NumThreads", "MinKForGSU", kSilent, "", "", Dialect::kRocblas},
    {"unknown-target", Mapping(), "ArchitectureName: gfx942", "ArchitectureName: gfx924", kError},
    {"unreferenced-solution", Pair(), "[1, 0.0]", "[0, 0.0]", kWarning, "", "\n  - DepthU"},
    {"wavefront-size", Navi(), "WavefrontSize: 32", "WavefrontSize: 64", kWarning},
    {"wavefront-size", Plain(), "WavefrontSize: 64", "WavefrontSize: 32", kError},
    {"wavefront-size", Plain(), "WavefrontSize: 64", "WavefrontSize: -1", kSilent},
    {"work-group", Plain(), "[32, 8, 1]", "[64, 32, 1]", kError, "2048 threads"},
    {"work-group", Plain(), "[32, 8, 1]", "[32, 8, 3]", kError, "power of two"},
    {"work-group", Plain(), "NumThreads: 256", "NumThreads: 128", kError, "NumThreads", "WorkGroup"},
    {"work-group", Plain(), "[2, 2]", "[2, 1]", kError, "needs 128", "WorkGroup"},
    {"xcc-mapping", Xcc(0, "logic"), "XCC: 2", "XCC: 304", kError, "304"},
    {"xcc-mapping", Xcc(0, "logic"), "XCC: 2", "XCC: 8", kSilent},
    {"xcc-mapping", Xcc(0, "logic"), "XCC: 2", "XCC: -1", kSilent},
    {"xcc-mapping", Xcc(228, "logic"), "XCC: 2", "XCC: 8", kError, "228"},
    {"xcc-mapping", Xcc(38, "gfx942_38cu", "8"), "XCC: 2", "XCC: 4", kError, "38"},
    {"yaml-alias", Plain(), "[2, 3, 0, 1]", "[&a 2, 3, 0, 1]\n- *a", kError, "", "*a"},
    {"yaml-syntax", Plain(), "    Valid", "<<<<<<< HEAD\n    Valid", kError, "conflict"},
  };
}
// clang-format on

uint32_t ExpectedLine(const Case& c, const std::string& changed) {
  if (c.line.empty()) return LineOf(c.sample.text, c.from);
  return LineOf(changed, c.line) + (c.line[0] == '\n' ? 1 : 0);
}

TEST(FileRules, FireAtTheChangeAndNotWithoutIt) {
  for (const Case& c : Cases()) {
    SCOPED_TRACE(absl::StrCat(c.rule, ": ", c.from, " -> ", c.to));
    const TempDir dir;
    const lint::LintOptions options = {.paths = {dir.Write(c.sample.path, c.sample.text)},
                                       .dialect = c.dialect,
                                       .select = {c.rule}};
    EXPECT_EQ(RunLint(options).Places(), "");

    const std::string changed = Replaced(c.sample.text, c.from, c.to);
    dir.Write(c.sample.path, changed);
    const LintResult result = RunLint(options);
    EXPECT_EQ(result.hits.size(), c.severity ? 1U : 0U) << result.Places();
    if (result.hits.empty()) continue;
    EXPECT_EQ(result.hits[0].severity, c.severity);
    EXPECT_EQ(result.hits[0].line, ExpectedLine(c, changed));
    EXPECT_TRUE(Contains(result.hits[0].message, c.message));
  }
}

TEST(FileRules, EveryRuleHasACase) {
  // These have their tests below, or beside this file.
  std::set<std::string> tested = {"custom-kernel-missing", "no-fallback",   "sibling-defaults",
                                  "sibling-mismatch",      "size-conflict", "stale-baseline",
                                  "stale-known-bug",       "stray-file",    "unreadable-file"};
  for (const Case& c : Cases()) {
    if (c.severity) tested.insert(c.rule);
  }
  std::vector<std::string> names;
  for (const lint::RuleInfo* rule : lint::Rules()) names.emplace_back(rule->name);
  EXPECT_EQ(names, std::vector(tested.begin(), tested.end()));
}

TEST(FileRules, AWrongHeaderDoesNotStopTheOthers) {
  const TempDir dir;
  std::string text = Replaced(Plain().text, "- GridBased", "- null\n- GridBased");
  text = Replaced(text, "MacroTile1: 128", "MacroTile1: 64");
  const LintResult result = RunLint({.paths = {dir.Write("a.yaml", text)}});
  EXPECT_EQ(result.Of("header-shape").size(), 1U);
  EXPECT_EQ(result.Of("macro-tile").size(), 1U);
}

TEST(FileRules, ARepeatedMemberIsReportedInEachSolution) {
  const Settings odd = {{"ProblemType", "\n      UseBeta: true\n      Odd: 1"}};
  const std::string text =
      LogicText{.solutions = {Tile(32, 32, 32, odd), Tile(64, 64), Tile(96, 96, 32, odd)}}
          .ToString();
  const TempDir dir;
  EXPECT_EQ(RunLint({.paths = {dir.Write("a.yaml", text)}, .select = {"unknown-key"}}).Places(),
            absl::StrCat("a.yaml:", LineOf(text, "Odd"),
                         " unknown-key\na.yaml:", LineOf(text, "Odd", 2), " unknown-key\n"));
}

TEST(FileRules, AHandwrittenKernelIsJudgedByItsSource) {
  const TempDir dir;
  const Sample sample = With({{"CustomKernelName", "mine"}});
  lint::LintOptions options = {.paths = {dir.Write(sample.path, sample.text)}};
  EXPECT_EQ(RunLint(options).Places(), "");

  const std::string source =
      ".amdgpu_metadata\n---\ncustom.config:\n  InternalSupportParams: {KernArgsVersion: 2}\n"
      "amdhsa.kernels:\n- .name: mine\n  .group_segment_fixed_size: "
      "4096\n...\n.end_amdgpu_metadata\n";
  dir.Write("kernels/other.s", source);
  options.kernels = dir / "kernels";
  EXPECT_EQ(RunLint(options).Of("custom-kernel-missing").at(0).line,
            LineOf(sample.text, "CustomKernelName"));
  dir.Write("kernels/mine.s", source);
  EXPECT_EQ(RunLint(options).Places(), "");
  dir.Write("kernels/mine.s",
            Replaced(Replaced(source, "4096", "70000"), ".name: mine", ".name: yours"));
  const LintResult result = RunLint(options);
  EXPECT_EQ(result.Of("lds-capacity").at(0).severity, kError);
  EXPECT_TRUE(Contains(result.Of("kernel-name").at(0).message, "yours"));
}

TEST(MatrixShapes, DependOnTheTarget) {
  using enum DataType;
  const auto has = [](const char* target, DataType a, DataType b, MatrixShape shape,
                      bool sparse = false) {
    return std::ranges::count(MatrixShapes(*FindTarget(target), a, b, sparse), shape) == 1;
  };
  EXPECT_TRUE(has("gfx90a", kI8, kI8, {16, 16, 16, 1}));
  EXPECT_FALSE(has("gfx942", kI8, kI8, {16, 16, 16, 1}));
  EXPECT_TRUE(has("gfx942", kXf32, kXf32, {16, 16, 8, 1}));
  EXPECT_FALSE(has("gfx950", kXf32, kXf32, {16, 16, 8, 1}));
  EXPECT_TRUE(has("gfx950", kF8, kF4, {16, 16, 128, 1}));
  EXPECT_FALSE(has("gfx950", kF8, kF4, {16, 16, 32, 1}));
  EXPECT_TRUE(has("gfx942", kF16, kF16, {16, 16, 32, 1}, true));
  EXPECT_FALSE(has("gfx908", kF64, kF64, {16, 16, 4, 1}));
  EXPECT_FALSE(has("gfx1100", kF8, kF8, {16, 16, 16, 1}));
  EXPECT_TRUE(has("gfx1201", kF8, kBf8, {16, 16, 16, 1}));
}

}  // namespace
}  // namespace gemmlogic::test
