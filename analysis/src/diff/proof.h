// Proves that two sides answer alike, or says what stands in the way. No sample plays a part.
//
// An answer and its plan follow from the behaviour, the variables, the device, the order in which
// the selector meets problem types and tables, and the rows and solutions of those tables. The
// variables are the same for both sides. So the sides are the same if their behaviours are equal,
// every table has an equal counterpart, and each device's selectors meet them in the same order.
// Files that were not read are equal byte for byte, and no changed file shares a table with them.
//
// For example, a commit reverses a file's solutions and renumbers its rows. Each row still has its
// key and an equal solution, so the tables are equal, and that is a proof. Another commit edits the
// slower of two rows for one size. No problem reaches that row, but the tables differ, and that is
// what is reported.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "diff/comparison.h"
#include "diff/table_pairs.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// Returns a sentence for each way in which the sides differ, with why that may not matter. If there
// is none, they are the same for every problem on `device`, or on all devices if that is empty.
absl::StatusOr<Notes> StructuralDifferences(const Sides& sides, const std::vector<TablePair>& pairs,
                                            const std::optional<Device>& device);

// How certain it is that a problem whose answer shows no change runs as it did.
enum class Likeness : uint8_t { kCertain, kLaunchInDoubt, kKernelInDoubt };

// Looks at everything that such a problem may run: its ranked answer, or else its whole pool.
absl::StatusOr<Likeness> LikenessOf(const ComparedDevice& on, const Problem& problem,
                                    const Answers& answers);

}  // namespace gemmlogic::analysis
