// `doctor`, on an installation that is whole and then with one fault planted at a time.
#include "gemmlogic/analysis/doctor.h"

#include <filesystem>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "installed/installed_text.h"
#include "support/forged_code.h"

namespace gemmlogic::test {
namespace {

using analysis::Diagnosis;

constexpr char kStem[] = "TensileLibrary_HH_HH_HA_gfx942";
constexpr char kMapping[] = "TensileLiteLibrary_lazy_gfx942_Mapping.dat";
constexpr char kHelpers[] = "Kernels.so-000-gfx942.hsaco";

ForgedKernel Main(int tile_m) {
  return {absl::StrCat("Cijk_Ailk_Bljk_HHS_BH_MT", tile_m, "x128x32_MI16x16x1_SN_PGR2")};
}

ForgedKernel Conversion(int width) { return {absl::StrCat("Cijk_SH_HAS_PostGSU2_VW", width)}; }

// Returns a MessagePack map from small indices to short names.
std::string MappingOf(const std::vector<std::pair<char, std::string>>& entries) {
  std::string bytes(1, static_cast<char>(0x80 + entries.size()));
  for (const auto& [index, name] : entries) {
    bytes += {index, '\xD9', static_cast<char>(name.size())};
    bytes += name;
  }
  return bytes;
}

// Returns the kind and check of each diagnosis, as "fault shard, note locked-out".
std::string Summary(const analysis::DoctorReport& report) {
  return absl::StrJoin(report.diagnoses, ", ", [](std::string* out, const Diagnosis& each) {
    absl::StrAppend(out, NameOf(each.kind), " ", each.check);
  });
}

class Doctor : public testing::Test {
 protected:
  Doctor() {
    library_.recent = true;
    library_.shard_edits = {{R"("globalSplitU": 1)", R"("globalSplitU": 2)"},
                            {"[32, 1]", "[32, 2]"}};
    library_.Install(root_, "lib/hipblaslt/library");
    Put(kMapping, MappingOf({{10, kStem}}));
    PutCode(ForgedElf("gfx942", {Main(128), Main(256)}));
    Put(kHelpers, ForgedElf("gfx942", {Conversion(1), Conversion(2), Conversion(4)}));
  }

  std::string Put(absl::string_view name, absl::string_view content) const {
    return root_.Write(absl::StrCat("lib/hipblaslt/library/", name), content);
  }
  std::string PutCode(const std::string& elf, const std::string& target = "gfx942") const {
    return Put(absl::StrCat(kStem, ".co"), CompressedBundle(ForgedBundle({{target, elf}})));
  }
  void Remove(absl::string_view name) const { std::filesystem::remove(Put(name, "")); }
  void Cut(absl::string_view name) const {
    const std::string path = root_ / absl::StrCat("lib/hipblaslt/library/", name);
    std::filesystem::resize_file(path, std::filesystem::file_size(path) - 9);
  }
  void Reinstall(const Edits& more) {
    library_.shard_edits.insert(library_.shard_edits.end(), more.begin(), more.end());
    library_.Install(root_, "lib/hipblaslt/library");
  }

  analysis::DoctorReport Examine(const std::string& device = "mi300x") const {
    return Must(analysis::ExamineInstallation(root_.path(), {.device = device}));
  }

  // Expects these diagnoses, of which the first has `words` in its message.
  void Expect(const std::string& summary, absl::string_view words,
              const std::string& device = "mi300x") const {
    const analysis::DoctorReport report = Examine(device);
    ASSERT_EQ(Summary(report), summary) << DoctorJson(report);
    EXPECT_TRUE(Contains(report.diagnoses.front().message, words));
    EXPECT_EQ(report.diagnoses.front().remedy.empty(),
              report.diagnoses.front().kind == Diagnosis::Kind::kUnchecked);
  }

  TempDir root_;
  InstalledText library_;
};

TEST_F(Doctor, CountsWhatItLookedAtInAWholeInstallation) {
  for (const char* device : {"mi300x", ""}) {
    EXPECT_EQ(DoctorJson(Examine(device)),
              R"({"version":1,"release":"2026","release_doubt":"","targets":["gfx942"],)"
              R"("examined":[{"target":"gfx942","shards":1,"solutions":2,"kernels_found":2,)"
              R"("plans_compared":2,"helper_kernels":3}],"faults":0,"unchecked":0,"diagnoses":[]})"
              "\n");
  }
}

TEST_F(Doctor, TellsAMissingIndexFromAnUnsupportedRadeon) {
  Expect("fault missing-index", "no index for gfx1100, only for gfx942", "rx7900xtx");
  for (const char* radeon : {"gfx1030", "gfx1032", "GFX1036", "gfx90c:xnack-"}) {
    Expect("fault unsupported-device", "hipBLASLt does not support gfx", radeon);
  }
  EXPECT_TRUE(FailsWith(analysis::ExamineInstallation(root_.path(), {.device = "gfx9420"}).status(),
                        "gfx9420"));
}

TEST_F(Doctor, FindsAnIndexThatIsCutOrAnotherTargets) {
  Put("TensileLibrary_lazy_gfx1032.dat", library_.Index());
  Put("TensileLibrary_lazy_gfx950.dat", library_.Index());
  Expect("fault other-target", "the index of gfx942", "gfx1032");
  Expect("fault other-target", "the index of gfx942", "mi355x");
  Cut(library_.IndexName());
  Expect("fault index", "");
}

TEST_F(Doctor, FindsAShardThatIsCutOrMissing) {
  Cut(library_.ShardName());
  Expect("fault shard", "");
  Remove(library_.ShardName());
  Expect("fault shard", "missing");
}

TEST_F(Doctor, SaysThatItDidNotLookAtAShardThatItCannotUnderstand) {
  library_.solutions[0].more_predicates = R"({"type": "MoonPhase", "value": 1},)";
  Reinstall({});
  Expect("unchecked shard", "MoonPhase");
  const ProcessResult result = RunGemmlogic({"doctor", root_.path()});
  EXPECT_EQ(result.exit_status, 0);
  EXPECT_TRUE(Contains(result.out, "No fault was found, and 1 check could not be made in full."));
  Remove(absl::StrCat(kStem, ".co"));
  Expect("fault code-object, unchecked shard", "missing");
}

TEST_F(Doctor, FindsEachFaultOfACodeObject) {
  Cut(absl::StrCat(kStem, ".co"));
  Expect("fault code-object", "truncated");
  PutCode(ForgedElf("gfx90a", {Main(128), Main(256)}), "gfx90a");
  Expect("fault code-object", "built for gfx90a");
  PutCode(ForgedElf("gfx942", {Main(128)}));
  Expect("fault code-object", "lacks 1 of 2 kernels: " + Main(256).name);
  PutCode(ForgedElf("gfx942", {Main(128), {.name = Main(256).name, .max_workgroup_size = 128}}));
  Expect("fault kernel-fit", "at most 128 threads, and the plan has 256");
  PutCode(ForgedElf("gfx942", {Main(128), {.name = Main(256).name, .argument_bytes = 504}}));
  Expect("fault kernel-fit", "takes 504 bytes of arguments");
  Remove(absl::StrCat(kStem, ".co"));
  Expect("fault code-object", "missing");
}

TEST_F(Doctor, ChecksEachXnackVariantOfACodeObject) {
  Remove(absl::StrCat(kStem, ".co"));
  Put(absl::StrCat(kStem, "-xnack-.co"), ForgedElf("gfx942:xnack-", {Main(128), Main(256)}));
  EXPECT_EQ(Summary(Examine()), "");
  Put(absl::StrCat(kStem, "-xnack+.co"), ForgedElf("gfx942:xnack+", {Main(256)}));
  Expect("fault code-object", Main(128).name);
}

TEST_F(Doctor, FindsMissingHelperKernels) {
  Put(kHelpers, ForgedElf("gfx942", {Conversion(1), Conversion(4)}));
  Expect("fault helper-kernels", Conversion(2).name);
  Remove(kHelpers);
  Expect("fault helper-kernels", "missing");
}

TEST_F(Doctor, FollowsEachIndexThroughTheMappingFile) {
  Put(kMapping, MappingOf({{0, "other"}, {9, kStem}, {12, "other"}}));
  EXPECT_EQ(Summary(Examine()), "");
  Put(kMapping, MappingOf({{10, kStem}, {11, "other"}}));
  Expect("fault mapping-file", absl::StrCat("1 of 2 indices: 11, which is in ", kStem));
  Put(kMapping, MappingOf({{11, kStem}}));
  Expect("fault mapping-file", "leads to no shard");
  Put(kMapping, "\x91\x01");
  Expect("fault mapping-file", "damaged");
  Remove(kMapping);
  Expect("fault mapping-file", "no mapping file");
  Put("TensileLiteLibrary_lazy_Mapping.dat.zlib", Compress(MappingOf({{10, kStem}})));
  EXPECT_EQ(Summary(Examine()), "");
}

TEST_F(Doctor, NeedsNoMappingFileInAReleaseThatHasNone) {
  library_.recent = false;
  Reinstall({});
  Remove(kMapping);
  EXPECT_EQ(Summary(Examine()), "");
}

TEST_F(Doctor, NamesTheFilesOfOtherLibraries) {
  Reinstall({{R"("useBeta": true)", R"("sparse": 1, "useBeta": true)"}});
  Expect("fault other-product", "hipSPARSELt's");
  for (auto& solution : library_.solutions) {
    solution.more_predicates = R"({"type": "StochasticRounding", "value": false},)";
  }
  Reinstall({});
  Expect("fault other-product", "rocBLAS's");
}

TEST_F(Doctor, NotesTypesThatNothingRanks) {
  library_.library_type = "FreeSize";
  Reinstall({});
  Expect("note unranked-type", "on mi300x, only the fallback serves f16_r NN");
  library_.library_type = "Equality";
  Reinstall({});
  Expect("note unranked-type", "but for the sizes that are listed");
}

TEST_F(Doctor, SaysWhatADeviceIsLockedOutOf) {
  Reinstall({{"[1, -1]", "[4, -1]"},
             {R"("workGroupMapping": 8)", R"("workGroupMappingXCC": 4, "workGroupMapping": 8)"}});
  EXPECT_EQ(Summary(Examine("mi300x")), "");
  const analysis::DoctorReport report = Examine("mi300x-cpx");
  ASSERT_EQ(Summary(report), "fault unserved-device, note locked-out");
  EXPECT_TRUE(Contains(report.diagnoses[1].message, "mi300x-cpx is locked out of 2 of 2"));
}

TEST_F(Doctor, ExitsWithOneForAFaultAndTwoForAWrongPath) {
  EXPECT_EQ(RunGemmlogic({"doctor", root_.path()}).exit_status, 0);
  Remove(kHelpers);
  const ProcessResult result = RunGemmlogic({"doctor", root_.path()});
  EXPECT_EQ(result.exit_status, 1);
  EXPECT_TRUE(Contains(result.out, "fault [helper-kernels]\n"));
  EXPECT_TRUE(Contains(result.out, "What to do: Install"));
  EXPECT_EQ(RunGemmlogic({"doctor", TempDir().path()}).exit_status, 1);
  EXPECT_EQ(RunGemmlogic({"doctor", root_ / "absent"}).exit_status, 2);
  EXPECT_EQ(RunGemmlogic({"doctor", root_.path(), "--device", "generic"}).exit_status, 2);
}

TEST_F(Doctor, IsWhereSelectPointsWhenNoLogicServes) {
  const ProcessResult result = RunGemmlogic({"select", root_.path(), "--device", "mi210"});
  EXPECT_TRUE(Contains(result.out + result.err, "`gemmlogic doctor`"));
}

TEST(DoctorCases, FireOnTheBadAndAreSilentOnTheGood) {
  GEMMLOGIC_NEEDS_DATA();
  for (const auto& [name, check] : {std::pair{"other-target", "missing-index"},
                                    {"code-object", "code-object"},
                                    {"mapping-file", "mapping-file"},
                                    {"rocblas-library", "other-product"}}) {
    const auto examine = [folder = name](absl::string_view side) {
      return Must(analysis::ExamineInstallation(DataPath(absl::StrCat("cases/", folder, side)),
                                                {.device = "mi210"}));
    };
    EXPECT_EQ(examine("/good").Count(Diagnosis::Kind::kFault), 0) << name;
    const analysis::DoctorReport bad = examine("/bad");
    ASSERT_EQ(bad.Count(Diagnosis::Kind::kFault), 1) << name;
    EXPECT_EQ(bad.diagnoses.front().check, check);
  }
}

}  // namespace
}  // namespace gemmlogic::test
