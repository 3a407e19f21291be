// The parts of Scope::Includes() that the builders need by themselves.
#pragma once

#include "gemmlogic/selector/builder.h"

namespace gemmlogic {

// Returns whether logic with this header serves a target and a device of the scope. Logic whose
// target is not known may.
bool IncludesHardware(const Scope& scope, const LogicHeader& header);

// Returns whether a row of an installed library's index may lead to an answer. Such a row states
// only a part of its shard's problem type, so nothing but its MatrixKey() is relied on.
bool IncludesIndexRow(const Scope& scope, const LogicHeader& header, Behavior behavior);

}  // namespace gemmlogic
