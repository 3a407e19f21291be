// From a selection to the kernel launches that compute it. Pure arithmetic: it needs no GPU, is
// thread-safe, and allocates only for an error or for `fields`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic {

// In the GPU's memory; 0 is none.
using DeviceAddress = uint64_t;

// What one call passes beside its Problem. An address that the problem does not use is ignored.
struct Operands {
  DeviceAddress a = 0;
  DeviceAddress b = 0;
  DeviceAddress c = 0;
  DeviceAddress d = 0;
  DeviceAddress e = 0;
  DeviceAddress bias = 0;
  DeviceAddress scale_a = 0;  // A scalar, a vector or block scales, as the problem says.
  DeviceAddress scale_b = 0;
  DeviceAddress scale_c = 0;
  DeviceAddress scale_d = 0;
  DeviceAddress scale_alpha_vector = 0;
  DeviceAddress amax_d = 0;
  DeviceAddress workspace = 0;     // Of Problem::workspace bytes.
  DeviceAddress synchronizer = 0;  // Flags that are zero before a launch, and again after it.
  double alpha = 1;
  double beta = 0;
  std::array<double, 2> activation = {};  // Such as a clamp's bounds.
  uint32_t seed = 0;                      // For stochastic rounding.
};

struct KernelLaunch {
  enum class Role : uint8_t { kBetaOnly, kMain, kConversion, kReduction };
  static constexpr size_t kMaxArgumentBytes = 512;

  // The symbol, followed by a NUL. A main kernel's lives in its library.
  absl::string_view name() const {
    return role == Role::kMain ? solution.kernel_name() : absl::string_view(helper_name.data());
  }
  absl::Span<const uint8_t> arguments() const { return {argument_bytes.data(), argument_size}; }

  Role role;
  std::array<uint32_t, 3> workgroup_size;
  std::array<uint32_t, 3> workgroups;
  std::array<uint32_t, 3> cluster;  // Workgroups that are launched together; mostly all ones.
  uint32_t argument_size;
  alignas(8) std::array<uint8_t, kMaxArgumentBytes> argument_bytes;
  Solution solution;
  std::array<char, 128> helper_name;
};

struct LaunchPlan {
  static constexpr size_t kMaxKernels = 4;

  // To be launched in order on one stream. None if D is empty.
  absl::Span<const KernelLaunch> kernels() const { return {slots.data(), kernel_count}; }

  Solution solution;
  uint64_t workspace_bytes = 0;     // Needed, which can be more than the problem offers.
  uint64_t workspace_offered = 0;   // Problem::workspace, or 0 without a workspace address.
  uint64_t synchronizer_bytes = 0;  // Needed.
  // Why upstream might pack other bytes, or empty. Followed by a NUL.
  absl::string_view estimate;
  size_t kernel_count = 0;
  std::array<KernelLaunch, kMaxKernels> slots;
};

// One argument of a plan, under upstream's name for it.
struct ArgumentField {
  uint32_t kernel;  // An index into LaunchPlan::kernels().
  absl::string_view name;
  uint32_t offset;
  uint32_t size;
};

// Fills `plan` for a choice that `selector` made for `problem`. On error `plan` has no kernels:
//   OutOfRange          a count, size or stride is more than the launch can carry;
//   FailedPrecondition  the solution cannot compute this problem;
//   Unimplemented       it has an argument or mode that gemmlogic does not know;
//   InvalidArgument     the problem or a scalar is malformed.
absl::Status Plan(const Selector& selector, const Choice& choice, const Problem& problem,
                  const Operands& operands, LaunchPlan& plan,
                  std::vector<ArgumentField>* fields = nullptr);
// The same for a solution that the caller picked, which has to serve the device and accept the
// problem, whatever workspace that takes.
absl::Status Plan(const Selector& selector, const Solution& solution, const Problem& problem,
                  const Operands& operands, LaunchPlan& plan,
                  std::vector<ArgumentField>* fields = nullptr);

// FailedPrecondition if the plan needs more workspace than it was offered.
absl::Status CheckWorkspace(const LaunchPlan& plan);

// Why launching this choice would fail or go wrong. Empty if it would not, and also if gemmlogic
// cannot tell, as for a grouped GEMM.
std::string WhyCannotLaunch(const Selector& selector, const Choice& choice, const Problem& problem);

}  // namespace gemmlogic
