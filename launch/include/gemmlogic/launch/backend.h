// The little that launching needs of a GPU runtime.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic {

// The runtime's own handle of a stream, such as a hipStream_t. The null stream is the default one.
using Stream = void*;

// The runtime's own handle of a loaded kernel, such as a hipFunction_t.
using Function = void*;

// One GPU. A backend is used by one thread at a time, and outlives its memory and functions.
class Backend {
 public:
  virtual ~Backend() = default;

  // Returns the name of the hardware for people, such as "AMD Instinct MI300X".
  virtual std::string name() const = 0;

  // Returns the device to select for. The result is empty if no logic is written for this hardware.
  virtual std::optional<Device> device() const { return std::nullopt; }

  // Loads the code of one kernel of a plan that was made with `selector`. It is an error if the
  // code cannot be found.
  virtual absl::StatusOr<Function> Load(const Selector& selector, const KernelLaunch& kernel) = 0;

  // Returns the address of `bytes` of new memory on the GPU, or an error if there is not so much.
  virtual absl::StatusOr<DeviceAddress> Allocate(uint64_t bytes) = 0;

  // Gives back memory that Allocate() returned.
  virtual void Free(DeviceAddress address) = 0;

  // Copies `bytes` from the host to the GPU, and returns when that is done.
  virtual absl::Status Upload(DeviceAddress to, const void* from, uint64_t bytes) = 0;

  // Copies `bytes` from the GPU to the host, and returns when that is done.
  virtual absl::Status Download(void* to, DeviceAddress from, uint64_t bytes) = 0;

  // Queues on `stream` the zeroing of `bytes` at `address`. It may return before that is done.
  virtual absl::Status Zero(DeviceAddress address, uint64_t bytes, Stream stream) = 0;

  // Queues `kernel` on `stream`, with the function that Load() gave for it. It may return before
  // the kernel has run.
  virtual absl::Status Launch(Function function, const KernelLaunch& kernel, Stream stream) = 0;

  // Returns when all that is queued on `stream` is done, with the error of any of it that failed.
  virtual absl::Status Wait(Stream stream) = 0;
};

// Owns memory of a backend, and frees it when it is destroyed. It can be moved, but not copied.
class DeviceBuffer {
 public:
  // Makes a buffer without memory.
  DeviceBuffer() = default;

  // Returns a buffer of `bytes`, or the backend's error. `backend` must outlive the buffer.
  static absl::StatusOr<DeviceBuffer> Allocate(Backend& backend, uint64_t bytes);

  // Returns the address of the memory, or 0 if the buffer has none.
  DeviceAddress address() const { return owner_ ? owner_.get_deleter().address : 0; }

  // Returns the size of the memory in bytes, or 0 if the buffer has none.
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
