#include "plan/stream_k.h"

#include <algorithm>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic {
namespace {

void PutReciprocal(const char* number_name, const char* shift_name, uint64_t divisor,
                   ArgumentWriter& out) {
  out.Require(number_name, divisor, UINT32_MAX);
  const Reciprocal reciprocal = ReciprocalOf(divisor);
  out.Word(number_name, reciprocal.number);
  out.Word(shift_name, reciprocal.shift);
}

void PutIterations(const Call& call, ArgumentWriter& out) {
  out.Count("itersPerTile", call.split.iterations);
  PutReciprocal("magicNumberItersPerTile", "magicShiftItersPerTile", call.split.iterations, out);
}

void PutShares(const Call& call, const SharedTiles& shared, ArgumentWriter& out) {
  out.Count("SKItersPerWG", shared.iterations);
  out.Count("skGrid", call.split.persistent_grid);
  out.Count("skTiles", shared.tiles);
}

// These handwritten kernels take no reciprocal, and two counts in the halves of one word.
void PutPackedShares(const Call& call, ArgumentWriter& out) {
  const SharedTiles shared = ShareTiles(call);
  out.Count("itersPerTile", call.split.iterations);
  out.Count("totalIters", TotalIterations(call));
  out.Count("SKItersPerWG", shared.iterations);
  out.Require("skGrid", call.split.persistent_grid, UINT16_MAX);
  out.Require("skTiles", shared.tiles, UINT16_MAX);
  out.Word("skGridAndTiles",
           static_cast<uint32_t>(call.split.persistent_grid << 16 | shared.tiles));
  out.Count("skExtraIters", shared.extra);
}

// Every item of the queue is a whole tile, so the halves that it describes go unused.
void PutQueue(const Split& split, ArgumentWriter& out) {
  const uint64_t half = CeilDiv(split.iterations, 2);
  out.Count("ItersPerTile", split.iterations);
  out.Count("TotalItems", split.tiles);
  out.Count("SKTiles", 0);
  out.Count("SKSplit", CeilDiv(split.iterations, half));
  out.Count("SKItersPerWI", half);
  out.Count("SKGrid", split.persistent_grid);
}

}  // namespace

Reciprocal ReciprocalOf(uint64_t divisor) {
  if (divisor == 0 || divisor > UINT32_MAX) return {};
  // The least shift whose rounding error stays below one for the worst dividend.
  uint64_t remainder = UINT32_MAX % static_cast<uint32_t>(divisor);  // Of 2^(32 + shift) - 1.
  const uint64_t worst = remainder == divisor - 1 ? UINT32_MAX : UINT32_MAX - remainder - 1;
  uint32_t shift = 0;
  while (shift < 32 && (worst * (divisor - 1 - remainder)) >> (32 + shift) != 0) {
    ++shift;
    remainder = 2 * remainder + 1;
    if (remainder >= divisor) remainder -= divisor;
  }
  const uint64_t number = (UINT64_MAX >> (32 - shift)) / divisor + 1;
  constexpr uint32_t kNumberHas33Bits = 1U << 31;
  return {static_cast<uint32_t>(number), number > UINT32_MAX ? shift | kNumberHas33Bits : shift};
}

SharedTiles ShareTiles(const Call& call) {
  const Split& split = call.split;
  const uint64_t grid = split.persistent_grid;
  if (!call.stream_k) return {};
  if (split.parallel_reduction) {
    const uint64_t parts = grid / split.tiles;
    return {parts, split.iterations / parts, split.iterations % parts};
  }
  const uint64_t remainder = split.tiles % grid;
  const uint64_t full_tiles = remainder == 0 ? 1 : call.query.environment->full_tiles.value_or(1);
  const uint64_t tiles = std::min(split.tiles, grid * full_tiles + remainder);
  const uint64_t iterations = Product(tiles, split.iterations);
  return {tiles, iterations / grid, iterations % grid};
}

uint64_t TotalIterations(const Call& call) {
  return Product(call.split.tiles, call.split.iterations);
}

void PutSchedule(const Call& call, ArgumentWriter& out) {
  if (call.spec.schedule == Schedule::kStreamKDynamic) return PutQueue(call.split, out);
  if (call.spec.persistent_args_version == 1) {
    out.Count("ItersPerTile", call.split.iterations);
    out.Count("PersistentGrid", call.split.persistent_grid);
    return;
  }
  const bool lists_total = !call.has(Switch::kShortSchedule);
  if (lists_total && call.spec.handwritten) return PutPackedShares(call, out);
  PutIterations(call, out);
  if (lists_total || (call.spec.handwritten && call.spec.schedule == Schedule::kStreamKStatic)) {
    out.Count("totalIters", TotalIterations(call));
  }
  PutShares(call, ShareTiles(call), out);
}

void PutScheduleWithTileDivisors(const Call& call, ArgumentWriter& out) {
  const Split& split = call.split;
  PutReciprocal("magicNumberProblemNumGroupTiles0", "magicShiftProblemNumGroupTiles0",
                split.tiles_m, out);
  PutIterations(call, out);
  PutReciprocal("magicNumProblemNumGroupTiles0By1", "magicShiftProblemNumGroupTiles0By1",
                Product(split.tiles_m, split.tiles_n), out);
  out.Count("totalIters", TotalIterations(call));
  if (call.spec.schedule == Schedule::kStreamKBasic) {
    out.Count("SKItersPerWG", CeilDiv(TotalIterations(call), split.persistent_grid));
    return;
  }
  const SharedTiles shared = ShareTiles(call);
  PutShares(call, shared, out);
  out.Count("skExtraIters", shared.extra);
}

}  // namespace gemmlogic
