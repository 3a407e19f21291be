// Each of these adds one command to the program, and has a file of its own.
#pragma once

#include "command.h"

namespace gemmlogic::tools {

void AddLint(Command& program);
void AddRules(Command& program);
void AddSelect(Command& program);
void AddSweep(Command& program);
void AddShow(Command& program);
void AddPlan(Command& program);
void AddRun(Command& program);
void AddDiff(Command& program);
void AddCoverage(Command& program);
void AddCompile(Command& program);
void AddCheckTile(Command& program);
void AddMerge(Command& program);
void AddMergeDriver(Command& program);
void AddEdit(Command& program);
void AddImport(Command& program);
void AddDoctor(Command& program);
void AddTuning(Command& program);
void AddDevices(Command& program);
void AddProfiles(Command& program);

}  // namespace gemmlogic::tools
