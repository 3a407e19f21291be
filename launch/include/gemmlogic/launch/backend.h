// The little that launching needs of a GPU runtime.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic {

// The runtime's own handles, such as a hipStream_t. The null stream is the default one.
using Stream = void*;
using Function = void*;

// One GPU. A backend is used by one thread at a time, and outlives its memory and functions.
class Backend {
 public:
  virtual ~Backend() = default;

  // For people: "AMD Instinct MI300X".
  virtual std::string name() const = 0;
  // The device to select for, if the hardware is one that logic is written for.
  virtual std::optional<Device> device() const { return std::nullopt; }

  // Finds the code of one kernel of a plan that was made with `selector`.
  virtual absl::StatusOr<Function> Load(const Selector& selector, const KernelLaunch& kernel) = 0;

  virtual absl::StatusOr<DeviceAddress> Allocate(uint64_t bytes) = 0;
  virtual void Free(DeviceAddress address) = 0;
  virtual absl::Status Upload(DeviceAddress to, const void* from, uint64_t bytes) = 0;
  virtual absl::Status Download(void* to, DeviceAddress from, uint64_t bytes) = 0;

  // These two are queued on the stream, and may return before the work is done.
  virtual absl::Status Zero(DeviceAddress address, uint64_t bytes, Stream stream) = 0;
  virtual absl::Status Launch(Function function, const KernelLaunch& kernel, Stream stream) = 0;
  virtual absl::Status Wait(Stream stream) = 0;
};

// Owns memory of a backend.
class DeviceBuffer {
 public:
  DeviceBuffer() = default;
  static absl::StatusOr<DeviceBuffer> Allocate(Backend& backend, uint64_t bytes);

  DeviceAddress address() const { return owner_ ? owner_.get_deleter().address : 0; }
  uint64_t size() const { return owner_ ? owner_.get_deleter().bytes : 0; }

 private:
  struct Release {
    DeviceAddress address;
    uint64_t bytes;
    void operator()(Backend* backend) const { backend->Free(address); }
  };

  std::unique_ptr<Backend, Release> owner_;
};

}  // namespace gemmlogic
