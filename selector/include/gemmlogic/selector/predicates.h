// The conditions under which a solution accepts a problem. Selection, explanations, coverage and
// the linter all ask here. The checks are pure and allocate nothing.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/query.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic {

// In the order in which they are tested.
enum class Predicate : uint8_t {
  kNone,
  kHardware,
  kPerfMetric,
  // Of the problem-type row.
  kTransposes,
  kTypeA,
  kTypeB,
  kTypeD,
  kTypeC,
  kInputTypeA,
  kInputTypeB,
  kHighPrecisionAccumulate,
  kXf32,
  kSparse,
  kGrouped,
  kStridedBatched,
  kFusedAllToAll,
  kSwizzle,
  kMxBlock,
  kMxScaleType,
  kGradient,
  kUseE,
  kTypeE,
  kBias,
  kActivation,
  kActivationComputeType,
  kActivationNoGuard,
  kScaleAB,
  kScaleCD,
  kScaleAlphaVector,
  // Of the solution's type.
  kBetaZero,
  kAmaxD,
  kAmaxSplit,
  kBiasType,
  kBiasSource,
  kBiasSide,
  kActivationFunction,
  // Of the device.
  kXccPowerOfTwo,
  kXccDividesCus,
  kXccDividesGroup,
  kDynamicQueue,
  // Of the sizes.
  kMultipleM,
  kMultipleN,
  kMultipleK,
  kMinimumM,
  kMinimumN,
  kEqualStrides,
  kSplitMinimumK,
  kSizeCondition,
  kLoadOffsetA,
  kLoadOffsetB,
  kLoadOffsetC,
  kStoreOffset,
  kSynchronizerSize,
  kWorkgroupCount,
  kWorkItemCount,
  kSplitWorkspaceCap,
  kWorkspace,
};

// The first predicate that failed, with the two numbers that it compared.
struct Rejection {
  Predicate predicate = Predicate::kNone;
  // Of kSizeCondition.
  SizeCondition::Subject subject = {};
  SizeCondition::Relation relation = {};
  int64_t found = 0;
  int64_t limit = 0;

  // True if something failed.
  explicit operator bool() const { return predicate != Predicate::kNone; }
};

// Upstream's name for it: "WorkgroupMappingXCCCheck".
absl::string_view Name(Predicate predicate);
// "228 CUs is not a multiple of WorkGroupMappingXCC 8".
std::string Describe(const Rejection& rejection);

// Whether logic with this header is searched on the device.
bool Serves(const Hardware& hardware, const Device& device);
// Whether it is generic logic standing in on a part with another CU count than the standard one.
bool IsCuFallback(const Hardware& hardware, const Device& device, Behavior behavior);

// The predicates that depend on the device alone. `cu_fallback` is the status as upstream knows
// it: false in the ranked search, IsCuFallback() when one solution is checked.
Rejection CheckDevice(const KernelSpec& spec, const Device& device, Behavior behavior,
                      bool cu_fallback = false);
// Those of a problem-type row.
Rejection CheckTypeRow(const ProblemType& type, const Query& query);
// Those, and the rest that the type alone decides.
Rejection CheckType(const ProblemType& type, const Query& query);
// All but Serves().
Rejection CheckSolution(const Solution& solution, const Query& query, bool cu_fallback);

}  // namespace gemmlogic
