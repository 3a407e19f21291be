// Diffs commits of a scratch git repository that holds $GEMMLOGIC_DATA/logic-2024, beside reading
// both revisions whole.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "benchmark/benchmark.h"
#include "diff/formats.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic::tools {
namespace {

// It merges with other files, and competes with more.
constexpr absl::string_view kOneFile =
    "aquavanjaram/gfx942/Equality/aquavanjaram_Cijk_Alik_Bljk_HHS_BH_Bias_HAS_SAV_UserArgs.yaml";

void Check(const absl::Status& status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.ToString().c_str());
  std::exit(2);
}

template <typename Value>
Value Checked(absl::StatusOr<Value> result) {
  Check(result.status());
  return *std::move(result);
}

void Run(const std::vector<std::string>& command) {
  const ProcessResult result = Checked(RunProcess(command));
  if (result.exit_status != 0) Check(absl::UnknownError(result.err));
}

void Commit(const std::string& tag) {
  Run({"git", "add", "--all"});
  Run({"git", "-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "commit",
       "--quiet", "--no-gpg-sign", "--message", tag});
  Run({"git", "tag", tag});
}

// Gives every solution of the chosen files another StaggerU.
void Retune(const std::string& tag, absl::FunctionRef<bool(absl::string_view path)> chosen) {
  const auto tree = Checked(OpenFolder("logic"));
  for (const SourceFile& file : tree->files()) {
    if (!chosen(file.path)) continue;
    const std::string text =
        absl::StrReplaceAll(Checked(tree->Read(file)), {{" StaggerU: 0\n", " StaggerU: 32\n"},
                                                        {" StaggerU: 4\n", " StaggerU: 0\n"},
                                                        {" StaggerU: 8\n", " StaggerU: 0\n"},
                                                        {" StaggerU: 16\n", " StaggerU: 0\n"},
                                                        {" StaggerU: 32\n", " StaggerU: 0\n"}});
    Check(WriteFileAtomically(tree->DisplayPath(file), text));
  }
  Commit(tag);
}

// As in CI, the commit is checked out.
void DiffCommit(benchmark::State& state, const std::string& tag) {
  Run({"git", "checkout", "--quiet", tag});
  // Until the index is younger than the files, git has to read them to trust it.
  sleep(1);
  Run({"git", "update-index", "--refresh", "--force-write-index"});
  for ([[maybe_unused]] auto iteration : state) {
    const analysis::DiffReport report =
        Checked(analysis::Diff({.before = {tag + "~:logic"}, .after = {tag + ":logic"}}));
    benchmark::DoNotOptimize(FormatMarkdown(report, kDefaultLimit));
    state.counters["changed_files"] = static_cast<double>(report.files->changed);
    state.counters["parsed_files"] = static_cast<double>(report.files->parsed);
    state.counters["compared"] = static_cast<double>(report.problems.compared);
    state.counters["differing"] = static_cast<double>(report.problems.differing());
  }
}

void ReadBothSidesWhole(benchmark::State& state) {
  for ([[maybe_unused]] auto iteration : state) {
    for (const char* side : {"one-file~:logic", "one-file:logic"}) {
      benchmark::DoNotOptimize(Checked(analysis::OpenLibrary(side)));
    }
  }
}

BENCHMARK(ReadBothSidesWhole)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(DiffCommit, one_file, "one-file")->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(DiffCommit, all_gfx942, "gfx942")->UseRealTime()->Unit(benchmark::kMillisecond);

void RunInScratchRepository(const std::string& data) {
  const char* temporary = std::getenv("TMPDIR");
  std::string folder = absl::StrCat(temporary != nullptr ? temporary : "/tmp", "/diff-XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) Check(SystemError(folder, errno));
  Run({"cp", "-R", data + "/logic-2024", folder + "/logic"});
  if (chdir(folder.c_str()) != 0) Check(SystemError(folder, errno));
  Run({"chmod", "-R", "u+w", "logic"});
  Run({"git", "init", "--quiet"});
  Commit("base");
  Retune("one-file", [](absl::string_view path) { return path == kOneFile; });
  Retune("gfx942", [](absl::string_view path) { return absl::StrContains(path, "/gfx942"); });
  benchmark::RunSpecifiedBenchmarks();
  Run({"rm", "-rf", folder});
}

}  // namespace
}  // namespace gemmlogic::tools

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const char* data = std::getenv("GEMMLOGIC_DATA");
  if (data == nullptr) {
    std::fputs("diff_benchmark: skipped, because GEMMLOGIC_DATA is not set\n", stderr);
    return 0;
  }
  gemmlogic::tools::RunInScratchRepository(data);
}
