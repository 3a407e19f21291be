// What the latency model knows of a device. The figures are Origami's.
#pragma once

#include <array>
#include <cstdint>

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/data_type.h"
#include "gemmlogic/logic/device.h"

namespace gemmlogic::prediction {

// The revisions of Origami that the model follows, the oldest first.
enum class Revision : uint8_t { kRocm71, kRocm72, k2026 };

// Returns the revision that ranks Prediction tables under `behavior`.
Revision RevisionOf(Behavior behavior);

// A device as one revision sees it.
struct Machine {
  // Takes the nominal clocks and L2 size of the target's standard part.
  Machine(const Device& device, Revision of);

  // Returns the part of the MALL's and the DRAM's bandwidth that so many workgroups can draw.
  double BandwidthShare(uint64_t workgroups) const;
  // Returns the cycles for which one matrix instruction holds a CU.
  double InstructionCycles(const std::array<uint64_t, 3>& shape, DataType input) const;

  Revision revision;
  Generation generation;
  uint64_t cus;
  uint64_t xcds;  // ROCm 7 counts those of the whole part, also on a partition of it.
  double lds_bytes;
  double l2_bytes;
  // Bytes a cycle, of the whole device. A device without a MALL has a very fast one.
  double l2_rate;
  double mall_rate;
  double dram_rate;
  bool has_mall;
  int matrix_units;             // Of one CU.
  std::array<double, 3> curve;  // BandwidthShare() as a polynomial, highest power first.
  // Whether converting f32 inputs takes time that matrix instructions may not hide.
  bool counts_conversions;
  // Whether Origami corrects its formulas by what it has measured of particular kernels.
  bool has_measured_kernels;
};

}  // namespace gemmlogic::prediction
