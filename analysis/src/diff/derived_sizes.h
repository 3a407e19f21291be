// Derives the sizes at which to compare the tables that one kind of problem reaches.
//
// There are too many sizes to try them all, but an answer can only change where a table or a
// solution draws a line. So the sizes are taken in three steps: the rows' keys, then the sizes
// just on either side of each line in the tables that differ, and last a fixed sample around the
// changed rows, which size_sampler.h draws. The first two are exact. The sample finds rows that
// answer far from their key.
//
// For example, a changed grid has the rows [256, 256, 1, 64] and [256, 256, 1, 512], and the first
// names a solution that needs M to be a multiple of 8. Besides the two keys, the first row gives
// M = 257 and N = 257, where the next cell starts; K = 288 and K = 289, between which the nearer
// row changes; and M = 255, which its solution turns down.
#pragma once

#include <cstddef>
#include <vector>

#include "diff/table_pairs.h"
#include "gemmlogic/logic/library_type.h"

namespace gemmlogic::analysis {

using TablePairs = std::vector<const TablePair*>;

// Returns the numbers of which a solution needs the four sizes to be multiples.
SizeKey MultiplesOf(const Solution& solution);

// Returns the sizes that a row is meant for: its key, or the corners of its range and a size inside
// that suits its solution. There is at least one.
std::vector<SizeKey> OwnSizes(const Table& table, uint32_t index);

// Returns the keys of both sides' tables whose rows have one size each, sorted. Of the tables that
// have not changed it takes an even choice of about `most_unchanged` keys, if they have more.
std::vector<SizeKey> KeySizes(const TablePairs& pairs, size_t most_unchanged);

// Returns, for the tables that differ, the sizes on either side of each grid and range boundary,
// and next to each key those that fail its solution's multiples. They are sorted, and without
// `keys`.
std::vector<SizeKey> BoundarySizes(const TablePairs& pairs, const std::vector<SizeKey>& keys);

}  // namespace gemmlogic::analysis
