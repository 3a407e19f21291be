// Operands with which to try a problem on a backend, and the check of the result.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/backend.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::kernels {

enum class Input : uint8_t;

// Makes the operands of one problem, and checks the product afterwards.
class Trial {
 public:
  // Makes a trial that has no memory yet. `backend` must outlive it, and `problem` must have passed
  // Validate().
  Trial(Backend& backend, const Selector& selector, const Problem& problem, double alpha,
        double beta);

  // Allocates and fills every operand but the workspace and the flags. Matrices of a type that
  // cannot be verified are zero.
  absl::Status Prepare();

  // Returns the operands to launch with. Their addresses are 0 until Prepare() has been called.
  const Operands& operands() const { return operands_; }

  // Returns OK if Verify() knows the problem's types and epilogue, and an Unimplemented error if
  // not.
  absl::Status CanVerify() const;

  // Compares D, gaps included, with a plain product on the CPU. Returns the first difference in
  // words, or an empty string if there is none. Where batches of D overlap, the product of any of
  // them is right; anything else there is undefined, so it is an error and no difference.
  absl::StatusOr<std::string> Verify() const;

 private:
  absl::Status Add(DeviceAddress& address, uint64_t count, DataType type,
                   std::optional<Input> input);
  uint64_t Span(const Layout& layout) const;
  std::string Difference(uint64_t offset, double found) const;

  Backend& backend_;
  const Problem problem_;
  const Query query_;
  Operands operands_;
  std::vector<DeviceBuffer> buffers_;
};

}  // namespace gemmlogic::kernels
