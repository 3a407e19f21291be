#include "gemmlogic/launch/plan.h"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "launch/planned.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace {
std::atomic<int64_t> allocations = 0;
}  // namespace

void* operator new(size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
void* operator new(size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, size_t /*bytes*/) noexcept { std::free(memory); }

namespace gemmlogic::test {
namespace {

Settings Version(int version, Settings more = {}) {
  more["InternalSupportParams"] = absl::StrCat("{KernArgsVersion: ", version, "}");
  return more;
}

Settings Custom(absl::string_view grid, absl::string_view arguments, Settings more = {}) {
  more["CustomKernel"] =
      absl::StrCat("{name: k, macrotile: [64, 16, 8], threads: [64, 4, 1], grid: [", grid,
                   "], args: [", arguments, "]}");
  return more;
}

TEST(Plan, VersionThreeLeadsWithTheInputs) {
  EXPECT_EQ(
      Planned({Version(3, {{"StreamK", "3"}})}).Names(),
      "gemm_count internalArgs internalArgs1 numWorkGroups size_0 size_1 size_2 size_3 a b "
      "strideA1 strideA2 strideB1 strideB2 Flags itersPerTile magicNumberItersPerTile "
      "magicShiftItersPerTile SKItersPerWG skGrid skTiles alpha beta ws d c strideD1 strideD2 "
      "strideC1 strideC2 batchOffsetD batchOffsetC batchOffsetA batchOffsetB");
}

TEST(Plan, ChoosesTheStreamKGridAndItsSplit) {
  Problem example = {.m = 256, .n = 1856, .k = 320, .batch = 1492};
  const Problem in_lines = example;
  example.transpose_b = Transpose::kTranspose;
  const struct {
    Problem problem;
    const char* device;
    const char* expected;  // Grid, shared tiles, iterations of a workgroup, MiB, kernels.
    Behavior behavior = {};
  } cases[] = {
      {example, "mi350x", "11936 11936 10 0 1"},
      {example, "gfx950,cu=128", "128 160 12 32 1"},
      // Shares of 933 iterations would end inside a cache line of this B.
      {in_lines, "gfx950,cu=128", "11936 11936 10 0 1"},
      {example, "mi350x", "256 416 16 64 1", Profile2024()},
      {{.m = 512, .n = 512, .k = 1024}, "mi350x", "16 4 8 4 1"},
      {{.m = 512, .n = 512, .k = 4096}, "mi350x", "64 16 8 16 2"},
      {{.m = 512, .n = 512, .k = 4096, .workspace = 1000}, "mi350x", "4 4 128 0 1"},
      {{.m = 512, .n = 512, .k = 0}, "mi350x", "4 4 1 0 1"},
      // Beyond 24 bits of iterations, the fix-up gives way to whole tiles.
      {{.m = 65536, .n = 65536, .k = 8192}, "mi300x", "65536 65536 256 0 1"},
  };
  for (const auto& c : cases) {
    const Settings type = {
        {"TransposeB", c.problem.transpose_b == Transpose::kNone ? "false" : "true"}};
    const Planned p({Version(2, {{"StreamK", "3"}}), c.problem, c.device, c.behavior, type});
    EXPECT_EQ(absl::StrCat(p["skGrid"], " ", p["skTiles"], " ", p["SKItersPerWG"], " ",
                           p.plan.workspace_bytes >> 20, " ", p.plan.kernel_count),
              c.expected);
  }
}

TEST(Plan, PassesReciprocals) {
  for (const auto [divisor, number, shift] : {std::array<uint32_t, 3>{1, 0, 0x80000000},
                                              {7, 0x24924925, 0x80000003},
                                              {10, 0xCCCCCCCD, 3},
                                              {16, 0x10000000, 0}}) {
    const Planned p({{{"StreamK", "3"}}, {.k = int64_t{32} * divisor}});
    EXPECT_EQ(p["magicNumberItersPerTile"], number);
    EXPECT_EQ(p["magicShiftItersPerTile"], shift);
  }
}

TEST(Plan, PacksTheMappingForTheDevice) {
  const Settings xcc8 = {{"WorkGroupMapping", "4"}, {"WorkGroupMappingXCC", "8"}};
  const auto word = [](uint64_t group, uint64_t xcc, uint64_t mapping) {
    return group << 22 | xcc << 16 | mapping;
  };
  EXPECT_EQ(Planned({xcc8})["internalArgs1"], word(304, 8, 4));
  EXPECT_EQ(Planned({xcc8, {}, "mi300a"})["internalArgs1"], word(228, 1, 4));
  // Admitted by the MI300A rule alone, and no CU fallback.
  EXPECT_EQ(Planned({xcc8, {}, "mi300a", {}, {}, 228})["internalArgs1"], word(228, 1, 4));
  EXPECT_EQ(
      Planned({xcc8, {}, "mi300a", Behavior().With(Switch::kCuFallback, false)})["internalArgs1"],
      word(228, 1, 4));
  EXPECT_EQ(Planned({{{"WorkGroupMapping", "4"}, {"WorkGroupMappingXCC", "4"}},
                     {},
                     "mi300a",
                     {},
                     {},
                     228})["internalArgs1"],
            word(228, 4, 4));

  const Planned automatic(
      {{{"StreamK", "3"}, {"WorkGroupMapping", "0"}, {"WorkGroupMappingXCC", "-1"}}});
  EXPECT_EQ(automatic["internalArgs1"], 8 << 10 | 7);
  EXPECT_TRUE(Contains(automatic.plan.estimate, "cache model"));
}

TEST(Plan, ShapesTheGrid) {
  const Problem problem = {.m = 600, .n = 1100, .batch = 2};
  const Settings rdna = Version(2, {{"WavefrontSize", "32"}});
  EXPECT_EQ(Planned({{}, problem}).Grid(), "30x1x1");
  EXPECT_EQ(Planned({Version(0), problem}).Grid(), "3x5x2");
  EXPECT_EQ(Planned({rdna, problem, "gfx1201"}).Grid(), "30x1x1");
  EXPECT_EQ(Planned({rdna, problem, "gfx1201", Profile2024()}).Grid(), "3x5x2");
  EXPECT_EQ(Planned({{{"ClusterDim", "[4, 2]"}}, problem}).Grid(), "4x6x2");
  EXPECT_EQ(Planned({Custom("TilesX, TilesY, Batch", ""), problem}).Grid(), "10x69x2");
  EXPECT_EQ(Planned({Custom("ComputeUnits, One, One", ""), problem}).Grid(), "304x1x1");
  EXPECT_EQ(Planned({{}, {.m = 0}}).plan.kernel_count, 0);
}

TEST(Plan, SplitsKAutomatically) {
  const Planned p({{{"GlobalSplitU", "-1"}}, {.m = 300, .n = 300, .k = 1000}});
  EXPECT_EQ(p["gsu"], 10);
  EXPECT_EQ(p.plan.workspace_bytes, 4 * 256 * 256 * 4 * 10);
  EXPECT_EQ(p.plan.kernels()[1].name(), "Cijk_SH_PostGSU16_VW4");
  EXPECT_TRUE(Contains(p.Names(1), "gsu batchMode additionalPaddingPerBatch batchOffsetD"));
}

TEST(Plan, PadsBlockScales) {
  const Case c = {{},
                  {.m = 100,
                   .k = 320,
                   .transpose_a = Transpose::kTranspose,
                   .scale_a = ScaleMode::kBlock32E8,
                   .scale_b = ScaleMode::kBlock32E8},
                  "mi350x",
                  {},
                  {{"TransposeA", "true"}, {"MXBlockA", "32"}, {"MXBlockB", "32"}}};
  const Planned p(c);
  EXPECT_EQ(p["mxsa"], kOperands.scale_a);
  EXPECT_EQ(p["strideMXSA1"], 16);
  EXPECT_EQ(p["strideMXSA2"], 16 * 128);
}

TEST(Plan, PacksCustomArgumentsAsDeclared) {
  const Planned p(
      {Custom("TilesXY, One, One",
              "{type: uint16, semantic: SizeSumDiv2, padding: 6}, {type: int64, semantic: "
              "StrideB0Bytes}, {type: address, semantic: AddressD}"),
       {.k = 200}});
  EXPECT_EQ(p.Names(), "SizeSumDiv2 padding StrideB0Bytes AddressD");
  EXPECT_EQ(p.plan.kernels()[0].argument_size, 24);
  EXPECT_EQ(p["SizeSumDiv2"], 100);
  EXPECT_EQ(p["StrideB0Bytes"], 400);
}

TEST(Plan, RefusesWhatCannotLaunch) {
  using enum absl::StatusCode;
  constexpr int64_t k2To32 = int64_t{1} << 32;
  const Settings unbuffered = {{"BufferLoad", "false"}, {"BufferStore", "false"}};
  const Behavior earlier = Profile2024();
  const struct {
    Case c;
    absl::StatusCode code;
    const char* message;
  } cases[] = {
      {{Version(2), {.m = 1 << 20, .n = 1 << 20}, "mi300x", earlier},
       kOutOfRange,
       "16777216 workgroups x 256 threads = 4294967296 work-items along x"},
      {{unbuffered, {.k = k2To32}}, kOutOfRange, "size_3 is 4294967296"},
      // Under 7.2 the search for a mapping comes first, and its time grows with N.
      {{{{"StreamK", "3"}, {"WorkGroupMapping", "0"}, {"WorkGroupMappingXCC", "-1"}},
        {.m = 512, .n = k2To32 << 8, .k = 64},
        "mi350x",
        Must(Behavior::Profile("7.2"))},
       kOutOfRange,
       "size_1 is 1099511627776"},
      {{unbuffered, {.lda = k2To32}}, kOutOfRange, "strideA1 is 4294967296"},
      {{{}, {.batch = 2, .stride_b = k2To32}}, kOutOfRange, "strideB2 is 4294967296"},
      {{unbuffered,
        {.m = 1 << 28, .n = 32, .bias_vector = true, .gradient = true},
        "mi300x",
        {},
        {{"Gradient", "true"}, {"UseBias", "1"}}},
       kOutOfRange,
       "helper kernel Dijk_HS_MT8x32_VW1_Reduction: 33554432 workgroups"},
      {{{}, {.m = 16, .n = 16, .k = 1 << 20, .splitk = 4096}}, kOutOfRange, "GlobalSplitU is 4096"},
      {{Version(0), {.m = 16, .n = 16, .k = 1 << 20, .splitk = 256}}, kOutOfRange, "at most 255"},
      {{{}, {.wgm = 40000}}, kOutOfRange, "WorkGroupMapping is 40000"},
      {{{{"LdsNumBytes", "65540"}}}, kOutOfRange, "65540 bytes of LDS, and gfx942 has 65536"},
      {{Custom("One, One, One", "{type: int8, semantic: SizeFree0}")},
       kOutOfRange,
       "SizeFree0 is 128"},
      {{Custom("TilesXY, One, One", ""), {.splitk = 2}},
       kFailedPrecondition,
       "one workgroup for each tile"},
      {{Custom("StreamKNoBatch, One, One", "")}, kFailedPrecondition, "needs a Stream-K"},
      {{{{"StreamK", "2"}}}, kFailedPrecondition, "retired"},
      {{{{"StreamK", "3"}}, {.splitk = 2}}, kFailedPrecondition, "GlobalSplitU above 1"},
      {{{{"StreamK", "3"}}, {.k = 0}, "mi300x", earlier}, kFailedPrecondition, "unwritten"},
      {{{{"AssertFree0ElementMultiple", "8"}}, {.m = 100}}, kFailedPrecondition, "does not accept"},
      {{{{"WorkGroupMappingXCC", "8"}, {"InternalSupportParams", "{SupportCustomWGM: false}"}},
        {},
        "mi300a"},
       kFailedPrecondition,
       "no argument to change it"},
      {{Custom("One, One, One", "{type: int32, semantic: RR_NumTilesM}")},
       kUnimplemented,
       "argument semantic RR_NumTilesM"},
      {{Custom("Spiral, One, One", "")}, kUnimplemented, "grid kind Spiral"},
      {{Custom("One, One, One", "{type: int32, semantic: Beta, padding: 4000000000}")},
       kUnimplemented,
       "the 512 bytes that a plan holds"},
  };
  for (const auto& [c, code, message] : cases) {
    const Planned p(c);
    EXPECT_TRUE(FailsWith(p.status, message));
    EXPECT_EQ(p.status.code(), code) << message;
    EXPECT_EQ(p.plan.kernel_count, 0);
  }
  EXPECT_EQ(Planned({{}, {.stride_b = k2To32 + 5}})["strideB2"], 5);
}

TEST(Plan, ReportsTheWorkspaceThatItIsNotOffered) {
  const Planned p({{{"GlobalSplitU", "2"}}, {.workspace = 1000}});
  Must(p.status);
  EXPECT_TRUE(
      FailsWith(CheckWorkspace(p.plan), "needs 524288 bytes of workspace and is offered 1000"));
}

TEST(Plan, AllocatesNothing) {
  for (const Settings& changes :
       {Settings{{"GlobalSplitU", "2"}}, Settings{{"StreamK", "3"}},
        Custom("TilesXY, One, One", "{type: int32, semantic: SizeSum}")}) {
    const Selector selector = Must(
        BuildFrom({{.solutions = {Tile(64, 64, 32, changes)}}}).Bind(Must(ParseDevice("mi300x"))));
    const Choice choice = *Must(selector.Best({}));
    LaunchPlan plan;
    const int64_t before = allocations;
    const absl::Status status = Plan(selector, choice, {}, kOperands, plan);
    EXPECT_EQ(allocations - before, 0);
    Must(status);
  }
}

TEST(WhyCannotLaunch, SpeaksOnlyOfWhatWouldFail) {
  const auto why = [](const Settings& changes, const Problem& problem) {
    const Selector selector = Must(
        BuildFrom({{.solutions = {Tile(64, 64, 32, changes)}}}).Bind(Must(ParseDevice("mi300x"))));
    return WhyCannotLaunch(selector, *Must(selector.Best(problem)), problem);
  };
  EXPECT_EQ(why({{"GlobalSplitU", "2"}}, {}), "");
  EXPECT_EQ(why(Custom("Spiral, One, One", ""), {}), "");
  EXPECT_TRUE(Contains(why({}, {.batch = 2, .stride_a = int64_t{1} << 33}), "strideA2"));
}

}  // namespace
}  // namespace gemmlogic::test
