// What stands behind the opaque handles.
#pragma once

#include <cstring>
#include <type_traits>

#include "absl/status/statusor.h"
#include "gemmlogic/gemmlogic.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/split.h"

struct gemmlogic_library {
  gemmlogic::Library library;
};

struct gemmlogic_selector {
  gemmlogic::Library library;
  gemmlogic::Selector selector;
};

namespace gemmlogic::bindings {

// What a gemmlogic_solution holds.
struct SolutionHandle {
  Choice choice;
  // Whether the planner takes it for a Stream-K kernel, which depends on the selector's behaviour.
  bool stream_k = false;
};

static_assert(sizeof(SolutionHandle) <= sizeof(gemmlogic_solution) &&
              std::is_trivially_copyable_v<SolutionHandle>);

inline gemmlogic_solution ToHandle(const Selector& selector, const Choice& choice) {
  const Solution& solution = choice.solution;
  const SolutionHandle held = {
      choice, IsStreamK(solution.spec(), CallInForce(solution.custom_call(), selector.behavior()))};
  gemmlogic_solution handle = {};
  std::memcpy(handle.opaque, &held, sizeof(held));
  return handle;
}

inline absl::StatusOr<SolutionHandle> FromHandle(const gemmlogic_solution& handle) {
  SolutionHandle held;
  std::memcpy(static_cast<void*>(&held), handle.opaque, sizeof(held));
  if (held.choice.solution == Solution())
    return absl::InvalidArgumentError("the solution is empty");
  return held;
}

inline absl::StatusOr<Choice> ChoiceOf(const gemmlogic_solution& handle) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const SolutionHandle held, FromHandle(handle));
  return held.choice;
}

}  // namespace gemmlogic::bindings
