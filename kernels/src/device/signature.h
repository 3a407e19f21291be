// What a real kernel has compiled in: its types, its tile, and where its arguments lie. Our one
// kernel stands in for any of them, so it reads these facts from a constant of its module.
#pragma once

#include <cstdint>

#include "device/platform.h"

namespace gemmlogic::kernels {

// The bytes of arguments that the GPU entry point declares.
inline constexpr uint32_t kArgumentBytes = 256;

// Numbered as a bias type is passed.
enum class Element : uint8_t { kF32 = 0, kF16 = 4, kBf16 = 7 };

// The arguments that our kernel uses.
// clang-format off
enum class Field : uint8_t {
  kM, kN, kBatch, kK,
  kA, kLeadingA, kStrideA,
  kB, kLeadingB, kStrideB,
  kC, kLeadingC, kStrideC,
  kD, kLeadingD, kStrideD,
  kWorkspace, kLeadingWorkspace, kStrideWorkspace,
  kAlpha, kBeta, kBias, kBiasType, kActivationLow, kActivationHigh, kActivation,
  kScaleA, kScaleB, kScaleC, kScaleD, kAlphas,
  kSplitWord, kMappingWord, kWorkgroups, kParts, kFinalD, kSynchronizer,
  kFlags, kGrid, kShare, kSharedTiles, kExtraIterations, kTotalIterations, kQueueItems,
  // Each reciprocal is followed by its shift.
  kIterations, kIterationsReciprocal, kIterationsShift,
  kTilesMReciprocal, kTilesMShift, kTilesMNReciprocal, kTilesMNShift,
  kCount,
};
// clang-format on

// What a kernel computes, and how its workgroups share the work.
enum class Kind : uint8_t {
  kBetaOnly,
  kConversion,
  // A workgroup for each part of each tile. They differ in where the parts meet.
  kAddInPlace,
  kPartsToWorkspace,
  kLastPartReduces,
  // These are persistent.
  kWholeTiles,
  kEqualShares,
  kSharedTilesFirst,
  kWholeTilesFirst,
};

// Returns whether such a kernel only applies the epilogue, and multiplies nothing.
GEMMLOGIC_DEVICE bool IsHelper(Kind kind) {
  return kind == Kind::kBetaOnly || kind == Kind::kConversion;
}

// Returns whether such a kernel shares out the iterations of some tiles, as Stream-K does.
GEMMLOGIC_DEVICE bool SharesTiles(Kind kind) {
  return kind == Kind::kEqualShares || kind == Kind::kSharedTilesFirst ||
         kind == Kind::kWholeTilesFirst;
}

// Where a kernel finds its workgroup mapping.
enum class MappingFormat : uint8_t { kNone, kInSplitWord, kPlain, kWithXccGroup, kWithXcc };

// A run of bits in the split word or the mapping word. The planner has its own list of them, which
// this kernel is there to check.
template <int kFirst, int kWidth>
struct WordBits {
  static constexpr uint32_t kMask = ((1U << kWidth) - 1) << kFirst;

  GEMMLOGIC_DEVICE static uint32_t In(uint32_t word) { return (word & kMask) >> kFirst; }
  GEMMLOGIC_DEVICE static int32_t SignedIn(uint32_t word) {
    return static_cast<int32_t>(word << (32 - kFirst - kWidth)) >> (32 - kWidth);
  }
};

// The split word.
using SplitBesideMapping = WordBits<0, 8>;
using SplitBesideCacheHints = WordBits<0, 12>;
using WidestSplit = WordBits<0, 14>;
using MappingInSplitWord = WordBits<8, 8>;
using RoundRobin = WordBits<14, 1>;
using Coalesced = WordBits<15, 1>;

// The mapping word in MappingFormat::kWithXcc,
using MappingBesideXcc = WordBits<0, 10>;
using XccCount = WordBits<10, 4>;
// and in MappingFormat::kWithXccGroup.
using MappingBesideGroup = WordBits<0, 16>;
using XccCountBesideGroup = WordBits<16, 6>;
using XccGroup = WordBits<22, 10>;

// The facts about one kernel. `offsets` says where each Field lies among its arguments.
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
  bool vector_scales;      // A has a scale for each row of D, and B one for each column.
  bool has_relu_gradient;  // Its number comes before those of swish and clamp.
  bool packs_own_parts;    // Stream-K's parts are packed, whatever strides it is given for D.
  bool grid_above_tiles;   // Field::kGrid and Field::kSharedTiles are the halves of one word.
};

}  // namespace gemmlogic::kernels
