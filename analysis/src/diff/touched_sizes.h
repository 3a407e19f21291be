// Tells the few sizes whose ranked answer an edit of rows can change from all the others.
//
// An Equality or Range table answers a size from the rows that list it, and from no other. So if
// both sides search the same tables in the same order, and only such rows differ, a size that no
// changed row lists has the same ranked answer on both. A grid's row also answers sizes far from
// its key, so nothing is concluded where a grid differs.
//
// For example, one of 40,000 ranges gets another solution. Of the 500,000 sizes around the bounds
// of all of them, a dozen lie in that range, and only those are put to the ranked searches.
#pragma once

#include <vector>

#include "diff/derived_sizes.h"

namespace gemmlogic::analysis {

class TouchedSizes {
 public:
  // Makes the set of all sizes.
  TouchedSizes() = default;
  // Makes the set for a problem that reaches these tables on both sides, in the same order.
  explicit TouchedSizes(const TablePairs& tables);

  // Returns false only if it is certain that both sides give `size` the same ranked answer.
  bool Contains(const SizeKey& size) const;

 private:
  bool all_ = true;
  std::vector<SizeKey> keys_;  // They are sorted.
  std::vector<Row> ranges_;
};

}  // namespace gemmlogic::analysis
