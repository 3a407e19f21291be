#include <algorithm>
#include <bit>
#include <limits>
#include <type_traits>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "plan/internal_words.h"
#include "plan/kernel_planners.h"
#include "plan/stream_k.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kWidestValue = 16;  // A complex alpha.

// What the workgroups along an axis stand for.
enum class GridUnit : uint8_t {
  kTiles,
  kPartsOfTiles,
  kComputeUnits,
  kPersistent,
  kPersistentBatches
};

struct GridAxis {
  GridUnit unit;
  uint64_t workgroups;
};

GridAxis AxisOf(const Call& call, GridKind kind) {
  const Split& split = call.split;
  switch (kind) {
    case GridKind::kOne:
      break;
    case GridKind::kTilesX:
      return {GridUnit::kTiles, split.tiles_m};
    case GridKind::kTilesY:
      return {GridUnit::kTiles, split.tiles_n};
    case GridKind::kBatch:
      return {GridUnit::kTiles, call.query.batch};
    case GridKind::kTilesXY:
      return {GridUnit::kTiles, Product(split.tiles_m, split.tiles_n)};
    case GridKind::kTilesXYBatch:
      return {GridUnit::kTiles, split.tiles};
    case GridKind::kTilesYGsu:
      return {GridUnit::kPartsOfTiles, Product(split.tiles_n, split.split_u)};
    case GridKind::kTilesXYBatchGsu:
      return {GridUnit::kPartsOfTiles, Product(split.tiles, split.split_u)};
    case GridKind::kComputeUnits:
      return {GridUnit::kComputeUnits, static_cast<uint64_t>(call.query.device.cu_count)};
    case GridKind::kStreamKNoBatch:
    case GridKind::kPersistentGrid:
    case GridKind::kPersistentNoBatch:
      return {GridUnit::kPersistent, split.persistent_grid};
    case GridKind::kStreamKWithBatch:
    case GridKind::kPersistentWithBatch:
      return {GridUnit::kPersistentBatches, Product(split.persistent_grid, call.query.batch)};
  }
  return {GridUnit::kTiles, 1};
}

absl::Status SetCustomGrid(const Call& call, KernelLaunch& kernel) {
  const CustomCall& custom = *call.custom;
  const auto counts = [&call](GridUnit unit) {
    return [&call, unit](GridKind kind) { return AxisOf(call, kind).unit == unit; };
  };
  if (call.splits_k() && std::ranges::all_of(custom.grid, counts(GridUnit::kTiles))) {
    return absl::FailedPreconditionError(
        absl::StrCat("K is split in ", call.split.split_u,
                     ", but the custom kernel's grid has one workgroup for each tile"));
  }
  Extents size;
  for (size_t axis = 0; axis < 3; ++axis) {
    const GridUnit unit = AxisOf(call, custom.grid[axis]).unit;
    const bool persistent = unit == GridUnit::kPersistent || unit == GridUnit::kPersistentBatches;
    if (persistent && call.split.persistent_grid == 0) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the grid kind ", Name(custom.grid[axis]), " needs a Stream-K or persistent solution"));
    }
    size[axis] = custom.threads[axis];
  }
  Extents grid = HandwrittenGrid(call);
  const auto arguments = call.solution.custom_arguments();
  if (call.spec.args_version >= 1 && !call.clustered() &&
      std::any_of(arguments.begin(), arguments.end(), [](const CustomArgument& argument) {
        return argument.semantic == Semantic::kNumWorkGroups;
      })) {
    grid = Flatten(grid);
  }
  absl::Status status = SetGrid(kernel, size, grid);
  const auto* repeated = std::ranges::find_if(custom.grid, counts(GridUnit::kPersistentBatches));
  if (status.ok() || repeated == custom.grid.end()) return status;
  return absl::OutOfRangeError(
      absl::StrCat(Name(*repeated), " multiplies a grid that already counts the batch: ",
                   call.split.persistent_grid, " x ", call.query.batch, " = ", status.message()));
}

class CustomArgumentPacker {
 public:
  CustomArgumentPacker(const Call& call, const KernelLaunch& kernel, ArgumentWriter& out)
      : call_(call),
        query_(call.query),
        operands_(call.operands),
        d_(call.has_packed_strides() ? call.packed() : query_.d),
        c_(call.has_packed_strides() ? call.packed() : query_.c),
        shared_(ShareTiles(call)),
        reciprocal_(call.split.persistent_grid != 0 ? ReciprocalOf(call.split.iterations)
                                                    : Reciprocal()),
        // Upstream divides the work-items along x by the whole workgroup.
        workgroups_(kernel.workgroups[0] / (kernel.workgroup_size[1] * kernel.workgroup_size[2])),
        out_(out) {}

  void Pack(const CustomArgument& argument) {
    argument_ = argument;
    name_ = Name(argument.semantic).data();
    Value();
    out_.Zeros("padding", argument.padding);
  }

 private:
  template <typename T>
  void NumberAs(uint64_t value, bool checked) {
    if constexpr (std::is_integral_v<T>) {
      if (checked) out_.Require(name_, value, std::numeric_limits<T>::max());
    }
    out_.Put(name_, static_cast<T>(value));
  }

  // In the type that the kernel declares.
  void Number(uint64_t value, bool checked = true) {
    // clang-format off
    switch (argument_.type) {
      case ArgumentType::kInt8:    return NumberAs<int8_t>(value, checked);
      case ArgumentType::kUint8:   return NumberAs<uint8_t>(value, checked);
      case ArgumentType::kInt16:   return NumberAs<int16_t>(value, checked);
      case ArgumentType::kUint16:  return NumberAs<uint16_t>(value, checked);
      case ArgumentType::kInt32:   return NumberAs<int32_t>(value, checked);
      case ArgumentType::kUint32:  return NumberAs<uint32_t>(value, checked);
      case ArgumentType::kInt64:   return NumberAs<int64_t>(value, checked);
      case ArgumentType::kFloat32: return NumberAs<float>(value, checked);
      case ArgumentType::kFloat64: return NumberAs<double>(value, checked);
      case ArgumentType::kUint64:
      case ArgumentType::kAddress: return NumberAs<uint64_t>(value, checked);
    }
    // clang-format on
  }
  void Packed(uint32_t bits) { Number(bits, /*checked=*/false); }
  void BatchStride(const Layout& layout) { Number(layout.batch_stride, query_.batch > 1); }
  void LeadingBytes(const Layout& layout, DataType type) {
    Number(Product(layout.leading, Bits(type)) / 8);
  }
  void Count(uint64_t value) { out_.Count(name_, value); }
  void Address(DeviceAddress address) { out_.Address(name_, address); }
  void WorkspaceOr(bool workspace, DeviceAddress address) {
    Address(workspace ? operands_.workspace : address);
  }

  void Factor(double value) {
    out_.Scalar(name_, value, call_.type.compute);
    if (call_.type.compute == DataType::kF16) out_.Scalar(name_, value, DataType::kF16);
  }

  void ActivationValue() {
    if (argument_.index >= operands_.activation.size()) return Count(0);
    out_.Scalar(name_, operands_.activation[argument_.index],
                argument_.type == ArgumentType::kFloat64 ? DataType::kF64 : DataType::kF32);
  }

  // InternalArgs stands for up to three words, and the other two then for nothing.
  void InternalWords() {
    PutInternalWords(call_, workgroups_, out_);
    has_internal_words_ = true;
  }
  void UnlessInInternalWords(uint32_t bits) {
    if (!has_internal_words_) Packed(bits);
  }

  void Value() {
    using enum Semantic;
    const Split& split = call_.split;
    const ProblemType& type = call_.type;
    const bool persistent = split.persistent_grid != 0;
    const bool single_kernel = call_.accumulation == Accumulation::kMultipleBufferSingleKernel;
    // clang-format off
    switch (argument_.semantic) {
      case kSizeFree0:     return Number(query_.m);
      case kSizeFree1:     return Number(query_.n);
      case kSizeFree2:     return Number(query_.batch);
      case kSizeSum:       return Number(query_.k);
      case kSizeSumDiv2:   return Number(query_.k / 2);
      case kStrideA0:      return Number(query_.a.leading);
      case kStrideB0:      return Number(query_.b.leading);
      case kStrideC0:      return Number(c_.leading);
      case kStrideD0:      return Number(d_.leading);
      case kStrideE0:      return Number(query_.e.leading);
      case kStrideA1:      return BatchStride(query_.a);
      case kStrideB1:      return BatchStride(query_.b);
      case kStrideC1:      return BatchStride(c_);
      case kStrideD1:      return BatchStride(d_);
      case kStrideE1:      return BatchStride(query_.e);
      case kStrideA0Bytes: return LeadingBytes(query_.a, type.a);
      case kStrideB0Bytes: return LeadingBytes(query_.b, type.b);
      case kStrideC0Bytes: return LeadingBytes(query_.c, type.d);
      case kStrideD0Bytes: return LeadingBytes(query_.d, type.d);
      case kStrideCK:      return Number(call_.splits_k() ? call_.packed().batch_stride : 0);
      case kComputeUnits:  return Number(query_.device.cu_count);
      case kSplitK:        return Number(std::bit_width(split.split_u) - 1);
      case kOutputBF16:    return Number(type.d == DataType::kBf16 ? 1 : 0);
      case kConstantZero:  return Number(0);
      case kConstantOne:
      case kGemmCount:     return Number(1);

      case kAddressA:             return Address(operands_.a);
      case kAddressB:             return Address(operands_.b);
      case kAddressC:             return WorkspaceOr(call_.c_is_workspace(), operands_.c);
      case kAddressD:             return WorkspaceOr(call_.d_is_workspace(), operands_.d);
      case kAddressBias:          return WorkspaceOr(call_.reduces_bias(), operands_.bias);
      case kAddressE:             return Address(operands_.e);
      case kAddressTD:            return Address(operands_.d);
      case kAddressScaleA:        return Address(operands_.scale_a);
      case kAddressScaleB:        return Address(operands_.scale_b);
      case kAddressScaleC:        return Address(operands_.scale_c);
      case kAddressScaleD:        return Address(operands_.scale_d);
      case kAddressMXScaleA:      return Address(call_.block_scale_a);
      case kAddressMXScaleB:      return Address(call_.block_scale_b);
      case kAddressScaleAlphaVec: return Address(operands_.scale_alpha_vector);
      case kAddressAmaxOut:       return Address(operands_.amax_d);
      case kAddressWorkspace:
      case kAmaxWS:               return Address(operands_.workspace);
      case kAddressSynchronizer:
      case kAmaxSync:             return Address(operands_.synchronizer);
      case kAddressFlags:         return Address(call_.flags());
      case kSynchronizer:         return Address(single_kernel ? operands_.synchronizer : 0);

      case kGemmInfo:            return Count(call_.GemmInfo());
      case kInternalArgs:        return InternalWords();
      case kInternalArgs1:       return UnlessInInternalWords(MappingWord(call_, out_));
      case kNumWorkGroups:       return UnlessInInternalWords(workgroups_);
      case kTensileInternalArg0: return Packed(SplitWord(call_, out_));
      case kTensileInternalArg1: return Packed(MappingWord(call_, out_));

      case kItersPerTile:            return Count(persistent ? split.iterations : 0);
      case kTotalIters:              return Count(persistent ? TotalIterations(call_) : 0);
      case kMagicNumberItersPerTile: return Count(reciprocal_.number);
      case kMagicShiftItersPerTile:  return Count(reciprocal_.shift);
      case kSKItersPerWG:            return Count(shared_.iterations);
      case kSKTilesAndSplit:         return Number(shared_.tiles);
      case kSKGrid:
      case kPersistentGrid:          return Count(split.persistent_grid);

      case kAlpha:             return Factor(operands_.alpha);
      case kBeta:              return Factor(operands_.beta);
      case kBiasType:          return Count(call_.BiasTypeCode());
      case kActivationTypeArg: return Count(call_.ActivationCode());
      case kActivationArg:     return ActivationValue();
      case kRNDSeed:           return Count(operands_.seed);

      case kStrideBias: case kFactorDim: case kGSUSync: case kESMRuntimeSupported: case kPadding:
        return Count(0);
      case kBatchOffsetA: case kBatchOffsetB: case kBatchOffsetC: case kBatchOffsetD:
      case kDebugBuffer:
        return out_.Zeros(name_, sizeof(uint64_t));
    }
    // clang-format on
  }

  const Call& call_;
  const Query& query_;
  const Operands& operands_;
  const Layout d_;
  const Layout c_;
  const SharedTiles shared_;
  const Reciprocal reciprocal_;
  const uint32_t workgroups_;
  ArgumentWriter& out_;
  CustomArgument argument_;
  const char* name_ = nullptr;
  bool has_internal_words_ = false;
};

}  // namespace

Extents HandwrittenGrid(const Call& call) {
  const auto along = [&](size_t axis) { return AxisOf(call, call.custom->grid[axis]).workgroups; };
  return {along(0), along(1), along(2)};
}

absl::Status PlanHandwrittenKernel(const Call& call, KernelLaunch& kernel, FieldLog log) {
  ArgumentWriter out(kernel, log);
  GEMMLOGIC_RETURN_IF_ERROR(SetCustomGrid(call, kernel));
  CustomArgumentPacker packer(call, kernel, out);
  for (const CustomArgument& argument : call.solution.custom_arguments()) {
    if (out.room() < kWidestValue + argument.padding) {
      return absl::UnimplementedError(absl::StrCat("the kernel's arguments come too close to the ",
                                                   KernelLaunch::kMaxArgumentBytes,
                                                   " bytes that a plan holds"));
    }
    packer.Pack(argument);
  }
  return out.Finish();
}

}  // namespace gemmlogic
