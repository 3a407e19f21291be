// A mapping of W walks D in slabs that are W tiles wide, row by row within a slab. Each die takes a
// run of that walk, and has to load A for each row of tiles that its run touches and B for each
// column. The mapping with the least of that over all dies wins.
//
// Take 16 x 16 square tiles on 8 dies, so that a run has 32 tiles. With W = 1 a run covers 16 rows
// and 2 columns, which makes 18 loads. With W = 4 it covers 8 rows and 4 columns, which makes 12.

#include "plan/cache_mapping.h"

#include <algorithm>
#include <cmath>

#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic {
namespace {

constexpr uint64_t kSlabWidths[] = {1, 2, 3, 4, 5, 6, 8, 16};
// D is narrow along a side with at most so many tiles, and tall if M is so many times N.
constexpr uint64_t kNarrowTiles = 8;
constexpr uint64_t kTallRatio = 10;

// Returns the rows of A and columns of B that the tiles `first` to `last` of the walk need. It
// counts as upstream does, which is not exact where a run starts or ends within a row.
uint64_t RunLoads(const Call& call, uint64_t width, uint64_t first, uint64_t last) {
  const uint64_t rows = call.split.tiles_m;
  const uint64_t columns = call.split.tiles_n;
  const uint64_t slab_tiles = std::min(width, columns) * rows;
  const uint64_t edge_slab = CeilDiv(columns, width) - 1;
  struct Place {
    uint64_t slab, offset, width;
    uint64_t row() const { return offset / width; }
  };
  const auto place = [&](uint64_t tile) {
    const uint64_t slab = tile / slab_tiles;
    return Place{slab, tile % slab_tiles, slab == edge_slab ? columns - slab * width : width};
  };
  const auto loads = [&call](uint64_t tiles_m, uint64_t tiles_n) {
    return tiles_m * call.spec.macro_tile_m + tiles_n * call.spec.macro_tile_n;
  };
  const Place from = place(first);
  const Place to = place(last);
  const uint64_t first_rows =
      std::min(rows - 1, (from.offset + last - first) / from.width) - from.row() + 1;
  if (from.slab == to.slab) {
    return loads(to.row() - from.row() + 1,
                 first_rows > 2 ? from.width : std::min(from.width, last - first + 1));
  }
  const uint64_t between = to.slab - from.slab - 1;
  const uint64_t skipped = first_rows < 2 ? first % from.width : 0;
  return loads(between != 0 ? rows : std::min(rows, first_rows + to.row() + 1),
               from.width - skipped + between * width + std::min(to.width, to.offset + 1));
}

// Each tile is computed in `parts`. Upstream adds the loads up in 32 bits.
int32_t LeastLoadingWidth(const Call& call, uint64_t dies, uint64_t parts) {
  const uint64_t tiles = call.split.tiles;
  const uint64_t rounds =
      CeilDiv(std::max(tiles, call.split.persistent_grid), call.query.device.cu_count);
  const uint64_t workgroups = tiles * rounds * parts;
  const auto start = [&](uint64_t run) {
    return run * (workgroups / dies) + std::min(run, workgroups % dies);
  };
  int32_t least = INT32_MAX;
  uint64_t best = 1;
  for (const uint64_t width : kSlabWidths) {
    uint64_t loads = 0;
    for (uint64_t run = 0; run < std::min(workgroups, dies) * rounds; ++run) {
      loads += RunLoads(call, width, start(run) / parts, (start(run + 1) - 1) / parts);
    }
    if (static_cast<int32_t>(loads) >= least) continue;
    least = static_cast<int32_t>(loads);
    best = width;
  }
  return static_cast<int32_t>(best);
}

}  // namespace

int32_t SquareMapping(uint64_t cus, uint64_t dies) {
  const uint64_t per_die = cus / dies;
  return static_cast<int32_t>(std::ceil(std::sqrt(per_die)));
}

CacheMapping ChooseCacheMapping(const Call& call) {
  const Query& query = call.query;
  const uint64_t cus = query.device.cu_count;
  const uint32_t dies = query.device.target->xcd_count;  // Even on a partition.
  const uint64_t rows = call.split.tiles_m;
  const uint64_t columns = call.split.tiles_n;
  const uint64_t tiles = rows * columns;
  const uint64_t parts = CeilDiv(call.split.persistent_grid, tiles);
  const uint32_t xcc = tiles > dies && parts % dies != 0 ? dies : 1;
  if (tiles > cus && query.m > kTallRatio * query.n && columns <= kNarrowTiles) {
    return {static_cast<int32_t>(columns), xcc};
  }
  if (query.batch > 1 || rows == 1 || columns == 1) return {1, xcc};
  if (parts == 1 && tiles > 2 * cus && std::min(rows, columns) > kNarrowTiles) {
    return {SquareMapping(cus, dies), xcc};
  }
  // No kernel argument holds such an N, and the search would put that error off for minutes.
  if (xcc == 1 || query.n > UINT32_MAX) return {1, xcc};
  return {LeastLoadingWidth(call, dies, parts), xcc};
}

}  // namespace gemmlogic
