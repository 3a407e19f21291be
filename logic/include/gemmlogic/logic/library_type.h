// The kinds of table that a logic file can hold, and what each kind can do.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic {

// A kind of table. Compiled libraries store these numbers, so a new kind is appended.
enum class LibraryType : uint8_t {
  kEquality,
  kRange,
  kPrediction,
  kGridBased,
  kFreeSize,
  kOther,  // Euclidean, a decision tree and the like: linted, but not selected from.
};

// What a row of a table says about the problems that it is for.
enum class RowMeaning : uint8_t {
  kNoRows,     // The table has no rows, and all its solutions are candidates.
  kExactSize,  // A row is for one size and no other.
  kRange,      // A row has a lower and an upper bound for each of the four sizes.
  kNearSizes,  // A row is for its size and for those around it.
};

// What a kind of table is called and how selection treats it. Code asks these fields, and does not
// compare with a LibraryType.
struct LibraryTypeInfo {
  LibraryType type;
  // Its name in a logic file.
  absl::string_view name;
  // Another name that upstream gives to the folders of such files, or empty.
  absl::string_view folder;
  RowMeaning rows;
  // Of the tables of one group, that with the lowest number is searched first.
  int search_order;
  // Whether gemmlogic can build a library from it.
  bool supported;
  // Whether the ranked search asks it. If not, its solutions are reached by index or by a scan.
  bool ranked;
  // Whether it offers a solution for sizes that it does not list.
  bool answers_any_size;
  // Whether the fastest of the rows with one size comes first. If not, speeds are ignored.
  bool orders_by_speed;
  // Whether its ranking comes from the latency model.
  bool predicted;

  // Whether the key of each row is one size: M, N, the batch count and K.
  constexpr bool keyed_by_size() const {
    return rows == RowMeaning::kExactSize || rows == RowMeaning::kNearSizes;
  }
};

// Returns every kind of table, indexed by its LibraryType.
absl::Span<const LibraryTypeInfo> LibraryTypes();

// Returns the row of LibraryTypes() for `type`, which must be a named value.
const LibraryTypeInfo& Info(LibraryType type);

// Returns the name that a logic file has for `type`.
absl::string_view Name(LibraryType type);

// Returns the kind with this name, or LibraryType::kOther if there is none.
LibraryType ParseLibraryType(absl::string_view name);

// Returns the names of the kinds that a library can be built from, for a message.
std::string SupportedLibraryTypes();

// Returns whether tables of this kind have rows. In those that do not, every solution is a
// candidate.
inline bool HasRows(LibraryType type) { return Info(type).rows != RowMeaning::kNoRows; }

// M, N, the batch count and K, in the order of a table's key.
using SizeKey = std::array<int64_t, 4>;

// Returns whether `size` can stand in the key of a row.
inline bool IsTableSize(int64_t size) { return size >= 0 && size <= limits::kProblemSize; }

// The value with which a Range row leaves one side of a size open.
inline constexpr int64_t kUnbounded = -1;

}  // namespace gemmlogic
