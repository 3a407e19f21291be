// Writes the bytes of a kernel's arguments.
#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/status/status.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/data_type.h"

namespace gemmlogic {

// Packs one kernel's arguments without alignment. A value that does not fit its field is
// remembered for Finish(). No fixed layout fills three quarters of the buffer, so only a kernel
// that lists its own arguments has to ask for room().
class ArgumentWriter {
 public:
  // Writes into `kernel`, which is number `kernel_index` of its plan. `fields` may be null.
  ArgumentWriter(KernelLaunch& kernel, uint32_t kernel_index, std::vector<ArgumentField>* fields)
      : next_(kernel.argument_bytes.data()),
        fields_(fields),
        kernel_(kernel),
        kernel_index_(kernel_index) {}

  // Returns how many more bytes fit.
  uint64_t room() const { return KernelLaunch::kMaxArgumentBytes - size(); }

  // Appends the bytes of `value`.
  template <typename T>
  [[gnu::always_inline]] void Put(const char* name, T value) {
    if (fields_ != nullptr) Record(name, sizeof(T));
    // Read once: the bytes written could alias it, for all the compiler knows.
    uint8_t* const at = next_;
    std::memcpy(at, &value, sizeof(T));
    next_ = at + sizeof(T);
  }

  // Appends an address in 64 bits.
  void Address(const char* name, DeviceAddress address) { Put(name, address); }

  // Appends 32 bits that are packed already.
  void Word(const char* name, uint32_t bits) { Put(name, bits); }

  // Appends a size, count or stride, which has to fit 32 bits.
  void Count(const char* name, uint64_t value) {
    Require(name, value, UINT32_MAX);
    Word(name, static_cast<uint32_t>(value));
  }

  // Makes Finish() fail if `value` is above `most`. It appends nothing.
  void Require(const char* name, uint64_t value, uint64_t most) {
    if (value > most) Refuse(name, value, most);
  }

  // Appends a real number as `type`.
  void Scalar(const char* name, double value, DataType type) {
    if (type == DataType::kF32) return Put(name, static_cast<float>(value));
    OtherScalar(name, value, type);
  }

  // These append zero bytes: so many, or up to the next multiple of eight.
  void Zeros(const char* name, uint64_t bytes);
  void AlignTo8() { Zeros("padding", -size() % 8); }

  // Sets the kernel's argument size. Returns the error for the first value that did not fit, or OK.
  absl::Status Finish() {
    kernel_.argument_size = static_cast<uint32_t>(size());
    return status_.ok() ? absl::OkStatus() : status_;
  }

 private:
  uint64_t size() const { return next_ - kernel_.argument_bytes.data(); }
  void OtherScalar(const char* name, double value, DataType type);
  [[gnu::cold]] void Record(const char* name, uint64_t bytes);
  [[gnu::cold]] void Refuse(const char* name, uint64_t value, uint64_t most);

  uint8_t* next_;
  std::vector<ArgumentField>* fields_;
  KernelLaunch& kernel_;
  uint32_t kernel_index_;
  absl::Status status_;
};

}  // namespace gemmlogic
