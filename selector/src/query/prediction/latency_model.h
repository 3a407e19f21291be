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
  explicit LatencyModel(const Query& query) : LatencyModel(query, Machine(query.device)) {}
  LatencyModel(const Query& query, const Machine& machine);

  // Infinite for a kernel that the model rules out.
  double Cycles(const KernelSpec& spec) const;

 private:
  bool RulesOut(const KernelSpec& spec) const;
  bool HasWrongCacheHint(const KernelSpec& spec) const;

  Machine machine_;
  Query query_;
};

}  // namespace gemmlogic::prediction
