#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::analysis {

std::string Identity(const Solution& solution) {
  return absl::StrCat(solution.file(), "#", solution.position());
}

absl::StatusOr<SolutionPlace> SolutionPlace::Parse(absl::string_view text) {
  const size_t mark = text.rfind('#');
  SolutionPlace place = {std::string(text.substr(0, mark))};
  if (mark == absl::string_view::npos ||
      !absl::SimpleAtoi(text.substr(mark + 1), &place.position)) {
    return absl::InvalidArgumentError("expected FILE#POSITION, with a position counted from 0");
  }
  return place;
}

std::string EstimateReason(const Choice& choice) {
  if (choice.predicted) return "ranked by a latency model";
  if (const absl::string_view key = choice.solution.unknown_key(); !key.empty()) {
    return absl::StrCat("the logic has the key ", Quoted(key), ", which gemmlogic does not know");
  }
  return choice.estimate() ? "the custom kernel's source was not given" : "";
}

std::string DescribeFallback(size_t pool_size) {
  return absl::StrCat(
      "none is ranked, so hipBLASLt runs an arbitrary solution that accepts the problem",
      pool_size == 0 ? "" : absl::StrCat(", from a pool of ", pool_size));
}

}  // namespace gemmlogic::analysis
