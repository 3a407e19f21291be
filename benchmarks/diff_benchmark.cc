// Diffs commits of a scratch git repository that holds $GEMMLOGIC_DATA/logic-2024, beside reading
// both revisions whole. It also diffs an edit of one row of two large tables, each at two sizes.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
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

void TimeDiff(benchmark::State& state, const analysis::DiffOptions& options) {
  for ([[maybe_unused]] auto iteration : state) {
    const analysis::DiffReport report = Checked(analysis::Diff(options));
    benchmark::DoNotOptimize(FormatMarkdown(report, kDefaultLimit));
    state.counters["changed_files"] = static_cast<double>(report.files->changed);
    state.counters["parsed_files"] = static_cast<double>(report.files->parsed);
    state.counters["compared"] = static_cast<double>(report.problems.compared);
    state.counters["differing"] = static_cast<double>(report.problems.differing());
  }
}

// Makes the current folder a repository of the 2024 logic with two commits, the first time only.
void MakeCommits() {
  if (access("logic", F_OK) == 0) return;
  Run({"cp", "-R", absl::StrCat(std::getenv("GEMMLOGIC_DATA"), "/logic-2024"), "logic"});
  Run({"chmod", "-R", "u+w", "logic"});
  Run({"git", "init", "--quiet"});
  Commit("base");
  Retune("one-file", [](absl::string_view path) { return path == kOneFile; });
  Retune("gfx942", [](absl::string_view path) { return absl::StrContains(path, "/gfx942"); });
}

// As in CI, the commit is checked out.
void DiffCommit(benchmark::State& state, const std::string& tag) {
  MakeCommits();
  Run({"git", "checkout", "--quiet", tag});
  // Until the index is younger than the files, git has to read them to trust it.
  sleep(1);
  Run({"git", "update-index", "--refresh", "--force-write-index"});
  TimeDiff(state, {.before = {tag + "~:logic"}, .after = {tag + ":logic"}});
}

void ReadBothSidesWhole(benchmark::State& state) {
  MakeCommits();
  for ([[maybe_unused]] auto iteration : state) {
    for (const char* side : {"one-file~:logic", "one-file:logic"}) {
      benchmark::DoNotOptimize(Checked(analysis::OpenLibrary(side)));
    }
  }
}

// Returns a logic file for NN f16 with these solutions and rows. Each solution has a
// WorkGroupMappingXCC of 8, which locks out the devices whose CUs are no multiple of that.
std::string LargeTable(absl::string_view type, int solutions, absl::string_view rows) {
  std::string text =
      "MinimumRequiredVersion: 5.0.0\nScheduleName: gfx942\nArchitectureName: gfx942\n"
      "CUCount: null\nDeviceNames: [Device 74a1]\nProblemType:\n  Batched: true\n"
      "  ComputeDataType: 0\n  DataType: 4\n  DestDataType: 4\n  HighPrecisionAccumulate: true\n"
      "  OperationType: GEMM\n  TransposeA: false\n  TransposeB: false\n  UseBeta: true\n"
      "DefaultSolution:\n  DepthU: 32\n  GlobalReadVectorWidthA: 1\n  GlobalReadVectorWidthB: 1\n"
      "  ISA: [9, 4, 2]\n  MacroTile0: 64\n  MacroTile1: 64\n  MatrixInstruction: [16, 16, 16, 1]\n"
      "  NumThreads: 256\n  WavefrontSize: 64\n  WorkGroup: [32, 8, 1]\n"
      "  WorkGroupMappingXCC: 8\n  WorkGroupMappingXCCGroup: -1\nSolutions:\n";
  for (int i = 0; i < solutions; ++i) {
    absl::StrAppend(&text, "- SolutionIndex: ", i, "\n  KernelNameMin: Kernel", i,
                    "\n  SolutionNameMin: Solution", i, "\n  WorkGroupMapping: ", i + 1, "\n");
  }
  return absl::StrCat(text, "IndexOrder: [2, 3, 0, 1]\nExactLogic:\n", rows,
                      "RangeLogic: null\nPerfMetric: DeviceEfficiency\nLibraryType: ", type, "\n");
}

// In both tables the rows lie on a lattice, and the edit gives the first one the second solution.
constexpr int kRowsPerLine = 100;
constexpr int kRowSpacing = 16;

// Each row has a solution of its own, so the edit also takes one out of the pool.
std::string GridOfManySolutions(int count, bool edited) {
  std::string rows;
  for (int i = 0; i < count; ++i) {
    absl::StrAppendFormat(&rows, "- - [%d, %d, 1, 1024]\n  - [%d, 0.0]\n",
                          kRowSpacing * (1 + i / kRowsPerLine),
                          kRowSpacing * (1 + i % kRowsPerLine), edited && i == 0 ? 1 : i);
  }
  return LargeTable("GridBased", count, rows);
}

std::string ManyRanges(int count, bool edited) {
  constexpr int kSolutions = 8;
  std::string rows;
  for (int i = 0; i < count; ++i) {
    const int m = kRowSpacing * (i / kRowsPerLine);
    const int n = kRowSpacing * (i % kRowsPerLine);
    absl::StrAppendFormat(&rows, "- - [%d, %d, %d, %d, 1, 1, 1, 4096]\n  - [%d, 0.0]\n", m + 1,
                          m + kRowSpacing, n + 1, n + kRowSpacing,
                          edited && i == 0 ? 1 : i % kSolutions);
  }
  return LargeTable("Range", kSolutions, rows);
}

// Without `cu_fallback`, no solution is in the pool of a device that is locked out.
void DiffOneRow(benchmark::State& state, std::string (*table)(int, bool), bool cu_fallback) {
  const auto count = static_cast<int>(state.range(0));
  Run({"mkdir", "-p", "../old", "../new"});
  Check(WriteFileAtomically("../old/table.yaml", table(count, false)));
  Check(WriteFileAtomically("../new/table.yaml", table(count, true)));
  TimeDiff(state, {.before = {"../old"},
                   .after = {"../new"},
                   .shared = {.switches = {{Switch::kCuFallback, cu_fallback}}}});
}

void InWallTime(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseRealTime()->MeasureProcessCPUTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK(ReadBothSidesWhole)->Apply(InWallTime);
BENCHMARK_CAPTURE(DiffCommit, one_file, "one-file")->Apply(InWallTime);
BENCHMARK_CAPTURE(DiffCommit, all_gfx942, "gfx942")->Apply(InWallTime);
BENCHMARK_CAPTURE(DiffOneRow, solutions, GridOfManySolutions, true)
    ->Arg(5'000)
    ->Arg(10'000)
    ->Apply(InWallTime);
BENCHMARK_CAPTURE(DiffOneRow, solutions_without_pool, GridOfManySolutions, false)
    ->Arg(5'000)
    ->Arg(10'000)
    ->Apply(InWallTime);
BENCHMARK_CAPTURE(DiffOneRow, ranges, ManyRanges, true)
    ->Arg(20'000)
    ->Arg(40'000)
    ->Apply(InWallTime);

void RunInScratchFolder() {
  const char* temporary = std::getenv("TMPDIR");
  std::string folder = absl::StrCat(temporary != nullptr ? temporary : "/tmp", "/diff-XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) Check(SystemError(folder, errno));
  Run({"mkdir", folder + "/repository"});
  if (chdir((folder + "/repository").c_str()) != 0) Check(SystemError(folder, errno));
  benchmark::RunSpecifiedBenchmarks();
  Run({"rm", "-rf", folder});
}

}  // namespace
}  // namespace gemmlogic::tools

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (std::getenv("GEMMLOGIC_DATA") == nullptr) {
    std::fputs("diff_benchmark: skipped, because GEMMLOGIC_DATA is not set\n", stderr);
    return 0;
  }
  gemmlogic::tools::RunInScratchFolder();
}
