#pragma once

#include <cstdint>
#include <cstring>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/data_type.h"

namespace gemmlogic {

// Packs one kernel's arguments without alignment. What does not fit is remembered for Finish().
class ArgumentWriter {
 public:
  ArgumentWriter(KernelLaunch& kernel, uint32_t kernel_index, std::vector<ArgumentField>* fields)
      : kernel_(kernel), kernel_index_(kernel_index), fields_(fields) {}

  template <typename T>
  void Put(const char* name, T value) {
    // Read once: the bytes written could alias it, for all the compiler knows.
    const uint64_t offset = size_;
    if (offset + sizeof(T) <= KernelLaunch::kMaxArgumentBytes) {
      std::memcpy(&kernel_.argument_bytes[offset], &value, sizeof(T));
    }
    if (fields_ != nullptr) Record(name, sizeof(T));
    size_ = offset + sizeof(T);
  }

  void Address(const char* name, DeviceAddress address) { Put(name, address); }
  // Bits that are packed already.
  void Word(const char* name, uint32_t bits) { Put(name, bits); }
  // A size, count or stride in 32 bits.
  void Count(const char* name, uint64_t value) {
    Require(name, value, UINT32_MAX);
    Word(name, static_cast<uint32_t>(value));
  }
  void Require(const char* name, uint64_t value, uint64_t most) {
    if (value > most && too_wide_.name == nullptr) [[unlikely]]
      too_wide_ = {name, value, most};
  }
  // A real number as `type`.
  void Scalar(const char* name, double value, DataType type) {
    if (type == DataType::kF32) return Put(name, static_cast<float>(value));
    OtherScalar(name, value, type);
  }
  void Zeros(const char* name, uint64_t bytes);
  void AlignTo8() { Zeros("padding", -size_ % 8); }

  absl::Status Finish() {
    kernel_.argument_size = static_cast<uint32_t>(size_);
    const bool fits = too_wide_.name == nullptr && size_ <= KernelLaunch::kMaxArgumentBytes;
    return fits ? absl::OkStatus() : Refusal();
  }

 private:
  void OtherScalar(const char* name, double value, DataType type);
  [[gnu::cold]] void Record(const char* name, uint64_t bytes);
  absl::Status Refusal() const;

  KernelLaunch& kernel_;
  uint32_t kernel_index_;
  std::vector<ArgumentField>* fields_;
  uint64_t size_ = 0;
  struct {
    const char* name = nullptr;
    uint64_t value = 0;
    uint64_t most = 0;
  } too_wide_;
};

}  // namespace gemmlogic
