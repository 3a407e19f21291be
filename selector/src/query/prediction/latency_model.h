// An analytical estimate of a kernel's running time, by which Prediction libraries are ranked. It
// follows Origami, the model in hipBLASLt; docs/prediction.md says how closely.
//
// All of it is pure and allocates nothing.
#pragma once

#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/selector/query.h"
#include "query/prediction/machine.h"

namespace gemmlogic::prediction {

// For one problem on one device.
class LatencyModel {
 public:
  // Follows the revision of the query's behaviour, with the nominal facts of its device.
  explicit LatencyModel(const Query& query);

  // Returns the query as the model puts it to the splitter.
  const Query& query() const { return query_; }
  const Machine& machine() const { return machine_; }
  Revision revision() const { return machine_.revision; }

  // Returns whether one iteration of A and B fits the LDS.
  bool FitsLds(const KernelSpec& spec) const;

  // Returns the kernel's cycles, or infinity if the model rules it out.
  double Cycles(const KernelSpec& spec) const;

 private:
  bool RulesOut(const KernelSpec& spec) const;
  bool HasWrongCacheHint(const KernelSpec& spec) const;

  Machine machine_;
  Query query_;
};

}  // namespace gemmlogic::prediction
