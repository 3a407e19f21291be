// A scratch folder in which tests run the program and git as a user would.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {

class ScratchTree : public testing::Test {
 protected:
  // Runs shell commands in the folder. There `gemmlogic` is the built program, and `commit` commits
  // everything, in a new repository if need be.
  ProcessResult Shell(const std::string& commands) const {
    const std::string script =
        R"(gemmlogic() { "$0" "$@"; }
           commit() { git init -q && git add -A && git -c user.name=test -c commit.gpgsign=false \
                        -c user.email=test@example.invalid commit -qm logic --allow-empty; }
           cd "$1" || exit; )" +
        commands;
    return Must(RunProcess({"sh", "-c", script, ProgramPath(), dir_.path()}));
  }
  int StatusOf(const std::string& commands) const { return Shell(commands).exit_status; }

  // Returns whether the commands end with exit status 2 and say `cause`.
  testing::AssertionResult Refuses(const std::string& commands, absl::string_view cause) const {
    const ProcessResult result = Shell(commands);
    if (result.exit_status == 2) return Contains(result.err, cause);
    return testing::AssertionFailure() << "exit status " << result.exit_status << "\n"
                                       << result.out << result.err;
  }

  // Returns a logic file with one solution, which has these changes.
  static std::string LogicWith(const Settings& changes) {
    return LogicText{.solutions = {Tile(64, 64, 32, changes)}}.ToString();
  }

  const std::string clean_ = LogicWith({});
  const std::string faulty_ = LogicWith({{"Valid", "false"}});
  TempDir dir_;
};

}  // namespace gemmlogic::test
