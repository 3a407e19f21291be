// A Signature in the making. Each kind of kernel has a file that lists its arguments in their
// order.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "device/signature.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic::kernels {

// It refers to the selector and the launch that it is made for, and starts without arguments.
struct SignatureDraft {
  SignatureDraft(const Selector& bound, const KernelLaunch& launch);

  bool has(Switch id) const { return selector.behavior().has(id); }
  bool has(Field field) const {
    return signature.offsets[static_cast<int>(field)] != Signature::kAbsent;
  }
  bool has_batch_offsets() const { return has(Switch::kRevisedArguments) && !spec.handwritten; }

  // These append arguments that our kernel reads: one of any size, or several of 4 or of 8 bytes.
  void Place(Field field, uint64_t bytes);
  void Words(std::initializer_list<Field> fields);
  void Addresses(std::initializer_list<Field> fields);
  // Appends bytes that it does not read, if they are `present`.
  void SkipIf(bool present, uint64_t bytes) { size += present ? bytes : 0; }

  // These append runs of arguments that several kinds of kernel share. The scales that multiply a
  // sum are passed over if the sum has had them already.
  void Scales(bool sum_is_scaled = false);
  void ActivationArguments();
  void InternalWords();
  void Seed();

  const Selector& selector;
  const KernelLaunch& kernel;
  const ProblemType& type;
  const KernelSpec& spec;
  const CustomCall* custom;
  Signature signature = {};
  uint64_t size = 0;  // The bytes of the arguments so far.
};

// Returns the Unimplemented error for what our kernel cannot stand in for.
absl::Status NoStandIn(absl::string_view what);

// These append all the arguments of a helper, of a main kernel that Tensile generates, and of one
// that has a CustomCall. The last two need the signature's `kind`.
absl::Status DraftHelper(SignatureDraft& draft);
void DraftGenerated(SignatureDraft& draft);
absl::Status DraftHandwritten(SignatureDraft& draft);

}  // namespace gemmlogic::kernels
