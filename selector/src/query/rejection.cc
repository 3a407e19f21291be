// The words for a Rejection.

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/selector/predicates.h"

namespace gemmlogic {
namespace {

using enum Predicate;

// How a rejection's two numbers are written.
enum Style : uint8_t { kNumber, kType, kTypeInSet, kFlag, kTransposePair, kScale, kSource };

struct Wording {
  Predicate predicate;
  const char* name;
  Style style;
  const char* text;
};

constexpr Wording kWordings[] = {
    {kNone, "None", kNumber, "accepted"},
    {kHardware, "Hardware", kNumber, "its file is for another architecture, CU count or chip"},
    {kPerfMetric, "PerfMetric", kNumber, "hipBLASLt asks for DeviceEfficiency logic only"},
    {kTransposes, "OperationIdentifierEqual", kTransposePair,
     "the problem is {found}, the kernel {limit}"},
    {kTypeA, "TypesEqual", kType, "A is {found}, the kernel's is {limit}"},
    {kTypeB, "TypesEqual", kType, "B is {found}, the kernel's is {limit}"},
    {kTypeD, "TypesEqual", kType, "D is {found}, the kernel's is {limit}"},
    {kTypeC, "TypesEqual", kType, "C is {found}, the kernel's is {limit}"},
    {kInputTypeA, "TypesEqual", kType, "A is multiplied as {found}, by the kernel as {limit}"},
    {kInputTypeB, "TypesEqual", kType, "B is multiplied as {found}, by the kernel as {limit}"},
    {kHighPrecisionAccumulate, "HighPrecisionAccumulate", kFlag, "high-precision accumulation"},
    {kXf32, "F32XdlMathOp", kFlag, "xf32 arithmetic"},
    {kSparse, "Sparse", kFlag, "a sparse matrix"},
    {kGrouped, "GroupedGemm", kFlag, "a grouped GEMM"},
    {kStridedBatched, "StridedBatched", kFlag, "strided batches"},
    {kFusedAllToAll, "FusedA2A", kFlag, "a fused all-to-all"},
    {kSwizzle, "SwizzleTensor", kFlag, "a swizzled matrix"},
    {kMxBlock, "MXBlock", kNumber,
     "scale blocks have {found} elements, the kernel's {limit} (0 is none)"},
    {kMxScaleType, "DataTypeMXS", kType, "block scales are {found}, the kernel's are {limit}"},
    {kGradient, "UseGradient", kFlag, "a gradient"},
    {kUseE, "UseE", kFlag, "the auxiliary matrix E"},
    {kTypeE, "DataTypeE", kType, "E is {found}, the kernel's is {limit}"},
    {kBias, "UseBias", kFlag, "a bias"},
    {kActivation, "Activation", kFlag, "an activation"},
    {kActivationComputeType, "ActivationComputeType", kType,
     "the activation is computed in {found}, by the kernel in {limit}"},
    {kActivationNoGuard, "ActivationNoGuard", kFlag, "an unguarded activation"},
    {kScaleAB, "UseScaleAB", kScale, "A and B have {found} scales, the kernel has {limit} scales"},
    {kScaleCD, "UseScaleCD", kFlag, "scales for C and D"},
    {kScaleAlphaVector, "UseScaleAlphaVec", kFlag, "an alpha vector along M"},
    {kBetaZero, "BetaZero", kFlag, "beta"},
    {kAmaxD, "AmaxDCheck", kFlag, "an amax output"},
    {kAmaxSplit, "AmaxDCheck", kNumber, "an amax output does not go with a split-K of {found}"},
    {kBiasType, "BiasDataTypeWhiteList", kTypeInSet,
     "the bias is {found}, the kernel takes {limit}"},
    {kBiasSource, "BiasSrcWhiteList", kSource,
     "the bias source is {found}, the kernel's is {limit}"},
    {kBiasSide, "BiasSrcWhiteList", kNumber, "the bias runs along M, the kernel's along N"},
    {kActivationFunction, "ActivationEnumWhiteList", kFlag, "that activation function"},
    {kXccPowerOfTwo, "WorkgroupMappingXCCCheck", kNumber,
     "WorkGroupMappingXCC {found} is not a power of two"},
    {kXccDividesCus, "WorkgroupMappingXCCCheck", kNumber,
     "{found} CUs is not a multiple of WorkGroupMappingXCC {limit}"},
    {kXccDividesGroup, "WorkgroupMappingXCCCheck", kNumber,
     "WorkGroupMappingXCCGroup {found} is not a multiple of WorkGroupMappingXCC {limit}"},
    {kDynamicQueue, "StreamKDynamicQueue", kNumber,
     "a dynamic work queue needs {limit} XCDs, and the device has {found}"},
    {kMultipleM, "Free0SizeMultiple", kNumber,
     "M = {found} is not a multiple of AssertFree0ElementMultiple {limit}"},
    {kMultipleN, "Free1SizeMultiple", kNumber,
     "N = {found} is not a multiple of AssertFree1ElementMultiple {limit}"},
    {kMultipleK, "BoundSizeMultiple", kNumber,
     "K = {found} is not a multiple of AssertSummationElementMultiple {limit}"},
    {kMinimumM, "LeadingFree0SizesGreaterOrEqual", kNumber,
     "M = {found} is less than one read of A, {limit} elements"},
    {kMinimumN, "LeadingFree1SizesGreaterOrEqual", kNumber,
     "N = {found} is less than one read of B, {limit} elements"},
    {kEqualStrides, "CDStridesEqual", kNumber, "C has the stride {found} where D has {limit}"},
    {kSplitMinimumK, "GlobalSplitUCheckMinK", kNumber,
     "K = {found} is less than the {limit} that its GlobalSplitU needs"},
    {kSizeCondition, "SizeAssertion", kNumber, "{subject} = {found} is not {relation} {limit}"},
    {kLoadOffsetA, "BufferLoadOffsetLimitCheck", kNumber,
     "a tile of A spans {found} bytes, and must stay under {limit}"},
    {kLoadOffsetB, "BufferLoadOffsetLimitCheck", kNumber,
     "a tile of B spans {found} bytes, and must stay under {limit}"},
    {kLoadOffsetC, "BufferLoadOffsetLimitCheck_Beta", kNumber,
     "a tile of C spans {found} bytes, and must stay under {limit}"},
    {kStoreOffset, "BufferStoreOffsetLimitCheck", kNumber,
     "a tile of D spans {found} bytes, and must stay under {limit}"},
    {kSynchronizerSize, "SynchronizerSizeCheck", kNumber,
     "it needs {found} synchronizer slots, and there are {limit}"},
    {kWorkgroupCount, "WorkgroupNumberCheck", kNumber, "{found} workgroups are more than {limit}"},
    {kWorkItemCount, "LaunchLimits", kNumber, "{found} work-items are more than {limit}"},
    {kSplitWorkspaceCap, "WorkspaceCheck", kNumber,
     "its split-K copies of D take {found} bytes, more than the {limit} that upstream allows"},
    {kWorkspace, "WorkspaceCheck", kNumber,
     "it needs {found} bytes of workspace, and {limit} are on offer"},
};

constexpr bool IsInOrder() {
  for (size_t i = 0; i < std::size(kWordings); ++i) {
    if (kWordings[i].predicate != static_cast<Predicate>(i)) return false;
  }
  return kWordings[std::size(kWordings) - 1].predicate == kWorkspace;
}
static_assert(IsInOrder());

std::string TypeSet(int64_t bits) {
  std::string text;
  for (int i = 0; i < kDataTypeCount; ++i) {
    if ((bits >> i & 1) == 0) continue;
    absl::StrAppend(&text, text.empty() ? "" : " or ", Info(static_cast<DataType>(i)).bench_name);
  }
  return text.empty() ? "none" : text;
}

std::string Format(Style style, int64_t value) {
  constexpr const char* kScales[] = {"no", "scalar", "vector"};
  switch (style) {
    case kType:
    case kTypeInSet:
      return std::string(Info(static_cast<DataType>(value)).bench_name);
    case kTransposePair:
      return {"NTC"[value / 3], "NTC"[value % 3]};
    case kScale:
      return kScales[value];
    case kSource:
      return {"ABCD"[value]};
    case kNumber:
    case kFlag:
      break;
  }
  return absl::StrCat(value);
}

}  // namespace

absl::string_view Name(Predicate predicate) { return kWordings[static_cast<int>(predicate)].name; }

std::string Describe(const Rejection& rejection) {
  const Wording& wording = kWordings[static_cast<int>(rejection.predicate)];
  if (wording.style == kFlag) {
    return rejection.found != 0
               ? absl::StrCat("the problem has ", wording.text, ", which the kernel lacks")
               : absl::StrCat("the kernel is for ", wording.text, ", which the problem lacks");
  }
  constexpr const char* kSubjects[] = {"M",
                                       "N",
                                       "the batch count",
                                       "K",
                                       "a stride of A",
                                       "a stride of B",
                                       "a stride of C",
                                       "a stride of D",
                                       "flops per byte",
                                       "the device's LDS"};
  constexpr const char* kRelations[] = {"equal to", "greater than", "less than",
                                        "at least", "at most",      "a multiple of"};
  const std::string limit = wording.style == kTypeInSet ? TypeSet(rejection.limit)
                                                        : Format(wording.style, rejection.limit);
  return absl::StrReplaceAll(wording.text,
                             {{"{found}", Format(wording.style, rejection.found)},
                              {"{limit}", limit},
                              {"{subject}", kSubjects[static_cast<int>(rejection.subject)]},
                              {"{relation}", kRelations[static_cast<int>(rejection.relation)]}});
}

}  // namespace gemmlogic
