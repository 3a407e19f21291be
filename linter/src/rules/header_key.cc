#include <algorithm>
#include <vector>

#include "nearest.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

using KeyNames = std::vector<absl::string_view>;

const KeyNames& TopLevelKeys() {
  static const KeyNames* const keys =
      new KeyNames{"ArchitectureName", "CUCount",     "DefaultSolution",
                   "DeviceNames",      "ExactLogic",  "IndexOrder",
                   "Library",          "LibraryType", "MinimumRequiredVersion",
                   "PerfMetric",       "ProblemType", "RangeLogic",
                   "ScheduleName",     "Solutions",   "TileSelectionIndices",
                   "UseKdTree"};
  return *keys;
}

void CheckHeaderMapping(const CheckedFile& file, Node mapping, const KeyNames& known,
                        Reporter& reporter) {
  constexpr size_t kNearMissEdits = 2;
  for (const Member member : mapping.members()) {
    const absl::string_view name = member.name();
    if (std::ranges::count(known, name) != 0) continue;
    const bool misplaced = std::ranges::count(TopLevelKeys(), name) != 0;
    const bool meant_to_count = misplaced || !Nearest(name, known, kNearMissEdits).empty();
    // Classic Tensile has keys of its own.
    if (!meant_to_count && file.dialect == Dialect::kRocblas) continue;
    reporter.Report(
        {.at = member.position(),
         .topic = name,
         .value = member.value().ToCanonical(),
         .message = misplaced ? absl::StrCat(name, " has no effect here")
                              : absl::StrCat("unknown header key ", name, Suggestion(name, known)),
         .at_most = meant_to_count ? Severity::kError : Severity::kWarning});
  }
}

void CheckHeaderKey(const CheckedFile& file, Reporter& reporter) {
  const Node root = file.logic.document.root();
  CheckHeaderMapping(file, root, TopLevelKeys(), reporter);
  CheckHeaderMapping(file, root.item(kVersionItem), {"MinimumRequiredVersion", "UseKdTree"},
                     reporter);
  CheckHeaderMapping(file, root.item(kHardwareItem), {"Architecture", "CUCount", "UseKdTree"},
                     reporter);
}

}  // namespace

extern const Rule kHeaderKey = {
    .info =
        {
            .name = "header-key",
            .severity = Severity::kError,
            .what = "The header has a key that upstream does not read.",
            .why = "The build drops it without a word: with CUCount misspelt, tuning for one part "
                   "is used on all. A key that is no near miss of a known one is a warning, and "
                   "passes in rocBLAS logic.",
            .example = "ArchitectureName: gfx942\n"
                       "CuCount: 80",
            .fix = "Mend the spelling, or remove the key.",
        },
    .check_file = CheckHeaderKey,
};

}  // namespace gemmlogic::lint
