// Finding an installed library, and telling its release.
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/installed.h"
#include "installed/installed_text.h"

namespace gemmlogic::test {
namespace {

// Returns the edits that give InstalledText all the keys of each release, each over those before
// it.
Edits KeysOf(absl::string_view profile) {
  Edits edits = {{R"("waveNum")", R"("activationFused": true, "globalSplitUCoalesced": false,
      "globalSplitUPGR": 16, "globalSplitUWorkGroupMappingRoundRobin": false, "gwvwC": 1, "gwvwD": 1,
      "magicDivAlg": 2, "packBatchDims": 0, "sourceKernel": false, "staggerUMapping": 0,
      "streamKAtomic": 0, "threadTile": [1, 1], "workGroupMappingXCC": 1,
      "workGroupMappingXCCGroup": -1, "waveNum")"}};
  if (profile == "2024") return edits;
  edits.emplace_back(R"("useBeta")", R"("swizzleTensorA": false, "useBeta")");
  if (profile == "6.4") return edits;
  edits.emplace_back(R"("sizeMapping": {)", R"("taskPredicate": {"type": "WorkspaceCheck"},
      "sizeMapping": {"CUOccupancy": 1, "MathClocksUnrolledLoop": 0, "PrefetchGlobalRead": 2,
      "nonTemporalA": 0, "nonTemporalB": 0, "synchronizerSizePerWG": 0,)");
  if (profile == "7.1") return edits;
  edits.emplace_back(R"("gsu")", R"("useSFC": false, "gsu")");
  return edits;
}

std::string Told(const std::string& path) {
  const InstalledRelease release = Must(TellRelease(path));
  return absl::StrCat(release.behavior.Name(), release.doubt.empty() ? "" : "? ", release.doubt);
}

TEST(Release, IsToldFromItsMarkers) {
  const TempDir root;
  for (const char* profile : {"2024", "6.4", "7.1", "7.2"}) {
    EXPECT_EQ(Told(InstalledText{.shard_edits = KeysOf(profile)}.Install(root, profile)), profile);
  }
  EXPECT_EQ(Told(InstalledText{.recent = true, .compressed = true}.Install(root, "new")), "2026");
  EXPECT_EQ(Told(InstalledText{.blob = true}.Install(root, "blob")), "2026");
  EXPECT_TRUE(Contains(RunGemmlogic({"diff", root / "6.4", root / "7.2", "-m", "64"}).out,
                       "Old profile 6.4, new profile 7.2."));
}

TEST(Release, IsInDoubtIfKeysOrArchitecturesDoNotFit) {
  const TempDir root;
  EXPECT_EQ(Told(InstalledText().Install(root, "fewer")),
            "2024? its sizeMapping lacks the key 'activationFused', which that of 2024 has");
  InstalledText{.shard_edits = KeysOf("7.1")}.Install(root, "mixed");
  InstalledText{.architecture = "gfx90a", .shard_edits = KeysOf("7.2")}.Install(root, "mixed");
  EXPECT_EQ(Told(root / "mixed"),
            "7.2? its files for gfx90a look like 7.2, and those for gfx942 like 7.1");

  InstalledText newer = {.shard_edits = KeysOf("7.2")};
  newer.shard_edits.emplace_back(R"("gsu")", R"("novel": true, "gsu")");
  std::vector<std::string> plan = {"plan", newer.Install(root, "newer"), "--device", "mi300x"};
  const ProcessResult guessed = RunGemmlogic(plan);
  EXPECT_TRUE(Contains(guessed.err, "has the key 'novel', which that of 7.2 lacks"));
  EXPECT_TRUE(Contains(guessed.out, "profile 7.2\n"));
  EXPECT_TRUE(Contains(guessed.out, "estimate: "));
  plan.insert(plan.end(), {"--profile", "7.1"});
  const ProcessResult given = RunGemmlogic(plan);
  EXPECT_EQ(given.err, "");
  EXPECT_TRUE(Contains(given.out, "profile 7.1\n"));
  EXPECT_FALSE(Contains(given.out, "estimate: "));
}

TEST(Location, HasMultiarchAndVersionedFolders) {
  const TempDir root;
  const std::string debian =
      InstalledText().Install(root, "usr/lib/x86_64-linux-gnu/hipblaslt/library");
  InstalledText().Install(root, "rocm/core-7.9/lib/hipblaslt/library");
  const std::string newest = InstalledText().Install(root, "rocm/core-7.10/lib/hipblaslt/library");
  EXPECT_EQ(Must(FindInstalledIndexes(root / "usr")).front().folder, debian);
  EXPECT_EQ(Must(FindInstalledIndexes(root / "usr/lib")).front().folder, debian);
  EXPECT_EQ(Must(FindInstalledIndexes(root / "rocm")).front().folder, newest);
}

TEST(Location, GivesEachSteppingItsOwnFolder) {
  const TempDir root;
  InstalledText text = {.recent = true, .architecture = "gfx1250"};
  text.Install(root, "gfx1250");
  text.solutions[0].tile_m = 64;
  text.Install(root, "gfx1250v0");
  const ProcessResult result =
      RunGemmlogic({"select", root.path(), "--shapes", "-"},
                   "m,n,k,device\n128,128,128,gfx1250\n128,128,128,gfx1250v0\n");
  EXPECT_TRUE(Contains(result.out, "mi455x, profile 2026\n  1. 128x128x32"));
  EXPECT_TRUE(Contains(result.out, "gfx1250v0, profile 2026\n  1. 64x128x32"));
}

TEST(Predicates, BothMultiplesOfKHold) {
  const TempDir root;
  const InstalledText text = {
      .solutions = {{10, 128, "PGR2", R"({"type": "BoundSizeMultiple", "index": -1, "value": 3},
                                        {"type": "BoundSizeMultiple", "index": 0, "value": 32},)"}},
      .rows = {{{128, 128, 1, 128}, 10}}};
  const std::string library = text.Install(root, "library");
  for (const auto& [k, status] : {std::pair("96", 0), std::pair("64", 1), std::pair("99", 1)}) {
    EXPECT_EQ(RunGemmlogic({"select", library, "--device", "mi300x", "-k", k}).exit_status, status);
  }
}

}  // namespace
}  // namespace gemmlogic::test
