// What the comparison of given shapes and that of derived problems both add to a report.
#pragma once

#include <cstdint>
#include <deque>

#include "absl/status/statusor.h"
#include "diff/comparison.h"
#include "diff/transition_set.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

class Findings {
 public:
  // The report must have its sides, and must outlive this.
  explicit Findings(DiffReport& report) : report_(report) {}

  DiffReport& report() { return report_; }

  // Returns the comparer for a device under the variables of `shape`. The first time, its selectors
  // are added to the report. The errors are those of BindForShape().
  absl::StatusOr<Comparer*> ComparerFor(const Device& device, const Shape& shape);

  // Counts problems that were compared on a device that has a comparer, with their calls.
  void CountCompared(const Device& device, uint64_t problems, uint64_t calls);
  // Counts changes whose studies are in the report, and keeps them.
  void Add(TransitionSet found);

  // Gives the report its transitions.
  void Finish() &&;

 private:
  Tally& TallyOn(const Device& device);

  DiffReport& report_;
  std::deque<Comparer> comparers_;
  SolutionMatcher matcher_;
  TransitionSet found_;
};

}  // namespace gemmlogic::analysis
