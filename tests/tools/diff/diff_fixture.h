// Two folders of logic in a scratch repository, and ways to run `gemmlogic diff` on them.
#pragma once

#include <string>
#include <vector>

#include "nlohmann/json.hpp"
#include "repository.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {

using nlohmann::json;
using Arguments = std::vector<std::string>;

inline LogicText Grid() {
  return {.solutions = {Tile(64, 64), Tile(128, 128)},
          .rows = {{{256, 256, 1, 256}, 0}, {{1024, 1024, 1, 256}, 1}}};
}

inline LogicText Tuned(const Settings& solution = Tile(256, 128),
                       const std::string& speed = "100.0") {
  return {.library_type = "Equality",
          .solutions = {solution},
          .rows = {{{1000, 1000, 1, 512}, 0, speed}}};
}

// Both sides start as a grid and a tuned size, in the folders old and new.
class DiffTest : public testing::Test {
 protected:
  DiffTest() {
    WriteBoth("grid.yaml", Grid());
    WriteBoth("tuned.yaml", Tuned());
  }

  void Write(const std::string& path, const LogicText& file) const {
    repository_.Write(path, file.ToString());
  }
  void WriteBoth(const std::string& name, const LogicText& file) const {
    Write("old/" + name, file);
    Write("new/" + name, file);
  }

  static ProcessResult Run(Arguments more = {}, const Arguments& sides = {"old", "new"},
                           absl::string_view input = {}) {
    more.insert(more.begin(), {"diff", sides[0], sides[1]});
    return RunGemmlogic(more, input);
  }
  static json Json(Arguments more = {}, const Arguments& sides = {"old", "new"},
                   absl::string_view input = {}) {
    more.insert(more.end(), {"--format", "json"});
    const ProcessResult result = Run(more, sides, input);
    EXPECT_EQ(result.exit_status, 0) << result.err;
    return json::parse(result.out);
  }
  static std::vector<int> CuCounts(const json& report, const std::string& kind) {
    std::vector<int> counts;
    for (const json& device : report["devices"]) {
      if (device["summary"][kind] > 0) counts.push_back(device["device"]["cu"]);
    }
    return counts;
  }

  Repository repository_;
};

}  // namespace gemmlogic::test
