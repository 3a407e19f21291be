#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "gemmlogic/logic/logic_file.h"
#include "image/format.h"
#include "image/packing.h"

namespace gemmlogic {

// What a compiled library keeps of one logic file, packed so that a whole tree's fit in memory.
// Indices count within the file, and a StringOffset is an index into `phrases`.
struct Digest {
  // `file` has no fault.
  Digest(const LogicFile& file, Behavior behavior);

  std::string path;
  MergeKey key;
  ProblemType type;
  LibraryType library_type;
  bool use_kd_tree;

  std::vector<SolutionRecord> solutions;
  std::vector<SizeCondition> conditions;
  std::vector<CallRecord> calls;
  std::vector<CustomArgument> arguments;
  std::vector<std::string> phrases = {""};
  std::vector<Parameter> settings;

  // These two are as image/texts.h describes them.
  ByteString texts;
  std::vector<Word> words;

  size_t row_count;
  ByteString rows;  // The deltas of a RowRecord for each row, in the file's order.
  std::vector<SizeKey> upper_bounds;
};

}  // namespace gemmlogic
