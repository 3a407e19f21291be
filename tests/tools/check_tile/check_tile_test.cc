#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/linter/tile_check.h"
#include "gemmlogic/linter/tile_space.h"
#include "gemmlogic/logic/file_io.h"
#include "support/support.h"

namespace gemmlogic::lint {
namespace {

using enum DataType;
using enum TileRule;
using test::Contains;
using test::Must;

constexpr TileExtent kSquare = {2, 2, 1};
constexpr TileLayout kRcr = {.row_major_a = true, .row_major_b = false};
constexpr TileLayout kCcr = {.row_major_a = false, .row_major_b = false};
constexpr int kHuge = 1 << 30;

TEST(TileCheck, FindsExactlyTheBrokenRules) {
  const struct {
    const char* target;
    TileConfig config;
    std::vector<TileRule> broken;
  } cases[] = {
      {"gfx942:xnack+", {{256, 256, 64}, kSquare, {32, 32, 16}}, {}},
      {"gfx942", {{256, 256, 64}, kSquare, {32, 32, 16}, kF16, "compv4"}, {kLdsCapacity}},
      {"gfx942", {{256, 256, 128}, kSquare, {32, 32, 16}}, {kLdsCapacity}},
      {"gfx942", {{256, 256, 128}, kSquare, {32, 32, 16}, kF8}, {}},
      {"gfx950", {{256, 256, 128}, kSquare, {32, 32, 16}}, {}},
      {"gfx950", {{256, 256, 128}, kSquare, {32, 32, 16}, kBf16, "compv4"}, {kLdsCapacity}},
      {"gfx942", {{256, 256, 64}, {4, 2, 1}, {32, 32, 16}}, {kWarpLayout}},
      {"gfx1201", {{256, 256, 64}, {4, 2, 1}, {16, 16, 16}}, {}},
      {"gfx908", {{256, 256, 64}, {4, 2, 1}, {32, 32, 16}}, {}},
      {"gfx942", {{256, 64, 64}, {4, 1, 1}, {64, 4, 16}}, {}},
      {"gfx942", {{64, 256, 64}, {1, 4, 1}, {4, 64, 16}}, {kWarpTile}},
      {"gfx90a", {{128, 128, 128}, kSquare, {16, 16, 32}, kF8}, {kWarpTile}},
      {"gfx942", {{128, 128, 128}, kSquare, {16, 16, 32}, kF8}, {}},
      {"gfx942", {{128, 128, 128}, kSquare, {16, 16, 128}, kBf8}, {kWarpTile}},
      {"gfx950", {{128, 128, 128}, kSquare, {16, 16, 128}, kBf8}, {}},
      {"gfx942", {{128, 128, 128}, kSquare, {16, 16, 64}, kI8}, {kWarpTile}},
      {"gfx950", {{128, 128, 128}, kSquare, {16, 16, 64}, kI8}, {}},
      {"gfx942", {{96, 128, 64}, kSquare, {32, 32, 16}}, {kAlignment}},
      {"gfx942", {{128, 128, 8}, kSquare, {32, 32, 16}}, {kAlignment}},
      {"gfx942", {{0, -128, 64}, kSquare, {32, 32, 16}, kF16, "mem", kRcr}, {kAlignment}},
      {"gfx1201", {{128, 128, 64}, kSquare, {16, 0, 16}, kF16, "mem", kRcr}, {kAlignment}},
      {"gfx942", {{kHuge, kHuge, kHuge}, kSquare, {32, 32, 16}, kF64, "compv4"}, {kLdsCapacity}},
      {"gfx942", {{128, 192, 48}, kSquare, {32, 32, 16}}, {}},
      {"gfx942", {{128, 128, 48}, kSquare, {32, 32, 16}, kF16, "mem", kRcr}, {kLoadCoverage}},
      {"gfx942", {{128, 192, 64}, kSquare, {32, 32, 16}, kF16, "mem", kRcr}, {kEpilogue}},
      {"gfx942", {{192, 128, 64}, kSquare, {32, 32, 16}, kF16, "mem", kRcr}, {}},
      {"gfx942", {{192, 128, 64}, kSquare, {32, 32, 16}, kF16, "mem", kCcr}, {kLoadCoverage}},
  };
  for (const auto& [target, config, broken] : cases) {
    EXPECT_EQ(CheckTile(config, *Must(ParseTarget(target))), broken)
        << target << " " << FormatExtent(config.tile) << " " << FormatExtent(config.warp_tile);
  }
}

std::string ExamplePath() { return test::SourcePath("examples/tiles/streamk.json"); }

TEST(TileSpace, ExpandsRangesHoweverTheFileWasSaved) {
  const std::string clean = Must(ReadFile(ExamplePath()));
  for (const std::string& json :
       {clean, "\xEF\xBB\xBF" + clean, absl::StrReplaceAll(clean, {{"\n", "\r\n"}, {"  ", "\t"}}),
        absl::StrReplaceAll(clean, {{"\n", ""}, {" ", ""}}),
        absl::StrReplaceAll(clean, {{"[2, 4]", "[4, 2.0, 4]"}})}) {
    const TileSpace space = Must(ParseTileSpace(json, "tiles.json"));
    EXPECT_EQ(space.axes[0], (std::vector{128, 256})) << json;
    EXPECT_EQ(space.axes[3], (std::vector{2, 4})) << json;
    EXPECT_EQ(space.size(), 16) << json;
  }
}

TEST(TileSpace, NamesTheLineOfAMistake) {
  const std::string clean = Must(ReadFile(ExamplePath()));
  const struct {
    const char* from;
    const char* to;
    const char* error;
  } cases[] = {
      {"tile_config", "tiles", ":1: expected an object with \"tile_config\""},
      {"warp_k", "warps_k", ":2: expected an object with \"warp_k\""},
      {"\"step\": 64", "\"step\": 0", ":3: expected a positive"},
      {"\"step\": 64,", "", ":3: expected \"values\", or"},
      {"\"min\": 128", "\"min\": 512", ":3: tile_m has no values"},
      {"[192]", "192", ":3: expected a list"},
      {"256, \"step\": 64", "2000000000, \"step\": 1", ":3: more than 10000000 combinations"},
      {"256, \"step\": 64", "2000000, \"step\": 1", ":2: more than 10000000 combinations"},
      {"[256]", "[99999999999]", ":4: expected a positive"},
      {"[1]", "[true]", ":8: expected a positive"},
      {"\"compv3\"", "3", ":14: expected the name of a pipeline"},
      {"[256]}", "[256}", ":4: "},
  };
  for (const auto& [from, to, error] : cases) {
    const std::string json = absl::StrReplaceAll(clean, {{from, to}});
    EXPECT_TRUE(test::FailsWith(ParseTileSpace(json, "tiles.json").status(),
                                absl::StrCat("tiles.json", error)));
  }
}

TEST(CheckTileCommand, AnswersWithItsExitStatus) {
  const struct {
    const char* options;
    int status;
    const char* text;
  } cases[] = {
      {"--target gfx950:xnack- --tile 256x256x128", 0, "gfx950:xnack-: valid"},
      {"--target gfx950;gfx942 --tile 256x256x128", 1, "take 131072 bytes, and gfx942 has 65536"},
      {"--target gfx942 --tile 96x64x64 --format json", 1, R"("faults":[{"rule":"alignment")"},
      {"--target gfx942 --tile 128x192x64 --layout rcr", 1, "epilogue: "},
      {"--target gfx1201 --tile 64x64x64", 0, "no warp tiles are listed for fp16 on gfx1201"},
      {"--target gfx942 --tile 64x64x64 --pipeline compv9", 0, "'compv9' is not known"},
      {"--target gfx9999 --tile 64x64x64", 2, "gfx9999"},
      {"--target gfx942 --tile 64x64", 2, "expected MxNxK"},
      {"--target gfx942", 2, "give --tile"},
  };
  for (const auto& [options, status, text] : cases) {
    const ProcessResult result = test::RunGemmlogic(absl::StrSplit(
        absl::StrCat("check-tile --type fp16 --warps 2x2x1 --warp-tile 32x32x16 ", options), ' '));
    EXPECT_EQ(result.exit_status, status) << options;
    EXPECT_TRUE(Contains(result.out + result.err, text));
  }
}

TEST(CheckTileCommand, ReportsAConfigurationOnEachTarget) {
  std::vector<std::string> arguments = {
      "check-tile", "--target", "gfx942,gfx950", "--config", ExamplePath(), "--type", "fp8"};
  const ProcessResult table = test::RunGemmlogic(arguments);
  EXPECT_EQ(table.exit_status, 0);
  EXPECT_TRUE(Contains(table.out, "gfx942: 2 of 16 valid"));
  EXPECT_TRUE(Contains(table.out, "gfx950: 8 of 16 valid; warp-layout rejects 8\n"));

  arguments.back() = "fp16";
  arguments.insert(arguments.end(), {"--all", "--format", "json"});
  const ProcessResult lines = test::RunGemmlogic(arguments);
  EXPECT_EQ(lines.exit_status, 1);
  EXPECT_EQ(std::ranges::count(lines.out, '\n'), 32);
}

}  // namespace
}  // namespace gemmlogic::lint
