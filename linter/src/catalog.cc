// The list of rules. A new one is a file below rules/ and its name in the two places here.

#include <vector>

#include "gemmlogic/internal/text.h"
#include "nearest.h"
#include "rule_set.h"

namespace gemmlogic::lint {

extern const Rule kActivationType, kArchFolder, kBiasTypeHole, kBiasWorkspace, kCuCountFolder,
    kCustomKernelMissing, kCustomKernelType, kDanglingRow, kDeadRow, kDeviceIds, kDuplicateKey,
    kDuplicateName, kDuplicateSize, kDuplicateSolution, kGemmType, kGridOutlier, kHeaderKey,
    kHeaderLines, kHeaderShape, kInvalidSolution, kIsaArch, kKernelName, kKeyOrder, kLdsCapacity,
    kLibraryType, kLibraryTypeFolder, kListLayout, kLockedOut, kMacroTile, kMatrixInstruction,
    kMissingUid, kNoFallback, kNonzeroSpeed, kParameterType, kParameterValue, kPerfMetric,
    kProblemTypeCopy, kProblemTypeName, kRangeBounds, kRedundantDefault, kRetiredStreamK, kRowShape,
    kRowSize, kRowSpeed, kSiblingDefaults, kSiblingMismatch, kSizeConflict, kSolutionIndex,
    kSolutionUid, kStaleName, kStrayFile, kStreamKGrid, kUnknownKey, kUnknownTarget,
    kUnreferencedSolution, kWavefrontSize, kWorkGroup, kXccMapping, kYamlAlias;

const std::vector<const Rule*>& Catalog() {
  static const std::vector<const Rule*> rules = {&kActivationType,   &kArchFolder,
                                                 &kBiasTypeHole,     &kBiasWorkspace,
                                                 &kCuCountFolder,    &kCustomKernelMissing,
                                                 &kCustomKernelType, &kDanglingRow,
                                                 &kDeadRow,          &kDeviceIds,
                                                 &kDuplicateKey,     &kDuplicateName,
                                                 &kDuplicateSize,    &kDuplicateSolution,
                                                 &kGemmType,         &kGridOutlier,
                                                 &kHeaderKey,        &kHeaderLines,
                                                 &kHeaderShape,      &kInvalidSolution,
                                                 &kIsaArch,          &kKernelName,
                                                 &kKeyOrder,         &kLdsCapacity,
                                                 &kLibraryType,      &kLibraryTypeFolder,
                                                 &kListLayout,       &kLockedOut,
                                                 &kMacroTile,        &kMatrixInstruction,
                                                 &kMissingUid,       &kNoFallback,
                                                 &kNonzeroSpeed,     &kParameterType,
                                                 &kParameterValue,   &kPerfMetric,
                                                 &kProblemTypeCopy,  &kProblemTypeName,
                                                 &kRangeBounds,      &kRedundantDefault,
                                                 &kRetiredStreamK,   &kRowShape,
                                                 &kRowSize,          &kRowSpeed,
                                                 &kSiblingDefaults,  &kSiblingMismatch,
                                                 &kSizeConflict,     &kSolutionIndex,
                                                 &kSolutionUid,      &kStaleBaseline,
                                                 &kStaleKnownBug,    &kStaleName,
                                                 &kStrayFile,        &kStreamKGrid,
                                                 &kUnknownKey,       &kUnknownTarget,
                                                 &kUnreadableFile,   &kUnreferencedSolution,
                                                 &kWavefrontSize,    &kWorkGroup,
                                                 &kXccMapping,       &kYamlAlias,
                                                 &kYamlSyntax};
  return rules;
}

const std::vector<const RuleInfo*>& Rules() {
  static const std::vector<const RuleInfo*> infos = [] {
    std::vector<const RuleInfo*> all;
    for (const Rule* rule : Catalog()) all.push_back(&rule->info);
    return all;
  }();
  return infos;
}

absl::StatusOr<const RuleInfo*> FindRule(absl::string_view name) {
  std::vector<absl::string_view> names;
  for (const RuleInfo* rule : Rules()) {
    if (rule->name == name) return rule;
    names.push_back(rule->name);
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "unknown rule ", Quoted(name), " (`gemmlogic rules` lists them)", Suggestion(name, names)));
}

}  // namespace gemmlogic::lint
