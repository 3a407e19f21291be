// What differs between upstream's releases in a launch, and the launches that would lose output.

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/reader.h"
#include "launch/planned.h"

namespace gemmlogic::test {
namespace {

Behavior ProfileOf(absl::string_view name) { return Must(Behavior::Profile(name)); }

TEST(Releases, NumberSwishAndClampDifferently) {
  const auto code = [](absl::string_view release, Activation activation) {
    return Planned(
        {.problem = {.activation = activation},
         .behavior = ProfileOf(release),
         .type = {{"Activation", "true"}, {"ActivationType", "hipblaslt_all"}}})["activationType"];
  };
  EXPECT_EQ(code("7.2", Activation::kSwish), 10);
  EXPECT_EQ(code("7.2", Activation::kClamp), 12);
  EXPECT_EQ(code("2026", Activation::kSwish), 11);
  EXPECT_EQ(code("2026", Activation::kClamp), 13);
}

TEST(Releases, UpTo64KeepOneByteOfACallersMappingAndSplit) {
  constexpr uint64_t kLowHalf = 0xffff;
  const Planned planned(
      {.problem = {.k = 4096, .splitk = 258, .wgm = -4}, .behavior = ProfileOf("6.4")});
  EXPECT_EQ(planned["internalArgs1"] & kLowHalf, 252);
  EXPECT_EQ(planned["gsu"], 2);
}

TEST(Releases, Of64ChoosesAStreamKGridByItsVariables) {
  // There are 20 x 16 = 320 tiles of 32 iterations, on 304 CUs.
  const auto planned = [](const Environment& environment) {
    return Planned({.solution = {{"StreamK", "3"}},
                    .problem = {.m = 5120, .n = 4096, .k = 1024},
                    .behavior = ProfileOf("6.4"),
                    .environment = environment});
  };
  EXPECT_EQ(planned({})["skGrid"], 302);  // The fewest that have 34 iterations each.
  EXPECT_EQ(planned({.fixed_grid = 97})["skGrid"], 97);
  EXPECT_EQ(planned({.dynamic_grid = 0})["skGrid"], 304);
  EXPECT_EQ(planned({.dynamic_grid = 2})["skGrid"], 256);  // Five quarters of a tile each.
  EXPECT_EQ(planned({.dynamic_grid = 0, .max_cus = 32})["skGrid"], 32);
  EXPECT_EQ(planned({.dynamic_grid = 0, .grid_multiplier = 3})["skGrid"], 912);
  EXPECT_EQ(planned({.fixed_grid = 97})["skTiles"], 97 + 29);
  EXPECT_EQ(planned({.fixed_grid = 97, .full_tiles = 0})["skTiles"], 29);
}

TEST(LostOutput, AGridBeyond65536AlongYIsRefusedOnGfx120x) {
  constexpr int64_t kLongest = int64_t{65536} * 256;
  const auto status = [](int64_t n, const char* device, absl::string_view release) {
    return Planned({.solution = {{"WorkGroup", "[16, 4, 1]"}},
                    .problem = {.m = 24, .n = n, .k = 24},
                    .device = device,
                    .behavior = ProfileOf(release)})
        .status;
  };
  Must(status(kLongest, "gfx1201", "7.2"));
  EXPECT_TRUE(FailsWith(status(kLongest + 1, "gfx1201", "7.2"),
                        "1 x 65537 x 1 workgroups, and gfx1201 drops"));
  Must(status(kLongest + 1, "gfx1201", "2026"));  // Its grid is flat.
  Must(status(kLongest + 1, "gfx1100", "7.2"));
}

TEST(LostOutput, ATileThatSpansMoreThanTheKernelCanStoreIsRefused) {
  const auto status = [](int64_t m, absl::string_view release) {
    return Planned({.problem = {.m = m, .n = 256, .k = 32}, .behavior = ProfileOf(release)}).status;
  };
  Must(status(8'388'590, "2026"));
  EXPECT_TRUE(FailsWith(status(8'388'604, "2026"),
                        "ldd 8388604 x 256 columns x 2 bytes = 4294965248 bytes"));
  Must(status(4'194'303, "7.2"));
  EXPECT_TRUE(FailsWith(status(4'194'304, "7.2"), "drops its stores from 2147483648 on"));
}

TEST(LostOutput, AHandwrittenKernelHasTheStoreLimitOfItsSource) {
  const auto narrow = [](absl::string_view directive) {
    const TempDir folder;
    folder.Write("k.s", absl::StrCat("// k\n", directive,
                                     "\n.amdgpu_metadata\n---\ncustom.config: {}\n...\n"));
    const KernelSources kernels(Must(OpenFolder(folder.path())));
    const LogicText file = {.solutions = {Tile(64, 64, 32, {{"CustomKernelName", "k"}})}};
    return bool{ReadLogicFile("0.yaml", file.ToString(), {.kernels = &kernels})
                    .solutions.at(0)
                    .spec.narrow_stores};
  };
  EXPECT_TRUE(narrow(".set BufferOOB, 0x80000000  // Out of bounds.\r"));
  EXPECT_FALSE(narrow(".set BufferOOB, 0xfffff000"));
  EXPECT_FALSE(narrow(""));
}

}  // namespace
}  // namespace gemmlogic::test
