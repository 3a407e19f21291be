#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "plan/internal_words.h"
#include "plan/kernel_planners.h"
#include "plan/stream_k.h"

namespace gemmlogic {
namespace {

uint64_t RoundUp(uint64_t value, uint64_t step) { return Product(CeilDiv(value, step), step); }

// The scales of an operand's blocks along K, padded as the target's kernels read them.
Layout BlockScales(const Call& call, uint64_t extent, uint64_t block, bool k_is_contiguous) {
  // Scales come in tiles of so many rows and blocks, or else in runs that cover so much of K.
  constexpr uint64_t kTileExtent = 32;
  constexpr uint64_t kTileBlocks = 8;
  constexpr uint64_t kUntiledDepth = 128;
  const bool tiled = call.query.device.target->has(Target::kTiledBlockScales);
  const uint64_t blocks =
      RoundUp(CeilDiv(call.query.k, block), tiled ? kTileBlocks : CeilDiv(kUntiledDepth, block));
  if (tiled) extent = RoundUp(extent, kTileExtent);
  return {.leading = k_is_contiguous ? blocks : extent, .batch_stride = Product(blocks, extent)};
}

class ArgumentPacker {
 public:
  ArgumentPacker(const Call& call, ArgumentWriter& out)
      : call_(call), type_(call.type), spec_(call.spec), operands_(call.operands), out_(out) {}

  void Pack(uint32_t workgroups) {
    if (spec_.universal_args) {
      out_.Word("gemm_count", call_.GemmInfo());
      PutInternalWords(call_, workgroups, out_);
    }
    call_.PutOutputSizes(out_);
    out_.Count("size_3", call_.query.k);
    if (spec_.args_version < 3) {
      OutputsFirst();
    } else {
      InputsFirst();
    }
    if (!spec_.universal_args) PutInternalWords(call_, 0, out_);
    Epilogue();
    Tail();
  }

 private:
  void OutputsFirst() {
    OutputAddresses();
    InputAddresses();
    if (call_.has_partials()) {
      out_.Address("ws", operands_.workspace);
      out_.Address("Flags", call_.flags());
    }
    OutputStrides();
    InputStrides();
    Factor("alpha", "alpha_2", operands_.alpha);
    if (type_.use_beta) Factor("beta", "beta_2", operands_.beta);
    ExpertScheduling();
    Scheduling();
  }

  // Version 3 leads with what the main loop needs, so that it is preloaded.
  void InputsFirst() {
    InputAddresses();
    InputStrides();
    if (call_.has_partials()) out_.Address("Flags", call_.flags());
    Scheduling();
    Factor("alpha", "alpha_2", operands_.alpha);
    Factor("beta", "beta_2", operands_.beta);
    if (call_.has_partials()) out_.Address("ws", operands_.workspace);
    OutputAddresses();
    OutputStrides();
    ExpertScheduling();
  }

  void InputAddresses() {
    out_.Address("a", operands_.a);
    if (type_.mx_block_a != 0) out_.Address("mxsa", call_.block_scale_a);
    out_.Address("b", operands_.b);
    if (type_.mx_block_b != 0) out_.Address("mxsb", call_.block_scale_b);
  }

  void InputStrides() {
    const Query& query = call_.query;
    const bool initial = type_.initial_strides_ab;
    call_.PutStrides(out_, kStridesA, query.a, initial);
    if (type_.mx_block_a != 0) {
      call_.PutStrides(
          out_, {"strideMXSA0", "strideMXSA1", "strideMXSA2"},
          BlockScales(call_, query.m, type_.mx_block_a, type_.transpose_a != Transpose::kNone),
          initial);
    }
    call_.PutStrides(out_, kStridesB, query.b, initial);
    if (type_.mx_block_b != 0) {
      call_.PutStrides(
          out_, {"strideMXSB0", "strideMXSB1", "strideMXSB2"},
          BlockScales(call_, query.n, type_.mx_block_b, type_.transpose_b == Transpose::kNone),
          initial);
    }
  }

  void OutputAddresses() {
    const bool d = call_.d_is_workspace();
    const bool c = call_.c_is_workspace();
    out_.Address(d ? "ws_d" : "d", d ? operands_.workspace : operands_.d);
    out_.Address(c ? "ws_c" : "c", c ? operands_.workspace : operands_.c);
  }

  void OutputStrides() {
    const bool initial = type_.initial_strides_cd;
    if (call_.has_packed_strides()) {
      call_.PutStrides(out_, {"strideW_D0", "strideW_D1", "strideW_D2"}, call_.packed(), initial);
      call_.PutStrides(out_, {"strideW_C0", "strideW_C1", "strideW_C2"}, call_.packed(), initial);
    } else {
      call_.PutStrides(out_, kStridesD, call_.query.d, initial);
      call_.PutStrides(out_, kStridesC, call_.query.c, initial);
    }
  }

  // A half fills both halves of its register.
  void Factor(const char* name, const char* second_name, double value) {
    out_.Scalar(name, value, type_.compute);
    if (type_.compute == DataType::kF16) out_.Scalar(second_name, value, type_.compute);
  }

  // Zero says that the runtime lacks the mode, which is right on any runtime.
  void ExpertScheduling() {
    if (spec_.expert_scheduling && call_.revised() &&
        call_.query.device.target->has(Target::kExpertScheduling)) {
      out_.Word("ESMRuntimeSupported", 0);
    }
  }

  void Scheduling() {
    if (spec_.persistent() && call_.has(Switch::kAdaptiveStreamK)) PutSchedule(call_, out_);
  }

  void Epilogue() {
    call_.PutScales(out_);
    if (type_.bias != 0) Bias();
    if (type_.bias == kAlongEither || type_.scale_alpha_vec == kAlongEither)
      out_.Word("factorDim", 0);
    if (type_.use_e) {
      out_.Address("e", operands_.e);
      call_.PutStrides(out_, kStridesE, call_.query.e, type_.initial_strides_cd);
    }
    call_.PutActivation(out_);
    if (type_.amax_d) {
      out_.Address("AddrAmaxOut", operands_.amax_d);
      out_.Address("AmaxWS", operands_.workspace);
      out_.Address("AmaxSync", operands_.synchronizer);
    }
  }

  void Bias() {
    if (call_.reduces_bias()) {
      out_.Address("ws_bias", operands_.workspace);
    } else {
      out_.Address("bias", operands_.bias);
    }
    if (type_.gradient && type_.bias_source == BiasSource::kD) return;
    out_.Word("bias_type", call_.BiasTypeCode());
    out_.Word("strideBias", 0);
  }

  void Tail() {
    const bool single_kernel = call_.accumulation == Accumulation::kMultipleBufferSingleKernel;
    if (single_kernel || spec_.adaptive_accumulation) {
      out_.Address("dstD", operands_.d);
      out_.Address("Synchronizer", single_kernel ? operands_.synchronizer : 0);
      out_.Word("GSUSync", 0);
    }
    if (spec_.persistent() && !call_.has(Switch::kAdaptiveStreamK)) {
      PutScheduleWithTileDivisors(call_, out_);
    }
    if (call_.revised() && !spec_.handwritten) {
      for (const char* name : {"batchOffsetD", "batchOffsetC", "batchOffsetA", "batchOffsetB"}) {
        out_.Put<int64_t>(name, 0);
      }
    }
    if (call_.passes_seed()) out_.Word("RNDSeed", operands_.seed);
  }

  const Call& call_;
  const ProblemType& type_;
  const KernelSpec& spec_;
  const Operands& operands_;
  ArgumentWriter& out_;
};

}  // namespace

Extents GeneratedGrid(const Call& call) {
  const Split& split = call.split;
  if (call.spec.persistent()) return {split.persistent_grid, 1, 1};
  const Extents grid = {split.tiles_m, Product(split.tiles_n, split.split_u), call.query.batch};
  if (call.clustered()) {
    return {RoundUp(grid[0], call.spec.cluster[0]), RoundUp(grid[1], call.spec.cluster[1]),
            grid[2]};
  }
  const bool flat =
      call.spec.args_version >= 1 &&
      (call.has(Switch::kFlatGrid) || !call.query.device.target->has(Target::kThreeAxisGrid));
  return flat ? Flatten(grid) : grid;
}

// Nearly every launch comes this way. Flattening it keeps the writer in registers, which saves
// about 10 ns in launch_benchmark.
[[gnu::flatten]] absl::Status PlanGeneratedKernel(const Call& call, KernelLaunch& kernel,
                                                  FieldLog log) {
  ArgumentWriter out(kernel, log);
  GEMMLOGIC_RETURN_IF_ERROR(
      SetGrid(kernel, {static_cast<uint64_t>(call.spec.threads), 1, 1}, GeneratedGrid(call)));
  ArgumentPacker(call, out).Pack(kernel.workgroups[0]);
  return out.Finish();
}

}  // namespace gemmlogic
