#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gemmlogic/logic/logic_file.h"
#include "image_format.h"

namespace gemmlogic {

// What a compiled library keeps of one logic file: about a tenth of its text.
struct Digest {
  struct Solution {
    SolutionRecord record;  // Without what refers to other arrays.
    std::string kernel_name;
    std::string name;
    std::vector<uint16_t> settings;
    std::vector<SizeCondition> conditions;
    std::optional<CustomKernel> custom;
    std::string unknown_key;
  };

  // `file` has no fault.
  Digest(const LogicFile& file, Behavior behavior);

  std::string path;
  MergeKey key;
  ProblemType type;
  LibraryType library_type;
  bool use_kd_tree;
  std::vector<Solution> solutions;
  std::vector<Parameter> settings;
  std::vector<TableRow> rows;
  std::vector<uint32_t> row_lines;  // The line on which each row stands.
  std::vector<SizeKey> upper_bounds;
};

}  // namespace gemmlogic
