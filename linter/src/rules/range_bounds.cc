#include <algorithm>
#include <limits>

#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// The sizes of a row, in the order of a SizeKey.
struct Dimension {
  absl::string_view name;
  SizeCondition::Subject subject;
};
constexpr Dimension kDimensions[] = {{"M", SizeCondition::Subject::kM},
                                     {"N", SizeCondition::Subject::kN},
                                     {"batch", SizeCondition::Subject::kBatch},
                                     {"K", SizeCondition::Subject::kK}};
constexpr int64_t kInfinite = std::numeric_limits<int64_t>::max();

struct Interval {
  int64_t low = 0;
  int64_t high = kInfinite;
};

std::string ToString(const Interval& interval) {
  if (interval.low == interval.high) return absl::StrCat(interval.low);
  return absl::StrCat(interval.low,
                      interval.high == kInfinite ? " and up" : absl::StrCat(" to ", interval.high));
}

Interval Accepted(const LogicSolution& solution, SizeCondition::Subject subject) {
  using Relation = SizeCondition::Relation;
  Interval accepted;
  if (subject == SizeCondition::Subject::kK && solution.spec.handwritten) {
    accepted.low = solution.spec.multiple_k;
  }
  for (const SizeCondition& condition : solution.conditions) {
    if (condition.subject != subject) continue;
    const int64_t value = std::clamp<int64_t>(condition.value, -1, kInfinite - 1);
    const Relation relation = condition.relation;
    if (relation == Relation::kEqual || relation == Relation::kAtLeast ||
        relation == Relation::kGreater) {
      accepted.low = std::max(accepted.low, relation == Relation::kGreater ? value + 1 : value);
    }
    if (relation == Relation::kEqual || relation == Relation::kAtMost ||
        relation == Relation::kLess) {
      accepted.high = std::min(accepted.high, relation == Relation::kLess ? value - 1 : value);
    }
  }
  return accepted;
}

// Returns what is wrong with one dimension of a row, or an empty string.
std::string WrongBounds(const LogicFile& logic, size_t row, size_t dimension) {
  const int64_t upper = logic.upper_bounds[row][dimension];
  const int64_t lower = logic.rows[row].size[dimension];
  const Interval range = {lower == kUnbounded ? 1 : lower, upper == kUnbounded ? kInfinite : upper};
  if (range.low > range.high) return absl::StrCat(ToString(range), ", which is empty");
  const Interval accepted =
      Accepted(logic.solutions[logic.rows[row].solution], kDimensions[dimension].subject);
  if (std::max<int64_t>(range.low, 1) >= accepted.low && range.high <= accepted.high) return "";
  return absl::StrCat(ToString(range), ", but its kernel takes only ", ToString(accepted));
}

void CheckRangeBounds(const CheckedFile& file, Reporter& reporter) {
  const LogicFile& logic = file.logic;
  for (size_t row = 0; row < logic.upper_bounds.size(); ++row) {
    for (size_t dimension = 0; dimension < std::size(kDimensions); ++dimension) {
      const std::string fault = WrongBounds(logic, row, dimension);
      if (fault.empty()) continue;
      reporter.Report(
          {.at = logic.RowNode(logic.rows[row]).item(0).item(2 * dimension).position(),
           .subject = RowIdentity(logic, row),
           .topic = kDimensions[dimension].name,
           .message = absl::StrCat("the range of ", kDimensions[dimension].name, " is ", fault)});
    }
  }
}

}  // namespace

extern const Rule kRangeBounds = {
    .info =
        {
            .name = "range-bounds",
            .severity = Severity::kError,
            .what = "A Range row is empty, or reaches past the sizes that its kernel accepts.",
            .why = "Only the first range that contains a size is tried. If its kernel turns the "
                   "size down, no other range is asked.",
            .example = "AssertSizeLessThan: {1: 5}  # N < 5\n"
                       "# ...\n"
                       "- - [9, -1, 3, 8, 1, 1, 8, -1]  # N from 3 to 8\n"
                       "  - [0, 0.0]",
            .fix = "Write each bound as low, then high, within the kernel's AssertSize* limits.",
        },
    .check_file = CheckRangeBounds,
};

}  // namespace gemmlogic::lint
