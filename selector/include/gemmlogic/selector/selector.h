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

enum class GridSearch : uint8_t {
  kFromHeader,  // The KD-tree where a file says UseKdTree.
  kBinary,
  kKdTree,
};

struct BindOptions {
  GridSearch grid = GridSearch::kFromHeader;
  // The library's own if empty. It may differ from that only in switches not compiled in.
  std::optional<Behavior> behavior;
};

struct Choice {
  static constexpr uint32_t kNoRow = UINT32_MAX;

  Solution solution;
  uint32_t row = kNoRow;       // The row of solution.table() that named it.
  bool cu_fallback = false;    // See IsCuFallback().
  bool xf32_fallback = false;  // An xf32 problem found nothing and was tried again as f32.
  bool predicted = false;      // Ranked by the latency model.

  // Whether upstream might answer otherwise.
  bool estimate() const { return predicted || solution.spec().source_missing; }
};

struct Trace;
struct Binding;

class Selector {
 public:
  explicit Selector(std::shared_ptr<const Binding> binding) : binding_(std::move(binding)) {}

  const Device& device() const;
  Behavior behavior() const;

  // Upstream's ranked answer to a request for out.size() solutions, and how many it has: maybe
  // fewer, or none. As upstream's does, the first depends on how many are asked for.
  absl::StatusOr<size_t> Top(const Problem& problem, absl::Span<Choice> out,
                             Trace* trace = nullptr) const;
  // The answer to a request for one.
  absl::StatusOr<std::optional<Choice>> Best(const Problem& problem) const;
  // Every solution that accepts the problem, FreeSize included, by file and position: the pool
  // from which upstream pads a short answer.
  absl::StatusOr<std::vector<Choice>> All(const Problem& problem) const;
  // Whether one solution, picked by the caller, accepts the problem.
  absl::StatusOr<Rejection> Check(const Solution& solution, const Problem& problem) const;

  // The tables that serve the device, in the order of the search.
  absl::StatusOr<std::vector<Table>> Tables() const;

 private:
  std::shared_ptr<const Binding> binding_;
};

}  // namespace gemmlogic
