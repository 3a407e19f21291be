// What stands behind the opaque handles.
#pragma once

#include <cstring>
#include <type_traits>

#include "absl/status/statusor.h"
#include "gemmlogic/gemmlogic.h"
#include "gemmlogic/selector/library.h"

struct gemmlogic_library {
  gemmlogic::Library library;
};

struct gemmlogic_selector {
  gemmlogic::Library library;
  gemmlogic::Selector selector;
};

namespace gemmlogic::bindings {

static_assert(sizeof(Choice) <= sizeof(gemmlogic_solution) && std::is_trivially_copyable_v<Choice>);

inline gemmlogic_solution ToHandle(const Choice& choice) {
  gemmlogic_solution handle = {};
  std::memcpy(handle.opaque, &choice, sizeof(choice));
  return handle;
}

inline absl::StatusOr<Choice> FromHandle(const gemmlogic_solution& handle) {
  Choice choice;
  std::memcpy(static_cast<void*>(&choice), handle.opaque, sizeof(choice));
  if (choice.solution == Solution()) return absl::InvalidArgumentError("the solution is empty");
  return choice;
}

}  // namespace gemmlogic::bindings
