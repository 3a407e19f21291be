// The three-way merge of solutions and rows, between files whose headers agree.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "plan.h"

namespace gemmlogic::editor {

// Whose version of something the merge takes.
enum class Pick : uint8_t { kOurs, kTheirs, kConflict };

// Returns whose value to take. A change of spelling alone gives way to a change of value.
Pick PickValue(Node ancestor, Node ours, Node theirs);

// Returns two plans for `ours`. They differ only at the conflicts, which are added to `conflicts`:
// there the first has our version and the second has theirs. Both number the solutions alike, so
// each conflict can be resolved by itself.
std::array<Plan, 2> PlanThreeWay(const Source& ancestor, const Source& ours, const Source& theirs,
                                 std::vector<Conflict>& conflicts);

}  // namespace gemmlogic::editor
