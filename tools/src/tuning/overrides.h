// A hipBLASLt override file, applied as upstream applies it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/selector.h"
#include "tuning/global_indices.h"
#include "tuning/tuning_file.h"

namespace gemmlogic::tools {

struct Trial {
  Choice choice;
  Rejection rejection;
};

// Whether a solution named by its index is taken for the problem. As in the ranked search, an xf32
// problem is tried again as f32.
absl::StatusOr<Trial> TryByIndex(const Selector& selector, const Solution& solution,
                                 const Problem& problem);

// The library must outlive it. Thread-safe.
class Overrides {
 public:
  struct Match {
    Choice choice;
    uint32_t line = 0;
  };
  struct Ranking {
    size_t count = 0;
    uint32_t row = 0;  // The line of the row that took the first place, or 0.
  };

  // Rows that hipBLASLt would pass over are noted on standard error.
  static absl::StatusOr<Overrides> Load(const std::string& path, const Library& library);
  Overrides(const TuningFile& file, GlobalIndices indices, Behavior behavior);

  // The first row with the problem's key whose solution accepts it, bar the row on `skipped_line`.
  absl::StatusOr<std::optional<Match>> Find(const Selector& selector, const Problem& problem,
                                            uint32_t skipped_line = 0) const;

  // Selector::Top() with the override first. The search is then asked for one solution fewer, and
  // if it finds the same one again, the answer is short.
  absl::StatusOr<Ranking> Top(const Selector& selector, const Problem& problem,
                              absl::Span<Choice> out, Trace* trace = nullptr) const;

  const GlobalIndices& indices() const { return indices_; }

 private:
  struct Entry {
    int64_t index;
    uint32_t line;
  };

  Problem KeyOf(const Problem& problem) const;

  GlobalIndices indices_;
  Behavior behavior_;
  std::multimap<Problem, Entry> entries_;  // Those of one key keep the file's order.
};

}  // namespace gemmlogic::tools
