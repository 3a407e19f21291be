#include <algorithm>
#include <bit>
#include <charconv>

#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "plan/kernel_planners.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kThreads = 256;
constexpr StrideNames kStridesW = {"strideW0", "strideW1", "strideW2"};

// Spells a helper's symbol in place. The longest fills three quarters of the room.
class Symbol {
 public:
  Symbol(const Call& call, KernelLaunch& kernel)
      : behavior_(call.query.behavior), next_(kernel.helper_name.data()) {}
  Symbol(const Symbol&) = delete;
  Symbol& operator=(const Symbol&) = delete;
  ~Symbol() { *next_ = '\0'; }

  Symbol& operator<<(absl::string_view text) {
    next_ = std::copy(text.begin(), text.end(), next_);
    return *this;
  }
  Symbol& operator<<(DataType type) { return *this << Letters(type, behavior_); }
  Symbol& operator<<(uint64_t number) {
    next_ = std::to_chars(next_, next_ + 4, number).ptr;
    return *this;
  }

 private:
  Behavior behavior_;
  char* next_;
};

absl::string_view SideSuffix(int sides) {
  return sides == kAlongN ? "_FDN" : sides == kAlongEither ? "_FDMN" : "";
}

uint64_t Elements(const Query& query) { return Product(query.m, query.n, query.batch); }

// Elements of D for each thread of the conversion.
uint64_t VectorWidth(const Call& call) {
  constexpr uint64_t kMostElementsWithoutVectors = 2048;
  const int bytes = Bytes(call.type.a);
  if (Elements(call.query) <= kMostElementsWithoutVectors) return 1;
  if (call.query.m % 4 == 0 && bytes < 8) return 4;
  return call.query.m % 2 == 0 && (bytes < 16 || !call.revised()) ? 2 : 1;
}

void NameConversion(const Call& call, uint64_t parts, uint64_t width, KernelLaunch& kernel) {
  const ProblemType& type = call.type;
  const bool integer = type.a == DataType::kI8 || type.a == DataType::kI32;
  Symbol name(call, kernel);
  name << "Cijk_" << (integer ? "I" : type.a == DataType::kF64 ? "D" : "S") << type.d;
  if (!type.strided_batched) name << "_GB";
  if (type.bias != 0 && !type.gradient) name << "_Bias" << call.bias_type();
  if (type.bias != 0 && type.gradient && call.problem.bias_vector) {
    name << "_DBias" << (call.reduces_bias() ? type.compute : call.bias_type()) << "_BiasSrc"
         << absl::string_view("ABCD").substr(static_cast<size_t>(type.bias_source), 1);
  }
  name << SideSuffix(std::max<int>(type.gradient ? 0 : type.bias, type.scale_alpha_vec));
  if (type.use_e) name << (type.gradient ? "_Grad" : "_Aux") << call.query.needs.e;
  if (type.activation != ActivationSet::kNone) {
    name << (type.activation == ActivationSet::kAll ? "_A" : "_HA") << type.activation_compute;
    if (type.activation_no_guard) name << "ng";
  }
  if (type.scale_ab != ScaleAB::kNone) name << "_ScaleAB";
  if (type.scale_ab == ScaleAB::kVector) name << "Vec";
  if (type.scale_cd) name << "_ScaleCD";
  if (type.scale_alpha_vec != 0) name << "_ScaleAlphaVec";
  constexpr uint64_t kMostUnrolledParts = 16;
  name << "_PostGSU" << std::min(std::bit_ceil(parts), kMostUnrolledParts) << "_VW" << width;
}

void PackConversion(const Call& call, uint64_t parts, ArgumentWriter& out) {
  const ProblemType& type = call.type;
  const Operands& operands = call.operands;
  const bool bias = type.bias != 0 && (!type.gradient || type.bias_source == BiasSource::kA ||
                                       type.bias_source == BiasSource::kB);
  // A single buffer has had both factors applied.
  const bool scales = call.accumulation != Accumulation::kSingleBuffer;
  if (type.use_e) out.Address("E", operands.e);
  out.Address("D", operands.d);
  out.Address("WS", operands.workspace);
  out.Address("C", operands.c);
  if (bias) out.Address("bias", operands.bias);
  call.PutScales(out);
  out.Scalar("alpha", scales ? operands.alpha : 1, type.compute);
  out.Scalar("beta", scales ? operands.beta : 0, type.compute);
  call.PutActivation(out);
  if (type.use_e) call.PutStrides(out, kStridesE, call.query.e);
  call.PutStrides(out, kStridesD, call.query.d);
  call.PutStrides(out, kStridesW, call.packed());
  call.PutStrides(out, kStridesC, call.query.c);
  if (bias) out.Word("strideBias", 0);
  call.PutOutputSizes(out);
  out.Count("gsu", parts);
  if ((bias && type.bias == kAlongEither) ||
      type.scale_alpha_vec >= (call.revised() ? kAlongEither : kAlongM)) {
    out.Word("factorDim", 0);
  }
}

// The beta-only kernel takes no step along an extent of one.
Layout WithoutUnusedStrides(const Query& query, const Layout& layout) {
  return {.leading = query.n > 1 ? layout.leading : 0,
          .batch_stride = query.batch > 1 ? layout.batch_stride : 0};
}

}  // namespace

absl::Status PlanBetaOnlyKernel(const Call& call, KernelLaunch& kernel, FieldLog log) {
  ArgumentWriter out(kernel, log);
  const ProblemType& type = call.type;
  const Query& query = call.query;
  // Without a conversion kernel after it, this one applies the epilogue.
  const bool in_place = call.accumulation == Accumulation::kNone;
  const bool bias = in_place && type.bias != 0 && !type.gradient;
  const int sides = (bias ? type.bias : 0) | (in_place ? type.scale_alpha_vec : 0);

  Symbol name(call, kernel);
  name << "Cijk_" << type.d << (type.strided_batched ? "" : "_GB");
  if (bias) name << "_Bias" << call.bias_type();
  name << SideSuffix(sides) << (in_place ? "" : "_GA");

  out.Address(in_place ? "D" : "WS", in_place ? call.operands.d : call.operands.workspace);
  out.Address("C", call.operands.c);
  if (bias) out.Address("bias", call.operands.bias);
  if (in_place) call.PutScales(out);
  call.PutStrides(out, in_place ? kStridesD : kStridesW,
                  WithoutUnusedStrides(query, in_place ? query.d : call.packed()));
  call.PutStrides(out, kStridesC, WithoutUnusedStrides(query, query.c));
  if (bias) out.Word("strideBias", 0);
  if ((bias && type.bias == kAlongEither) || (in_place && type.scale_alpha_vec == kAlongEither))
    out.Word("factorDim", 0);
  call.PutOutputSizes(out);
  out.Scalar("beta", call.operands.beta, type.compute);
  GEMMLOGIC_RETURN_IF_ERROR(
      SetGrid(kernel, {kThreads, 1, 1}, {CeilDiv(Elements(query), kThreads), 1, 1}));
  return out.Finish();
}

absl::Status PlanConversionKernel(const Call& call, KernelLaunch& kernel, FieldLog log) {
  ArgumentWriter out(kernel, log);
  const Split& split = call.split;
  uint64_t parts = call.accumulation == Accumulation::kSingleBuffer ? 1 : split.split_u;
  if (split.parallel_reduction) parts = split.persistent_grid / split.tiles;
  const uint64_t width = VectorWidth(call);
  NameConversion(call, parts, width, kernel);
  PackConversion(call, parts, out);

  // Batches that are reached by pointer each start a workgroup.
  const uint64_t step = kThreads * width;
  const uint64_t matrix = call.packed().batch_stride;
  const uint64_t padding = call.pointer_array() ? -matrix % step : 0;
  if (call.revised() && !call.spec.handwritten) {
    out.Word("batchMode", call.pointer_array() ? 1 : 0);
    out.Count("additionalPaddingPerBatch", padding);
    out.AlignTo8();
    out.Put<int64_t>("batchOffsetD", 0);
    out.Put<int64_t>("batchOffsetC", 0);
  }
  if (call.passes_seed()) out.Word("RNDSeed", call.operands.seed);
  const uint64_t workgroups = CeilDiv(Product(Sum(matrix, padding), call.query.batch), step);
  GEMMLOGIC_RETURN_IF_ERROR(SetGrid(kernel, {kThreads, 1, 1}, {workgroups, 1, 1}));
  return out.Finish();
}

absl::Status PlanReductionKernel(const Call& call, KernelLaunch& kernel, FieldLog log) {
  ArgumentWriter out(kernel, log);
  const Query& query = call.query;
  constexpr uint64_t kLongRow = 8192;
  constexpr uint64_t kThreadsForLongRows = 1024;
  constexpr uint64_t kWidthForLongRows = 4;
  constexpr uint64_t kMostColumns = 32;
  const uint64_t threads = query.n >= kLongRow ? kThreadsForLongRows : kThreads;
  const uint64_t width = query.n >= kLongRow ? kWidthForLongRows : 1;
  uint64_t columns = kMostColumns;
  if (query.n < kMostColumns) columns = call.revised() ? 1 : std::max<uint64_t>(query.n / 2 * 2, 1);
  const uint64_t rows = threads / columns;
  Symbol(call, kernel) << "Dijk_" << call.bias_type() << call.type.compute << "_MT" << rows << "x"
                       << columns << "_VW" << width << "_Reduction";
  out.Address("WS", call.operands.workspace);
  out.Address("bias", call.operands.bias);
  out.Count("size_0", query.m);
  out.Count("size_1", query.n);
  out.Count("strideDJ", query.m);
  GEMMLOGIC_RETURN_IF_ERROR(
      SetGrid(kernel, {threads, 1, 1}, {CeilDiv(query.m, rows * width), 1, 1}));
  return out.Finish();
}

}  // namespace gemmlogic
