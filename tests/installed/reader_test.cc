#include <sys/resource.h>

#include <cstdio>
#include <random>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/selector/installed_builder.h"
#include "gemmlogic/selector/split.h"
#include "installed/installed_text.h"
#include "support/logic_text.h"

namespace gemmlogic::test {
namespace {

using analysis::ParameterChange;

absl::StatusOr<Library> Load(const InstalledText& text, const BuildOptions& options = {}) {
  const TempDir root;
  return BuildInstalledLibrary(text.Install(root, "library"), options);
}

Solution ByIndex(const Library& library, int64_t index) {
  return Must(library.FindByIndex(index)).at(0);
}

// Returns the global index of the best solution, or -1.
int64_t Best(const Library& library, const Problem& problem, absl::string_view device = "gfx942") {
  const std::optional<Choice> best =
      Must(Must(library.Bind(Must(ParseDevice(device)))).Best(problem));
  return best ? best->solution.index() : -1;
}

TEST(Installed, EverySerialisationSelectsAlike) {
  for (const InstalledText& text :
       {InstalledText{}, InstalledText{.recent = true, .compressed = true},
        InstalledText{.recent = true, .blob = true}}) {
    const Library library = Must(Load(text));
    EXPECT_TRUE(library.installed());
    EXPECT_EQ(Best(library, {}), 10);
    EXPECT_EQ(Best(library, {.m = 900, .n = 900}), 11);
    EXPECT_EQ(Best(library, {.m = 3}), -1);  // Below grvwA.
    EXPECT_EQ(Best(library, {.activation = Activation::kGelu}), 10);
    EXPECT_EQ(Best(library, {.activation = Activation::kSwish}), -1);

    const Solution solution = Must(library.FindAt(text.ShardName(), 1));
    EXPECT_EQ(solution.index(), 11);
    EXPECT_EQ(solution.kernel_name(), "Cijk_Ailk_Bljk_HHS_BH_MT256x128x32_MI16x16x1_SN_PGR2");
    EXPECT_EQ(solution.spec().macro_tile_m, 256);
    EXPECT_EQ(solution.spec().args_version, 2);
    EXPECT_FALSE(solution.spec().buffer_store);
  }
}

TEST(Installed, RecoversTheSizeOfAStoreFromTheSynchronizersFigures) {
  // A tile of 96 x 128 over 256 threads gives each 48 elements, in 4 waves with a wave tile of 12.
  constexpr int kFlagsPerStore = 4 * 12;
  const struct {
    const char* tokens;
    int whole_stores;
    int all_stores;  // Earlier releases do not store it.
    int expected_size;
  } cases[] = {{"NEPBS10", 4, 0, 10}, {"NEPBS10", 4, 5, 10}, {"NEPBS64", 0, 1, 64},
               {"NEPBS0", 1, 0, 48},  {"NEPBS0", 48, 48, 1}, {"PGR2", 4, 4, 12},
               {"PGR2", 4, 5, 11},    {"PGR2", 0, 1, 49}};
  const auto library_with = [](const char* tokens, int whole_stores, int all_stores) {
    InstalledText text;
    text.solutions[0].tile_m = 96;
    text.solutions[0].tokens = tokens;
    text.solutions[0].more_predicates = absl::StrCat(
        R"({"type": "SynchronizerSizeCheck", "value": [96, 128, 12, )", whole_stores, ", 256]},");
    text.shard_edits = {
        {R"("waveNum": 4,)", absl::StrCat(R"("waveNum": 4, "synchronizerSizePerWG": )",
                                          all_stores * kFlagsPerStore, ",")}};
    return Load(text);
  };
  for (const auto& [tokens, whole_stores, all_stores, expected_size] : cases) {
    const Library library = Must(library_with(tokens, whole_stores, all_stores));
    const KernelSpec& spec = ByIndex(library, 10).spec();
    EXPECT_EQ(spec.elements_per_thread, 48);
    EXPECT_EQ(spec.elements_per_batch_store, expected_size) << tokens << " " << whole_stores;
  }
  // No size of a store makes 7 whole ones of 48 elements, and upstream counts 7 all the same.
  const Library stale = Must(library_with("PGR2", 7, 0));
  const KernelSpec& counted = ByIndex(stale, 10).spec();
  EXPECT_EQ(counted.elements_per_thread / counted.elements_per_batch_store, 7);
}

TEST(Installed, KeepsTheSynchronizersWordsOfASolutionThatDoesNotCheckThem) {
  const Library library = Must(Load(
      {.shard_edits = {{R"("waveNum": 4,)", R"("waveNum": 4, "synchronizerSizePerWG": 960,)"}}}));
  EXPECT_EQ(SynchronizerWords(ByIndex(library, 10).spec(), /*tiles=*/2), 2 * 960);
}

TEST(Installed, IsFoundFromEachPlaceThatUsersName) {
  const TempDir root;
  InstalledText().Install(root, "rocm/lib/hipblaslt/library/gfx942");
  InstalledText{.architecture = "gfx90a"}.Install(root, "rocm/lib/hipblaslt/library");
  // The architecture's own folder wins.
  root.Write("rocm/lib/hipblaslt/library/TensileLibrary_lazy_gfx942.dat", "stale");
  for (const char* place :
       {"rocm", "rocm/lib", "rocm/lib/hipblaslt", "rocm/lib/hipblaslt/library/"}) {
    const Library library = Must(BuildInstalledLibrary(root / place, {}));
    EXPECT_EQ(library.hardware().size(), 2) << place;
  }
  const std::string folder = root / "rocm/lib/hipblaslt/library/gfx942";
  EXPECT_EQ(Must(FindInstalledIndexes(folder + "/TensileLibrary_lazy_gfx942.dat")).at(0).folder,
            folder);
  const std::string shard = absl::StrCat(folder, "/", InstalledText().ShardName());
  EXPECT_TRUE(IsInstalledLibrary(shard));
  EXPECT_TRUE(FailsWith(FindInstalledIndexes(shard).status(), "not a shard"));
  EXPECT_FALSE(IsInstalledLibrary(root.path()));
  EXPECT_FALSE(IsInstalledLibrary(SourcePath("examples/logic")));
}

TEST(Installed, OpensOnlyTheShardsInScope) {
  const TempDir root;
  const InstalledText text;
  const std::string folder = text.Install(root, "library");
  root.Write("library/TensileLibrary_lazy_gfx90a.dat", "damaged");
  ASSERT_EQ(std::remove((folder + "/" + text.ShardName()).c_str()), 0);

  Scope scope = {{FindTarget("gfx942")}, {Problem{.transpose_a = Transpose::kTranspose}}};
  EXPECT_TRUE(BuildInstalledLibrary(folder, {.scope = scope}).ok());
  scope.problems.emplace_back();
  EXPECT_TRUE(FailsWith(BuildInstalledLibrary(folder, {.scope = scope}).status(),
                        text.ShardName() + ": missing"));
}

TEST(Installed, KnowsOnlyTheParametersThatAreStored) {
  const Library library =
      Must(Load({.solutions = {{10, 128,
                                "LDSB1_AFEM8_GRPM0p50_GSUAMBSK_K1_LWPMn1_MIWT4_"
                                "2_MVN256_PGR1_ZZZ7_WG32_8_1_WGMXCC2"}},
                 .rows = {},
                 .shard_edits = {{"\"waveNum\"", "\"workGroupMappingXCC\": 1, \"waveNum\""}}}));
  const Solution solution = ByIndex(library, 10);
  EXPECT_FALSE(solution.referenced());
  const std::pair<const char*, const char*> expected[] = {
      {"1LDSBuffer", "1"},
      {"AssertFree0ElementMultiple", "1"},  // It has no such predicate.
      {"GlobalReadPerMfma", "0.5"},
      {"GlobalSplitUAlgorithm", "MultipleBufferSingleKernel"},
      {"LocalWritePerMfma", "-1"},
      {"MIWaveTile", "[4, 2]"},
      {"MaxVgprNumber", "unknown"},  // Or is it MinVgprNumber?
      {"NameToken.MVN", "256"},
      {"NameToken.ZZZ", "7"},
      {"PrefetchGlobalRead", "1"},
      {"PrefetchLocalRead", "unknown"},
      {"WavefrontSize", "64"},
      {"WorkGroupMappingXCC", "1"},
  };
  for (const auto& [name, value] : expected) {
    EXPECT_EQ(solution.parameter(name).value_or("unknown"), value) << name;
  }
}

TEST(Installed, ComparesOnWhatBothSidesHave) {
  const Library library = Must(
      Load({.solutions = {{0, 128, "PGR2"}, {1, 128, "PGR2_PLR3"}, {2, 128, "PGR1_PLR3"}, {3, 256}},
            .rows = {}}));
  EXPECT_TRUE(analysis::SameSolution(ByIndex(library, 0), ByIndex(library, 1)));
  EXPECT_FALSE(analysis::SameSolution(ByIndex(library, 0), ByIndex(library, 3)));
  const std::vector<ParameterChange> prefetch = {{"PrefetchGlobalRead", "2", "1"}};
  EXPECT_EQ(analysis::Differences(ByIndex(library, 0), ByIndex(library, 2)), prefetch);

  const Settings same = {{"WorkGroup", "[32, 8, 1]"},
                         {"GlobalReadVectorWidthA", "4"},
                         {"GlobalReadVectorWidthB", "8"},
                         {"StaggerU", "0"},
                         {"WorkGroupMapping", "8"},
                         {"BufferStore", "false"},
                         {"PrefetchGlobalRead", "2"},
                         {"PrefetchLocalRead", "5"},
                         {"InternalSupportParams", "{KernArgsVersion: 2}"}};
  const Library logic =
      BuildFrom({{.problem_type = {{"Activation", "true"}, {"ActivationType", "hipblaslt_all"}},
                  .solutions = {Tile(128, 128, 32, same)}}});
  EXPECT_TRUE(analysis::SameSolution(ByIndex(logic, 0), ByIndex(library, 0)));
  const std::vector<ParameterChange> local = {{"PrefetchLocalRead", "5", "3"}};
  EXPECT_EQ(analysis::Differences(ByIndex(logic, 0), ByIndex(library, 1)), local);
}

TEST(Installed, RowsOfEqualSizeKeepTheShardsOrder) {
  // Their types differ, so they are read as separate files; only the first row is ever tried.
  InstalledText text = {.library_type = "Equality",
                        .solutions = {{.index = 10}, {.index = 11, .amax = true}},
                        .rows = {{{128, 128, 1, 128}, 11}, {{128, 128, 1, 128}, 10}}};
  EXPECT_EQ(Best(Must(Load(text)), {.amax_d = true}), 11);
  EXPECT_EQ(Best(Must(Load(text)), {}), -1);
  std::swap(text.rows[0], text.rows[1]);
  EXPECT_EQ(Best(Must(Load(text)), {}), 10);
}

TEST(Installed, ReadsRangesConditionsAndChipIds) {
  const Edits chips = {{R"({"type": "Processor", "value": "gfx950"})",
                        R"({"type": "And", "value": [{"type": "Processor", "value": "gfx950"},
                              {"type": "Or", "value": [{"type": "PciChipId", "value": 30115},
                                                       {"type": "PciChipId", "value": 30114}]}]})"}};
  const Library library = Must(Load({
      .recent = true,
      .architecture = "gfx950",
      .library_type = "Range",
      .solutions = {{10, 128, "PGR2", R"({"type": "And", "value": [
                                            {"type": "SizeLessThan", "index": 3, "value": 256},
                                            {"type": "SizeMultiple", "index": 1, "value": 64}]},)"}},
      .rows = {{{100, 200, -1, -1, 1, 1, -1, -1}, 10}},
      .index_edits = chips,
      .shard_edits = chips,
  }));
  EXPECT_EQ(Best(library, {}, "mi355x"), 10);
  EXPECT_EQ(Best(library, {}, "mi350x"), -1);
  EXPECT_EQ(Best(library, {.m = 201}, "mi355x"), -1);
  EXPECT_EQ(Best(library, {.k = 256}, "mi355x"), -1);
  EXPECT_EQ(Best(library, {.n = 96}, "mi355x"), -1);
}

TEST(Installed, ReadsPredictionStreamKAndCustomCalls) {
  const Library library = Must(Load({
      .recent = true,
      .library_type = "Prediction",
      .solutions = {{10}},
      .shard_edits = {{R"(Strategy": "None")", R"(Strategy": "StreamK")"},
                      {R"("globalAccumulation": 2)", R"("globalAccumulation": 4)"},
                      {R"({"type": "GlobalSplitUCheckMinK", "value": [32, 1]},)", ""},
                      {R"("customKernel": {})",
                       R"("customKernel": {"name": "mine", "macrotile": [128, 128, 32],
                            "threads": [256, 1, 1], "grid": ["StreamKNoBatch", "One", "One"],
                            "args": [{"type": "uint32", "semantic": "SizeFree0"}],
                            "workspaceType": "StreamK", "generated": false})"}},
  }));
  EXPECT_EQ(Best(library, {}), 10);
  const Solution solution = ByIndex(library, 10);
  EXPECT_EQ(solution.kernel_name(), "mine");
  EXPECT_EQ(solution.spec().schedule, Schedule::kStreamKStatic);
  EXPECT_FALSE(solution.spec().source_missing);
  EXPECT_FALSE(solution.parameter("PrefetchGlobalRead"));
  ASSERT_NE(solution.custom_call(), nullptr);
  EXPECT_EQ(solution.custom_call()->grid[0], GridKind::kStreamKNoBatch);
  EXPECT_EQ(solution.custom_arguments().size(), 1);
}

TEST(Installed, NamesWhatItCannotStandFor) {
  const struct {
    bool in_index;
    const char* from;
    const char* to;
    const char* message;
  } cases[] = {
      {false, "AmaxDCheck", "MoonPhase", "solution 10: unknown predicate 'MoonPhase'"},
      {false, R"("type": "And")", R"("type": "Or")", "unknown predicate 'Or'"},
      {false, "TruePred", "Tuesday", "unknown predicate 'Tuesday'"},
      {false, "GridBased", "Euclidean", "unknown library type 'Euclidean'"},
      {false, "Matching", "MLPClassification", "unknown library type 'MLPClassification'"},
      {false, "BatchSize", "AspectRatio", "AspectRatio"},
      {false, "[32, 1]", "[64, 1]", "predicate 'GlobalSplitUCheckMinK' with the value '[64, 1]'"},
      {false, R"("grvwA": 4)", R"("grvwA": 8)", "predicate 'LeadingFree0SizesGreaterOrEqual'"},
      {false, R"("DUorMT1": 128)", R"("DUorMT1": 64)", "predicate 'BufferLoadOffsetLimitCheck'"},
      {false, R"("outputAmaxD": false)", R"("outputAmaxD": true)", "predicate 'AmaxDCheck'"},
      {false, "gfx942", "gfx90a", "predicate 'Processor' with the value 'gfx90a'"},
      {false, R"("eType": "Half")", R"("eType": "Float2")", "unknown data type 'Float2'"},
      {false, R"("aType": "Half")", R"("aType": "Float")", "from another build"},
      {false, R"("depthU": 32,)", "", "no valid depthU"},
      {false, "[32, 8, 1]", "[0, 8, 1]", "WorkGroup"},
      {false, R"("index": 11)", R"("index": 10)", "two solutions have the index 10"},
      {false, R"("index": 11)", R"("index": 12)", "names solution 11, which it does not have"},
      {false, R"({"solutions")", R"({"format_version": 3, "solutions")", "format_version '3'"},
      {true, "HighPrecisionAccumulate", "MoonPhase", "unknown predicate 'MoonPhase'"},
      {true, "TruePred", "Tuesday", "unknown predicate 'Tuesday'"},
      {true, "Processor", "Vendor", "unknown hardware predicate 'Vendor'"},
      {true, "Placeholder", "Single", "unknown library type 'Single'"},
      {true, "OperationIdentifier", "Weather", "unknown property 'Weather'"},
      {true, "_Cijk_", "_Cij_", "unknown operation"},
      {true, "TensileLibrary_HH", "../TensileLibrary_HH", "unknown shard name"},
  };
  for (const auto& [in_index, from, to, message] : cases) {
    InstalledText text;
    (in_index ? text.index_edits : text.shard_edits) = {{from, to}};
    const absl::Status status = Load(text).status();
    EXPECT_TRUE(FailsWith(status, message));
    EXPECT_TRUE(FailsWith(status, in_index ? text.IndexName() : text.ShardName()));
  }
}

TEST(Installed, LeavesOutAShardThatNoProblemReaches) {
  const TempDir root;
  const InstalledText text = {.index_edits = {{R"(["Half")", R"(["Int3")"}}};
  std::vector<std::string> notes;
  EXPECT_TRUE(
      Must(BuildInstalledLibrary(text.Install(root, "library"), {}, &notes)).hardware().empty());
  EXPECT_TRUE(Contains(notes.at(0), "left out: unknown data type 'Int3'"));
}

absl::Status ReadAsShard(const InstalledText& text, const Shard& shard, std::string content) {
  const absl::StatusOr<std::string> bytes = Unpacked(text.ShardName(), std::move(content));
  if (!bytes.ok()) return bytes.status();
  return ReadShard(shard, "shard", *bytes, {}, [](const IndexRow& row, const LogicFile& file) {
    return LibraryBuilder(Behavior(), true).Add(row.order, file);
  });
}

TEST(Installed, EveryTruncationIsAnError) {
  const Shard shard = Must(ReadShardIndex(InstalledText().Index(), {})).at(0);
  for (const InstalledText& text : {InstalledText{}, InstalledText{.compressed = true}}) {
    const std::string content = text.Shard();
    ASSERT_TRUE(ReadAsShard(text, shard, content).ok());
    for (size_t size = 1; size < content.size(); ++size) {
      ASSERT_TRUE(FailsWith(ReadAsShard(text, shard, content.substr(0, size)), "truncated"))
          << size;
    }
    EXPECT_FALSE(ReadAsShard(text, shard, "").ok());
  }
}

// Much of a shard is names and numbers that may be anything, so not all damage can show.
TEST(Installed, SurvivesRandomDamage) {
  std::mt19937 random(1);
  const auto damaged = [&](std::string bytes) {
    bytes[random() % bytes.size()] = static_cast<char>(random());
    return bytes;
  };
  for (const InstalledText& text : {InstalledText{}, InstalledText{.recent = true, .blob = true}}) {
    const std::string index = text.Index();
    const std::string content = text.Shard();
    const Shard shard = Must(ReadShardIndex(index, {})).at(0);
    int refused = 0;
    for (int round = 0; round < 1000; ++round) {
      refused += ReadAsShard(text, shard, damaged(content)).ok() ? 0 : 1;
      ReadShardIndex(damaged(index), {}).IgnoreError();
    }
    EXPECT_GT(refused, 500);
  }
}

long PeakKibibytes() {
  rusage usage = {};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

TEST(Installed, LiesAboutSizeTakeNoMemory) {
  constexpr size_t kMebibyte = size_t{1} << 20;
  const long peak_before = PeakKibibytes();
  std::string nested_claims;  // Each array claims a million items.
  for (int depth = 0; depth < 60; ++depth) nested_claims.append("\xdd\x00\x10\x00\x00", 5);
  const std::pair<std::string, const char*> cases[] = {
      {"\xdd\xff\xff\xff\xff", "truncated"},
      {"\xdf\xff\xff\xff\xff", "truncated"},
      {"\xdb\xff\xff\xff\xff", "truncated"},
      {nested_claims + std::string(kMebibyte, '\0'), "truncated"},
      {std::string(kMebibyte, '\x91'), "nested too deeply"},
      {"solutions: []\n", "not a library's MessagePack"},
  };
  for (const auto& [content, message] : cases) {
    EXPECT_TRUE(FailsWith(ReadAsShard({}, {}, content), message));
  }
  const std::string bomb =
      Compress(std::string(kMebibyte, '\0'), limits::kDecompressedBytes / kMebibyte + 1);
  EXPECT_TRUE(FailsWith(ReadAsShard({.compressed = true}, {}, bomb), "unpacks to over 512 MiB"));
  EXPECT_TRUE(FailsWith(ReadAsShard({.compressed = true}, {}, "plain"), "not a zlib stream"));
  EXPECT_LT(PeakKibibytes() - peak_before, 100 * 1024);
}

}  // namespace
}  // namespace gemmlogic::test
