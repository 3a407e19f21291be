// Names, describes and compares solutions. Part of gemmlogic::analysis.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/wording.h"

namespace gemmlogic::analysis {

// Returns "FILE#POSITION", which identifies a solution within its library.
std::string Identity(const Solution& solution);

// The two parts of an Identity(), as Library::FindAt() takes them.
struct SolutionPlace {
  // Reads "FILE#POSITION". Any other text is an error.
  static absl::StatusOr<SolutionPlace> Parse(absl::string_view text);

  std::string file;
  uint32_t position = 0;
};

// These describe a solution's tile and a row's key.
using gemmlogic::DescribeRow;
using gemmlogic::DescribeTile;

// Says why upstream might choose otherwise. The text is empty if the choice is no estimate.
std::string EstimateReason(const Choice& choice);

// Returns all that is known of a solution, as the line of JSON that `gemmlogic show` prints.
std::string SolutionJson(const Solution& solution);

// A parameter, or a field of the problem type, in which two solutions differ.
struct ParameterChange {
  std::string name;
  // A value is empty on the side that lacks the parameter.
  std::string old_value;
  std::string new_value;

  bool operator==(const ParameterChange&) const = default;
};

// Returns what differs between two solutions, of one library or of two. The tile and the splitting
// come first, then the other parameters by name, and last the problem type. If either solution is
// from an installed library, only what both sides have is compared.
std::vector<ParameterChange> Differences(const Solution& old_one, const Solution& new_one);

// Returns whether two solutions have no Differences(), and is quicker than listing them.
bool SameSolution(const Solution& old_one, const Solution& new_one);

// Says that nothing is ranked and that hipBLASLt's own pick is arbitrary. It names the size of the
// pool unless that is given as 0.
std::string DescribeFallback(size_t pool_size = 0);

// Returns SolutionJson() with the profile under which the solution's library was read.
std::string SolutionJson(const Solution& solution, Behavior behavior);

}  // namespace gemmlogic::analysis
