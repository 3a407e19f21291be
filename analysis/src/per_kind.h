// A kind is a problem without its sizes. Work that looks at the solutions of every type can be done
// once for a kind, which pays only if many problems are of that kind.
#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "gemmlogic/logic/status_macros.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {

// Keeps a Value for each kind that is asked about often. It is thread-safe.
template <typename Value>
class PerKind {
 public:
  // Returns the value for the problem's kind, which `make` is asked for once, or null while that
  // kind is rare.
  absl::StatusOr<const Value*> For(const Problem& problem,
                                   absl::FunctionRef<absl::StatusOr<Value>()> make) {
    const std::lock_guard lock(mutex_);
    Kind& kind = kinds_[WithoutSizes(problem)];
    if (!kind.value) {
      if (kind.questions++ < kRareQuestions) return nullptr;
      GEMMLOGIC_ASSIGN_OR_RETURN(kind.value, make());
    }
    return &*kind.value;
  }

 private:
  static constexpr int kRareQuestions = 16;

  struct Kind {
    int questions = 0;
    std::optional<Value> value;
  };

  std::mutex mutex_;
  std::map<Problem, Kind> kinds_;
};

}  // namespace gemmlogic::analysis
