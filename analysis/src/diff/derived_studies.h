// Derives the problems that a change can touch: their kinds, their devices and the tables that they
// reach. derived_sizes.h then gives the sizes.
//
// For each device, both sides' selectors list the tables that they search. The kinds of problem
// come from the affected logic that serves the device. A study is one kind with all the devices of
// a target on which it reaches that logic, so that its sizes are derived once for all of them.
//
// For example, a commit adds a row to the Equality file for gfx942 NN f16 with 228 CUs. Only
// the devices with 228 CUs are served by it, so there is one study, of plain NN f16 on those. It
// reaches that table and the generic grid behind it. The grid is the same on both sides, so
// `differs_between_keys` is false, and only at a key can the ranked answer change. But the row's
// solution also joins the pool for sizes that the grid turns down, so `pool_may_differ` is true.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diff/derived_sizes.h"
#include "diff/touched_sizes.h"
#include "gemmlogic/analysis/diff.h"

namespace gemmlogic::analysis {

// Returns the devices that some of this logic serves: each product and partition, and each CU count
// and chip id that a header names. Of those that selection cannot tell apart, only the first is
// given.
std::vector<Device> DeviceVariants(const std::vector<LogicHeader>& logic);

// A study, with what is needed to derive its sizes.
struct DerivedStudy {
  Study study;
  TablePairs tables;  // It reaches these on one device or another.
  // Whether a table differs that answers sizes which are not its keys.
  bool differs_between_keys = false;
  // Whether any table differs. Its solutions are in the pool of every size that they accept.
  bool pool_may_differ = false;
  // The sizes whose ranked answer may differ on one device or another.
  TouchedSizes touched;
};

// Returns the studies on `devices`. There are none if no affected logic serves any of them.
absl::StatusOr<std::vector<DerivedStudy>> DeriveStudies(const Sides& sides,
                                                        const std::vector<TablePair>& pairs,
                                                        const std::vector<Device>& devices);

}  // namespace gemmlogic::analysis
