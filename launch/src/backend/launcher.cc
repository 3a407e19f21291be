#include "gemmlogic/launch/launcher.h"

#include <algorithm>
#include <array>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

// Returns the name of an operand that the problem uses and that has no address, or an empty string.
absl::string_view MissingOperand(const Problem& problem, const Operands& operands) {
  if (operands.d == 0) return "D";
  if (operands.c == 0 && operands.beta != 0) return "C";
  if (operands.a == 0 && problem.k != 0) return "A";
  if (operands.b == 0 && problem.k != 0) return "B";
  if (operands.e == 0 && problem.use_e) return "E";
  if (operands.bias == 0 && problem.bias_vector) return "the bias";
  if (operands.amax_d == 0 && problem.amax_d) return "amaxD";
  return {};
}

}  // namespace

size_t Launcher::Hash::operator()(const Solution& solution) const {
  return std::hash<const void*>()(&solution.table().data()) * 31 + solution.slot();
}

Launcher::~Launcher() {
  if (workspace_.size() != 0 || flags_.size() != 0) Wait().IgnoreError();
}

absl::Status Launcher::Gemm(const Problem& problem, const Operands& operands) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> choice, selector_.Pick(problem));
  if (!choice) return absl::NotFoundError("no solution serves this problem");
  LaunchPlan plan;
  GEMMLOGIC_RETURN_IF_ERROR(Prepare(*choice, problem, operands, plan));
  return Launch(plan);
}

absl::Status Launcher::Prepare(const Choice& choice, const Problem& problem,
                               const Operands& operands, LaunchPlan& plan) {
  const auto plan_with_own_memory = [&] {
    Operands complete = operands;
    if (operands.workspace == 0) complete.workspace = workspace_.address();
    if (operands.synchronizer == 0) complete.synchronizer = flags_.address();
    return Plan(selector_, choice, problem, complete, plan);
  };
  GEMMLOGIC_RETURN_IF_ERROR(plan_with_own_memory());
  if (const absl::string_view missing = MissingOperand(problem, operands);
      !missing.empty() && plan.kernel_count != 0) {
    plan.kernel_count = 0;
    return absl::InvalidArgumentError(absl::StrCat(missing, " has no address"));
  }

  const bool needs_workspace = operands.workspace == 0 && plan.workspace_bytes > workspace_.size();
  const bool needs_flags = operands.synchronizer == 0 && plan.synchronizer_bytes > flags_.size();
  if (!needs_workspace && !needs_flags) return CheckWorkspace(plan);
  plan.kernel_count = 0;
  plan.workspace_offered = problem.workspace;
  GEMMLOGIC_RETURN_IF_ERROR(CheckWorkspace(plan));
  if (needs_workspace) GEMMLOGIC_RETURN_IF_ERROR(Reserve(workspace_, plan.workspace_bytes));
  if (needs_flags) GEMMLOGIC_RETURN_IF_ERROR(Reserve(flags_, plan.synchronizer_bytes));
  return plan_with_own_memory();
}

absl::Status Launcher::Reserve(DeviceBuffer& buffer, uint64_t bytes) {
  // Doubling keeps all the outgrown buffers together smaller than the newest.
  GEMMLOGIC_ASSIGN_OR_RETURN(DeviceBuffer larger,
                             DeviceBuffer::Allocate(backend_, std::max(bytes, 2 * buffer.size())));
  if (&buffer == &flags_) {
    GEMMLOGIC_RETURN_IF_ERROR(backend_.Zero(larger.address(), larger.size(), stream_));
  }
  outgrown_.push_back(std::exchange(buffer, std::move(larger)));
  return absl::OkStatus();
}

absl::Status Launcher::Launch(const LaunchPlan& plan) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckWorkspace(plan));
  std::array<Function, LaunchPlan::kMaxKernels> functions = {};
  for (size_t i = 0; i < plan.kernel_count; ++i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(functions[i], Find(plan.slots[i]));
  }
  for (size_t i = 0; i < plan.kernel_count; ++i) {
    GEMMLOGIC_RETURN_IF_ERROR(backend_.Launch(functions[i], plan.slots[i], stream_));
  }
  return absl::OkStatus();
}

absl::StatusOr<Function> Launcher::Find(const KernelLaunch& kernel) {
  const absl::string_view helper = kernel.role == KernelLaunch::Role::kMain ? "" : kernel.name();
  std::vector<Loaded>& known = functions_[kernel.solution];
  for (const Loaded& loaded : known) {
    if (loaded.helper_name == helper) return loaded.function;
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(Function function, backend_.Load(selector_, kernel));
  known.push_back({std::string(helper), function});
  return function;
}

}  // namespace gemmlogic
