#pragma once

#include <cstdint>

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic {

// A column-major matrix in memory, in elements.
struct Layout {
  uint64_t rows = 0;
  uint64_t columns = 0;
  uint64_t leading = 0;
  uint64_t batch_stride = 0;
};

// A Problem with every default worked out, on a device: what predicates and launches read.
struct Query {
  // `problem` must have passed Validate().
  Query(const Problem& problem, const Device& on, Behavior under);

  SizeKey size() const {
    return {static_cast<int64_t>(m), static_cast<int64_t>(n), static_cast<int64_t>(batch),
            static_cast<int64_t>(k)};
  }

  Device device;
  Behavior behavior;
  uint64_t m;
  uint64_t n;
  uint64_t k;
  uint64_t batch;
  Layout a;
  Layout b;
  Layout c;
  Layout d;
  Layout e;
  uint64_t workspace;
  int32_t splitk;
  int32_t wgm;

  // The least that a solution's problem type has to offer.
  ProblemType needs;
  DataType c_type;
  DataType bias_type;  // Meaningful with needs.bias.
  Activation activation;
  // Selection assumes not. Set it to check a solution for a call whose beta is known.
  bool beta_is_zero = false;
};

}  // namespace gemmlogic
