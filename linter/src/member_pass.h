// The walk that shows the rules each key and value of a file.
#pragma once

#include "collector.h"
#include "rule.h"
#include "rule_set.h"

namespace gemmlogic::lint {

// Runs every check_member hook in one walk over a file's parameters.
void CheckMembers(const CheckedFile& file, const RuleSet& rules, Collector& collector);

}  // namespace gemmlogic::lint
