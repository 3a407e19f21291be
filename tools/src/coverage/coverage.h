// What each device really gets from a library. It observes the selector and its predicates, and
// holds no condition of its own.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "coverage/admission.h"
#include "coverage/selections.h"
#include "coverage/type_matrix.h"
#include "gemmlogic/selector/library.h"
#include "shapes/shape.h"

namespace gemmlogic::tools {

// It refers to the library.
struct DeviceCoverage {
  Device device;
  Admission admission;
  std::vector<TypeRow> matrix;
  Selections selections;
};

// Each named device of the library's architectures, and for logic that serves none of them a
// device that it does serve.
std::vector<Device> DevicesOf(const Library& library);

// Of `shapes` it takes those that name this device or none. Without any shapes it makes a sweep.
absl::StatusOr<DeviceCoverage> MeasureCoverage(const Library& library, const Selector& selector,
                                               absl::Span<const Shape> shapes);

std::string CoverageText(absl::Span<const DeviceCoverage> devices, Behavior behavior);
std::string CoverageJson(absl::Span<const DeviceCoverage> devices, Behavior behavior);

}  // namespace gemmlogic::tools
