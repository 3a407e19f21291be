// Takes a shard apart into runs, each of which can be spelt as one logic file.
//
// Upstream's build merges many logic files into a shard. It has one list of solutions, whose
// problem types may differ a little, and up to one table of each kind, which names solutions by
// their global index. A logic file has one problem type and one table, and names solutions by
// position. So the list is cut wherever the problem type or the table changes, and each row goes
// with the run that holds its solution:
//
//   position         0         1         2          3
//   global index     70        71        72         73
//   problem type     P         P         P          Q
//   named by         Equality  nothing   GridBased  GridBased
//   run              first     first     second     third
//
// A solution that nothing names counts with the first table that has rows, as 71 does here. The two
// GridBased runs are one table again once the builder has merged them, and each row keeps its place
// in that table as its precedence, so that rows of equal size stay in upstream's order. Sorting the
// solutions by table would give fewer runs, but would lose their positions, which identify them.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/library_type.h"
#include "readers/installed/packed.h"

namespace gemmlogic::installed {

// The kind of one of a shard's tables.
struct ShardTable {
  LibraryType type = LibraryType::kEquality;
  bool use_kd_tree = false;
};

// One row of a shard's table.
struct ShardRow {
  Packed stored;
  uint32_t solution;    // A position in the shard.
  uint32_t precedence;  // Its place in its table.
};

// Neighbours in the list of solutions that have one problem type and one table.
struct ShardRun {
  ShardTable table;
  // The position of its first solution in the shard.
  uint32_t first = 0;
  std::vector<Packed> solutions;
  std::vector<ShardRow> rows;
};

// The runs of one shard. It refers to the bytes that it was read from.
class ShardLayout {
 public:
  // Takes a shard apart. It is an error if the shard is damaged or has a table of an unknown kind.
  static absl::StatusOr<ShardLayout> Read(absl::string_view msgpack);

  // Returns whether the shard has a format_version.
  bool versioned() const { return trees_.front().root()["format_version"].present(); }

  // Returns the runs in the order of their solutions. There are none if the shard has no solution.
  const std::vector<ShardRun>& runs() const { return runs_; }

 private:
  std::vector<PackedTree> trees_;
  std::vector<ShardRun> runs_;
};

}  // namespace gemmlogic::installed
