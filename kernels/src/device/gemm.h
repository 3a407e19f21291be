// The main kernel: a workgroup computes its segments, and puts each where its decomposition says.
#pragma once

#include "device/block_product.h"
#include "device/epilogue.h"

namespace gemmlogic::kernels {

class Gemm {
 public:
  GEMMLOGIC_DEVICE Gemm(const Arguments& arguments, Workgroup& workgroup, Lds& lds)
      : arguments_(arguments),
        signature_(arguments.signature()),
        workgroup_(workgroup),
        lds_(lds),
        schedule_(arguments),
        product_(arguments, workgroup, lds) {}

  GEMMLOGIC_DEVICE void Run() {
    Segment segment;
    for (uint32_t turn = 0; schedule_.Get(workgroup_, turn, segment); ++turn) Compute(segment);
  }

 private:
  enum class Destination : uint8_t {
    kD,            // With the partial tiles of any later workgroups that share it.
    kPartialTile,  // For the workgroup that began the tile.
    kAdded,
    kPart,
    kCountedPart,
  };

  GEMMLOGIC_DEVICE Destination DestinationOf(const Segment& segment) const {
    // A parallel reduction, which has no flags, leaves even a single part to its conversion.
    if (SharesTiles(signature_.kind) && arguments_.Pointer(Field::kFlags) == nullptr)
      return Destination::kPart;
    if (segment.parts == 1) return segment.begin == 0 ? Destination::kD : Destination::kPartialTile;
    if (signature_.kind == Kind::kAddInPlace) return Destination::kAdded;
    // An adaptive kernel leaves its parts to a conversion when it is given no synchronizer.
    return signature_.kind == Kind::kLastPartReduces &&
                   arguments_.Pointer(Field::kSynchronizer) != nullptr
               ? Destination::kCountedPart
               : Destination::kPart;
  }

  GEMMLOGIC_DEVICE void Compute(const Segment& segment) {
    const uint32_t row = segment.tile.row * signature_.tile_m;
    const uint32_t column = segment.tile.column * signature_.tile_n;
    const Region tile = {{row, column, segment.tile.batch},
                         Min(signature_.tile_m, arguments_[Field::kM] - row),
                         Min(signature_.tile_n, arguments_[Field::kN] - column)};
    const Destination destination = DestinationOf(segment);
    const uint32_t peers = destination == Destination::kD ? Peers(segment) : 0;
    const uint32_t width = product_.block_columns();
    for (uint32_t j = 0; j < tile.columns; j += width) {
      for (uint32_t i = 0; i < tile.rows; i += kBlockRows) {
        const Region block = {{row + i, column + j, segment.tile.batch},
                              Min(kBlockRows, tile.rows - i),
                              Min(width, tile.columns - j)};
        product_.Compute(block, segment);
        for (uint32_t peer = 1; peer <= peers; ++peer) workgroup_.Await(Flag(peer));
        product_.ForEachSum(block, [&](Coordinates at, float sum) {
          for (uint32_t peer = 1; peer <= peers; ++peer) sum += Partial(peer, tile, at);
          Put(destination, segment, tile, at, sum);
        });
      }
    }
    if (destination == Destination::kCountedPart) ReduceIfLast(segment, tile);
    if (destination == Destination::kPartialTile) {
      workgroup_.Publish([&] { AtomicAdd(Flag(0), 1U); });
    }
    // The next launch expects the flags at zero.
    for (uint32_t peer = 1; peer <= peers; ++peer) workgroup_.Publish([&] { *Flag(peer) = 0; });
  }

  GEMMLOGIC_DEVICE void Put(Destination destination, const Segment& segment, const Region& tile,
                            Coordinates at, float sum) const {
    const Matrix d = arguments_.MatrixAt(Field::kD, signature_.d);
    const uint64_t part = segment.part * arguments_.elements();
    switch (destination) {
      case Destination::kD:
        return d.Set(at, Epilogue(arguments_, at, sum));
      case Destination::kPartialTile:
        Partial(0, tile, at) = sum;
        return;
      case Destination::kAdded:
        // A conversion kernel scales what was added up in the workspace.
        if (!signature_.adds_in_workspace) sum *= Scale(arguments_, Field::kScaleD);
        AtomicAdd(d.floats() + d.Index(at), Factor(arguments_, at) * sum);
        return;
      case Destination::kPart:
        d.floats()[part + (signature_.packs_own_parts ? CountedParts() : d).Index(at)] = sum;
        return;
      case Destination::kCountedPart:
        d.floats()[part + CountedParts().Index(at)] = sum;
        return;
    }
  }

  // How many of the following workgroups hold the rest of the tile.
  GEMMLOGIC_DEVICE uint32_t Peers(const Segment& segment) const {
    const uint32_t next = workgroup_.id[0] + 1;
    const uint64_t tile_end = schedule_.ShareStart(next) + schedule_.iterations() - segment.end;
    uint32_t peers = 0;
    while (next + peers < workgroup_.count[0] && schedule_.ShareStart(next + peers) < tile_end) {
      ++peers;
    }
    return peers;
  }
  GEMMLOGIC_DEVICE uint32_t* Flag(uint32_t peer) const {
    return arguments_.Pointer<uint32_t>(Field::kFlags) + workgroup_.id[0] + peer;
  }
  GEMMLOGIC_DEVICE volatile float& Partial(uint32_t peer, const Region& tile,
                                           Coordinates at) const {
    const uint64_t slot = workgroup_.id[0] + peer;
    const uint64_t column = slot * signature_.tile_n + (at.column - tile.origin.column);
    return arguments_.Pointer<float>(
        Field::kWorkspace)[column * signature_.tile_m + (at.row - tile.origin.row)];
  }

  // The strides that such a kernel is given are those of the final D.
  GEMMLOGIC_DEVICE Matrix CountedParts() const {
    const uint32_t m = arguments_[Field::kM];
    return {arguments_.Pointer(Field::kD), m, m * arguments_[Field::kN], Element::kF32};
  }

  GEMMLOGIC_DEVICE void ReduceIfLast(const Segment& segment, const Region& tile) const {
    uint32_t* counter =
        arguments_.Pointer<uint32_t>(Field::kSynchronizer) + schedule_.IndexOf(segment.tile);
    workgroup_.Publish([&] { lds_.arrivals = AtomicAdd(counter, 1U) + 1; });
    if (lds_.arrivals != segment.parts) return;
    Matrix d = arguments_.MatrixAt(Field::kD, signature_.d);
    d.data = arguments_.Pointer(Field::kFinalD);
    workgroup_.ForEachThread([&](uint32_t thread) {
      Fence();
      if (thread == 0) *counter = 0;
      for (uint32_t i = thread; i < tile.rows * tile.columns; i += workgroup_.threads) {
        const Coordinates at = {tile.origin.row + i % tile.rows, tile.origin.column + i / tile.rows,
                                tile.origin.batch};
        d.Set(at,
              Epilogue(arguments_, at, SumOfParts(arguments_, CountedParts(), at, segment.parts)));
      }
    });
  }

  const Arguments& arguments_;
  const Signature& signature_;
  Workgroup& workgroup_;
  Lds& lds_;
  const Schedule schedule_;
  BlockProduct product_;
};

GEMMLOGIC_DEVICE void RunWorkgroup(const Arguments& arguments, Workgroup& workgroup, Lds& lds) {
  if (IsHelper(arguments.signature().kind)) {
    RunHelper(arguments, workgroup);
  } else {
    Gemm(arguments, workgroup, lds).Run();
  }
}

}  // namespace gemmlogic::kernels
