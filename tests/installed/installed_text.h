// Writes small installed libraries for tests to bend.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "support/support.h"

namespace gemmlogic::test {

// Replacements in JSON text. Each must apply somewhere.
using Edits = std::vector<std::pair<std::string, std::string>>;

// One shard of NN f16 solutions, which a default Problem matches, and its index.
struct InstalledText {
  struct Solution {
    int64_t index = 0;
    int tile_m = 128;  // By 128 by 32.
    std::string tokens = "PGR2";
    std::string more_predicates;  // Each followed by a comma.
    bool amax = false;
  };
  struct Row {
    std::vector<int64_t> size;
    int64_t index = 0;
  };

  bool recent = false;      // The serialisation of 2026, not 2024.
  bool compressed = false;  // As .dat.zlib.
  bool blob = false;        // format_version 2.
  std::string architecture = "gfx942";
  std::string library_type = "GridBased";
  std::vector<Solution> solutions = {{10, 128}, {11, 256}};
  std::vector<Row> rows = {{{128, 128, 1, 128}, 10}, {{1024, 1024, 1, 128}, 11}};
  Edits index_edits;
  Edits shard_edits;

  std::string ShardName() const;  // With its extension.
  std::string IndexName() const;
  // These return the content of the two files.
  std::string Shard() const;
  std::string Index() const;
  // Writes both files into `folder`, and returns that folder's full path.
  std::string Install(const TempDir& root, absl::string_view folder) const;
};

// Returns a zlib stream of `bytes`, repeated so many `times`.
std::string Compress(absl::string_view bytes, size_t times = 1);

}  // namespace gemmlogic::test
