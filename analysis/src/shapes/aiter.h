// Tells the tuning tables of AMD's aiter from each other and from a user's own.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace gemmlogic::analysis {

// Returns whether columns of these names are aiter's for the GEMMs that it may hand to hipBLASLt.
// Their M, N and K are a Linear layer's, and their splitK is a parameter of aiter's own kernels.
// The columns of a kind that aiter always runs itself are an error that names the kind.
absl::StatusOr<bool> IsAiterTable(absl::Span<const absl::string_view> columns);

// Returns an error if `file` is named as aiter names its untuned tables. This is for a table that
// has nothing but sizes, as those of its own kernels do, so that only the name tells what it is.
absl::Status CheckNotAiterName(absl::string_view file);

// What the user is told of a row of aiter's that has scales.
inline constexpr absl::string_view kAiterScaleRemark =
    "scaleAB does not say what the scales are; as in aiter's tuner, they are taken to be vectors "
    "for 8-bit floats and scalars otherwise";

}  // namespace gemmlogic::analysis
