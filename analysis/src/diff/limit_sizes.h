// Finds the sizes, most of them huge, that lie between a limit of one side and that of the other.
//
// A kernel's limits on offsets, workgroups, workspace, grids and stores are far from any table's
// keys, and each depends on several sizes. They are not worked out here a second time. Instead one
// size grows from a starting point while both sides are asked whether the answer is ranked, a
// fallback or none, and whether it can launch. Wherever that changes between two steps, the gap is
// halved until the threshold is found. So every predicate and every refusal of a plan takes part.
// Fallbacks are looked at only if a table differs whose solutions have no other way to be run.
//
// For example, a 64 x 64 tile becomes 32 x 32, and a launch can hold 2^24 workgroups. From
// 257 x 257 x 1025 the batch count grows. At 131,073 both sides answer, and at 2,097,153 neither
// does. Halving finds that the new side stops at 2^24 / 81 and the old one at 2^24 / 25, and
// returns a size from between the two.
#pragma once

#include <cstddef>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "diff/comparison.h"
#include "diff/derived_sizes.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// Returns sizes at which the sides serve the study's problem differently on one of `devices`,
// sorted. The search sets out from at most `starts` points, which it takes from the changed rows
// and solutions of `tables`. There are no sizes if it finds the sides' limits equal.
absl::StatusOr<std::vector<SizeKey>> LimitSizes(const Study& study,
                                                absl::Span<Comparer* const> devices,
                                                const TablePairs& tables, size_t starts, int jobs);

}  // namespace gemmlogic::analysis
