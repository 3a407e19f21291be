// What the rest of the linter needs to know of the findings of solution-index.
#pragma once

#include <vector>

#include "gemmlogic/linter/linter.h"
#include "gemmlogic/linter/report.h"

namespace gemmlogic::lint {

// Returns whether a finding says that its file's rows may mean other solutions than they name. No
// fix is made in such a file.
bool DoubtsRows(const Finding& finding);

// Makes errors of the warnings that a run must not pass over: with --since any gap in the indices,
// which is then a new one, and with --fix those that kept a file from being fixed.
void RaiseIndexFindings(const LintOptions& options, std::vector<Finding>& findings);

}  // namespace gemmlogic::lint
