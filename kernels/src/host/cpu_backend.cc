#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <map>

#include "absl/strings/str_cat.h"
#include "device/gemm.h"
#include "gemmlogic/kernels/backends.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "host/stand_in.h"

namespace gemmlogic::kernels {
namespace {

class CpuBackend : public Backend {
 public:
  std::string name() const override { return "the CPU"; }

  absl::StatusOr<Function> Load(const Selector& selector, const KernelLaunch& kernel) override {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Signature signature, SignatureOf(selector, kernel));
    return &signatures_.emplace_back(signature);
  }

  absl::StatusOr<DeviceAddress> Allocate(uint64_t bytes) override {
    // The system promises more memory than it has, and ends the process that takes it up.
    uint64_t room = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / 2;
    for (const auto& [address, size] : sizes_) room -= size;
    void* memory = bytes <= room ? std::malloc(bytes) : nullptr;
    if (memory == nullptr) {
      return absl::ResourceExhaustedError(absl::StrCat(
          "cannot allocate ", bytes, " bytes: the CPU backend takes at most half of the memory"));
    }
    // As on a GPU, fresh memory is not zero. These bytes are NaN in every type.
    std::memset(memory, 0xFF, bytes);
    sizes_[memory] = bytes;
    return BitCast<DeviceAddress>(memory);
  }
  void Free(DeviceAddress address) override {
    sizes_.erase(BitCast<void*>(address));
    std::free(BitCast<void*>(address));
  }
  absl::Status Upload(DeviceAddress to, const void* from, uint64_t bytes) override {
    std::memcpy(BitCast<void*>(to), from, bytes);
    return absl::OkStatus();
  }
  absl::Status Download(void* to, DeviceAddress from, uint64_t bytes) override {
    std::memcpy(to, BitCast<void*>(from), bytes);
    return absl::OkStatus();
  }
  absl::Status Zero(DeviceAddress address, uint64_t bytes, Stream /*stream*/) override {
    std::memset(BitCast<void*>(address), 0, bytes);
    return absl::OkStatus();
  }

  absl::Status Launch(Function function, const KernelLaunch& kernel, Stream /*stream*/) override {
    const Signature& signature = *static_cast<const Signature*>(function);
    uint32_t words[kArgumentBytes / 4];
    std::memcpy(words, kernel.argument_bytes.data(), kernel.argument_size);
    const Arguments arguments(signature, words);
    const uint64_t x = kernel.workgroups[0];
    const uint64_t y = kernel.workgroups[1];
    const uint64_t count = x * y * kernel.workgroups[2];
    const auto& size = kernel.workgroup_size;
    std::atomic<bool> stuck = false;
    // A Stream-K workgroup waits only for later ones, so one at a time from the last, none waits.
    ParallelFor(count, SharesTiles(signature.kind) ? 1 : 0, [&](size_t turn) {
      const uint64_t id = count - 1 - turn;
      Workgroup workgroup = {{static_cast<uint32_t>(id % x), static_cast<uint32_t>(id / x % y),
                              static_cast<uint32_t>(id / x / y)},
                             {kernel.workgroups[0], kernel.workgroups[1], kernel.workgroups[2]},
                             size[0] * size[1] * size[2]};
      Lds lds;
      RunWorkgroup(arguments, workgroup, lds);
      if (workgroup.stuck) stuck = true;
    });
    if (!stuck) return absl::OkStatus();
    return absl::InternalError(
        absl::StrCat(kernel.name(), " would hang: it waits for a partial tile that never comes"));
  }

  absl::Status Wait(Stream /*stream*/) override { return absl::OkStatus(); }

 private:
  std::deque<Signature> signatures_;
  std::map<void*, uint64_t> sizes_;
};

}  // namespace

std::unique_ptr<Backend> OpenCpuBackend() { return std::make_unique<CpuBackend>(); }

}  // namespace gemmlogic::kernels
