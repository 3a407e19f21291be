#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "commands/commands.h"
#include "gemmlogic/internal/json_line.h"
#include "gemmlogic/linter/tile_check.h"
#include "gemmlogic/linter/tile_space.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_arguments.h"

namespace gemmlogic::tools {
namespace {

using lint::FormatExtent;
using lint::TileConfig;
using lint::TileExtent;
using lint::TileRule;

// As the tile engine spells them.
constexpr std::pair<absl::string_view, DataType> kTypes[] = {
    {"fp16", DataType::kF16}, {"bf16", DataType::kBf16}, {"fp8", DataType::kF8},
    {"bf8", DataType::kBf8},  {"int8", DataType::kI8},   {"fp32", DataType::kF32},
    {"fp64", DataType::kF64}};

struct CheckTileArguments {
  std::vector<std::string> targets;
  std::optional<TileExtent> tile;
  std::optional<TileExtent> warps;
  std::optional<TileExtent> warp_tile;
  TileConfig base;
  absl::string_view type_name;
  std::string config;
  bool all = false;
  std::string format;
};

absl::Status ParseExtent(absl::string_view text, std::optional<TileExtent>& extent) {
  const std::vector<absl::string_view> sides = absl::StrSplit(text, absl::ByAnyChar("xX,"));
  auto& [m, n, k] = extent.emplace();
  if (sides.size() == 3 && absl::SimpleAtoi(sides[0], &m) && absl::SimpleAtoi(sides[1], &n) &&
      absl::SimpleAtoi(sides[2], &k)) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat("expected MxNxK, found '", text, "'"));
}

absl::Status ParseType(absl::string_view text, CheckTileArguments& arguments) {
  std::vector<absl::string_view> names;
  for (const auto& [name, type] : kTypes) {
    names.push_back(name);
    if (name != absl::AsciiStrToLower(text)) continue;
    arguments.type_name = name;
    arguments.base.type = type;
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat("'", text, "' is not one of ", absl::StrJoin(names, ", ")));
}

absl::Status ParseLayout(absl::string_view text, TileConfig& config) {
  const std::string letters = absl::AsciiStrToLower(text);
  if (letters.size() != 3 || letters.find_first_not_of("rc") != std::string::npos) {
    return absl::InvalidArgumentError("expected r or c for each of A, B and C, such as rcr");
  }
  config.layout = {.row_major_a = letters[0] == 'r', .row_major_b = letters[1] == 'r'};
  return absl::OkStatus();
}

absl::StatusOr<lint::TileSpace> ReadSpace(const CheckTileArguments& arguments) {
  if (!arguments.config.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string json, ReadFile(arguments.config));
    return lint::ParseTileSpace(json, arguments.config);
  }
  lint::TileSpace space = {.pipelines = {absl::AsciiStrToLower(arguments.base.pipeline)}};
  size_t axis = 0;
  for (const auto& extent : {arguments.tile, arguments.warps, arguments.warp_tile}) {
    if (!extent) {
      return absl::InvalidArgumentError("give --tile, --warps and --warp-tile, or --config");
    }
    for (const int side : *extent) space.axes[axis++] = {side};
  }
  return space;
}

// One target's verdict on the combination at hand, and its counts so far.
struct TileTally {
  std::string name;  // As given, with its features.
  const Target* target = nullptr;
  std::vector<TileRule> broken;
  uint64_t valid = 0;
  std::map<TileRule, uint64_t> rejected;

  void Check(const TileConfig& config) {
    broken = lint::CheckTile(config, *target);
    if (broken.empty()) ++valid;
    for (const TileRule rule : broken) ++rejected[rule];
  }
};

absl::StatusOr<std::vector<TileTally>> ReadTargets(const CheckTileArguments& arguments) {
  GEMMLOGIC_RETURN_IF_ERROR(DescribeConfiguredTargets({"."}));
  std::vector<TileTally> tallies;
  // CMake's GPU_TARGETS has semicolons.
  const std::string list = absl::StrJoin(arguments.targets, ",");
  for (const absl::string_view name :
       absl::StrSplit(list, absl::ByAnyChar(",; "), absl::SkipEmpty())) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Target* target, ParseTarget(name));
    if (target->has(Target::kHostKernelsOnly)) {
      return absl::InvalidArgumentError(absl::StrCat(name, " is no AMD target"));
    }
    tallies.push_back({.name = std::string(name), .target = target});
  }
  if (tallies.empty()) return absl::InvalidArgumentError("--target names no target");
  return tallies;
}

void NoteWhatIsUnchecked(const CheckTileArguments& arguments, const lint::TileSpace& space,
                         const std::vector<TileTally>& tallies) {
  for (const TileTally& tally : tallies) {
    if (!lint::RestrictsWarpLayouts(*tally.target)) {
      Note(absl::StrCat("no warp layouts are listed for ", tally.target->name, ", so any passes"));
    }
    if (!lint::AllowedWarpTiles(*tally.target, arguments.base.type).empty()) continue;
    Note(absl::StrCat("no warp tiles are listed for ", arguments.type_name, " on ",
                      tally.target->name, ", so any passes"));
  }
  for (const std::string& pipeline : space.pipelines) {
    if (lint::LdsBuffers(pipeline)) continue;
    Note(absl::StrCat("pipeline '", pipeline, "' is not known; counting one LDS buffer"));
  }
}

void PrintJson(const TileConfig& config, absl::string_view type_name, const TileTally& tally) {
  nlohmann::ordered_json faults = nlohmann::ordered_json::array();
  for (const TileRule rule : tally.broken) {
    faults.push_back({{"rule", std::string(lint::Name(rule))},
                      {"message", lint::Describe(rule, config, *tally.target)}});
  }
  Print(
      JsonLine({{"target", tally.name},
                {"type", std::string(type_name)},
                {"tile", config.tile},
                {"warps", config.warps},
                {"warp_tile", config.warp_tile},
                {"pipeline", config.pipeline},
                {"warp_tile_checked", !lint::AllowedWarpTiles(*tally.target, config.type).empty()},
                {"valid", tally.broken.empty()},
                {"faults", faults}}));
}

void PrintVerdict(const TileConfig& config, const TileTally& tally) {
  Print(absl::StrCat(tally.name, tally.broken.empty() ? ": valid\n" : ": invalid\n"));
  for (const TileRule rule : tally.broken) {
    Print(absl::StrCat("  ", lint::Name(rule), ": ", lint::Describe(rule, config, *tally.target),
                       "\n"));
  }
}

// Of fixed width, so that millions of rows need not be kept to be measured.
void PrintCells(const std::vector<std::string>& cells) {
  std::string line;
  for (const std::string& cell : cells) absl::StrAppendFormat(&line, "%-12s ", cell);
  Print(absl::StrCat(absl::StripTrailingAsciiWhitespace(line), "\n"));
}

void PrintHeading(const std::vector<TileTally>& tallies) {
  std::vector<std::string> cells = {"tile", "warps", "warp tile", "pipeline"};
  for (const TileTally& tally : tallies) cells.emplace_back(tally.target->name);
  PrintCells(cells);
}

void PrintRow(const TileConfig& config, const std::vector<TileTally>& tallies) {
  std::vector<std::string> cells = {FormatExtent(config.tile), FormatExtent(config.warps),
                                    FormatExtent(config.warp_tile), config.pipeline};
  for (const TileTally& tally : tallies) {
    cells.emplace_back(tally.broken.empty() ? "valid" : lint::Name(tally.broken.front()));
  }
  PrintCells(cells);
}

void PrintTotals(const std::vector<TileTally>& tallies, uint64_t combinations) {
  Print("\n");
  for (const TileTally& tally : tallies) {
    std::string line = absl::StrCat(tally.name, ": ", tally.valid, " of ", combinations, " valid");
    for (const auto& [rule, count] : tally.rejected) {
      absl::StrAppend(&line, "; ", lint::Name(rule), " rejects ", count);
    }
    Print(line + "\n");
  }
}

absl::StatusOr<Answer> CheckTiles(const CheckTileArguments& arguments) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<TileTally> tallies, ReadTargets(arguments));
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::TileSpace space, ReadSpace(arguments));
  NoteWhatIsUnchecked(arguments, space, tallies);

  const bool json = arguments.format == "json";
  const bool table = !json && !arguments.config.empty();
  const bool show_all = arguments.all || arguments.config.empty();
  if (table) PrintHeading(tallies);
  space.ForEach(arguments.base, [&](const TileConfig& config) {
    for (TileTally& tally : tallies) tally.Check(config);
    const auto accepts = [](const TileTally& tally) { return tally.broken.empty(); };
    if (!show_all && std::ranges::none_of(tallies, accepts)) return;
    if (table) return PrintRow(config, tallies);
    for (const TileTally& tally : tallies) {
      json ? PrintJson(config, arguments.type_name, tally) : PrintVerdict(config, tally);
    }
  });
  if (table) PrintTotals(tallies, space.size());
  const auto served = [](const TileTally& tally) { return tally.valid > 0; };
  return std::ranges::all_of(tallies, served) ? Answer::kYes : Answer::kNo;
}

}  // namespace

void AddCheckTile(Command& program) {
  Command command = program.Subcommand(
      "check-tile", "Check Composable Kernel Stream-K tiles against GPU targets",
      "gemmlogic check-tile --target gfx942:xnack+ --tile 256x256x64 --warps 2x2x1 "
      "--warp-tile 32x32x16 --type fp16\n"
      "gemmlogic check-tile --target gfx942,gfx950 --config examples/tiles/streamk.json "
      "--type fp8");
  auto& arguments = command.Keep<CheckTileArguments>();
  command.Add("--target", arguments.targets, "One target or a list: gfx942:xnack+,gfx950")
      .ValueName("GFX")
      .Required();
  command
      .Add(
          "--type", [&](absl::string_view text) { return ParseType(text, arguments); },
          "Of A and B: fp16, bf16, fp8, bf8, int8, fp32 or fp64")
      .ValueName("TYPE")
      .Required();
  const Option config =
      command
          .Add("--config", arguments.config, "Check every combination of a tile-engine JSON file")
          .ValueName("FILE");
  const auto add_extent = [&](const char* name, std::optional<TileExtent>& extent,
                              const char* help) {
    const auto set = [&extent](absl::string_view text) { return ParseExtent(text, extent); };
    command.Add(name, set, help).ValueName("MxNxK").Excludes(config);
  };
  add_extent("--tile", arguments.tile, "The tile of one workgroup");
  add_extent("--warps", arguments.warps, "The warps of a workgroup along each side");
  add_extent("--warp-tile", arguments.warp_tile, "The tile of one warp");
  command.Add("--pipeline", arguments.base.pipeline, "mem, compv3, or compv4 with two LDS buffers")
      .ValueName("NAME")
      .Excludes(config);
  command
      .Add(
          "--layout", [&](absl::string_view text) { return ParseLayout(text, arguments.base); },
          "Also check the loads and stores for this layout of A, B and C, such as rcr")
      .ValueName("ABC");
  command.AddFlag("--all", arguments.all, "Also list the combinations that no target accepts");
  command.AddFormat(arguments.format, {"text", "json"});
  command.OnRun([&arguments] { return CheckTiles(arguments); });
}

}  // namespace gemmlogic::tools
