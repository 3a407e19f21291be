// The one table of GPU targets.
#pragma once

#include <array>
#include <cstdint>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"

namespace gemmlogic {

// The architecture of logic that serves every target.
inline constexpr absl::string_view kAnyArchitecture = "fallback";

// Targets of one generation have the same matrix instructions.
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
};

struct Target {
  absl::string_view name;
  // The other name of its folder and schedule ("aquavanjaram"), or empty.
  absl::string_view family;
  Generation generation;
  std::array<int, 3> isa;
  int wavefront_size;
  int lds_bytes;
  // Of the standard part. `cu_count` is HIP's multiProcessorCount: on RDNA, pairs of CUs.
  int cu_count;
  int xcd_count;
  // Its PCI ids, the standard part's first.
  absl::Span<const uint16_t> chip_ids;
  // Whether DeviceNames take part in selection. Every id then falls back to the standard part's.
  bool selects_by_chip_id = false;
  // Whether generic logic counts as a CU fallback on a part with another CU count.
  bool has_cu_fallback = false;
};

absl::Span<const Target> Targets();

// Features are ignored ("gfx942:xnack+"). Null for an unknown name.
const Target* FindTarget(absl::string_view name);
// As FindTarget, with an error that lists the targets.
absl::StatusOr<const Target*> ParseTarget(absl::string_view name);

}  // namespace gemmlogic
