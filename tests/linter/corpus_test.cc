// Whole trees: the project's examples, upstream's real logic, and its real mistakes.

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/file_io.h"
#include "linter/lint_result.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

// Empty sources are enough to tell which kernels there were.
std::string KernelsOf(const std::string& list, const TempDir& dir) {
  const std::string names = Must(ReadFile(list));
  for (const absl::string_view name : absl::StrSplit(names, '\n', absl::SkipEmpty())) {
    dir.Write(name,
              ".amdgpu_metadata\n---\ncustom.config:\n  InternalSupportParams: {KernArgsVersion: "
              "0}\n...\n.end_amdgpu_metadata\n");
  }
  return dir.path();
}

TEST(Examples, HaveNoErrorOrWarning) {
  const LintResult result = RunLint({.paths = {SourcePath("examples/logic")}});
  EXPECT_GT(result.totals.solutions, 0U);
  EXPECT_EQ(result.errors() + result.totals.Count(lint::Severity::kWarning), 0U) << result.Places();
}

TEST(Incidents, EachRuleFiresBeforeTheFixAndNotAfter) {
  GEMMLOGIC_NEEDS_DATA();
  const std::string table = Must(ReadFile(DataPath("incidents/incidents.tsv")));
  const std::vector<std::string> lines = absl::StrSplit(table, '\n', absl::SkipEmpty());
  ASSERT_EQ(lines.size(), 22U);
  for (size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string> fields = absl::StrSplit(lines[i], '\t');
    const std::string folder = DataPath("incidents/" + fields[0]);
    const std::string& rule = fields[1];
    for (const std::string side : {"before", "after"}) {
      SCOPED_TRACE(absl::StrCat(fields[0], " ", side));
      lint::LintOptions options = {.paths = {absl::StrCat(folder, "/", side, "/", fields[3])},
                                   .select = {rule}};
      const TempDir kernels;
      if (rule == "custom-kernel-missing")
        options.kernels =
            KernelsOf(absl::StrCat(folder, "/custom-kernels.", side, ".txt"), kernels);
      std::vector<Dialect> dialects = {Dialect::kHipblaslt};
      if (fields[4] == "ROCm/rocBLAS") dialects.push_back(Dialect::kRocblas);
      for (const Dialect dialect : dialects) {
        options.dialect = dialect;
        const auto there =
            std::ranges::count(RunLint(options).hits, std::stoul(fields[2]), &Hit::line);
        EXPECT_EQ(there != 0, side == "before");
      }
    }
  }
}

TEST(Cases, EachRuleFiresOnTheBadSideAlone) {
  GEMMLOGIC_NEEDS_DATA();
  for (const std::string rule : {"activation-type", "bias-type-hole", "custom-kernel-type",
                                 "dead-row", "grid-outlier", "retired-stream-k"}) {
    for (const std::string side : {"bad", "good"}) {
      const std::string folder = DataPath(absl::StrCat("cases/", rule, "/", side));
      const LintResult result = RunLint({.paths = {folder}, .kernels = folder, .select = {rule}});
      EXPECT_EQ(result.hits.empty(), side == "good") << folder;
    }
  }
}

TEST(Corpus, HasTheKnownFaultsAndNoOtherErrors) {
  GEMMLOGIC_NEEDS_DATA();
  const LintResult result = RunLint({.paths = {DataPath("logic-2024")},
                                     .kernels = DataPath("custom-kernels-2024"),
                                     .ignore = {"parameter-type"}});
  std::map<std::string, std::set<std::string>> files;
  std::set<std::string> with_errors;
  for (const Hit& hit : result.hits) {
    files[hit.rule].insert(hit.file);
    if (hit.severity == lint::Severity::kError) with_errors.insert(hit.rule);
  }
  EXPECT_EQ(result.totals.solutions, 66305U);
  EXPECT_EQ(with_errors, (std::set<std::string>{"cu-count-folder", "dead-row",
                                                "library-type-folder", "xcc-mapping"}));
  EXPECT_EQ(result.Of("dead-row").size(), 32U);
  EXPECT_EQ(files["dead-row"].size(), 2U);
  ASSERT_EQ(result.Of("xcc-mapping").size(), 1U);
  EXPECT_EQ(result.Of("xcc-mapping")[0].line, 57006U);
  EXPECT_EQ(files["library-type-folder"].size(), 12U);
  EXPECT_EQ(files["cu-count-folder"].size(), 8U);
  EXPECT_EQ(files["solution-index"].size(), 9U);
  EXPECT_EQ(files["unreferenced-solution"].size(), 7U);
  EXPECT_EQ(result.Of("isa-arch").size(), 1083U);
  EXPECT_EQ(result.Of("duplicate-name").size(), 89U);
  for (const char* absent :
       {"bias-type-hole", "grid-outlier", "header-key", "perf-metric", "duplicate-key",
        "duplicate-size", "row-size", "macro-tile", "kernel-name"}) {
    EXPECT_EQ(files[absent].size(), 0U) << absent;
  }
}

TEST(Corpus, RecentFilesHaveNoErrors) {
  GEMMLOGIC_NEEDS_DATA();
  const LintResult result = RunLint({.paths = {DataPath("logic-2026")}});
  EXPECT_EQ(result.totals.files, 6U);
  EXPECT_EQ(result.errors(), 0U) << result.Places();
}

}  // namespace
}  // namespace gemmlogic::test
