// A library bound to a device. Copies are cheap and keep the library alive.
//
// Every call is const and thread-safe. Once the tables that it reads have been used before, Top()
// without a trace takes no lock and allocates nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/predicates.h"
#include "gemmlogic/selector/problem.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic {

// How GridBased tables are searched.
enum class GridSearch : uint8_t {
  kFromHeader,  // By the KD-tree where a file says UseKdTree, and by binary search elsewhere.
  kBinary,
  kKdTree,
};

// What may be chosen when a library is bound to a device.
struct BindOptions {
  GridSearch grid = GridSearch::kFromHeader;
  // If this is empty, the library's own behaviour is used. It may differ from that only in switches
  // that are not compiled in.
  std::optional<Behavior> behavior;
  // The variables that upstream would see. A value that gemmlogic does not model is an error.
  Environment environment;
};

// A solution for a problem, with how it came to be chosen.
struct Choice {
  static constexpr uint32_t kNoRow = UINT32_MAX;

  Solution solution;
  uint32_t row = kNoRow;       // The row of solution.table() that named it, if one did.
  bool cu_fallback = false;    // It was tuned for another CU count: see IsCuFallback().
  bool xf32_fallback = false;  // It is an f32 solution that stands in for an xf32 one.
  bool predicted = false;      // The latency model ranked it.
  bool unranked = false;  // It is a Fallback, for which upstream may run any other of the pool.

  // Returns whether upstream might answer otherwise, for a reason other than `unranked`.
  bool estimate() const {
    return predicted || solution.spec().source_missing || !solution.unknown_key().empty();
  }
};

// What runs when the ranked answer is empty. Upstream then takes whichever solution of the pool has
// the lowest heap address, so its pick is arbitrary. This one is the solution with the lowest
// fingerprint, which stays the same when files are renamed or reordered.
struct Fallback {
  Choice choice;
  size_t pool_size = 0;  // The number of solutions that Selector::All() gives.
};

// The verdict on one solution that a caller picked for a problem.
struct Admission {
  Choice choice;        // The solution as it would be used. It is filled in either way.
  Rejection rejection;  // Why it cannot be, if it cannot.
};

// Decides whether a solution that the caller picked can compute a query: its hardware has to serve
// the device, generic logic may be a CU fallback, and an f32 solution may stand in for xf32. The
// PerfMetric of its file plays no part, as it plays none when upstream is given an index.
Admission Admit(const Solution& solution, const Query& query);

struct Trace;
struct Binding;

// Answers problems for one device. Library::Bind() makes one.
class Selector {
 public:
  explicit Selector(std::shared_ptr<const Binding> binding) : binding_(std::move(binding)) {}

  // These return what the selector was bound with.
  const Device& device() const;
  Behavior behavior() const;
  const Environment& environment() const;

  // Returns Library::release_known() of its library.
  bool release_known() const;

  // Returns the problem as this selector's predicates see it. `problem` must have passed
  // Validate(), and the selector must outlive the result.
  Query QueryFor(const Problem& problem) const;

  // Fills `out` with upstream's ranked answer to a request for out.size() solutions, and returns
  // how many that has, which may be fewer or none. As upstream's does, the first depends on how
  // many are asked for. A `trace` receives what the search did.
  absl::StatusOr<size_t> Top(const Problem& problem, absl::Span<Choice> out,
                             Trace* trace = nullptr) const;

  // Returns the ranked answer to a request for one solution, or nothing if that is empty.
  absl::StatusOr<std::optional<Choice>> Best(const Problem& problem) const;

  // Returns the fallback for the problem, whatever the ranked answer is, or nothing if no solution
  // accepts the problem. It checks every solution of the problem's type, and allocates nothing.
  absl::StatusOr<std::optional<Fallback>> Scan(const Problem& problem) const;

  // Returns what a call of hipBLASLt runs: Best(), or else the choice of Scan(), or else nothing.
  absl::StatusOr<std::optional<Choice>> Pick(const Problem& problem) const;

  // Returns every solution that accepts the problem, those of FreeSize files included, by file and
  // position. This is the pool from which upstream pads a short answer.
  absl::StatusOr<std::vector<Choice>> All(const Problem& problem) const;

  // Decides whether a solution that the caller picked can compute the problem on this device, as
  // the free function Admit() does. Only a malformed problem is an error.
  absl::StatusOr<Admission> Admit(const Solution& solution, const Problem& problem) const;

  // Returns the rejection of Admit() alone.
  absl::StatusOr<Rejection> Check(const Solution& solution, const Problem& problem) const;

  // Returns why no problem on this device ever reaches a table of the library: it is for other
  // hardware, or has a PerfMetric that is not asked for. Otherwise there is no rejection.
  Rejection CheckTable(const Table& table) const;

  // Returns the tables that CheckTable() does not reject, in the order of the search.
  absl::StatusOr<std::vector<Table>> Tables() const;

 private:
  std::shared_ptr<const Binding> binding_;
};

}  // namespace gemmlogic
