// What differs between upstream's releases in selection, and what holds in all of them.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/split.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

Behavior Release(absl::string_view name) { return Must(Behavior::Profile(name)); }

Selector OnMi300x(const Library& library, const BindOptions& options = {}) {
  return Must(library.Bind(Must(ParseDevice("mi300x")), options));
}

Predicate FirstFailure(const LogicText& file, absl::string_view release, const Problem& problem) {
  const Library library = BuildFrom({file}, Release(release));
  return Must(OnMi300x(library).Check(Must(library.FindAt("0.yaml", 0)), problem)).predicate;
}

TEST(Switches, AWholeSetsItsPartsAndStoredBitsKeepTheirMeaning) {
  const Behavior without = Must(Behavior().With("revised-arguments=off"));
  EXPECT_FALSE(without.has(Switch::kXccGroup));
  // The first release stored this behaviour as the bits of 2026, less that switch's.
  EXPECT_EQ(without.bits(),
            Behavior().bits() & ~(uint64_t{1} << static_cast<int>(Switch::kRevisedArguments)));
  const Behavior with_part = without.With(Switch::kXccGroup, true);
  EXPECT_EQ(with_part.Name(), "2026 revised-arguments=off xcc-group=on");
  EXPECT_EQ(Behavior::FromBits(with_part.bits()), with_part);
}

TEST(Releases, AllowDifferentSynchronizers) {
  // Each tile of 64 x 64 takes 4 x 4 words: its wave tile, by its waves, by one store.
  const LogicText file = {
      .solutions = {Tile(64, 64, 32,
                         {{"GlobalSplitU", "2"},
                          {"NumElementsPerBatchStore", "16"},
                          {"GlobalSplitUAlgorithm", "MultipleBufferSingleKernel"}})}};
  const auto fits = [&](absl::string_view release, int64_t words) {
    const Problem problem = {.m = words / 16 * 64, .n = 1, .k = 64, .workspace = UINT64_MAX};
    return FirstFailure(file, release, problem) != Predicate::kSynchronizerSize;
  };
  for (const auto& [release, limit] :
       {std::pair("2024", 40'960), {"6.4", 409'600}, {"7.2", 409'600}, {"2026", 6'553'600}}) {
    EXPECT_TRUE(fits(release, limit)) << release;
    EXPECT_FALSE(fits(release, limit + 16)) << release;
  }
}

TEST(Releases, Only71CapsAnAutomaticSplitByTheSynchronizer) {
  // The one tile takes 4,096 words, by 4 waves and one store, so 409,600 words hold 100 parts.
  KernelSpec spec;
  spec.macro_tile_m = spec.macro_tile_n = spec.depth_u = 64;
  spec.threads = 256;
  spec.wave_tile_area = 1024;
  spec.global_split_u = -1;
  spec.accumulation = Accumulation::kMultipleBuffer;
  const Problem problem = {.m = 64, .n = 64, .k = 1'000'000};
  const Device device = Must(ParseDevice("mi300x"));
  const auto parts = [&](absl::string_view release) {
    return SplitProblem({}, spec, nullptr, Query(problem, device, Release(release))).split_u;
  };
  EXPECT_EQ(parts("7.1"), 100);
  EXPECT_EQ(parts("7.2"), device.cu_count);
}

TEST(Releases, From64OnDirectToVgprNeedsWholeIterations) {
  const LogicText nn = {.solutions = {Tile(64, 64, 32, {{"DirectToVgprB", "true"}})}};
  EXPECT_EQ(FirstFailure(nn, "2024", {.k = 48}), Predicate::kNone);
  EXPECT_EQ(FirstFailure(nn, "6.4", {.k = 48}), Predicate::kMultipleK);
  EXPECT_EQ(FirstFailure(nn, "6.4", {.k = 64}), Predicate::kNone);
  const LogicText other_side = {.solutions = {Tile(64, 64, 32, {{"DirectToVgprA", "true"}})}};
  EXPECT_EQ(FirstFailure(other_side, "6.4", {.k = 48}), Predicate::kNone);
}

// This is what libstdc++'s std::sort makes of 20 equal rows, and so what upstream sees. With
// another standard library this test fails, and gemmlogic no longer agrees with upstream.
TEST(EqualRows, AreInTheOrderThatUpstreamsUnstableSortLeaves) {
  LogicText file = {.solutions = {}, .rows = {}};
  for (int64_t position = 0; position < 20; ++position) {
    file.solutions.push_back(Tile(64, 64));
    file.rows.push_back({{128, 128, 1, 128}, position});
  }
  const Library library = BuildFrom({file});
  const Table table = Must(library.Tables()).at(0);
  std::vector<uint32_t> order(table.row_count());
  for (uint32_t row = 0; row < table.row_count(); ++row) order[row] = table.row(row).solution;
  EXPECT_EQ(order, (std::vector<uint32_t>{10, 19, 18, 17, 16, 15, 14, 13, 12, 11,
                                          0,  9,  8,  7,  6,  5,  4,  3,  2,  1}));
}

TEST(Fallback, IsTheSameMemberOfThePoolWhateverTheOrderOfTheFiles) {
  const LogicText listed = {.library_type = "Equality", .rows = {{{64, 64, 1, 64}, 0}}};
  const LogicText free_size = {
      .library_type = "FreeSize",
      .solutions = {Tile(64, 64), Tile(32, 32, 32, {{"AssertFree0ElementMultiple", "3"}})}};
  const Library library = BuildFrom({listed, free_size});
  const Selector selector = OnMi300x(library);
  const Problem unlisted = {.m = 100};
  EXPECT_FALSE(Must(selector.Best(unlisted)));
  const Fallback fallback = Must(selector.Scan(unlisted)).value();
  EXPECT_EQ(fallback.pool_size, 2);
  EXPECT_TRUE(fallback.choice.unranked);
  EXPECT_EQ(Must(selector.Pick(unlisted))->solution, fallback.choice.solution);
  const Library reversed = BuildFrom({free_size, listed});
  EXPECT_EQ(Must(OnMi300x(reversed).Pick(unlisted))->solution.fingerprint(),
            fallback.choice.solution.fingerprint());

  EXPECT_FALSE(Must(selector.Pick({.m = 64, .n = 64, .k = 64}))->unranked);
  EXPECT_FALSE(Must(selector.Pick({.a_type = DataType::kI8})));
}

TEST(Environment, TurnsStreamKLogicOnAheadOfAllOtherLogicOfItsHardware) {
  const TempDir folder;
  const auto stream_k = [](const LogicText& file) {
    return absl::StrReplaceAll(file.ToString(), {{kDefaultPerfMetric, kStreamKPerfMetric}});
  };
  folder.Write("exact.yaml", LogicText{.library_type = "Equality"}.ToString());
  folder.Write("for_304.yaml", LogicText{.cu_count = 304}.ToString());
  folder.Write("stream_k.yaml", stream_k({}));
  const Library library =
      Must(BuildLibrary(*Must(OpenFolder(folder.path())), {.read = {Release("6.4")}}));
  const auto files = [&](const Environment& environment) {
    std::vector<Choice> choices(5);
    choices.resize(
        Must(OnMi300x(library, {.environment = environment}).Top({}, absl::MakeSpan(choices))));
    std::string names;
    for (const Choice& choice : choices) absl::StrAppend(&names, choice.solution.file(), " ");
    return names;
  };
  EXPECT_EQ(files({}), "for_304.yaml exact.yaml ");
  EXPECT_EQ(files({.selection_method = 2}), "for_304.yaml stream_k.yaml exact.yaml ");
}

TEST(Environment, RefusesWhatItDoesNotModel) {
  Environment environment;
  EXPECT_TRUE(
      FailsWith(environment.Set("TENSILE_DB=1"), "does not model the variable 'TENSILE_DB'"));
  EXPECT_TRUE(FailsWith(environment.Set("TENSILE_STREAMK_MAX_CUS=many"), "whole number"));
  EXPECT_TRUE(FailsWith(environment.Set("TENSILE_STREAMK_MAX_CUS"), "NAME=VALUE"));
  EXPECT_EQ(environment, kEmptyEnvironment);
  Must(environment.Set("TENSILE_SOLUTION_SELECTION_METHOD=2"));
  Must(CheckEnvironment(environment, Release("6.4")));
  EXPECT_TRUE(FailsWith(CheckEnvironment(environment, Release("2024")), "=2 under profile 2024"));
  EXPECT_TRUE(FailsWith(CheckEnvironment({.selection_method = 1}, Release("7.2")), "METHOD=1"));
}

TEST(UnknownKeys, MakeAnEstimateUnlessTheyAssertNothing) {
  const auto unknown_key = [](const Settings& type, const Settings& solution) {
    const Library library =
        BuildFrom({{.problem_type = type, .solutions = {Tile(64, 64, 32, solution)}}});
    const Choice choice = Must(OnMi300x(library).Best({})).value();
    EXPECT_EQ(choice.estimate(), !choice.solution.unknown_key().empty());
    return std::string(choice.solution.unknown_key());
  };
  for (const char* idle : {"0", "-1", "false", "{}", "[]", "null"}) {
    EXPECT_EQ(unknown_key({}, {{"AssertMoonPhase", idle}}), "") << idle;
  }
  EXPECT_EQ(unknown_key({}, {{"AssertMoonMultiple", "1"}}), "");
  EXPECT_EQ(unknown_key({}, {{"MoonPhase", "2"}}), "");
  EXPECT_EQ(unknown_key({}, {{"AssertMoonPhase", "1"}}), "AssertMoonPhase");
  EXPECT_EQ(unknown_key({{"UseMoon", "true"}}, {}), "UseMoon");
}

TEST(UnknownTarget, IsLeftOutWithANoteUnlessNothingElseIsThere) {
  const TempDir folder;
  const std::string alone =
      folder.Write("future.yaml", LogicText{.architecture = "gfx9999"}.ToString());
  folder.Write("usual.yaml", LogicText().ToString());
  std::vector<std::string> notes;
  const Library library = Must(BuildLibrary(*Must(OpenFolder(folder.path())), {.notes = &notes}));
  EXPECT_EQ(Must(OnMi300x(library).Best({}))->solution.file(), "usual.yaml");
  EXPECT_EQ(
      notes,
      std::vector<std::string>{absl::StrCat(
          alone, ":3:3: unknown target 'gfx9999'; the file is left out, as in upstream's build")});
  EXPECT_TRUE(FailsWith(BuildLibrary(*Must(OpenFolder(alone)), {}).status(), "the targets are"));
}

}  // namespace
}  // namespace gemmlogic::test
