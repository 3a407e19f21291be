// A stepping is a target whose files carry the name of another: those of gfx1250v0 all say gfx1250,
// and only their folder and their schedule tell them apart. The other target has the stepping's
// name as its family. This header is not installed.
#pragma once

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic {

// Returns the target called `label` if it is a stepping of `architecture`, and else null.
inline const Target* FindStepping(absl::string_view architecture, absl::string_view label) {
  const Target* base = FindTarget(architecture);
  return base != nullptr && base->family == label ? FindTarget(label) : nullptr;
}

// Returns the target that the files of `target` name, which is itself unless it is a stepping.
inline const Target* BaseOf(const Target* target) {
  for (const Target& base : Targets()) {
    if (base.family == target->name) return &base;
  }
  return target;
}

}  // namespace gemmlogic
