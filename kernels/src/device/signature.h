// What a real kernel has compiled in: its types, its tile, and where its arguments lie. Our one
// kernel stands in for any of them, so it reads these facts from a constant of its module.
#pragma once

#include <cstdint>

namespace gemmlogic::kernels {

// The bytes of arguments that the GPU entry point declares.
inline constexpr uint32_t kArgumentBytes = 256;

// Numbered as a bias type is passed.
enum class Element : uint8_t { kF32 = 0, kF16 = 4, kBf16 = 7 };

// clang-format off
enum class Field : uint8_t {
  kM, kN, kBatch, kK,
  kA, kLeadingA, kStrideA,
  kB, kLeadingB, kStrideB,
  kC, kLeadingC, kStrideC,
  kD, kLeadingD, kStrideD,
  kWorkspace, kLeadingWorkspace, kStrideWorkspace,
  kAlpha, kBeta, kBias, kBiasType, kActivationLow, kActivationHigh, kActivation,
  kSplitWord, kMappingWord, kWorkgroups, kParts, kFinalD, kSynchronizer,
  kFlags, kGrid, kShare, kSharedTiles, kExtraIterations, kTotalIterations, kQueueItems,
  // Each reciprocal is followed by its shift.
  kIterations, kIterationsReciprocal, kIterationsShift,
  kTilesMReciprocal, kTilesMShift, kTilesMNReciprocal, kTilesMNShift,
  kCount,
};
// clang-format on

enum class Kind : uint8_t {
  kBetaOnly,
  kConversion,
  // A workgroup for each part of each tile. They differ in where the parts meet.
  kAddInPlace,
  kPartsToWorkspace,
  kLastPartReduces,
  // Persistent.
  kWholeTiles,
  kEqualShares,
  kSharedTilesFirst,
  kWholeTilesFirst,
};

enum class MappingFormat : uint8_t { kNone, kInSplitWord, kPlain, kWithXccGroup, kWithXcc };

struct Signature {
  static constexpr uint16_t kAbsent = UINT16_MAX;

  uint16_t offsets[static_cast<int>(Field::kCount)];
  uint32_t tile_m;
  uint32_t tile_n;
  uint32_t depth;
  uint32_t split_mask;
  uint32_t vector_width;  // Of a helper.
  Kind kind;
  MappingFormat mapping;
  Element a;
  Element b;
  Element d;
  Element bias;  // Of a helper, which has it in its name.
  bool transpose_a;
  bool transpose_b;
  bool flat_grid;
  bool adds_in_workspace;
};

}  // namespace gemmlogic::kernels
