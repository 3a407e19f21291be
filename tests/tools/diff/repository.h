// A scratch git repository, which is the current folder while it lives.
#pragma once

#include <unistd.h>

#include <array>
#include <climits>
#include <string>
#include <vector>

#include "support/support.h"

namespace gemmlogic::test {

class Repository : public TempDir {
 public:
  Repository() {
    EXPECT_NE(getcwd(previous_.data(), previous_.size()), nullptr);
    Enter(".");
    Git({"init", "--quiet", "--initial-branch=main"});
  }
  Repository(const Repository&) = delete;
  Repository& operator=(const Repository&) = delete;
  ~Repository() { EXPECT_EQ(chdir(previous_.data()), 0); }

  void Enter(absl::string_view folder) const { EXPECT_EQ(chdir((*this / folder).c_str()), 0); }

  // In the current folder.
  static std::string Git(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     {"git", "-c", "user.name=test", "-c", "user.email=test@example.com", "-c",
                      "commit.gpgsign=false"});
    const ProcessResult result = Must(RunProcess(arguments));
    EXPECT_EQ(result.exit_status, 0) << result.err;
    return result.out;
  }

  static void Commit() {
    Git({"add", "--all"});
    Git({"commit", "--quiet", "--message", "Change"});
  }

 private:
  std::array<char, PATH_MAX> previous_ = {};
};

}  // namespace gemmlogic::test
