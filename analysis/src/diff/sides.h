// The two libraries of a diff, with no more of them read than the comparison needs.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/selector/builder.h"

namespace gemmlogic::analysis {

// Both sides as they were read.
struct Sides {
  Side before;
  Side after;
  // The logic that may answer differently. The libraries are complete for every problem that it
  // accepts, and for the problems of the scope.
  std::vector<LogicHeader> affected;
  // The logic that the sides have, read or not. It tells which devices there are.
  std::vector<LogicHeader> all;
  // The counts are empty unless the sides were compared file by file.
  std::optional<FileCounts> files;
  // What the report has to say about how they were read.
  Notes notes;
  // Those of the notes that name something which was not seen and could make the sides differ.
  Notes gaps;
  // ChangedFiles::paths and ChangedFiles::absent_rivals, if the sides were compared file by file.
  std::vector<std::string> changed_paths;
  std::vector<std::string> missing_files;
};

// Returns the device that a side is asked about where the report speaks of `device`.
inline Device DeviceOfSide(const Side& side, const Device& device) {
  return side.device.value_or(device);
}

// Returns whether neither selection nor a launch can tell two devices apart.
bool ServedAlike(const Device& one, Device other);

// Returns whether the sides have devices of their own that are not served alike.
inline bool DevicesDiffer(const Sides& sides) {
  return sides.before.device && !ServedAlike(*sides.before.device, *sides.after.device);
}

// Returns a side's selector for `device`, or for its own device if it has one.
inline absl::StatusOr<Selector> BindSide(const Side& side, const Device& device) {
  return BindLibrary(side.library, DeviceOfSide(side, device), side.options);
}

// Reads both sides for the devices of `options` and for shapes of these kinds, or for all problems
// if there are none. An error says which side it concerns.
absl::StatusOr<Sides> LoadSides(const DiffOptions& options, const std::vector<Shape>& kinds,
                                Notes* notes);

}  // namespace gemmlogic::analysis
