#include "solution_place.h"

#include "absl/strings/numbers.h"

namespace gemmlogic::tools {

absl::StatusOr<SolutionPlace> SolutionPlace::Parse(absl::string_view text) {
  const size_t mark = text.rfind('#');
  SolutionPlace place = {std::string(text.substr(0, mark))};
  if (mark == absl::string_view::npos ||
      !absl::SimpleAtoi(text.substr(mark + 1), &place.position)) {
    return absl::InvalidArgumentError("expected FILE#POSITION, with a position counted from 0");
  }
  return place;
}

}  // namespace gemmlogic::tools
