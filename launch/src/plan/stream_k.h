// How a persistent kernel is told which iterations are whose.
#pragma once

#include <cstdint>

#include "plan/argument_writer.h"
#include "plan/call.h"

namespace gemmlogic {

// Kernels divide by multiplying. Bit 31 of `shift` stands for bit 32 of `number`.
struct Reciprocal {
  uint32_t number = 0;
  uint32_t shift = 0;
};

// Exact for every 32-bit dividend. Zeros for a divisor of 0 or of more than 32 bits.
Reciprocal ReciprocalOf(uint64_t divisor);

// The two-tile split: `tiles` are shared out by iterations and the rest go whole.
struct SharedTiles {
  uint64_t tiles = 0;       // With a parallel reduction, the parts of each tile.
  uint64_t iterations = 0;  // Of each workgroup.
  uint64_t extra = 0;       // Workgroups that take one more.
};

SharedTiles ShareTiles(const Call& call);

// The iterations of all tiles.
uint64_t TotalIterations(const Call& call);

// The scheduling block under Switch::kAdaptiveStreamK, and the longer one without.
void PutSchedule(const Call& call, ArgumentWriter& out);
void PutScheduleWithTileDivisors(const Call& call, ArgumentWriter& out);

}  // namespace gemmlogic
