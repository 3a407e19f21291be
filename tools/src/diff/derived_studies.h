// Which kinds of problem a change can touch, on which devices, and through which tables.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "diff/derived_sizes.h"
#include "diff/report.h"

namespace gemmlogic::tools {

// The devices that some of this logic serves: each product and partition, and each CU count and
// chip id that a header names. Of those that selection cannot tell apart, the first.
std::vector<Device> DeviceVariants(const std::vector<LogicHeader>& logic);

struct DerivedStudy {
  Study study;
  TablePairs tables;  // Those that it reaches on any of its devices.
  // Whether an answer can differ at a size that is no table's key.
  bool differs_between_keys = false;
};

absl::StatusOr<std::vector<DerivedStudy>> DeriveStudies(const Sides& sides,
                                                        const std::vector<TablePair>& pairs,
                                                        const std::vector<Device>& devices);

}  // namespace gemmlogic::tools
