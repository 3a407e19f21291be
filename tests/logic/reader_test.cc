#include "gemmlogic/logic/reader.h"

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

LogicFile Read(const std::string& text, const ReadOptions& options = {}) {
  return ReadLogicFile("f.yaml", text, options);
}

LogicText Sample(bool mapping_layout) {
  return {.mapping_layout = mapping_layout,
          .cu_count = 228,
          .problem_type = {{"UseBias", "1"}},
          .solutions = {Tile(128, 64), Tile(64, 64, 64, {{"GlobalSplitU", "4"}})},
          .rows = {{{64, 32, 1, 16}, 1, "2.5"}, {{8, 8, 2, 8, 9, 9, 9, 9}, 0}}};
}

TEST(Reader, BothLayoutsGiveOneModel) {
  for (const bool mapping_layout : {false, true}) {
    const std::string text = Sample(mapping_layout).ToString();
    const LogicFile file = Read(text);
    Must(file.status());
    EXPECT_EQ(file.mapping_layout(), mapping_layout);
    EXPECT_EQ(file.header.target->name, "gfx942");
    EXPECT_EQ(file.header.cu_count, 228);
    EXPECT_EQ(Summary(*file.header.problem_type), "NN f16_r x f16_r > f16_r, compute f32_r, bias");
    EXPECT_EQ(file.library_type, LibraryType::kGridBased);
    ASSERT_EQ(file.solutions.size(), 2);
    EXPECT_EQ(file.solutions[1].spec.global_split_u, 4);
    EXPECT_EQ(file.solutions[1].PositionOf("GlobalSplitU").line, LineOf(text, "GlobalSplitU"));
    EXPECT_EQ(file.solutions[1].fingerprint,
              Read(Sample(false).ToString()).solutions[1].fingerprint);
    ASSERT_EQ(file.rows.size(), 2);
    EXPECT_EQ(file.rows[0].speed, 2.5);
    EXPECT_EQ(file.rows[1].size, (SizeKey{8, 8, 2, 8}));
    EXPECT_EQ(file.RowNode(file.rows[1]).position().line, LineOf(text, "[8, 8, 2"));
  }
}

TEST(Reader, FilesAsPeopleSaveThemReadAlike) {
  const std::string clean = Sample(true).ToString();
  const LogicFile expected = Read(clean);
  for (const std::string& text :
       {absl::StrReplaceAll(clean, {{"\n", "\r\n"}}), "\xef\xbb\xbf" + clean,
        "---\n" + clean + "...\n", "%YAML 1.1\n---\n" + clean + "---\n",
        absl::StrReplaceAll(clean, {{"\n", "  # caf\xc3\xa9\n\n"}}),
        clean.substr(0, clean.size() - 1), absl::StrReplaceAll(clean, {{": true", ":\tTrue"}}),
        absl::StrReplaceAll(clean, {{"- - [", "- [["},
                                    {"]\n  - [1, 2.5]", "], [1, 2.5]]"},
                                    {"]\n  - [0, 0.0]", "], [0, 0.0]]"}})}) {
    const LogicFile file = Read(text);
    Must(file.status());
    ASSERT_EQ(file.rows.size(), 2);
    EXPECT_EQ(file.rows[1].size, expected.rows[1].size);
    EXPECT_EQ(file.solutions[1].fingerprint, expected.solutions[1].fingerprint);
  }
}

TEST(Reader, ResolvesConfigOverSolutionOverDefaultsOverBuiltIn) {
  const TempDir folder;
  folder.Write(
      "deep/mine.s",
      "v_nop\r\n.amdgpu_metadata\r\n---\r\ncustom.config:\r\n  StaggerU: 1\r\n"
      "  MatrixInstruction: [16, 16, 16, 1, 1, 4, 9, 4, 1]\r\n"
      "  InternalSupportParams: {KernArgsVersion: 0}\r\n"
      "amdhsa.kernels:\r\n- .group_segment_fixed_size: 4096\r\n...\r\n.end_amdgpu_metadata\r\n");
  const KernelSources kernels(Must(OpenFolder(folder.path())));
  const std::string text =
      LogicText{
          .default_solution = {{"StaggerU", "3"}, {"WorkGroupMapping", "3"}, {"GlobalSplitU", "3"}},
          .solutions = {Tile(128, 128, 32,
                             {{"CustomKernelName", "mine"},
                              {"StaggerU", "2"},
                              {"WorkGroupMapping", "2"},
                              {"LdsNumBytes", "99999"},
                              {"InternalSupportParams", "{SupportUserGSU: false}"}})}}
          .ToString();
  const LogicFile file = Read(text, {.kernels = &kernels});
  Must(file.status());
  const KernelSpec& spec = file.solutions[0].spec;
  EXPECT_EQ(std::tuple(spec.stagger_u, spec.workgroup_mapping, spec.global_split_u, spec.xcc),
            std::tuple(1, 2, 3, 1));
  EXPECT_EQ(std::tuple(spec.macro_tile_m, spec.macro_tile_n, spec.lds_bytes),
            std::tuple(256, 144, 4096));
  EXPECT_TRUE(spec.args_version == 0 && !spec.supports_user_split && spec.universal_args);
  EXPECT_FALSE(spec.source_missing);
  EXPECT_TRUE(Read(text).solutions[0].spec.source_missing);
  EXPECT_TRUE(FailsWith(
      Read(absl::StrReplaceAll(text, {{"mine", "other"}}), {.kernels = &kernels}).status(),
      "no other.s"));
}

TEST(Reader, WorksOutWhatIsStaleOrAutomatic) {
  const std::string text =
      LogicText{.solutions = {Tile(64, 32, 32,
                                   {{"GlobalSplitUAlgorithm", "MultipleBufferSingleKernel"},
                                    {"_GlobalAccumulation", "null"},
                                    {"_WorkspaceSizePerElemC", "0"},
                                    {"GlobalReadVectorWidthA", "-1"},
                                    {"GlobalReadVectorWidthB", "-1"}})}}
          .ToString();
  const KernelSpec spec = Read(text).solutions[0].spec;
  EXPECT_EQ(spec.accumulation, Accumulation::kMultipleBufferSingleKernel);
  EXPECT_EQ(spec.workspace_element_bytes, 4);
  EXPECT_EQ(std::pair(spec.read_width_a, spec.read_width_b), std::pair(8, 4));
  EXPECT_EQ(spec.args_version, 3);
  EXPECT_EQ(Read(text, {Profile2024()}).solutions[0].spec.args_version, 2);
}

TEST(Reader, AnAbsentSupportUserArgsNamedAnotherGroupIn2024) {
  const LogicHeader header = Read(LogicText().ToString()).header;
  EXPECT_EQ(GroupName(header, Behavior()), "_HH_HH_UA_Type_HH_HPA");
  EXPECT_EQ(GroupName(header, Profile2024()), "_HH_HH_Type_HH_HPA");
}

TEST(Reader, ParametersStayWhereTheyAreWhenFilesMove) {
  std::vector<LogicFile> files;
  files.push_back(Read(Sample(true).ToString()));
  const ParameterSet* const second = files[0].solutions[1].written;
  files.resize(files.capacity() + 1);
  const std::vector<ParameterSet>& sets = files[0].parameter_sets;
  EXPECT_EQ(&sets[2], second);  // After DefaultSolution and the first.
  EXPECT_EQ(files[0].solutions[1]["GlobalSplitU"].integer(), 4);
}

TEST(Reader, AFaultHasItsLineAndStopsNothingElse) {
  using enum Fault::Kind;
  const std::tuple<const char*, const char*, Fault::Kind, const char*> cases[] = {
      {"MacroTile0: 128", "MacroTile0: 0", kValue, "MacroTile0 is 0"},
      {"DepthU: 32", "DepthU: 99999999999999999999", kValue, "whole numbers"},
      {"GlobalSplitU: 4", "GlobalSplitU: four", kValue, "GlobalSplitU is four"},
      {"GlobalSplitU: 4", "AssertFree0ElementMultiple: 0", kValue,
       "AssertFree0ElementMultiple is 0"},
      {"GlobalSplitU: 4", "WorkGroupMappingXCC: null", kValue, "is null"},
      {"  DataType: 4", "  DataType: 77", kValue, "a data type"},
      {"UseBeta: true", "UseBeta: maybe", kValue, "true or false"},
      {"ArchitectureName: gfx942", "ArchitectureName: gfx999", kUnknownTarget, "the targets are"},
      {"CUCount: 228", "CUCount: -4", kHeader, "positive count"},
      {"LibraryType: GridBased", "LibraryType: GridBa", kHeader, "expected Equality"},
      {"IndexOrder: [2, 3, 0, 1]", "IndexOrder: [0, 1, 2, 3]", kHeader, "M, N, batch, K"},
      {"[1, 2.5]", "[2, 2.5]", kDanglingRow, "names solution 2"},
      {"[1, 2.5]", "[-1, 2.5]", kDanglingRow, "names solution -1"},
      {"[64, 32, 1, 16]", "[64, -32, 1, 16]", kRowShape, "none negative"},
      {"[64, 32, 1, 16]", "[64, 32]", kRowShape, "M, N, batch and K"}};
  for (const auto& [from, to, kind, message] : cases) {
    const std::string text = absl::StrReplaceAll(Sample(true).ToString(), {{from, to}});
    const LogicFile file = Read(text);
    ASSERT_EQ(file.faults.size(), 1) << to;
    EXPECT_EQ(file.faults[0].kind, kind) << to;
    EXPECT_TRUE(FailsWith(file.status(), absl::StrCat("f.yaml:", LineOf(text, to), ":")));
    EXPECT_TRUE(FailsWith(file.status(), message));
    EXPECT_EQ(file.solutions.size(), 2);
  }
}

TEST(Reader, NoCutOffFilePassesForAWholeOne) {
  for (const bool mapping_layout : {false, true}) {
    const std::string text = Sample(mapping_layout).ToString();
    for (size_t size = 0; size + 1 < text.size(); size += 7) {
      EXPECT_FALSE(Read(text.substr(0, size)).status().ok()) << size;
    }
  }
}

TEST(Reader, PeeksAtTheHeaderOfEitherLayout) {
  for (const bool mapping_layout : {false, true}) {
    const std::string text = Sample(mapping_layout).ToString();
    const std::optional<LogicHeader> header =
        PeekHeader(text.substr(0, text.find("MIBlock") + 12), {});
    ASSERT_TRUE(header);
    EXPECT_EQ(header->cu_count, 228);
    EXPECT_EQ(header->problem_type, Read(text).header.problem_type);
    EXPECT_FALSE(PeekHeader(text.substr(0, text.find("UseBias")), {})->problem_type);
    EXPECT_FALSE(PeekHeader(text.substr(0, 20), {}));
  }
}

}  // namespace
}  // namespace gemmlogic::test
