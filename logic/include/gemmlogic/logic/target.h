// The one table of GPU targets.
#pragma once

#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace gemmlogic {

// Logic with this architecture serves every AMD target.
inline constexpr absl::string_view kAnyArchitecture = "fallback";

// Targets of one generation have the same matrix instructions and the same latency model. Tables
// name the generations that a row is for, so the order here means nothing.
enum class Generation : uint8_t {
  kGcn,
  kCdna1,
  kCdna2,
  kCdna3,
  kCdna4,
  kRdna1And2,
  kRdna3,
  kRdna4,
  kGfx1250,
  kGfx1250Strict,
  kGeneric,  // It is no AMD GPU, and nothing is known of its instructions.
};

// One GPU architecture and all that is known about it. Code asks these fields, and does not compare
// a target's name, generation or ISA.
struct Target {
  enum Feature : uint16_t {
    kRunsWave64 = 1 << 0,        // It can run waves of 64 threads, whatever its usual size.
    kAllChipIdsKnown = 1 << 1,   // `chip_ids` lists every part that there is.
    kCountsCuPairs = 1 << 2,     // HIP counts its CUs in pairs.
    kWholeRowInputs = 1 << 3,    // Each thread holds a whole row of a matrix instruction's input.
    kThreeAxisGrid = 1 << 4,     // Its grids are not flattened unless Switch::kFlatGrid is on.
    kTiledBlockScales = 1 << 5,  // Its kernels read block scales in tiles of 32 by 8.
    kExpertScheduling = 1 << 6,  // Its kernels can ask the runtime for expert scheduling.
    kShortGridAxes = 1 << 7,     // It drops the workgroups beyond 65,536 along y and z.
    kHostKernelsOnly = 1 << 8,   // It runs none of Tensile's kernels: see KernelSpec::host.
  };

  // The name that compilers and logic files have for it: "gfx942".
  absl::string_view name;
  // The other name of its folder and schedule ("aquavanjaram"), or empty.
  absl::string_view family;
  Generation generation;
  std::array<int, 3> isa;
  int wavefront_size;
  // The memory that a workgroup shares, or 0 if that is not known.
  int lds_bytes;
  // The CUs of the standard part, as HIP's multiProcessorCount has them, and its dies.
  int cu_count;
  int xcd_count;
  // Its PCI ids, the standard part's first.
  absl::Span<const uint16_t> chip_ids;
  // Whether DeviceNames take part in selection. Every id then falls back to the standard part's.
  bool selects_by_chip_id = false;
  // Whether generic logic counts as a CU fallback on a part with another CU count.
  bool has_cu_fallback = false;
  uint16_t features = 0;  // A set of Feature.

  constexpr bool has(Feature feature) const { return (features & feature) != 0; }
};

// Returns the built-in targets, and then those that AddTarget() has added. A target never moves.
absl::Span<const Target> Targets();

// Makes a target known to the whole process for good, from any thread, and returns its row. If its
// name is taken, that row is returned as it is. The name is copied, and `family` and `chip_ids` are
// not, so they must last. Most callers want DescribeTarget() of device.h.
absl::StatusOr<const Target*> AddTarget(const Target& target);

// Returns the target with this name, or null if there is none. Anything from a colon on is ignored,
// so "gfx942:xnack+" names gfx942.
const Target* FindTarget(absl::string_view name);

// Does the same as FindTarget(), but gives an error that lists the targets for an unknown name.
absl::StatusOr<const Target*> ParseTarget(absl::string_view name);

}  // namespace gemmlogic
