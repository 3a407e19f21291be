// What the text and the page of a sweep have in common.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "gemmlogic/analysis/sweep.h"

namespace gemmlogic::tools {

// Hands `visit` each interval of `reader`, and stops at its first error.
absl::Status ForEachInterval(analysis::IntervalReader reader,
                             absl::FunctionRef<absl::Status(const analysis::Interval&)> visit);

// Returns "M", "N", "K" or "Batch".
std::string AxisLabel(analysis::SizeAxis axis);

// Describes what is swept, as "TN bf16_r with M 1280, N 1..8192, K 8192, profile 2026".
std::string DescribeSweep(const analysis::Sweep& sweep);

// Returns the sentences that say what the flags and the counts mean, and what was left out.
std::vector<std::string> SweepRemarks(const analysis::Sweep& sweep);

// Numbers the solutions of a sweep in the order in which they appear, and counts each device's
// sizes. A solution that also runs as a fallback has a second number for that.
class KernelLegend {
 public:
  struct Entry {
    Choice choice;
    bool tuned = false;
    // The first reason that was given why it cannot launch, if any was.
    std::string refusal;
    // The sizes that it serves on each device.
    std::vector<uint64_t> sizes;
  };

  explicit KernelLegend(const analysis::Sweep& sweep);

  // Counts an interval. Returns its solution's number, which starts at 1, or 0 if it has none.
  size_t Add(size_t device, const analysis::Interval& interval);

  // Returns the solutions. That with the number 1 is the first.
  const std::vector<Entry>& entries() const { return entries_; }
  // Sums up a device, as "8,192 sizes in 5 intervals: 3 tuned, 100 idle."
  std::string Summary(size_t device) const;

 private:
  struct Counts {
    uint64_t intervals = 0;
    uint64_t sizes = 0;
    uint64_t tuned = 0;
    uint64_t unanswered = 0;
    std::array<uint64_t, analysis::kSweepFlagCount> flagged = {};
  };

  std::map<std::tuple<const TableData*, uint32_t, bool>, size_t> numbers_;
  std::vector<Entry> entries_;
  std::vector<Counts> counts_;
};

// Returns the kind of table that ranked a choice, or "the pool" for a fallback.
absl::string_view OriginOf(const Choice& choice);

// Returns where a solution of the legend stands, with its global index if it has one.
std::string PlaceOf(const KernelLegend::Entry& entry);

// Returns a sentence for each reason to doubt it: it is a fallback or an estimate, or cannot
// launch.
std::vector<std::string> WarningsOf(const KernelLegend::Entry& entry);

// An interval in words. What it does not have is empty.
struct IntervalText {
  std::string sizes;
  std::string kernel;
  std::string source;
  std::string workgroups;
  std::string waves;
  std::string padding;
  // "yes", or where the next tuned size is.
  std::string tuned;
  std::string flags;
};

// Describes an interval whose solution has this number in the legend.
IntervalText Describe(const analysis::Interval& interval, size_t number);

}  // namespace gemmlogic::tools
