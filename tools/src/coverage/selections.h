// What the selector answers to many problems, added up.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/selector.h"
#include "shapes/shape.h"

namespace gemmlogic::tools {

struct Usage {
  uint64_t problems = 0;
  uint64_t calls = 0;
};

// Hits are numbered as the LibraryType of the table that answered.
inline constexpr std::array<absl::string_view, 5> kOutcomeNames = {"exact", "range", "predicted",
                                                                   "grid", "miss"};
inline constexpr size_t kMiss = kOutcomeNames.size() - 1;

struct Selections {
  struct Kernel {
    Solution solution;  // The first that was chosen with its name.
    Usage usage;
    bool estimate = false;
  };
  // Of the sweep, all problems of one kind are one entry, and `shape` is the first of them.
  struct Trouble {
    Shape shape;
    Usage usage;
    std::string reason;
  };

  bool swept = false;
  Usage all;
  std::array<Usage, kOutcomeNames.size()> outcomes;
  Usage estimates;
  Usage cu_fallbacks;
  Usage xf32_fallbacks;
  Usage unlaunchable;
  // Each list has the most calls first.
  std::vector<Kernel> kernels;
  std::vector<Trouble> missed;
  std::vector<Trouble> cannot_launch;
};

// The answers to a request for one solution.
absl::StatusOr<Selections> SelectShapes(const Selector& selector, absl::Span<const Shape> shapes);

// The same over a fixed set of sizes, for the plainest problem of each type that has a ranked table
// on the device.
absl::StatusOr<Selections> SelectSweep(const Selector& selector);

}  // namespace gemmlogic::tools
