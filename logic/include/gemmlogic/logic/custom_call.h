// How a handwritten kernel is launched: a CustomKernel block, written out or inferred.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/flag.h"

namespace gemmlogic {

// Compiled libraries store the numbers of these four enumerations: append, never reorder.

// How many workgroups are launched along one axis. X is along M, and Y is along N.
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

// What a handwritten kernel uses the workspace for, which decides how much it needs.
enum class WorkspaceKind : uint8_t { kNone, kSplitK, kStreamK, kStreamKWithReduction };

// The type in which a handwritten kernel declares an argument.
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

// Applies X to upstream's name for each thing that an argument can hold and a plan can fill in.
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

// What an argument holds. Each name of GEMMLOGIC_SEMANTICS is a value, with a `k` before it.
enum class Semantic : uint16_t {
#define GEMMLOGIC_ENUMERATOR(name) k##name,
  GEMMLOGIC_SEMANTICS(GEMMLOGIC_ENUMERATOR)
#undef GEMMLOGIC_ENUMERATOR
};

// These return the name that a CustomKernel block has for a value. A NUL follows it.
absl::string_view Name(GridKind kind);
absl::string_view Name(Semantic semantic);

// These read a name of a CustomKernel block. The result is empty if the name is not known.
std::optional<GridKind> ParseGridKind(absl::string_view name);
std::optional<WorkspaceKind> ParseWorkspaceKind(absl::string_view name);
std::optional<ArgumentType> ParseArgumentType(absl::string_view name);
std::optional<Semantic> ParseSemantic(absl::string_view name);

// The grid and workspace of a handwritten kernel. Compiled libraries hold this record as it is.
struct CustomCall {
  // The extent along M, N and K of what a workgroup computes in one iteration.
  std::array<int32_t, 3> macro_tile = {1, 1, 1};
  // The size of a workgroup along x, y and z.
  std::array<int32_t, 3> threads = {1, 1, 1};
  std::array<GridKind, 3> grid = {};
  WorkspaceKind workspace = WorkspaceKind::kNone;
  // The bytes of workspace for each element of D, and for each element of a bias gradient.
  uint8_t workspace_element_bytes = 0;
  uint8_t workspace_bias_bytes = 0;
  // Whether the call was worked out from the kernel's metadata, for want of a block.
  Flag inferred;
  uint8_t reserved = 0;
};

// One argument of a handwritten kernel. Compiled libraries hold this record as it is.
struct CustomArgument {
  Semantic semantic = Semantic::kPadding;
  ArgumentType type = ArgumentType::kUint32;
  uint8_t index = 0;     // Which of the activation's values it holds, if it holds one.
  uint32_t padding = 0;  // How many zero bytes follow it.
};

// These return whether every enumeration holds a named value and every extent is positive.
bool IsValid(const CustomCall& call);
bool IsValid(const CustomArgument& argument);

}  // namespace gemmlogic
