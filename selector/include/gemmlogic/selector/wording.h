// What a search met, in words for people. The words may change from release to release.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/trace.h"

namespace gemmlogic {

// Describes a solution's tile and how it splits the work, as "256x128x64 split-K 4".
std::string DescribeTile(const Solution& solution);

// Describes a row's key as "[M, N, batch, K]", with "low..high" where it holds a range.
std::string DescribeRow(const Row& row);

// Describes a solution that a search checked, with the row that named it and where that stands.
std::string DescribeCandidate(const Trace::Candidate& candidate);

// Describes a rejection, with the name of its predicate in brackets.
std::string DescribeWithName(const Rejection& rejection);

// Says what came closest for a problem that has no ranked answer, and what turned it down.
// `selector` must have been bound from `library`.
absl::StatusOr<std::string> DescribeClosest(const Library& library, const Selector& selector,
                                            const Problem& problem);

}  // namespace gemmlogic
