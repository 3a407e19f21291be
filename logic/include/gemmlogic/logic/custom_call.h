// How a handwritten kernel is launched: a CustomKernel block, written out or inferred.
#pragma once

#include <array>
#include <cstdint>

#include "gemmlogic/logic/flag.h"

namespace gemmlogic {

// Compiled libraries store these numbers: append, never reorder.
enum class GridKind : uint8_t {
  kOne,
  kTilesX,
  kTilesY,
  kBatch,
  kTilesXY,
  kTilesXYBatch,
  kTilesYGsu,
  kTilesXYBatchGsu,
  kComputeUnits,
  kStreamKNoBatch,
  kStreamKWithBatch,
  kPersistentGrid,
  kPersistentNoBatch,
  kPersistentWithBatch,
};

enum class WorkspaceKind : uint8_t { kNone, kSplitK, kStreamK, kStreamKWithReduction };

// Compiled libraries hold these two records as they are.
struct CustomCall {
  std::array<int32_t, 3> macro_tile = {1, 1, 1};
  std::array<int32_t, 3> threads = {1, 1, 1};
  std::array<GridKind, 3> grid = {};
  WorkspaceKind workspace = WorkspaceKind::kNone;
  uint8_t workspace_element_bytes = 0;
  uint8_t workspace_bias_bytes = 0;
  Flag inferred;  // From the kernel's metadata, for want of a block.
  uint8_t reserved = 0;
};

struct CustomArgument {
  uint16_t semantic = 0;
  uint8_t type = 0;
  uint8_t index = 0;
  uint32_t padding = 0;
};

// Whether every enumeration holds a named value and every extent is positive.
bool IsValid(const CustomCall& call);
bool IsValid(const CustomArgument& argument);

}  // namespace gemmlogic
