// What a host kernel needs for a problem.
#pragma once

#include <cstdint>

#include "absl/types/span.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic {

// Returns the bytes of workspace that a solution's `conditions` ask for. Only a host kernel's do.
uint64_t HostWorkspace(absl::Span<const SizeCondition> conditions, const Query& query);

}  // namespace gemmlogic
