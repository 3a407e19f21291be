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

// One condition. They are listed in the order in which they are tested.
enum class Predicate : uint8_t {
  kNone,
  kHardware,
  kPerfMetric,
  // These belong to a problem-type row.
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
  // These belong to a solution's problem type.
  kBetaZero,
  kAmaxD,
  kAmaxSplit,
  kBiasType,
  kBiasSource,
  kBiasSide,
  kActivationFunction,
  // These depend on the device.
  kXccPowerOfTwo,
  kXccDividesCus,
  kXccDividesGroup,
  kDynamicQueue,
  // These depend on the sizes.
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

// The first predicate that failed, with the two numbers that it compared. A default one says that
// none failed.
struct Rejection {
  Predicate predicate = Predicate::kNone;
  // These two say what was compared, and how, if the predicate is kSizeCondition.
  SizeCondition::Subject subject = {};
  SizeCondition::Relation relation = {};
  int64_t found = 0;
  int64_t limit = 0;

  // Returns true if a predicate failed.
  explicit operator bool() const { return predicate != Predicate::kNone; }
};

// Returns upstream's name for the predicate, such as "WorkgroupMappingXCCCheck".
absl::string_view Name(Predicate predicate);

// Returns the reason in words, such as "228 CUs is not a multiple of WorkGroupMappingXCC 8".
std::string Describe(const Rejection& rejection);

struct LogicHeader;
struct LogicSolution;

// Returns the devices that logic with this header is for. The result points into `header`.
Hardware HardwareOf(const LogicHeader& header);

// Returns whether hipBLASLt, with no variable set, ever searches logic with this PerfMetric.
bool IsSelectedMetric(absl::string_view perf_metric);

// Returns whether logic for `hardware` is searched on the device.
bool Serves(const Hardware& hardware, const Device& device);

// Returns whether logic for `hardware` is generic logic that stands in on a part with another CU
// count than the standard one.
bool IsCuFallback(const Hardware& hardware, const Device& device, Behavior behavior);

// Tests the predicates that depend on the device alone. `cu_fallback` is the status as upstream
// knows it: false in the ranked search, and IsCuFallback() when one solution is checked.
Rejection CheckDevice(const KernelSpec& spec, const Device& device, Behavior behavior,
                      bool cu_fallback = false);

// Tests the predicates of a problem-type row, which decide whether its tables are searched.
Rejection CheckTypeRow(const ProblemType& type, const Query& query);

// Does the same for each of the query's Attempts(), and gives no rejection if any of them passes.
Rejection AdmitTypeRow(const ProblemType& type, const Query& query);

// Tests the predicates of a problem-type row, and then the rest that the type alone decides.
Rejection CheckType(const ProblemType& type, const Query& query);

// Tests every predicate but Serves(), for this one query. Most callers want Admit() instead.
Rejection CheckSolution(const Solution& solution, const Query& query, bool cu_fallback);

// Tests the same predicates as the ranked search does, for a solution of a logic file with this
// problem type. The solution must not be faulty.
Rejection CheckSolution(const ProblemType& type, const LogicSolution& solution, const Query& query);

// Returns whether upstream still selects kernels with this schedule, but no longer launches them.
inline bool IsRetired(Schedule schedule, Behavior behavior) {
  return behavior.has(Switch::kGuardedStreamK) &&
         (schedule == Schedule::kStreamKBasic || schedule == Schedule::kStreamKTwoTile);
}

}  // namespace gemmlogic
