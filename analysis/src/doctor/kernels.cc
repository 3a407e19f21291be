// The checks of the code objects.
//
// Each solution is planned for its plainest problem, and the plan's main kernel is looked up in the
// code object of the solution's shard. A solution that splits K also launches helper kernels, whose
// names depend on the width of their stores and on the type of the bias. It is planned once more
// for each of those, and all helpers are then looked up together in the target's one helper file.
#include <algorithm>
#include <filesystem>
#include <iterator>
#include <limits>
#include <map>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "code_object/code_object.h"
#include "doctor/checks.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

constexpr absl::string_view kOneBuild =
    "Install hipBLASLt again, so that its .dat, .co and .hsaco files all come from one build.";
constexpr Check kCodeCheck = {"code-object", kOneBuild};
constexpr Check kHelperCheck = {"helper-kernels", kOneBuild};
constexpr Check kFitCheck = {
    "kernel-fit",
    "Install hipBLASLt again from one build. If the fault stays, the release may be one that "
    "gemmlogic does not know, and then `plan` and `run` are wrong for it."};

// Helpers store four, two and one elements at a time for these numbers of rows.
constexpr int64_t kRowCounts[] = {1024, 1026, 1025};

using Helpers = std::map<std::string, KernelLaunch>;

// The kernels that one file should hold, each with a launch if one could be planned.
using Wanted = std::vector<std::pair<absl::string_view, std::optional<KernelLaunch>>>;

// What was found for one file and its variants.
struct CodeFindings {
  Diagnoses found;
  size_t kernels_found = 0;
  size_t plans_compared = 0;
  Helpers helpers;
  // The index of each solution that has no plan, with the reason.
  std::vector<std::string> unplanned;
};

// Returns the files that hipBLASLt may load for a stem, depending on the GPU's xnack setting.
std::vector<std::string> VariantsOf(const std::string& stem, absl::string_view extension) {
  std::vector<std::string> paths;
  for (const absl::string_view suffix : {"", "-xnack-", "-xnack+"}) {
    std::string path = absl::StrCat(stem, suffix, extension);
    if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
      paths.push_back(std::move(path));
    }
  }
  return paths;
}

void CompareCode(const Check& check, const std::string& path, const TargetCode& code,
                 const Wanted& wanted, CodeFindings& outcome) {
  std::vector<std::string> missing;
  std::vector<std::string> misfits;
  outcome.plans_compared = 0;
  for (const auto& [name, launch] : wanted) {
    const KernelMetadata* kernel = code.Find(name);
    if (kernel == nullptr) missing.emplace_back(name);
    if (kernel == nullptr || !launch || !code.linked) continue;
    ++outcome.plans_compared;
    if (const absl::Status fit = CheckFit(*kernel, *launch); !fit.ok()) {
      misfits.push_back(absl::StrCat(name, ": ", fit.message()));
    }
  }
  outcome.kernels_found = wanted.size() - missing.size();
  const auto fault = [&](const Check& which, absl::string_view what, const auto& kernels) {
    if (kernels.empty()) return;
    outcome.found.push_back(
        which.Fault(path, absl::StrCat(what, SomeOf(kernels, wanted.size(), "kernels"))));
  };
  fault(check, "it lacks ", missing);
  fault(kFitCheck, "the plans do not fit ", misfits);
  if (!code.linked) {
    outcome.found.push_back(check.Unchecked(
        path, "it is an object file that was never linked, so only its kernels' names are known"));
  }
}

void CheckFile(const Check& check, const std::string& stem, absl::string_view extension,
               absl::string_view target, const Wanted& wanted, CodeFindings& outcome) {
  const std::vector<std::string> paths = VariantsOf(stem, extension);
  if (paths.empty() && wanted.empty() && &check == &kHelperCheck) {
    outcome.found.push_back(check.Note(absl::StrCat(stem, extension),
                                       "it is missing, though no plan that was made needs it"));
  } else if (paths.empty()) {
    outcome.found.push_back(check.Fault(absl::StrCat(stem, extension), "it is missing"));
  }
  for (const std::string& path : paths) {
    const absl::StatusOr<CodeObject> object = CodeObject::Read(path, Unlinked::kAccepted);
    const absl::Status usable = object.ok() ? object->For(target).status() : object.status();
    if (!usable.ok()) {
      outcome.found.push_back(check.Failed(path, usable));
      continue;
    }
    for (const TargetCode& code : object->targets()) {
      if (RunsOn(code.target_id, target)) CompareCode(check, path, code, wanted, outcome);
    }
  }
}

// Returns the launch of the solution's main kernel, and adds the helpers that it may come with.
absl::StatusOr<KernelLaunch> PlanKernels(const Selector& selector, const Solution& solution,
                                         Helpers& helpers) {
  std::optional<Problem> problem = PlainProblem(solution.problem_type());
  if (!problem) return absl::UnimplementedError("no problem reaches its type");
  problem->m = problem->n = kRowCounts[0];
  problem->k = int64_t{1} << 16;
  problem->workspace = std::numeric_limits<uint32_t>::max();
  const Operands operands = {.workspace = 1};
  std::optional<KernelLaunch> main;
  LaunchPlan plan;
  const auto add = [&](const Problem& variant) {
    const absl::Status status = Plan(selector, Choice{solution}, variant, operands, plan);
    for (const KernelLaunch& kernel : plan.kernels()) {
      if (kernel.role != KernelLaunch::Role::kMain) {
        helpers.try_emplace(std::string(kernel.name()), kernel);
      } else if (!main) {
        main = kernel;
      }
    }
    return status;
  };
  GEMMLOGIC_RETURN_IF_ERROR(add(*problem));
  if (!main) return absl::InternalError("its plan has no main kernel");
  if (plan.kernel_count == 1) return *main;

  for (const int64_t rows : kRowCounts) {
    Problem variant = *problem;
    variant.m = rows;
    // A variant that is refused launches no helper.
    add(variant).IgnoreError();
    variant.bias_vector = true;
    for (int type = 0; type < kDataTypeCount; ++type) {
      variant.bias_type = static_cast<DataType>(type);
      if (!CheckType(solution.problem_type(), selector.QueryFor(variant))) {
        add(variant).IgnoreError();
      }
    }
  }
  return *main;
}

CodeFindings CheckShardCode(const TargetFiles& files, const Selector& selector,
                            const ShardSolutions& shard) {
  CodeFindings outcome;
  Wanted wanted;
  for (const Solution& solution : shard.solutions) {
    const absl::StatusOr<KernelLaunch> launch = PlanKernels(selector, solution, outcome.helpers);
    wanted.emplace_back(solution.kernel_name(),
                        launch.ok() ? std::optional(*launch) : std::nullopt);
    if (!launch.ok()) {
      outcome.unplanned.push_back(absl::StrCat(solution.index(), ": ", launch.status().message()));
    }
  }
  CheckFile(kCodeCheck, absl::StrCat(files.index.folder, "/", shard.name), ".co", files.code_target,
            wanted, outcome);
  return outcome;
}

}  // namespace

absl::Status CheckKernels(const TargetFiles& files, int jobs, ExaminedTarget& counts,
                          Diagnoses& found) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, files.library.Bind(files.device));
  std::vector<CodeFindings> outcomes(files.shards.size());
  ParallelFor(outcomes.size(), jobs,
              [&](size_t i) { outcomes[i] = CheckShardCode(files, selector, files.shards[i]); });
  CodeFindings whole;
  for (CodeFindings& outcome : outcomes) {
    found.insert(found.end(), outcome.found.begin(), outcome.found.end());
    counts.kernels_found += outcome.kernels_found;
    counts.plans_compared += outcome.plans_compared;
    whole.helpers.merge(outcome.helpers);
    std::ranges::move(outcome.unplanned, std::back_inserter(whole.unplanned));
  }
  if (!whole.unplanned.empty()) {
    found.push_back(kFitCheck.Unchecked(
        "", absl::StrCat("on ", files.index.architecture, " there is no plan to compare for ",
                         SomeOf(whole.unplanned, counts.solutions, "solutions"))));
  }
  counts.helper_kernels = whole.helpers.size();
  const Wanted helpers(whole.helpers.begin(), whole.helpers.end());
  CheckFile(kHelperCheck, absl::StrCat(files.index.folder, "/Kernels.so-000-", files.code_target),
            ".hsaco", files.code_target, helpers, whole);
  found.insert(found.end(), whole.found.begin(), whole.found.end());
  return absl::OkStatus();
}

}  // namespace gemmlogic::analysis
