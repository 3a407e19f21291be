// Finds where the kernel changes while one size of a problem grows. Every size is put to the
// selector, and the intervals are handed out one at a time, so memory does not grow with the range.
// docs/sweep.md explains the results. Part of gemmlogic::analysis.
//
//   absl::StatusOr<SweptProblem> swept = MakeSweptProblem({{"m", "1280"}, {"n", "1:8192"}});
//   absl::StatusOr<Sweep> sweep = Sweep::Open("/opt/rocm", *swept, {device});
//   IntervalReader reader = sweep->Read(0);
//   for (auto next = reader.Next(); next.ok() && *next; next = reader.Next()) { ... }
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/selector/fallback_finder.h"

namespace gemmlogic::analysis {

// The most problems that a sweep puts to one device.
inline constexpr uint64_t kMostSweptSizes = uint64_t{1} << 32;

// One of the four sizes of a problem. Its number is its place in a SizeKey.
enum class SizeAxis : uint8_t { kM, kN, kBatch, kK };

// Returns "m", "n", "batch" or "k".
absl::string_view Name(SizeAxis axis);

// At least one size, in rising order and none twice. A range takes no memory for its sizes.
class SizeRange {
 public:
  // Holds the size 0 alone.
  SizeRange() = default;

  // Returns `first` and every `step`th size after it, up to and including `last`. A size that no
  // problem can have, a `last` below `first` and a step below 1 are errors.
  static absl::StatusOr<SizeRange> Between(int64_t first, int64_t last, int64_t step = 1);
  // Returns the listed sizes in order. It is an error if there is none, or one that no problem can
  // have.
  static absl::StatusOr<SizeRange> Of(std::vector<int64_t> sizes);
  // Reads "FIRST:LAST", "FIRST:LAST:STEP" or a list with commas. Any other text is an error.
  static absl::StatusOr<SizeRange> Parse(absl::string_view text);

  // Returns the number of sizes.
  uint64_t count() const { return count_; }
  // Returns the size at `index`, which must be below count().
  int64_t operator[](uint64_t index) const {
    return listed_.empty() ? first_ + static_cast<int64_t>(index) * step_ : listed_[index];
  }

 private:
  int64_t first_ = 0;
  int64_t step_ = 1;
  uint64_t count_ = 1;
  std::vector<int64_t> listed_;
};

// The values that one size of a problem takes in turn.
struct SweptSize {
  SizeAxis axis = SizeAxis::kM;
  SizeRange sizes;
};

// A problem of which one or two sizes vary.
struct SweptProblem {
  // Returns the problem with `size` along the first axis and, if there is a second, with
  // `across_size` along that.
  Problem At(int64_t size, int64_t across_size = 0) const;

  // All that does not vary. Its own values of the swept sizes are not used.
  Problem problem;
  // The size along which intervals run.
  SweptSize along;
  // If this is set, the sweep is made once for each of its values.
  std::optional<SweptSize> across;
};

// Does what MakeShapes() does, where one or two of the sizes are written as SizeRange::Parse()
// reads them. Of two, intervals run along the first in the order M, N, batch, K. It is an error if
// no size or more than two have such a value, or if another field has.
// `make` may be another function that reads settings, such as InferShapes().
absl::StatusOr<SweptProblem> MakeSweptProblem(const std::vector<FieldSetting>& settings,
                                              decltype(&MakeShapes) make = MakeShapes);

// What may be wrong with the way in which a size is served.
enum class SweepFlag : uint8_t {
  kIdle,          // There are fewer than kIdleWaves workgroups for each CU.
  kPadding,       // More than kHeavyPadding of the tiles' area is padding.
  kFallback,      // Nothing is ranked, so an arbitrary solution runs.
  kCannotLaunch,  // The solution's launch would fail or go wrong.
};
inline constexpr size_t kSweepFlagCount = 4;
inline constexpr double kIdleWaves = 1.0 / 2;
inline constexpr double kHeavyPadding = 1.0 / 3;

// Returns "idle", "padding", "fallback" or "cannot_launch".
absl::string_view Name(SweepFlag flag);

// Some of a sweep's sizes: how many they are, and the least and the greatest of them.
struct SizeSpan {
  bool operator==(const SizeSpan&) const = default;

  int64_t first = 0;
  int64_t last = 0;
  uint64_t count = 0;
};

// The least and the greatest value that a count has within an interval.
template <typename Value>
struct Extremes {
  bool operator==(const Extremes&) const = default;

  Value least = 0;
  Value most = 0;
};

// A longest run of a sweep's sizes that get one solution, all ranked or all as a fallback, or that
// get none.
struct Interval {
  // Returns those of the sizes that have the flag. Their count is 0 if none has.
  const SizeSpan& flagged(SweepFlag flag) const { return flags[static_cast<size_t>(flag)]; }

  SizeSpan sizes;
  // The value of SweptProblem::across, or 0 if there is no such axis.
  int64_t across_size = 0;
  // How the first size is served. The others may have other rows and counts.
  Serving serving;
  // These cover all the sizes, and mean something only if there is a solution.
  Extremes<uint64_t> workgroups;
  Extremes<double> waves;
  Extremes<double> padding;
  Extremes<uint64_t> workspace;
  std::array<SizeSpan, kSweepFlagCount> flags = {};
  // Why the first size that cannot launch cannot. It is empty if there is no such size.
  std::string refusal;
  // The least size above the interval that an Equality or Range row answers, whether or not the
  // sweep has that size. It is empty if there is none.
  std::optional<int64_t> tuned_above;
};

// Hands out the intervals of one device in rising order, for one value of SweptProblem::across
// after another. It keeps their solutions alive, and serves one thread at a time.
class IntervalReader {
 public:
  // Returns the next interval, or nothing after the last.
  absl::StatusOr<std::optional<Interval>> Next();

 private:
  friend class Sweep;
  class State;
  explicit IntervalReader(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// A swept problem with the library and the devices that it is put to.
class Sweep {
 public:
  // Opens as much of the library called `name` as the sweep needs. It is an error if there is no
  // device, if both axes are one, or if there are more than kMostSweptSizes problems.
  static absl::StatusOr<Sweep> Open(const std::string& name, SweptProblem swept,
                                    const std::vector<Device>& devices,
                                    const LibraryOptions& options = {}, Notes* notes = nullptr);
  // Sweeps a library that is already open, with the same errors.
  static absl::StatusOr<Sweep> Open(const Library& library, SweptProblem swept,
                                    const std::vector<Device>& devices,
                                    const LibraryOptions& options = {});

  // Returns the problem that is swept.
  const SweptProblem& swept() const { return swept_; }
  // Returns a selector for each device, in the order in which they were given.
  const std::vector<Selector>& selectors() const { return selectors_; }

  // Starts the sweep on the device with this index in selectors(). No work is done before the first
  // interval is asked for. Without `count_pools`, Serving::pool_size is always 0, which saves a
  // check of every solution for each interval that falls back.
  IntervalReader Read(size_t device, bool count_pools = true) const;

 private:
  Sweep(SweptProblem swept, int jobs) : swept_(std::move(swept)), jobs_(jobs) {}

  SweptProblem swept_;
  std::vector<Selector> selectors_;
  std::vector<FallbackFinder> finders_;
  int jobs_;
};

// Returns the line of JSON that `gemmlogic sweep` prints for an interval of the device with this
// index in Sweep::selectors().
std::string IntervalJson(const Sweep& sweep, size_t device, const Interval& interval);

}  // namespace gemmlogic::analysis
