#include "gemmlogic/launch/plan.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"
#include "plan/internal_words.h"
#include "plan/kernel_planners.h"
#include "plan/refusals.h"
#include "plan/refuse.h"

namespace gemmlogic {
namespace {

using Role = KernelLaunch::Role;

void Clear(LaunchPlan& plan, std::vector<ArgumentField>* fields) {
  plan.kernel_count = 0;
  if (fields != nullptr) fields->clear();
}

absl::Status AddKernel(const Call& call, Role role, decltype(PlanGeneratedKernel)& planner,
                       LaunchPlan& plan, std::vector<ArgumentField>* fields) {
  KernelLaunch& kernel = plan.slots[plan.kernel_count];
  kernel.role = role;
  kernel.cluster = {1, 1, 1};
  kernel.solution = call.solution;
  if (role == Role::kMain && call.clustered()) {
    std::copy_n(call.spec.cluster.begin(), 2, kernel.cluster.begin());
  }
  absl::Status status = planner(call, kernel, {fields, static_cast<uint32_t>(plan.kernel_count++)});
  if (status.ok()) status = CheckGrid(kernel, *call.query.device.target);
  if (status.ok() || role == Role::kMain) return status;
  return Annotate(absl::StrCat("helper kernel ", kernel.name()), status);
}

absl::Status AddKernels(const Call& call, LaunchPlan& plan, std::vector<ArgumentField>* fields) {
  const Accumulation accumulation = call.accumulation;
  if (call.splits_k() &&
      (accumulation == Accumulation::kNone || accumulation == Accumulation::kSingleBuffer)) {
    GEMMLOGIC_RETURN_IF_ERROR(AddKernel(call, Role::kBetaOnly, PlanBetaOnlyKernel, plan, fields));
  }
  GEMMLOGIC_RETURN_IF_ERROR(AddKernel(
      call, Role::kMain, call.custom != nullptr ? PlanHandwrittenKernel : PlanGeneratedKernel, plan,
      fields));
  if (call.c_is_workspace()) {
    GEMMLOGIC_RETURN_IF_ERROR(
        AddKernel(call, Role::kConversion, PlanConversionKernel, plan, fields));
  }
  if (!call.reduces_bias()) return absl::OkStatus();
  return AddKernel(call, Role::kReduction, PlanReductionKernel, plan, fields);
}

uint64_t SynchronizerBytes(const Call& call) {
  const uint64_t grid = call.split.persistent_grid;
  const bool shares_tiles = call.split.workspace_bytes != 0;
  uint64_t words = call.type.amax_d ? 1 : 0;
  if (call.has_partials()) words = std::max(kStreamKFlags, shares_tiles ? grid : 0);
  if (call.splits_k() && call.accumulation == Accumulation::kMultipleBufferSingleKernel) {
    words = SynchronizerWords(call.spec, call.split.tiles);
  }
  return Product(words, sizeof(uint32_t));
}

absl::string_view Estimate(const Selector& selector, const Call& call) {
  constexpr absl::string_view kNoSource =
      "the custom kernel's source was not given, so its arguments are a guess";
  constexpr absl::string_view kNoModel =
      "upstream takes this kernel's workgroup mapping and stagger from a cache model; the plan has "
      "the defaults, which compute the same product";
  constexpr absl::string_view kNoRelease =
      "the library's release could not be told, and releases pack arguments differently";
  constexpr absl::string_view kUnknownKey =
      "the logic has a key that gemmlogic does not know, which may stand for more arguments";
  constexpr absl::string_view kExact = "";  // Not null: it is a C string too.
  if (call.spec.source_missing && call.custom == nullptr) return kNoSource;
  if (!selector.release_known()) return kNoRelease;
  if (!call.solution.unknown_key().empty()) return kUnknownKey;
  return HasModelledMapping(call) ? kNoModel : kExact;
}

absl::Status PlanCall(const Selector& selector, const Call& call, LaunchPlan& plan,
                      std::vector<ArgumentField>* fields) {
  if (call.spec.host) {
    return Refuse(
        absl::StatusCode::kUnimplemented,
        "it is a host kernel: the library that owns it launches it, so there is nothing to plan");
  }
  plan.solution = call.solution;
  plan.workspace_offered = call.operands.workspace != 0 ? call.query.workspace : 0;
  plan.estimate = Estimate(selector, call);
  const bool empty = call.split.tiles == 0;
  plan.workspace_bytes = empty ? 0 : call.split.workspace_bytes;
  plan.synchronizer_bytes = empty ? 0 : SynchronizerBytes(call);
  if (empty) return absl::OkStatus();
  GEMMLOGIC_RETURN_IF_ERROR(CheckCall(call));
  absl::Status status = AddKernels(call, plan, fields);
  if (!status.ok()) Clear(plan, fields);
  return status;
}

}  // namespace

absl::Status Plan(const Selector& selector, const Choice& choice, const Problem& problem,
                  const Operands& operands, LaunchPlan& plan, std::vector<ArgumentField>* fields) {
  Clear(plan, fields);
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  const Query query = selector.QueryFor(problem);
  return PlanCall(selector, Call(choice.solution, problem, query, operands, choice.cu_fallback),
                  plan, fields);
}

absl::Status Plan(const Selector& selector, const Solution& solution, const Problem& problem,
                  const Operands& operands, LaunchPlan& plan, std::vector<ArgumentField>* fields) {
  Clear(plan, fields);
  GEMMLOGIC_RETURN_IF_ERROR(Validate(problem));
  Query query = selector.QueryFor(problem);
  query.beta_is_zero = operands.beta == 0;
  const auto [choice, rejection] = Admit(solution, query);
  if (rejection.predicate == Predicate::kHardware) {
    return absl::FailedPreconditionError(absl::StrCat("the solution is for ",
                                                      Describe(solution.table().hardware()),
                                                      ", not ", DeviceName(query.device)));
  }
  if (rejection && rejection.predicate != Predicate::kWorkspace) {
    return absl::FailedPreconditionError(
        absl::StrCat("the solution does not accept the problem: ", Describe(rejection)));
  }
  return PlanCall(selector, Call(solution, problem, query, operands, choice.cu_fallback), plan,
                  fields);
}

absl::Status CheckWorkspace(const LaunchPlan& plan) {
  if (plan.workspace_bytes <= plan.workspace_offered) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("the launch needs ", plan.workspace_bytes,
                                                    " bytes of workspace and is offered ",
                                                    plan.workspace_offered));
}

std::string WhyCannotLaunch(const Selector& selector, const Choice& choice,
                            const Problem& problem) {
  LaunchPlan plan;
  absl::Status status = Plan(selector, choice, problem, {.workspace = 1}, plan);
  if (status.ok()) status = CheckWorkspace(plan);
  return absl::IsUnimplemented(status) ? "" : std::string(status.message());
}

}  // namespace gemmlogic
