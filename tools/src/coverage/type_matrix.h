// Which combinations of types, transposes and epilogue a device has logic for.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::tools {

// From worst to best.
enum class Reach : uint8_t {
  kNone,
  kUnranked,     // FreeSize solutions alone.
  kListedSizes,  // Equality or Range rows.
  kAnySize,      // A GridBased or Prediction table.
};

struct Epilogue {
  absl::string_view name;
  void (*add_to)(Problem& problem);
};

absl::Span<const Epilogue> Epilogues();
inline constexpr std::array<absl::string_view, 4> kTransposeNames = {"NN", "NT", "TN", "TT"};

struct TypeRow {
  std::string types;
  // By Epilogues(), then by kTransposeNames.
  std::vector<std::array<Reach, kTransposeNames.size()>> cells;
};

// A row for each combination of types in `tables`, which are those of the device's architecture:
// one that only other parts have logic for is all holes.
std::vector<TypeRow> TypeMatrix(const Selector& selector, absl::Span<const Table> tables);

}  // namespace gemmlogic::tools
