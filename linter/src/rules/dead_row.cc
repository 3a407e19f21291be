#include <vector>

#include "gemmlogic/selector/predicates.h"
#include "rule.h"
#include "served_devices.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// Returns whether a caller could get past `rejection` with the same sizes, by laying the matrices
// out in another way.
bool DependsOnLayout(const Rejection& rejection) {
  using enum SizeCondition::Subject;
  return rejection.predicate == Predicate::kSizeCondition &&
         (rejection.subject == kStrideA || rejection.subject == kStrideB ||
          rejection.subject == kStrideC || rejection.subject == kStrideD);
}

// Returns why the first device turns `problem` down, or no rejection if any device may take it. A
// solution that no device takes at any size is left to xcc-mapping and locked-out.
Rejection RejectionOnAll(const CheckedFile& file, const LogicSolution& solution,
                         const Problem& problem, const std::vector<Device>& devices) {
  Rejection first;
  for (const Device& device : devices) {
    if (CheckDevice(solution.spec, device, file.behavior)) continue;
    const Rejection rejection = CheckSolution(*file.logic.header.problem_type, solution,
                                              Query(problem, device, file.behavior));
    if (!rejection || DependsOnLayout(rejection)) return {};
    if (!first) first = rejection;
  }
  return first;
}

void CheckDeadRow(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  if (Info(logic.library_type).rows != RowMeaning::kExactSize) return;
  if (logic.header.target == nullptr || !logic.header.problem_type) return;
  std::optional<Problem> problem = PlainProblem(*logic.header.problem_type);
  if (!problem) return;
  problem->workspace = INT64_MAX;  // The caller may offer any.
  const std::vector<Device> devices = ServedDevices(logic.header);
  for (size_t row = 0; row < logic.rows.size(); ++row) {
    const LogicSolution& solution = logic.solutions[logic.rows[row].solution];
    const auto [m, n, batch, k] = logic.rows[row].size;
    // A zero is left to row-size.
    if (solution.faulty || m == 0 || n == 0 || batch == 0 || k == 0) continue;
    problem->m = m;
    problem->n = n;
    problem->batch = batch;
    problem->k = k;
    const Rejection rejection = RejectionOnAll(file, solution, *problem, devices);
    if (!rejection) continue;
    reporter.Report({.at = RowPosition(logic, row),
                     .subject = RowIdentity(logic, row),
                     .value = FormatFingerprint(solution.fingerprint),
                     .message = absl::StrCat("this row's solution turns its size down: ",
                                             Describe(rejection))});
  }
}

}  // namespace

extern const Rule kDeadRow = {
    .info =
        {
            .name = "dead-row",
            .severity = Severity::kError,
            .what = "An Equality row's size fails the predicates of its own solution.",
            .why = "The row is never used, so the size that was tuned gets the kernel of a grid, "
                   "or none. The predicates are the selector's, under the profile, on every device "
                   "that the file serves and with any workspace.",
            .example = "AssertSummationElementMultiple: 64\n"
                       "# ...\n"
                       "- - [2048, 2048, 1, 8200]  # K is no multiple of 64\n"
                       "  - [0, 0.0]",
            .fix = "Tune the size again with a kernel that takes it, or remove the row.",
            .in_rocblas = false,
        },
    .check_file = CheckDeadRow,
};

}  // namespace gemmlogic::lint
