// The sizes at which to compare the tables that one kind of problem reaches.
#pragma once

#include <cstddef>
#include <vector>

#include "diff/table_pairs.h"
#include "gemmlogic/logic/library_type.h"

namespace gemmlogic::tools {

using TablePairs = std::vector<const TablePair*>;

// The keys of both sides' Equality and GridBased tables, sorted.
std::vector<SizeKey> KeySizes(const TablePairs& pairs);

// For the tables that differ: the sizes on either side of each grid and range boundary, and next
// to each key those that fail its solution's multiples. Sorted, and without `keys`.
std::vector<SizeKey> BoundarySizes(const TablePairs& pairs, const std::vector<SizeKey>& keys);

// A row can also answer far from its key, where nearer rows or earlier tables reject the problem.
// These `count` sizes look for such places. They are drawn around the changed rows, and are the
// same on every run.
std::vector<SizeKey> SampleSizes(const TablePairs& pairs, size_t count);

}  // namespace gemmlogic::tools
