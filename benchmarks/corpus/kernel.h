// The solutions of a generated file: what a tuner chose, and what Tensile derives from that.
#pragma once

#include <array>
#include <vector>

#include "plan.h"
#include "random.h"
#include "settings.h"

namespace gemmlogic::corpus {

struct Kernel {
  // A's share of the tile, or B's.
  struct Side {
    int waves = 2;
    int wave_tile = 1;
    int read_width = 4;
    int lds_pad = 0;
    int non_temporal = 0;

    auto operator<=>(const Side&) const = default;
  };

  std::array<Side, 2> sides;
  int instruction_side = 16;
  int depth = 64;
  int split = 1;
  int stream_k = 0;
  int prefetch = 2;
  int single_buffer = 1;
  int batch_store = 0;
  int store_priority = 0;
  int stagger = 0;
  int mapping = 8;
  int xcc = 1;

  int tile(int side) const { return instruction_side * sides[side].waves * sides[side].wave_tile; }
  auto operator<=>(const Kernel&) const = default;
};

// Distinct kernels that fit the target. Neighbours differ in about 40 lines of YAML, as those of
// hipBLASLt's gfx942 Equality files of October 2024 do; over all its files the mean is 32.
std::vector<Kernel> TuneKernels(const FilePlan& file, Random& random);

// Sets what all solutions of the file have in common.
void SetFileParameters(const FilePlan& file, Settings& solution);
// Sets the rest, names and indices aside.
void SetKernelParameters(const FilePlan& file, const Kernel& kernel, Settings& solution);

}  // namespace gemmlogic::corpus
