// Writes small, valid logic files for tests to bend.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::test {

// Keys with their values as YAML text. An empty value leaves the key out.
using Settings = std::map<std::string, std::string>;

// Returns a consistent 16x16x16 MFMA solution of four waves. The tile's sides must be multiples of
// 32.
Settings Tile(int m, int n, int depth = 32, const Settings& changes = {});

struct LogicText {
  struct Row {
    std::vector<int64_t> size;
    int64_t solution = 0;
    std::string speed = "0.0";
  };

  bool mapping_layout = false;
  std::string architecture = "gfx942";
  int cu_count = 0;
  std::string device_names = "[Device 74a1]";
  std::string library_type = "GridBased";
  bool use_kd_tree = false;
  // Changes to NN f16 with f32 accumulation, which a default Problem matches.
  Settings problem_type;
  Settings default_solution;
  // SolutionIndex, ISA and the names are filled in unless given.
  std::vector<Settings> solutions = {Tile(128, 128)};
  std::vector<Row> rows = {{{128, 128, 1, 128}, 0}};

  std::string ToString() const;
};

// The files are named 0.yaml, 1.yaml and so on, and merge in that order.
Library BuildFrom(const std::vector<LogicText>& files, Behavior behavior = {});

Behavior Profile2024();

}  // namespace gemmlogic::test
