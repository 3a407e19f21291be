#include "command.h"
#include "commands/commands.h"

int main(int argc, char** argv) {
  namespace tools = gemmlogic::tools;
  return tools::Command::Main(argc, argv, [](tools::Command& program) {
    for (auto* add : {tools::AddLint, tools::AddRules, tools::AddSelect, tools::AddSweep,
                      tools::AddShow, tools::AddPlan, tools::AddRun, tools::AddDiff,
                      tools::AddCoverage, tools::AddCompile, tools::AddCheckTile, tools::AddMerge,
                      tools::AddMergeDriver, tools::AddEdit, tools::AddImport, tools::AddDoctor,
                      tools::AddTuning, tools::AddDevices, tools::AddProfiles}) {
      add(program);
    }
  });
}
