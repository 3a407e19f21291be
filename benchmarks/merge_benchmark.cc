// Splits real logic files into a base and an increment, and merges each pair with the gemmlogic
// program and with a baseline, both as whole processes:
//
//   merge_benchmark PROGRAM BASELINE FILE...
//
// BASELINE is a shell command. It gets the folders of the base, the increment and the output, as
// upstream's merge.py does. The increment has the last tenth of a file's solutions with their rows,
// and gives every twentieth of the other sizes to its first solution. The two results must have the
// same solution in each row. The lines that each result adds and removes are counted by git.

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"
#include "plan.h"

namespace gemmlogic::editor {
namespace {

absl::Status WritePart(const Plan& plan, const SourcePtr& whole,
                       const std::filesystem::path& path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const SourcePtr part, Apply(plan, whole));
  std::filesystem::create_directories(path.parent_path());
  return WriteFileAtomically(path, part->text);
}

absl::Status Split(const SourcePtr& whole, const std::string& base_path,
                   const std::string& new_path) {
  const uint32_t first_new = whole->solution_count() - std::max(whole->solution_count() / 10, 1U);
  std::vector<bool> is_new(whole->solution_count(), true);
  std::fill_n(is_new.begin(), first_new, false);
  Plan base(*whole);
  base.Remove(is_new);
  Plan increment(*whole);
  for (PlannedRow& row : increment.rows) {
    if (row.row % 20 == 0) row.solution = std::max(row.solution, first_new);
  }
  is_new.flip();
  increment.Remove(is_new);
  GEMMLOGIC_RETURN_IF_ERROR(WritePart(base, whole, base_path));
  return WritePart(increment, whole, new_path);
}

// The time that a command takes, by the clock and on the processor.
struct Seconds {
  double clock = 0;
  double cpu = 0;
};

Seconds Now() {
  rusage usage = {};
  ::getrusage(RUSAGE_CHILDREN, &usage);
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {
      std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(),
      seconds(usage.ru_utime) + seconds(usage.ru_stime)};
}

// Returns the mean over several runs, each of which makes `output` anew.
absl::StatusOr<Seconds> Measure(const std::vector<std::string>& command, const std::string& output,
                                int runs) {
  Seconds mean;
  for (int run = 0; run < runs; ++run) {
    std::filesystem::remove_all(output);
    const Seconds start = Now();
    GEMMLOGIC_ASSIGN_OR_RETURN(const ProcessResult result, RunProcess(command));
    const Seconds end = Now();
    mean.clock += (end.clock - start.clock) / runs;
    mean.cpu += (end.cpu - start.cpu) / runs;
    if (result.exit_status != 0) return absl::UnknownError(result.err);
  }
  return mean;
}

std::string LinesChanged(const std::string& before, const std::string& after) {
  const auto result =
      RunProcess({"git", "diff", "--no-index", "--minimal", "--numstat", before, after});
  const std::string counts = result.ok() ? result->out.substr(0, result->out.rfind('\t')) : "";
  return "+" + absl::StrReplaceAll(counts, {{"\t", " -"}});
}

// Upstream's tool clears these two in every solution whose StaggerU is 0, where they do nothing.
std::vector<std::string> Settings(const Source& file, uint32_t row) {
  const LogicSolution& solution = file.logic.solutions[file.SolutionOf(row)];
  std::vector<std::string> settings = {std::string(solution.kernel_name)};
  for (const uint16_t id : solution.settings) {
    const auto& [name, value] = file.logic.settings[id];
    const bool is_idle =
        solution.spec.stagger_u == 0 && (name == "StaggerUStride" || name == "StaggerUMapping");
    if (!is_idle) settings.push_back(absl::StrCat(name, "=", value));
  }
  std::ranges::sort(settings);
  return settings;
}

absl::StatusOr<int> RowsThatDiffer(const std::string& ours_path, const std::string& theirs_path) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const SourcePtr ours, OpenSource(ours_path, {}));
  GEMMLOGIC_ASSIGN_OR_RETURN(const SourcePtr theirs, OpenSource(theirs_path, {}));
  if (ours->row_count() != theirs->row_count())
    return absl::UnknownError("the numbers of rows differ");
  int count = 0;
  for (uint32_t row = 0; row < ours->row_count(); ++row) {
    count +=
        ours->KeyOf(row) != theirs->KeyOf(row) || Settings(*ours, row) != Settings(*theirs, row)
            ? 1
            : 0;
  }
  return count;
}

absl::Status Compare(const std::string& program, const std::string& baseline,
                     const std::string& path, const std::string& work) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const SourcePtr whole, OpenSource(path, {}));
  if (whole->solution_count() < 2)
    return absl::InvalidArgumentError("it has too few solutions to split");
  const auto file_in = [&](const char* folder) {
    return absl::StrCat(work, "/", folder, "/a.yaml");
  };
  GEMMLOGIC_RETURN_IF_ERROR(Split(whole, file_in("base"), file_in("new")));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Seconds ours, Measure({program, "merge", work + "/base",
                                                          work + "/new", "-o", work + "/ours"},
                                                         work + "/ours", 5));
  GEMMLOGIC_ASSIGN_OR_RETURN(const Seconds theirs,
                             Measure({"sh", "-c", baseline + " \"$@\"", "sh", work + "/base",
                                      work + "/new", work + "/theirs"},
                                     work + "/theirs", 1));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int differing,
                             RowsThatDiffer(file_in("ours"), file_in("theirs")));
  absl::PrintF("%s\n  %.2f MB, %d solutions, %d rows\n", path,
               static_cast<double>(whole->text.size()) / 1e6, whole->solution_count(),
               whole->row_count());
  for (const auto& [name, time] : {std::pair("ours", ours), std::pair("theirs", theirs)}) {
    absl::PrintF("  %-6s %8.3f s, %8.3f s of CPU, lines %s\n", name, time.clock, time.cpu,
                 LinesChanged(file_in("base"), file_in(name)));
  }
  absl::PrintF("  %.0f times as fast, %.0f times by CPU; %d rows differ\n",
               theirs.clock / ours.clock, theirs.cpu / ours.cpu, differing);
  return differing == 0 ? absl::OkStatus() : absl::UnknownError("the results differ");
}

}  // namespace
}  // namespace gemmlogic::editor

int main(int argc, char** argv) {
  if (argc < 4 || argv[1][0] == '-') {
    std::puts("skipped; usage: merge_benchmark PROGRAM BASELINE FILE...");
    return 0;
  }
  std::string work = std::filesystem::temp_directory_path() / "gemmlogic-merge-XXXXXX";
  if (::mkdtemp(work.data()) == nullptr) return 2;
  int failures = 0;
  for (int i = 3; i < argc; ++i) {
    const absl::Status status =
        gemmlogic::editor::Compare(argv[1], argv[2], argv[i], absl::StrCat(work, "/", i - 2));
    if (!status.ok()) absl::FPrintF(stderr, "%s: %s\n", argv[i], status.message());
    failures += status.ok() ? 0 : 1;
  }
  absl::PrintF("The files are in %s\n", work);
  return failures == 0 ? 0 : 1;
}
