#pragma once

#include <array>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic {

// In the order in which selection asks them.
enum class LibraryType : uint8_t {
  kEquality,
  kRange,
  kPrediction,
  kGridBased,
  kFreeSize,
  kOther,  // Euclidean, a decision tree and the like: linted, but not selected from.
};

absl::string_view Name(LibraryType type);
LibraryType ParseLibraryType(absl::string_view name);
// FreeSize and Prediction libraries have no rows: all their solutions are candidates.
inline bool HasRows(LibraryType type) {
  return type != LibraryType::kFreeSize && type != LibraryType::kPrediction;
}

// M, N, batch and K, in the order of a table's key.
using SizeKey = std::array<int64_t, 4>;
inline bool IsTableSize(int64_t size) { return size >= 0 && size <= limits::kProblemSize; }
// A bound of a Range row that does not bound.
inline constexpr int64_t kUnbounded = -1;

}  // namespace gemmlogic
