// What the analyses need of shapes beyond the installed header.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// The members of a problem that hold its sizes and leading dimensions, and its batch strides.
inline constexpr int64_t Problem::* kSizeMembers[] = {
    &Problem::m,   &Problem::n,   &Problem::k,   &Problem::batch, &Problem::lda,
    &Problem::ldb, &Problem::ldc, &Problem::ldd, &Problem::lde};
inline constexpr std::optional<int64_t> Problem::* kStrideMembers[] = {
    &Problem::stride_a, &Problem::stride_b, &Problem::stride_c, &Problem::stride_d,
    &Problem::stride_e};

// Returns a problem's size as the key of a table has it.
inline SizeKey SizeKeyOf(const Problem& problem) {
  return {problem.m, problem.n, problem.batch, problem.k};
}

// Returns the problem with the default sizes, strides and workspace.
Problem WithoutSizes(Problem problem);

// Returns an error that names the first shape without a device, if there is one.
absl::Status RequireDevices(const std::vector<Shape>& shapes);

}  // namespace gemmlogic::analysis
