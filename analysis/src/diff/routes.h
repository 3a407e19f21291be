// What a selector meets on its way to an answer, in a form in which two sides can be compared.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "diff/table_pairs.h"

namespace gemmlogic::analysis {

// The problem types and tables of one side on one device, each in the order of the search among
// those with the same matrices. Others never answer the same problem, so their order has no effect.
struct Route {
  bool operator==(const Route&) const = default;

  std::vector<std::pair<std::string, ProblemType>> types;  // Each is beside its hardware.
  std::vector<const TablePair*> tables;
};

// Finds the routes of the two sides of a diff. The pairs must outlive it.
class RouteFinder {
 public:
  explicit RouteFinder(const std::vector<TablePair>& pairs);

  // Returns the route of a side on `device`, or on its own device if it has one.
  absl::StatusOr<Route> Find(const Side& side, const Device& device) const;

 private:
  std::map<const TableData*, const TablePair*> pair_of_;
};

}  // namespace gemmlogic::analysis
