#include <algorithm>

#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

constexpr int64_t kMostThreads = 1024;
constexpr int64_t kThreadMultiple = 32;
// The values that the last item of WorkGroup, which splits K, may have.
constexpr int64_t kLocalSplits[] = {1, 2, 4, 8, 16, 32, 64, 96, 128, 256};

void CheckThreads(const LogicSolution& solution, Dialect dialect, Reporter& reporter) {
  const auto report = [&](absl::string_view fault) {
    reporter.Report(solution, "WorkGroup",
                    absl::StrCat("WorkGroup ", AsYaml(solution["WorkGroup"]), " ", fault));
  };
  const auto sides = Extents<3>(solution["WorkGroup"]);
  if (!sides) {
    return report(
        absl::StrCat("is not three positive integers of at most ", kMostThreads, " threads"));
  }
  const auto [x, y, split] = *sides;
  const int64_t threads = x * y * split;
  if (threads > kMostThreads || threads % kThreadMultiple != 0) {
    return report(absl::StrCat("has ", threads, " threads; expected a multiple of ",
                               kThreadMultiple, ", up to ", kMostThreads));
  }
  if (dialect != Dialect::kRocblas && std::ranges::count(kLocalSplits, split) == 0) {
    return report("must end in a power of two up to 256, or in 96");
  }
  if (solution.spec.threads > kMostThreads) {
    return reporter.Report(
        solution, "MatrixInstruction",
        absl::StrCat("the waves of MatrixInstruction have ", solution.spec.threads,
                     " threads; expected up to ", kMostThreads));
  }
  // The stored count is derived anew where a custom.config replaces the WorkGroup.
  const bool outdated =
      IsFromConfig(solution, "WorkGroup") && !IsFromConfig(solution, "NumThreads");
  if (!outdated && Differs(solution["NumThreads"], threads)) {
    return report(absl::StrCat("has ", threads, " threads, but NumThreads is ",
                               AsYaml(solution["NumThreads"])));
  }
  const auto waves = Extents<2>(solution["MIWaveGroup"]);
  if (!waves || solution["MatrixInstruction"].size() == 0 || solution.spec.handwritten) return;
  const int64_t needed = (*waves)[0] * (*waves)[1] * solution.spec.wavefront_size;
  if (x * y != needed) {
    report(absl::StrCat("has ", x * y, " threads to a tile, but MIWaveGroup ",
                        AsYaml(solution["MIWaveGroup"]), " needs ", needed));
  }
}

void CheckWorkGroup(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    CheckThreads(solution, file.dialect, reporter);
  }
}

}  // namespace

extern const Rule kWorkGroup = {
    .info =
        {
            .name = "work-group",
            .severity = Severity::kError,
            .what =
                "WorkGroup is not one that can be launched, or disagrees with the thread count.",
            .why = "Its product is the launch's block size: a multiple of 32 and at most 1024. "
                   "That has to be NumThreads, and the threads of the waves in MIWaveGroup.",
            .example = "WorkGroup: [64, 32, 1]  # 2048 threads",
            .fix = "Restore the WorkGroup that the kernel was tuned with.",
            .waivable = true,
        },
    .check_file = CheckWorkGroup,
};

}  // namespace gemmlogic::lint
