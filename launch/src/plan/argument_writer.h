// Writes the bytes of a kernel's arguments.
#pragma once

#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/data_type.h"
#include "plan/refuse.h"

namespace gemmlogic {

// Where the names and places of one kernel's arguments go.
struct FieldLog {
  std::vector<ArgumentField>* fields;  // It is null if nobody asks for them.
  uint32_t kernel;                     // The kernel's index in its plan.
};

// Packs one kernel's arguments without alignment. A value that does not fit its field is
// remembered for Finish(). No fixed layout fills three quarters of the buffer, so only a kernel
// that lists its own arguments has to ask for room().
//
// No member passes `this` to another file, so a local writer can stay in registers. Otherwise each
// byte that it writes might change it, for all the compiler knows. That is why the rare work is in
// static functions.
class ArgumentWriter {
 public:
  ArgumentWriter(KernelLaunch& kernel, FieldLog log)
      : kernel_(kernel), log_(log), next_(kernel.argument_bytes.data()) {}

  // Returns how many more bytes fit.
  uint64_t room() const { return KernelLaunch::kMaxArgumentBytes - size(); }

  // Appends the bytes of `value`.
  template <typename T>
  void Put(const char* name, T value) {
    std::memcpy(Take(name, sizeof(T)), &value, sizeof(T));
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
    if (value > most) [[unlikely]] {
      if (excess_.name == nullptr) excess_ = {name, value, most};
    }
  }

  // Appends a real number as `type`.
  void Scalar(const char* name, double value, DataType type) {
    if (type == DataType::kF32) return Put(name, static_cast<float>(value));
    Take(name, Encode(value, type, next_));
  }

  // These append zero bytes: so many, or up to the next multiple of eight.
  void Zeros(const char* name, uint64_t bytes) {
    if (bytes != 0) std::memset(Take(name, bytes), 0, bytes);
  }
  void AlignTo8() { Zeros("padding", -size() % 8); }

  // Sets the kernel's argument size. Returns the error for the first value that did not fit, or OK.
  absl::Status Finish() {
    kernel_.argument_size = static_cast<uint32_t>(size());
    if (excess_.name == nullptr) return absl::OkStatus();
    return Refuse(absl::StatusCode::kOutOfRange, excess_.name, " is ", excess_.value,
                  ", and its kernel argument holds at most ", excess_.most);
  }

 private:
  struct Excess {
    const char* name;
    uint64_t value;
    uint64_t most;
  };

  uint64_t size() const { return next_ - kernel_.argument_bytes.data(); }

  // Returns where the next argument starts, and moves past it.
  uint8_t* Take(const char* name, uint64_t bytes) {
    if (log_.fields != nullptr) [[unlikely]] {
      Record(log_, name, size(), bytes);
    }
    return std::exchange(next_, next_ + bytes);
  }

  // Writes `value` as `type`, and returns its size.
  [[gnu::cold, gnu::noinline]] static uint64_t Encode(double value, DataType type, uint8_t* to);
  [[gnu::cold, gnu::noinline]] static void Record(FieldLog log, const char* name, uint64_t offset,
                                                  uint64_t bytes);

  KernelLaunch& kernel_;
  const FieldLog log_;
  uint8_t* next_;
  Excess excess_ = {};
};

}  // namespace gemmlogic
