#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/sweep.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "sweep/axes.h"

namespace gemmlogic::analysis {
namespace {

absl::Status CheckSweptSize(int64_t size) {
  if (IsTableSize(size)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("the size ", size, " is not from 0 to ", limits::kProblemSize));
}

absl::StatusOr<Problem> OneProblem(const std::vector<FieldSetting>& settings,
                                   decltype(&MakeShapes) make) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, make(settings));
  if (shapes.size() == 1) return shapes.front().problem;
  return absl::InvalidArgumentError("a group of several GEMMs cannot be swept");
}

// Returns the size that the setting at `index` stands for. That is found by trying two values, as
// a convention among the settings may give it to another size than its name says.
absl::StatusOr<SizeAxis> AxisOfSetting(std::vector<FieldSetting> settings, size_t index,
                                       decltype(&MakeShapes) make) {
  constexpr int64_t kTrial = 2;
  settings[index].value = absl::StrCat(kTrial);
  GEMMLOGIC_ASSIGN_OR_RETURN(const Problem smaller, OneProblem(settings, make));
  settings[index].value = absl::StrCat(kTrial + 1);
  GEMMLOGIC_ASSIGN_OR_RETURN(const Problem larger, OneProblem(settings, make));
  for (const SizeAxis axis : {SizeAxis::kM, SizeAxis::kN, SizeAxis::kBatch, SizeAxis::kK}) {
    Problem grown = smaller;
    ++(grown.*MemberOf(axis));
    if (grown == larger) return axis;
  }
  return absl::InvalidArgumentError("only m, n, k and the batch count can be swept");
}

}  // namespace

absl::string_view Name(SizeAxis axis) {
  constexpr absl::string_view kNames[] = {"m", "n", "batch", "k"};
  return kNames[PlaceOf(axis)];
}

absl::StatusOr<SizeRange> SizeRange::Between(int64_t first, int64_t last, int64_t step) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckSweptSize(first));
  GEMMLOGIC_RETURN_IF_ERROR(CheckSweptSize(last));
  if (last < first) {
    return absl::InvalidArgumentError(
        absl::StrCat("the range ends at ", last, ", below its start ", first));
  }
  if (step < 1) {
    return absl::InvalidArgumentError(
        absl::StrCat("the step is ", step, ", and has to be 1 or more"));
  }
  // "1:2:4096" is how MATLAB and seq order a range, and would quietly be the size 1 alone.
  if (last > first && step > last) {
    return absl::InvalidArgumentError(absl::StrCat("the step ", step, " is above the last size ",
                                                   last, "; a range is FIRST:LAST:STEP"));
  }
  SizeRange range;
  range.first_ = first;
  range.step_ = step;
  range.count_ = (last - first) / step + 1;
  return range;
}

absl::StatusOr<SizeRange> SizeRange::Of(std::vector<int64_t> sizes) {
  if (sizes.empty()) return absl::InvalidArgumentError("the list has no size");
  for (const int64_t size : sizes) GEMMLOGIC_RETURN_IF_ERROR(CheckSweptSize(size));
  std::ranges::sort(sizes);
  sizes.erase(std::unique(sizes.begin(), sizes.end()), sizes.end());
  SizeRange range;
  range.count_ = sizes.size();
  range.listed_ = std::move(sizes);
  return range;
}

absl::StatusOr<SizeRange> SizeRange::Parse(absl::string_view text) {
  const bool is_range = absl::StrContains(text, ':');
  const auto malformed = [&] {
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not FIRST:LAST, FIRST:LAST:STEP or a list such as 1,8,64"));
  };
  std::vector<int64_t> numbers;
  for (absl::string_view part : absl::StrSplit(text, is_range ? ':' : ',')) {
    part = absl::StripAsciiWhitespace(part);
    const absl::StatusOr<int64_t> number = ParseInteger(part);
    // A leading zero shows a thousands separator, as in "4,096".
    if (!number.ok() || (part.size() > 1 && part[0] == '0')) return malformed();
    numbers.push_back(*number);
  }
  if (!is_range) return Of(std::move(numbers));
  if (numbers.size() == 2) return Between(numbers[0], numbers[1]);
  return numbers.size() == 3 ? Between(numbers[0], numbers[1], numbers[2]) : malformed();
}

Problem SweptProblem::At(int64_t size, int64_t across_size) const {
  Problem sized = problem;
  sized.*MemberOf(along.axis) = size;
  if (across) sized.*MemberOf(across->axis) = across_size;
  return sized;
}

absl::StatusOr<SweptProblem> MakeSweptProblem(const std::vector<FieldSetting>& settings,
                                              decltype(&MakeShapes) make) {
  std::vector<FieldSetting> fixed = settings;
  std::vector<size_t> places;
  std::vector<SweptSize> swept;
  for (size_t i = 0; i < fixed.size(); ++i) {
    if (fixed[i].value.find_first_of(":,") == std::string::npos) continue;
    const absl::StatusOr<SizeRange> sizes = SizeRange::Parse(fixed[i].value);
    if (!sizes.ok()) return Annotate(fixed[i].name, sizes.status());
    fixed[i].value = absl::StrCat((*sizes)[0]);
    places.push_back(i);
    swept.push_back({.sizes = *sizes});
  }
  if (swept.empty() || swept.size() > 2) {
    return absl::InvalidArgumentError(
        absl::StrCat("one or two of m, n, k and the batch count have to be a range such as 1:8192 "
                     "or a list such as 1,8,64, and ",
                     swept.empty() ? "none is" : absl::StrCat(swept.size(), " are")));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Problem problem, OneProblem(fixed, make));
  for (size_t i = 0; i < swept.size(); ++i) {
    const absl::StatusOr<SizeAxis> axis = AxisOfSetting(fixed, places[i], make);
    if (!axis.ok()) return Annotate(fixed[places[i]].name, axis.status());
    swept[i].axis = *axis;
  }
  std::ranges::sort(swept, {}, &SweptSize::axis);
  return SweptProblem{problem, swept.front(),
                      swept.size() == 2 ? std::optional(swept.back()) : std::nullopt};
}

}  // namespace gemmlogic::analysis
