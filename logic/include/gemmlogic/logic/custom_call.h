// How a handwritten kernel is launched: a CustomKernel block, written out or inferred.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/flag.h"

namespace gemmlogic {

// Compiled libraries store the numbers of these four enumerations: append, never reorder.

// The workgroups along one axis.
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

enum class ArgumentType : uint8_t {
  kInt8,
  kUint8,
  kInt16,
  kUint16,
  kInt32,
  kUint32,
  kInt64,
  kUint64,
  kFloat32,
  kFloat64,
  kAddress,
};

// What an argument holds, under upstream's names. Those that a plan cannot fill are left out.
// clang-format off
#define GEMMLOGIC_SEMANTICS(X) \
  X(SizeFree0) X(SizeFree1) X(SizeFree2) X(SizeSum) X(SizeSumDiv2) X(StrideA0) X(StrideA1) \
  X(StrideB0) X(StrideB1) X(StrideC0) X(StrideC1) X(StrideD0) X(StrideD1) X(StrideE0) \
  X(StrideE1) X(StrideA0Bytes) X(StrideB0Bytes) X(StrideC0Bytes) X(StrideD0Bytes) \
  X(StrideCK) X(StrideBias) X(Alpha) X(Beta) X(ComputeUnits) \
  X(SplitK) X(OutputBF16) X(Padding) X(ConstantZero) X(ConstantOne) X(AddressA) X(AddressB) \
  X(AddressC) X(AddressD) X(AddressE) X(AddressTD) X(AddressWorkspace) X(AddressFlags) \
  X(AddressSynchronizer) X(AddressScaleA) X(AddressScaleB) X(AddressScaleC) X(AddressScaleD) \
  X(AddressMXScaleA) X(AddressMXScaleB) X(AddressScaleAlphaVec) X(AddressBias) X(AddressAmaxOut) \
  X(AmaxWS) X(AmaxSync) X(Synchronizer) X(DebugBuffer) X(GemmInfo) X(GemmCount) X(InternalArgs) \
  X(InternalArgs1) X(TensileInternalArg0) X(TensileInternalArg1) X(NumWorkGroups) \
  X(ItersPerTile) X(MagicNumberItersPerTile) X(MagicShiftItersPerTile) X(TotalIters) \
  X(SKItersPerWG) X(SKGrid) X(SKTilesAndSplit) X(PersistentGrid) X(BiasType) X(FactorDim) \
  X(ActivationTypeArg) X(ActivationArg) X(GSUSync) X(RNDSeed) X(ESMRuntimeSupported) \
  X(BatchOffsetA) X(BatchOffsetB) X(BatchOffsetC) X(BatchOffsetD)
// clang-format on

enum class Semantic : uint16_t {
#define GEMMLOGIC_ENUMERATOR(name) k##name,
  GEMMLOGIC_SEMANTICS(GEMMLOGIC_ENUMERATOR)
#undef GEMMLOGIC_ENUMERATOR
};

// As a CustomKernel block spells them; followed by a NUL.
absl::string_view Name(GridKind kind);
absl::string_view Name(Semantic semantic);
std::optional<GridKind> ParseGridKind(absl::string_view name);
std::optional<WorkspaceKind> ParseWorkspaceKind(absl::string_view name);
std::optional<ArgumentType> ParseArgumentType(absl::string_view name);
std::optional<Semantic> ParseSemantic(absl::string_view name);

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
  Semantic semantic = Semantic::kPadding;
  ArgumentType type = ArgumentType::kUint32;
  uint8_t index = 0;     // Which of the activation's values.
  uint32_t padding = 0;  // Zero bytes after it.
};

// Whether every enumeration holds a named value and every extent is positive.
bool IsValid(const CustomCall& call);
bool IsValid(const CustomArgument& argument);

}  // namespace gemmlogic
