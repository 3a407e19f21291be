#include "gemmlogic/launch/plan.h"

#include "absl/strings/str_cat.h"
#include "boundary.h"
#include "gemmlogic/logic/status_macros.h"
#include "handles.h"
#include "problem.h"

struct gemmlogic_plan {
  gemmlogic::LaunchPlan plan;
};

namespace gemmlogic::bindings {
namespace {

static_assert(GEMMLOGIC_ROLE_REDUCTION == static_cast<int>(KernelLaunch::Role::kReduction));

Operands ReadOperands(const gemmlogic_operands& given) {
  return {.a = given.a,
          .b = given.b,
          .c = given.c,
          .d = given.d,
          .e = given.e,
          .bias = given.bias,
          .scale_a = given.scale_a,
          .scale_b = given.scale_b,
          .scale_c = given.scale_c,
          .scale_d = given.scale_d,
          .scale_alpha_vector = given.scale_alpha_vector,
          .amax_d = given.amax_d,
          .workspace = given.workspace,
          .synchronizer = given.synchronizer,
          .alpha = given.alpha,
          .beta = given.beta,
          .activation = std::to_array(given.activation),
          .seed = given.seed};
}

gemmlogic_plan_info PlanInfo(const LaunchPlan& plan) {
  return {.launch_count = static_cast<uint32_t>(plan.kernel_count),
          .workspace_bytes = plan.workspace_bytes,
          .synchronizer_bytes = plan.synchronizer_bytes,
          .estimate = plan.estimate.empty() ? nullptr : plan.estimate.data()};
}

gemmlogic_launch LaunchInfo(const KernelLaunch& kernel) {
  gemmlogic_launch launch = {.role = static_cast<uint32_t>(kernel.role),
                             .kernel_name = kernel.name().data(),
                             .arguments = kernel.argument_bytes.data(),
                             .argument_size = kernel.argument_size};
  std::ranges::copy(kernel.workgroups, launch.workgroups);
  std::ranges::copy(kernel.workgroup_size, launch.workgroup_size);
  std::ranges::copy(kernel.cluster, launch.cluster);
  return launch;
}

}  // namespace

extern "C" {

gemmlogic_status gemmlogic_plan_new(gemmlogic_plan** plan, gemmlogic_error* error) {
  return Guarded({plan}, error, [&] {
    *plan = new gemmlogic_plan();
    return absl::OkStatus();
  });
}

void gemmlogic_plan_free(gemmlogic_plan* plan) { delete plan; }

gemmlogic_status gemmlogic_plan_fill(gemmlogic_plan* plan, const gemmlogic_selector* selector,
                                     const gemmlogic_solution* solution,
                                     const gemmlogic_problem* problem,
                                     const gemmlogic_operands* operands, gemmlogic_plan_info* info,
                                     gemmlogic_error* error) {
  const auto fill = [&]() -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Choice choice, ChoiceOf(*solution));
    Problem read;
    GEMMLOGIC_RETURN_IF_ERROR(ReadProblem(problem, read));
    gemmlogic_operands known = {};
    GEMMLOGIC_RETURN_IF_ERROR(CopyIn(operands, known));
    // By its solution, which is checked: a handle may have been selected for another problem.
    GEMMLOGIC_RETURN_IF_ERROR(
        Plan(selector->selector, choice.solution, read, ReadOperands(known), plan->plan));
    return CopyOut(PlanInfo(plan->plan), info);
  };
  const gemmlogic_status status =
      Guarded({plan, selector, solution, problem, operands, info}, error, fill);
  if (status != GEMMLOGIC_OK && plan != nullptr) plan->plan.kernel_count = 0;
  return status;
}

gemmlogic_status gemmlogic_plan_launch(const gemmlogic_plan* plan, uint32_t index,
                                       gemmlogic_launch* launch, gemmlogic_error* error) {
  return Guarded({plan, launch}, error, [&]() -> absl::Status {
    const absl::Span<const KernelLaunch> kernels = plan->plan.kernels();
    if (index >= kernels.size()) {
      return absl::InvalidArgumentError(absl::StrCat("the plan has ", kernels.size(), " launches"));
    }
    GEMMLOGIC_RETURN_IF_ERROR(CheckWorkspace(plan->plan));
    return CopyOut(LaunchInfo(kernels[index]), launch);
  });
}

}  // extern "C"
}  // namespace gemmlogic::bindings
