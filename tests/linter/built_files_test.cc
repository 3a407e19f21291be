// Lint takes a file for built exactly if the builder, given the same argument, builds it.

#include <set>
#include <string>
#include <vector>

#include "gemmlogic/selector/builder.h"
#include "linter/lint_result.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

using Paths = std::set<std::string>;

// Every file has Equality logic and no grid, so no-fallback names each one that it takes for built.
class BuiltFiles : public testing::Test {
 protected:
  void SetUp() override {
    for (const char* path :
         {"logic/a.yaml", "logic/Experimental/b.yaml", "logic/Experimental/deep/c.yaml",
          "logic/.hidden.yaml", "logic/d.yaml.orig", "experimental/logic/e.yaml",
          "experimental/logic/EXPERIMENTAL/f.yaml"}) {
      dir_.Write(path, LogicText{.library_type = "Equality"}.ToString());
    }
  }

  static Paths ByLint(const std::vector<std::string>& arguments) {
    const LintResult result = RunLint({.paths = arguments, .select = {"no-fallback"}});
    Paths paths;
    for (const Hit& hit : result.hits) paths.insert(hit.file);
    return paths;
  }

  static Paths ByBuilder(const std::string& folder) {
    Paths paths;
    BuildOptions options;
    options.jobs = 1;
    options.observe = [&](const LogicFile& file) { paths.insert(folder + "/" + file.path); };
    Must(BuildLibrary(*Must(OpenFolder(folder)), options));
    return paths;
  }

  TempDir dir_;
};

TEST_F(BuiltFiles, AreThoseOfTheBuilderForEveryFolder) {
  for (const char* folder :
       {"logic", "logic/Experimental", "logic/Experimental/deep", "experimental",
        "experimental/logic", "experimental/logic/EXPERIMENTAL"}) {
    EXPECT_EQ(ByLint({dir_ / folder}), ByBuilder(dir_ / folder)) << folder;
  }
  EXPECT_EQ(ByLint({dir_ / "experimental/logic"}), Paths{dir_ / "experimental/logic/e.yaml"});
}

TEST_F(BuiltFiles, DoNotDependOnTheOrderOfTheArguments) {
  const std::string tree = dir_ / "logic";
  const std::string part = dir_ / "logic/Experimental/deep";
  const Paths built = {tree + "/a.yaml", part + "/c.yaml"};
  EXPECT_EQ(ByLint({tree, part}), built);
  EXPECT_EQ(ByLint({part, tree}), built);
}

}  // namespace
}  // namespace gemmlogic::test
