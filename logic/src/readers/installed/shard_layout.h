// A shard taken apart into its solutions and tables.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/library_type.h"
#include "readers/installed/packed.h"

namespace gemmlogic::installed {

struct ShardTable {
  LibraryType type = LibraryType::kEquality;
  bool use_kd_tree = false;
};

struct ShardRow {
  Packed stored;
  uint32_t solution;    // A position in the shard.
  uint32_t precedence;  // Its place in its table.
};

// Neighbours in the list of solutions that have one problem type and one table.
struct ShardRun {
  ShardTable table;
  uint32_t first = 0;
  std::vector<Packed> solutions;
  std::vector<ShardRow> rows;
};

// It refers to the bytes that it was read from.
class ShardLayout {
 public:
  static absl::StatusOr<ShardLayout> Read(absl::string_view msgpack);

  const std::vector<ShardRun>& runs() const { return runs_; }

 private:
  std::vector<PackedTree> trees_;
  std::vector<ShardRun> runs_;
};

}  // namespace gemmlogic::installed
