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

// An address in the GPU's memory. The address 0 means none.
using DeviceAddress = uint64_t;

// What one call passes beside its Problem. An address that the problem does not use is ignored.
struct Operands {
  DeviceAddress a = 0;
  DeviceAddress b = 0;
  DeviceAddress c = 0;
  DeviceAddress d = 0;
  DeviceAddress e = 0;
  DeviceAddress bias = 0;
  // These point to a scalar, a vector or block scales, as the problem says.
  DeviceAddress scale_a = 0;
  DeviceAddress scale_b = 0;
  // These point to one scalar each.
  DeviceAddress scale_c = 0;
  DeviceAddress scale_d = 0;
  // A vector of factors, which takes the place of `alpha`.
  DeviceAddress scale_alpha_vector = 0;
  // Where the largest magnitude in D is written.
  DeviceAddress amax_d = 0;
  // Scratch memory of Problem::workspace bytes.
  DeviceAddress workspace = 0;
  // Flags of LaunchPlan::synchronizer_bytes, which are zero before a launch and again after it.
  DeviceAddress synchronizer = 0;
  double alpha = 1;
  double beta = 0;
  // The values that the activation takes, such as a clamp's bounds.
  std::array<double, 2> activation = {};
  // The seed of stochastic rounding.
  uint32_t seed = 0;
};

// One kernel of a plan, with its grid and its packed arguments.
struct KernelLaunch {
  // What a kernel does. The beta-only kernel writes beta x C before a split adds to it, the main
  // kernel multiplies, the conversion adds up the parts of a split, and the reduction sums a bias
  // gradient. All but the main kernel are called helpers.
  enum class Role : uint8_t { kBetaOnly, kMain, kConversion, kReduction };
  // The most bytes of arguments that a plan holds for one kernel.
  static constexpr size_t kMaxArgumentBytes = 512;

  // Returns the kernel's symbol, which a NUL follows. That of a main kernel lives in its library,
  // and that of a helper in this object.
  absl::string_view name() const {
    return role == Role::kMain ? solution.kernel_name() : absl::string_view(helper_name.data());
  }

  // Returns the kernel's arguments, packed as the kernel reads them.
  absl::Span<const uint8_t> arguments() const { return {argument_bytes.data(), argument_size}; }

  Role role;
  // The threads of a workgroup along x, y and z.
  std::array<uint32_t, 3> workgroup_size;
  // The workgroups along x, y and z.
  std::array<uint32_t, 3> workgroups;
  // The workgroups that are launched together along each axis, which is mostly one.
  std::array<uint32_t, 3> cluster;
  uint32_t argument_size;
  alignas(8) std::array<uint8_t, kMaxArgumentBytes> argument_bytes;
  Solution solution;
  std::array<char, 128> helper_name;
};

// The kernels that compute one GEMM, and the memory that they need. Plan() fills it.
struct LaunchPlan {
  // The most kernels that a plan has: one of each role.
  static constexpr size_t kMaxKernels = 4;

  // Returns the kernels, which are to be launched in order on one stream. There are none if D is
  // empty.
  absl::Span<const KernelLaunch> kernels() const { return {slots.data(), kernel_count}; }

  Solution solution;
  // The bytes of workspace that the kernels need, which can be more than the problem offers.
  uint64_t workspace_bytes = 0;
  // Problem::workspace, or 0 if the operands have no workspace address.
  uint64_t workspace_offered = 0;
  // The bytes that the kernels need at Operands::synchronizer.
  uint64_t synchronizer_bytes = 0;
  // Why upstream might pack other bytes, or empty if the plan is exact. A NUL follows it.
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

// Fills `plan` for a choice that `selector` made for `problem`. If `fields` is given, it is told
// the name and place of each argument. On error `plan` has no kernels:
//   OutOfRange          a count, size or stride is more than the launch can carry;
//   FailedPrecondition  the solution cannot compute this problem;
//   Unimplemented       it has an argument or mode that gemmlogic does not know;
//   InvalidArgument     the problem or a scalar is malformed.
absl::Status Plan(const Selector& selector, const Choice& choice, const Problem& problem,
                  const Operands& operands, LaunchPlan& plan,
                  std::vector<ArgumentField>* fields = nullptr);

// Fills `plan` for a solution that the caller picked, with the errors of the function above. The
// solution has to serve the device and accept the problem, whatever workspace that takes.
absl::Status Plan(const Selector& selector, const Solution& solution, const Problem& problem,
                  const Operands& operands, LaunchPlan& plan,
                  std::vector<ArgumentField>* fields = nullptr);

// Returns a FailedPrecondition error if the plan needs more workspace than it was offered, else OK.
absl::Status CheckWorkspace(const LaunchPlan& plan);

// Returns why launching this choice would fail or go wrong. The result is empty if it would not,
// and also if gemmlogic cannot tell, as for a grouped GEMM.
std::string WhyCannotLaunch(const Selector& selector, const Choice& choice, const Problem& problem);

}  // namespace gemmlogic
