// Takes any text as each value that an option can have, as a tile engine's configuration, and as
// a tree object of git.

#include "absl/strings/str_split.h"
#include "fuzzing.h"
#include "gemmlogic/analysis/columns.h"
#include "gemmlogic/analysis/sweep.h"
#include "gemmlogic/linter/tile_space.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/selector/environment.h"
#include "readers/git_walk.h"

namespace gemmlogic::fuzz {
namespace {

void ReadAsValues(absl::string_view text) {
  if (const absl::StatusOr<Device> device = ParseDevice(text); device.ok()) {
    Require(device->cu_count >= 1 && device->xcd_count >= 1);
    const absl::StatusOr<Device> again = ParseDevice(DeviceName(*device));
    Require(again.ok() && *again == *device);
  }
  if (const std::optional<uint64_t> fingerprint = ParseFingerprint(text)) {
    Require(ParseFingerprint(FormatFingerprint(*fingerprint)) == fingerprint);
  }
  Environment().Set(text).IgnoreError();
  Behavior().With(text).IgnoreError();
  ParseGitTree({.id = "0123"}, text).IgnoreError();
  ParseBenchType(text).IgnoreError();
  // NAME=VALUE is tried as an option of a problem, and as a column of a data frame with one cell.
  const std::pair<std::string, std::string> setting = absl::StrSplit(text, absl::MaxSplits('=', 1));
  const auto& [name, value] = setting;
  analysis::MakeSweptProblem({{"n", "1:8"}, {name, value}}).IgnoreError();
  analysis::ReadShapeColumns({1,
                              {{"k", {8}}, {name, {analysis::ShapeColumn::TextCell(0)}, {value}}},
                              {{"m", "8"}, {"n", "8"}}})
      .IgnoreError();
}

void ReadAsTiles(absl::string_view text) {
  constexpr uint64_t kMostChecked = 64;
  const absl::StatusOr<lint::TileSpace> space = lint::ParseTileSpace(text, "tiles.json");
  if (!space.ok() || space->size() > kMostChecked) return;
  const Target& target = Targets()[text.size() % Targets().size()];
  space->ForEach({.layout = lint::TileLayout()}, [&](const lint::TileConfig& config) {
    for (const lint::TileRule rule : CheckTile(config, target)) {
      Require(!Describe(rule, config, target).empty());
    }
  });
}

}  // namespace
}  // namespace gemmlogic::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  gemmlogic::fuzz::ReadAsValues(gemmlogic::fuzz::TextOf(data, size));
  gemmlogic::fuzz::ReadAsTiles(gemmlogic::fuzz::TextOf(data, size));
  return 0;
}
