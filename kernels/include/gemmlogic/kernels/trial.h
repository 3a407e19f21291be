// Operands with which to try a problem on a backend, and the check of the result.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/backend.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::kernels {

// Makes the operands of one problem, and checks the product afterwards. The inputs are multiples of
// 1/8 from -1 to 1. Every type holds them exactly, and sums of their products are exact in any
// order, so the check can be as tight as D's rounding.
class Trial {
 public:
  // Makes a trial that has no memory yet. `backend` must outlive it, and `problem` must have passed
  // Validate().
  Trial(Backend& backend, const Selector& selector, const Problem& problem, double alpha,
        double beta);

  // Allocates and fills every operand but the workspace and the flags. Matrices of other types than
  // f32, f16 and bf16 are zero.
  absl::Status Prepare();

  // Returns the operands to launch with. Their addresses are 0 until Prepare() has been called.
  const Operands& operands() const { return operands_; }

  // Returns OK if Verify() knows the problem's types and epilogue, and an Unimplemented error if
  // not.
  absl::Status CanVerify() const;

  // Compares D, gaps included, with a plain product on the CPU. Returns the first difference in
  // words, or an empty string if there is none.
  absl::StatusOr<std::string> Verify() const;

 private:
  absl::Status Add(DeviceAddress& address, uint64_t count, DataType type, uint64_t seed);
  uint64_t Span(const Layout& layout) const;
  std::vector<float> PackedA(uint64_t batch) const;
  std::string CheckColumn(const std::vector<float>& a, uint64_t batch, uint64_t column,
                          uint8_t* d) const;

  Backend& backend_;
  const Problem problem_;
  const Query query_;
  Operands operands_;
  std::vector<DeviceBuffer> buffers_;
};

}  // namespace gemmlogic::kernels
