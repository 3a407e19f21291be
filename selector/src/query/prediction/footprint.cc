#include "query/prediction/footprint.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::prediction {
namespace {

// Workgroups go through the batches; in each, through strips of D that are `width` tiles wide;
// in each strip, row by row; and in each tile, through the parts of K.
struct Order {
  bool regrouped = false;  // Whether each XCD gets a run of consecutive workgroups.
  uint64_t width = 1;
  bool strips_across = false;  // Whether M and N change roles.
};

uint64_t Total(const Extents& grid) { return grid.parts * grid.m * grid.n * grid.batches; }

// Returns the XCD whose tiles are counted for the whole device. It is an inner one where there is
// any, since an outer one may get a ragged share of the grid.
uint64_t TypicalXcd(const Machine& machine) { return machine.xcds > 2 ? machine.xcds - 2 : 0; }

// The bytes, for each step in K, that a run of tiles reads if strips are `width` wide.
double RunBytes(const Workload& work, uint64_t width, uint64_t first, uint64_t count) {
  const uint64_t strip = work.grid.m * width;
  const uint64_t last = first + count - 1;
  const uint64_t strips = last / strip - first / strip + 1;
  const uint64_t rows =
      (strips - 1) * work.grid.m + last % strip / width - first % strip / width + 1;
  const uint64_t columns = rows == 1 ? std::min(count, width) : strips * width;
  return Real(std::min(rows, work.grid.m)) * work.a.tile_side * work.a.element_bytes +
         Real(std::min(columns, work.grid.n)) * work.b.tile_side * work.b.element_bytes;
}

// The strip width with which one XCD's tiles share most of their operands.
uint64_t BestWidth(const Workload& work) {
  const Machine& machine = work.machine;
  const uint64_t per_xcd = machine.cus / machine.xcds;
  const auto side = static_cast<uint64_t>(std::sqrt(Real(machine.cus)));
  if (work.grid.m > side && work.grid.n > side) {
    return static_cast<uint64_t>(std::ceil(std::sqrt(Real(per_xcd))));
  }
  const uint64_t tiles = work.grid.m * work.grid.n;
  const uint64_t busy = std::min(CeilDiv(tiles, machine.xcds), per_xcd);
  if (busy >= per_xcd / 2 && work.grid.n <= 8) return work.grid.n;

  const uint64_t share = tiles / machine.xcds;
  const uint64_t widest = std::min(work.grid.n, busy / 2);
  uint64_t best = 1;
  double fewest = std::numeric_limits<double>::max();
  for (uint64_t width = 1; width <= widest; ++width) {
    if (width != 4 && width != 6 && widest % width != 0) continue;
    const double bytes =
        RunBytes(work, width, TypicalXcd(machine) * share, std::min(share, per_xcd));
    if (bytes < fewest) {
      fewest = bytes;
      best = width;
    }
  }
  return best;
}

Order ChooseOrder(const Workload& work) {
  const Extents& grid = work.grid;
  const uint64_t xcds = work.machine.xcds;
  const uint64_t tiles = grid.m * grid.n;
  const bool is_line = grid.m == 1 || grid.n == 1;
  if (grid.batches > 1) return {.regrouped = tiles > 1 && work.tiles > xcds && tiles % xcds != 0};
  if (!work.a.cached && !work.b.cached) return {.regrouped = xcds > 1};
  if (!work.a.cached || !work.b.cached) {
    // Neighbours then share the operand that passes the caches by.
    if (is_line) return {};
    return {.regrouped = xcds > 1,
            .width = work.b.cached ? grid.n : grid.m,
            .strips_across = work.a.cached};
  }
  if (grid.parts % xcds == 0 || tiles <= xcds) return {};
  return {.regrouped = true, .width = is_line ? 1 : BestWidth(work)};
}

// The rows and columns that the tiles from `first` to `last` of one batch touch.
std::pair<uint64_t, uint64_t> RowsAndColumns(uint64_t rows, uint64_t columns, uint64_t width,
                                             uint64_t first, uint64_t last) {
  struct Place {
    uint64_t strip;
    uint64_t width;  // The last strip may be narrower.
    uint64_t row;
    uint64_t column;
  };
  const auto place = [&](uint64_t tile) -> Place {
    const uint64_t strip = tile / (rows * width);
    const uint64_t own_width = std::min(width, columns - strip * width);
    const uint64_t offset = tile - strip * rows * width;
    return {strip, own_width, offset / own_width, offset % own_width};
  };
  const Place from = place(first);
  const Place to = place(last);
  const uint64_t touched = std::min(rows, (to.strip - from.strip) * rows + to.row - from.row + 1);
  if (from.strip == to.strip) {
    return {touched, touched > 1 ? from.width : to.column - from.column + 1};
  }
  const uint64_t head = from.row + 1 < rows ? from.width : from.width - from.column;
  const uint64_t tail = to.row > 0 ? to.width : to.column + 1;
  return {touched, head + (to.strip - from.strip - 1) * width + tail};
}

// What `count` consecutive workgroups touch.
Extents OfRun(const Extents& grid, const Order& order, uint64_t first, uint64_t count) {
  if (count == 0) return {};
  const uint64_t last = first + count - 1;
  const uint64_t per_batch = grid.parts * grid.m * grid.n;
  const uint64_t first_tile = first % per_batch / grid.parts;
  const uint64_t last_tile = last % per_batch / grid.parts;
  Extents touched = grid;
  touched.batches = last / per_batch - first / per_batch + 1;
  if (touched.batches > 1) return touched;
  if (first_tile == last_tile) touched.parts = count;
  if (CeilDiv(count, grid.parts) >= grid.m * grid.n) return touched;
  uint64_t& rows = order.strips_across ? touched.n : touched.m;
  uint64_t& columns = order.strips_across ? touched.m : touched.n;
  std::tie(rows, columns) =
      RowsAndColumns(rows, columns, std::min(order.width, columns), first_tile, last_tile);
  return touched;
}

// What one XCD touches if it gets every so-manyth workgroup, and K has fewer parts than that.
Extents OfEveryNth(const Extents& grid, const Machine& machine) {
  const uint64_t first = TypicalXcd(machine);
  const uint64_t step = machine.xcds;
  if (first >= Total(grid)) return {};
  const uint64_t count = std::min(machine.cus / step, CeilDiv(Total(grid) - first, step));
  const uint64_t tiles = grid.m * grid.n;
  const uint64_t per_batch = grid.parts * tiles;
  const uint64_t common = std::gcd(step, grid.parts);
  const uint64_t parts = std::min(count, grid.parts / common);
  const uint64_t visited = std::min(count / parts, tiles / std::gcd(step / common, tiles));
  const uint64_t last = first + (count - 1) * step;
  return {.parts = parts,
          .m = std::min(visited, grid.m),
          .n = std::min(visited, grid.n),
          .batches = std::min(count, last / per_batch - first / per_batch + 1)};
}

}  // namespace

Footprints FindFootprints(const Workload& work) {
  const Machine& machine = work.machine;
  const Extents& grid = work.grid;
  const Order order = ChooseOrder(work);
  const uint64_t share = Total(grid) / machine.xcds;
  Footprints footprints = {
      .device = OfRun(grid, order, 0, std::min(machine.cus, Total(grid))),
      .xcd_workgroups = std::min(machine.cus / machine.xcds, share),
      .dealt = !order.regrouped,
  };
  if (order.regrouped) {
    footprints.xcd = OfRun(grid, order, TypicalXcd(machine) * share, footprints.xcd_workgroups);
  } else if (grid.parts >= machine.xcds) {
    // Each XCD then works on every tile, with its share of the parts.
    Extents own = grid;
    own.parts = CeilDiv(grid.parts, machine.xcds);
    footprints.xcd = OfRun(own, order, 0, footprints.xcd_workgroups);
  } else {
    footprints.xcd = OfEveryNth(grid, machine);
  }
  return footprints;
}

}  // namespace gemmlogic::prediction
