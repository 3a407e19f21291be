// Writes a problem as the command that measures it.
#pragma once

#include <string>

#include "gemmlogic/selector/environment.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic::analysis {

// Returns a hipblaslt-bench command with its variables in front, and without a line end. It names
// the fields that the problem's JSON does, and ReadShapes() reads it back.
std::string BenchCommand(const Problem& problem, const Environment& environment);

}  // namespace gemmlogic::analysis
