// Which iterations of which tiles a workgroup computes, from nothing but its arguments and its id.
// It decodes what launch/src/plan packs and shares no code with it, so a wrong plan gives a wrong
// product.
//
// An ordinary kernel has a workgroup for each part of each tile, and so one segment a workgroup. A
// persistent kernel takes whole tiles in turns of the grid, and a Stream-K kernel also takes one
// run of the iterations of the shared tiles, which is cut into segments at the tiles' borders. With
// 10 tiles of 5 iterations, a grid of 4, and the last 6 tiles shared in runs of 8, 8, 7 and 7:
//
//   workgroup   whole tile   shared iterations   as segments, tile[begin, end)
//   0           0            0 to 7              4[0, 5)  5[0, 3)
//   1           1            8 to 15             5[3, 5)  6[0, 5)  7[0, 1)
//   2           2            16 to 22            7[1, 5)  8[0, 3)
//   3           3            23 to 29            8[3, 5)  9[0, 5)
//
// The workgroup that has the start of a tile waits for the others' partial sums and writes D.
#pragma once

#include "device/arguments.h"

namespace gemmlogic::kernels {

// Iterations begin, begin + step, ... below end, of one tile.
struct Segment {
  Coordinates tile;
  uint32_t begin;
  uint32_t end;
  uint32_t step;
  // Of `parts` that meet in memory. Stream-K's fix-up is not such a meeting: it has one part.
  uint32_t part;
  uint32_t parts;
};

// The schedule of one launch. It refers to the arguments.
class Schedule {
 public:
  GEMMLOGIC_DEVICE explicit Schedule(const Arguments& arguments)
      : arguments_(arguments),
        signature_(arguments.signature()),
        tiles_m_(Steps(arguments[Field::kM], signature_.tile_m)),
        tiles_n_(Steps(arguments[Field::kN], signature_.tile_n)),
        iterations_(arguments.has(Field::kIterations)
                        ? arguments[Field::kIterations]
                        : Steps(arguments[Field::kK], signature_.depth)) {}

  // Returns the iterations of one whole tile.
  GEMMLOGIC_DEVICE uint32_t iterations() const { return iterations_; }

  // Returns a number for the tile that no other tile of the launch has.
  GEMMLOGIC_DEVICE uint32_t IndexOf(Coordinates tile) const {
    return (tile.batch * tiles_n_ + tile.column) * tiles_m_ + tile.row;
  }

  // Returns the first shared iteration of a Stream-K workgroup, which is also where the run of the
  // one before it ends.
  GEMMLOGIC_DEVICE uint64_t ShareStart(uint32_t id) const {
    return Min(uint64_t{id} * arguments_[Field::kShare] + Min(id, ExtraIterations()),
               uint64_t{SharedTiles()} * iterations_);
  }

  // Sets `segment` to number `turn` of the workgroup's segments, counted from 0. Returns false if
  // it has no more.
  GEMMLOGIC_DEVICE bool Get(const Workgroup& workgroup, uint32_t turn, Segment& segment) const {
    const bool shares = SharesTiles(signature_.kind);
    if (!shares && signature_.kind != Kind::kWholeTiles)
      return turn == 0 && OwnPart(workgroup, segment);
    const uint32_t id = workgroup.id[0];
    const uint32_t grid =
        arguments_.has(Field::kGrid) ? arguments_[Field::kGrid] : workgroup.count[0];
    if (id >= grid) return false;
    if (shares && arguments_.Pointer(Field::kFlags) == nullptr) {
      return turn == 0 && ParallelPart(id, segment);
    }

    const uint32_t whole_tiles = Tiles() - SharedTiles();
    const uint32_t whole_turns = id < whole_tiles ? Steps(whole_tiles - id, grid) : 0;
    const uint64_t start = ShareStart(id);
    const uint64_t stop = ShareStart(id + 1);
    const uint32_t first = start < stop ? TileOfIteration(start) : 0;
    const uint32_t shared_turns = start < stop ? TileOfIteration(stop - 1) - first + 1 : 0;
    if (turn >= whole_turns + shared_turns) return false;

    const bool whole_first = signature_.kind == Kind::kWholeTilesFirst;
    if (whole_first ? turn < whole_turns : turn >= shared_turns) {
      const uint32_t tile =
          whole_first ? id + turn * grid : SharedTiles() + id + (turn - shared_turns) * grid;
      segment = {TileAt(tile), 0, iterations_, 1, 0, 1};
      return true;
    }
    const uint32_t tile = first + (whole_first ? turn - whole_turns : turn);
    const uint64_t origin = uint64_t{tile} * iterations_;
    segment = {TileAt(whole_first ? whole_tiles + tile : tile),
               static_cast<uint32_t>(start > origin ? start - origin : 0),
               static_cast<uint32_t>(Min<uint64_t>(stop - origin, iterations_)),
               1,
               0,
               1};
    return true;
  }

 private:
  GEMMLOGIC_DEVICE uint32_t Tiles() const {
    if (arguments_.has(Field::kQueueItems)) return arguments_[Field::kQueueItems];
    if (arguments_.has(Field::kTotalIterations)) {
      return TileOfIteration(arguments_[Field::kTotalIterations]);
    }
    return tiles_m_ * tiles_n_ * arguments_.batches();
  }
  GEMMLOGIC_DEVICE uint32_t SharedTiles() const {
    return signature_.kind == Kind::kEqualShares ? Tiles() : arguments_[Field::kSharedTiles];
  }
  GEMMLOGIC_DEVICE uint32_t ExtraIterations() const {
    if (signature_.kind == Kind::kEqualShares || arguments_.has(Field::kExtraIterations)) {
      return arguments_[Field::kExtraIterations];
    }
    return SharedTiles() * iterations_ - arguments_[Field::kShare] * arguments_[Field::kGrid];
  }
  GEMMLOGIC_DEVICE uint32_t TileOfIteration(uint64_t iteration) const {
    return arguments_.Divide(static_cast<uint32_t>(iteration), iterations_,
                             Field::kIterationsReciprocal);
  }

  GEMMLOGIC_DEVICE Coordinates TileAt(uint32_t index) const {
    const uint32_t area = tiles_m_ * tiles_n_;
    const uint32_t batch = arguments_.Divide(index, area, Field::kTilesMNReciprocal);
    index -= batch * area;
    const uint32_t column = arguments_.Divide(index, tiles_m_, Field::kTilesMReciprocal);
    return Mapped({index - column * tiles_m_, column, batch});
  }

  GEMMLOGIC_DEVICE int32_t Mapping() const {
    const uint32_t word = arguments_[Field::kMappingWord];
    switch (signature_.mapping) {
      case MappingFormat::kInSplitWord:
        return static_cast<int32_t>(MappingInSplitWord::In(arguments_[Field::kSplitWord]));
      case MappingFormat::kPlain:
        return static_cast<int32_t>(word);
      case MappingFormat::kWithXccGroup:
        return MappingBesideGroup::SignedIn(word);
      case MappingFormat::kWithXcc:
        return MappingBesideXcc::SignedIn(word);
      case MappingFormat::kNone:
        break;
    }
    return 1;
  }

  // Workgroup mapping walks the tiles in bands of columns, or of rows if it is negative.
  GEMMLOGIC_DEVICE Coordinates Mapped(Coordinates tile) const {
    const int32_t mapping = Mapping();
    if (mapping > 1) Band(mapping, tiles_m_, tiles_n_, tile.row, tile.column);
    if (mapping < -1) Band(-mapping, tiles_n_, tiles_m_, tile.column, tile.row);
    return tile;
  }
  GEMMLOGIC_DEVICE static void Band(uint32_t width, uint32_t length, uint32_t breadth,
                                    uint32_t& along, uint32_t& across) {
    const uint32_t origin = across / width * width;
    const uint32_t serial = (across - origin) * length + along;
    width = Min(width, breadth - origin);
    along = serial / width;
    across = origin + serial % width;
  }

  // The hardware deals workgroups to its XCCs in turn. This gives each XCC a run of neighbours
  // instead, and is a permutation only if the XCC count divides the group.
  GEMMLOGIC_DEVICE uint32_t AcrossXccs(uint32_t id) const {
    const bool grouped = signature_.mapping == MappingFormat::kWithXccGroup;
    if (!grouped && signature_.mapping != MappingFormat::kWithXcc) return id;
    const uint32_t word = arguments_[Field::kMappingWord];
    const uint32_t total = arguments_[Field::kWorkgroups];
    const uint32_t xccs = grouped ? XccCountBesideGroup::In(word) : XccCount::In(word);
    if (xccs <= 1) return id;
    const uint32_t group = grouped ? XccGroup::In(word) : total / xccs * xccs;
    if (group == 0 || id / group >= total / group) return id;
    const uint32_t within = id % group;
    return id - within + within % xccs * (group / xccs) + within / xccs;
  }

  GEMMLOGIC_DEVICE bool OwnPart(const Workgroup& workgroup, Segment& segment) const {
    const uint32_t word = arguments_[Field::kSplitWord];
    const uint32_t parts = (word & signature_.split_mask) > 1 ? word & signature_.split_mask : 1;
    Coordinates at = {workgroup.id[0], workgroup.id[1], workgroup.id[2]};
    if (signature_.flat_grid) {
      const uint32_t id = AcrossXccs(workgroup.id[0]);
      at = {id % tiles_m_, id / tiles_m_ % (tiles_n_ * parts), id / tiles_m_ / (tiles_n_ * parts)};
    }
    // A cluster launch is padded.
    if (at.row >= tiles_m_ || at.column >= tiles_n_ * parts || at.batch >= arguments_.batches()) {
      return false;
    }
    const bool has_flags = signature_.mapping != MappingFormat::kInSplitWord;
    const bool round_robin = has_flags && RoundRobin::In(word) != 0;
    const uint32_t part = round_robin ? at.column / tiles_n_ : at.column % parts;
    at.column = round_robin ? at.column % tiles_n_ : at.column / parts;
    segment = {Mapped(at), part, iterations_, parts, part, parts};
    if (has_flags && Coalesced::In(word) != 0) TakeRun(iterations_ / parts, segment);
    return true;
  }

  GEMMLOGIC_DEVICE bool ParallelPart(uint32_t id, Segment& segment) const {
    const uint32_t parts = arguments_[Field::kSharedTiles];
    segment = {TileAt(id / parts), 0, 0, 1, id % parts, parts};
    TakeRun(arguments_[Field::kShare], segment);
    return true;
  }

  // Consecutive iterations, and one more for each of the first parts until none is left.
  GEMMLOGIC_DEVICE void TakeRun(uint32_t share, Segment& segment) const {
    const uint32_t extra = iterations_ - share * segment.parts;
    segment.begin = segment.part * share + Min(segment.part, extra);
    segment.end = segment.begin + share + (segment.part < extra ? 1 : 0);
    segment.step = 1;
  }

  const Arguments& arguments_;
  const Signature& signature_;
  const uint32_t tiles_m_;
  const uint32_t tiles_n_;
  const uint32_t iterations_;
};

}  // namespace gemmlogic::kernels
