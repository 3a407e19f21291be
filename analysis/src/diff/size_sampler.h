// Draws sizes at which a row may answer far from its key, because nearer rows or earlier tables
// reject the problem.
//
// A draw starts at an anchor, which is the key of a changed row. Each of its sizes then stays, or
// moves to a landmark or between two, and is rounded to a multiple that some solution asks for. The
// landmarks are the powers of two, and the values on either side of each key and condition.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "diff/derived_sizes.h"
#include "diff/size_keys.h"

namespace gemmlogic::analysis {

class SizeSampler {
 public:
  explicit SizeSampler(const TablePairs& pairs);

  // Returns the distinct sizes among `count` draws, sorted. They are the same on every run.
  std::vector<SizeKey> Draw(size_t count) const;

 private:
  class Dice;
  struct Axis {
    std::vector<int64_t> landmarks;  // They are sorted.
    std::vector<int64_t> multiples;
  };

  void LearnRows(const Table& table);
  void LearnSolutions(const Table& table);
  void AddAnchors(const TablePair::Version& version);
  static int64_t DrawNear(int64_t value, const Axis& axis, Dice& dice);

  std::vector<SizeKey> anchors_;
  std::array<Axis, kAxes> axes_;
};

}  // namespace gemmlogic::analysis
