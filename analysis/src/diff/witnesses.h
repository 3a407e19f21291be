// Picks the few sizes of a sample that are worth reporting.
#pragma once

#include <vector>

#include "diff/transition_set.h"

namespace gemmlogic::analysis {

// Returns the sizes of `sampled` that show a transition on a device where neither `known` nor a
// more familiar size does. The others would only swell the report. There may be none.
std::vector<SizeKey> Witnesses(std::vector<Transition> sampled, const TransitionSet& known);

}  // namespace gemmlogic::analysis
