// A hipBLASLt override file, applied as upstream applies it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/selector.h"
#include "tuning/global_indices.h"
#include "tuning/tuning_file.h"

namespace gemmlogic::analysis {

// The rows of an override file by their key. It is thread-safe, and the library must outlive it.
class Overrides {
 public:
  struct Match {
    Choice choice;
    uint32_t line = 0;
  };
  struct Ranking {
    size_t count = 0;
    uint32_t line = 0;  // The line of the row that took the first place, or 0.
  };

  // Reads the file at `path`, with a note for each row that hipBLASLt would pass over.
  static absl::StatusOr<Overrides> Load(const std::string& path, const Library& library,
                                        Notes* notes);
  Overrides(const TuningFile& file, GlobalIndices indices, Behavior behavior);

  // Tries the rows with the problem's key as the selector's behaviour does, bar the row on
  // `skipped_line`. Returns the first whose solution accepts the problem, or nothing if none does.
  absl::StatusOr<std::optional<Match>> Find(const Selector& selector, const Problem& problem,
                                            uint32_t skipped_line = 0) const;

  // Returns the line of a row that keeps the one on `line` from being tried, or 0 if none does.
  absl::StatusOr<uint32_t> ShadowOf(const Selector& selector, const Problem& problem,
                                    uint32_t line) const;

  // Does what Selector::Top() does, with the override first. The search is then asked for one
  // solution fewer, and if it finds the same one again, the answer is short.
  absl::StatusOr<Ranking> Top(const Selector& selector, const Problem& problem,
                              absl::Span<Choice> out, Trace* trace = nullptr) const;

  const GlobalIndices& indices() const { return indices_; }

 private:
  struct Entry {
    int64_t index;
    uint32_t line;
  };

  Problem KeyOf(const Problem& problem) const;
  // Returns the rows that `behavior` tries for the problem, in its order.
  std::vector<Entry> Tried(const Problem& problem, Behavior behavior, uint32_t skipped_line) const;

  GlobalIndices indices_;
  Behavior behavior_;
  std::multimap<Problem, Entry> entries_;  // Those of one key keep the file's order.
};

}  // namespace gemmlogic::analysis
