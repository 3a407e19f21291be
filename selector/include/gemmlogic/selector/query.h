// A problem as selection and launch planning read it.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/selector/environment.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic {

// Where a column-major matrix lies in memory. All four figures count elements.
struct Layout {
  uint64_t rows = 0;
  uint64_t columns = 0;
  uint64_t leading = 0;
  uint64_t batch_stride = 0;
};

// A Problem on a device, with every default worked out.
struct Query {
  // `problem` must have passed Validate().
  Query(const Problem& problem, const Device& on, Behavior under);

  // Returns the sizes as the key of a table has them.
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
  // These two are what is left of the caller's once upstream has stored them.
  int32_t splitk;
  int32_t wgm;

  // The least that a solution's problem type has to offer.
  ProblemType needs;
  DataType c_type;
  DataType bias_type;  // It means something only if `needs` has a bias.
  Activation activation;
  // Selection assumes that beta is not zero. Set this to check a solution for a call whose beta is
  // known.
  bool beta_is_zero = false;
  // The variables that upstream sees. They must outlive the query.
  const Environment* environment = &kEmptyEnvironment;
};

// Turns `query` into what upstream asks next if it finds nothing: an xf32 problem is tried again as
// f32. Returns false, and leaves the query alone, if upstream gives up.
bool NextAttempt(Query& query);

// Returns `query` and then each query that NextAttempt() makes of it.
std::vector<Query> Attempts(const Query& query);

}  // namespace gemmlogic
