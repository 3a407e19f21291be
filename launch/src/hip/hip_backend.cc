#include <algorithm>
#include <array>
#include <cstring>
#include <list>
#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/stepping.h"
#include "gemmlogic/launch/hip.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/split.h"
#include "hip/kernel_finder.h"
#include "hip/runtime.h"

namespace gemmlogic {
namespace {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it.
void* Pointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

// What the runtime says about its current device.
struct Gpu {
  std::string name;
  std::string target_id;
  Device device;
};

// Returns nothing if the runtime is too old to know the attribute.
std::optional<int> AskAttribute(const HipRuntime& hip, hip::Attribute attribute, int ordinal) {
  int value = 0;
  // Otherwise the caller's next hipGetLastError would report our question.
  if (hip.DeviceGetAttribute(&value, attribute, ordinal) != hip::kSuccess) hip.GetLastError();
  return value > 0 ? std::optional(value) : std::nullopt;
}

absl::StatusOr<Gpu> Probe(const HipRuntime& hip) {
  int count = 0;
  if (const hip::Error error = hip.GetDeviceCount(&count); error != hip::kSuccess || count == 0) {
    return absl::UnavailableError(
        absl::StrCat("no device: the HIP runtime finds no AMD GPU (hipGetDeviceCount of ", hip.path,
                     ": ", hip.GetErrorName(error), ")"));
  }
  int ordinal = 0;
  GEMMLOGIC_RETURN_IF_ERROR(hip.Check(hip.GetDevice(&ordinal), "hipGetDevice"));
  // Later releases of HIP 5 made the structure longer, so there is room to spare.
  alignas(8) std::array<char, 2 * hip::kProperties.bytes> properties = {};
  GEMMLOGIC_RETURN_IF_ERROR(
      hip.Check(hip.GetDeviceProperties(properties.data(), ordinal), "hipGetDeviceProperties"));
  const auto text_at = [&](size_t offset) {
    return std::string(&properties[offset], strnlen(&properties[offset], hip::kNameBytes));
  };
  Gpu gpu = {text_at(0), text_at(hip.properties.target_id)};
  const auto int_at = [&](size_t offset) {
    int value = 0;
    std::memcpy(&value, &properties[offset], sizeof(value));
    return value;
  };
  GEMMLOGIC_ASSIGN_OR_RETURN(const Target* target, ParseTarget(gpu.target_id));
  // An early stepping gives the name of its base. Like hipBLASLt, we know it by its revision.
  const Target* stepping = FindStepping(target->name, target->family);
  if (stepping != nullptr && int_at(hip.properties.revision) == 0) target = stepping;
  Device& device = gpu.device = MakeDevice(*target, int_at(hip.properties.cu_count));
  device.chip_id =
      static_cast<uint16_t>(AskAttribute(hip, hip::kChipId, ordinal).value_or(device.chip_id));
  device.xcd_count = AskAttribute(hip, hip::kXccCount, ordinal).value_or(device.xcd_count);
  return gpu;
}

class HipBackend : public Backend {
 public:
  HipBackend(HipRuntime hip, Gpu gpu, const HipOptions& options)
      : hip_(std::move(hip)),
        gpu_(std::move(gpu)),
        finder_(options, *gpu_.device.target, gpu_.target_id) {}
  HipBackend(const HipBackend&) = delete;
  HipBackend& operator=(const HipBackend&) = delete;
  ~HipBackend() override {
    for (const auto& [code, module] : modules_) hip_.ModuleUnload(module);
  }

  std::string name() const override { return absl::StrCat(gpu_.name, " through ", hip_.path); }
  std::optional<Device> device() const override { return gpu_.device; }

  absl::StatusOr<Function> Load(const Selector& selector, const KernelLaunch& kernel) override {
    const Solution& solution = kernel.solution;
    if (selector.device().target != gpu_.device.target) {
      return absl::FailedPreconditionError(
          absl::StrCat("the plan is for ", selector.device().target->name, ", and the GPU is ",
                       gpu_.device.target->name));
    }
    if (solution.spec().source_missing &&
        CallInForce(solution.custom_call(), selector.behavior()) == nullptr) {
      return absl::FailedPreconditionError(absl::StrCat("the arguments of ", solution.kernel_name(),
                                                        " are not known without its source"));
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const KernelFinder::Found found, finder_.Find(kernel));
    Kernel loaded = {nullptr, std::string(kernel.name())};
    const std::string subject = absl::StrCat(loaded.symbol, " in ", found.path);
    if (!modules_.contains(found.code)) {
      // The runtime gets the very ELF file that was checked, and has nothing left to unpack.
      void* module = nullptr;
      GEMMLOGIC_RETURN_IF_ERROR(hip_.Check(hip_.ModuleLoadData(&module, found.code->elf.data()),
                                           "hipModuleLoadData", subject));
      modules_[found.code] = module;
    }
    GEMMLOGIC_RETURN_IF_ERROR(hip_.Check(
        hip_.ModuleGetFunction(&loaded.handle, modules_[found.code], loaded.symbol.c_str()),
        "hipModuleGetFunction", subject));
    return &kernels_.emplace_back(std::move(loaded));
  }

  absl::StatusOr<DeviceAddress> Allocate(uint64_t bytes) override {
    void* memory = nullptr;
    GEMMLOGIC_RETURN_IF_ERROR(
        hip_.Check(hip_.Malloc(&memory, bytes), "hipMalloc", absl::StrCat(bytes, " bytes")));
    return reinterpret_cast<DeviceAddress>(memory);
  }
  void Free(DeviceAddress address) override { hip_.Free(Pointer(address)); }
  absl::Status Upload(DeviceAddress to, const void* from, uint64_t bytes) override {
    return hip_.Check(hip_.Memcpy(Pointer(to), from, bytes, hip::kHostToDevice), "hipMemcpy");
  }
  absl::Status Download(void* to, DeviceAddress from, uint64_t bytes) override {
    return hip_.Check(hip_.Memcpy(to, Pointer(from), bytes, hip::kDeviceToHost), "hipMemcpy");
  }
  absl::Status Zero(DeviceAddress address, uint64_t bytes, Stream stream) override {
    return hip_.Check(hip_.MemsetAsync(Pointer(address), 0, bytes, stream), "hipMemsetAsync");
  }

  absl::Status Launch(Function function, const KernelLaunch& kernel, Stream stream) override {
    const auto& [handle, symbol] = *static_cast<const Kernel*>(function);
    last_launched_ = symbol;
    size_t size = kernel.argument_size;
    void* extra[] = {Pointer(hip::kBufferPointer),
                     const_cast<uint8_t*>(kernel.argument_bytes.data()), Pointer(hip::kBufferSize),
                     &size, Pointer(hip::kEnd)};
    const auto& local = kernel.workgroup_size;
    const auto& groups = kernel.workgroups;
    if (kernel.cluster[0] <= 1 && kernel.cluster[1] <= 1) {
      return hip_.Check(
          hip_.ExtModuleLaunchKernel(handle, groups[0] * local[0], groups[1] * local[1],
                                     groups[2] * local[2], local[0], local[1], local[2], 0, stream,
                                     nullptr, extra, nullptr, nullptr, 0),
          "hipExtModuleLaunchKernel", symbol);
    }
    if (hip_.DrvLaunchKernelEx == nullptr) {
      return absl::UnimplementedError(
          absl::StrCat(symbol, " needs a cluster launch, and ", hip_.path, " has none"));
    }
    hip::ClusterAttribute cluster;
    hip::LaunchConfig config = {.stream = stream, .attributes = &cluster, .attribute_count = 1};
    std::ranges::copy(kernel.cluster, cluster.workgroups);
    std::ranges::copy(groups, config.workgroups);
    std::ranges::copy(local, config.workgroup_size);
    return hip_.Check(hip_.DrvLaunchKernelEx(&config, handle, nullptr, extra),
                      "hipDrvLaunchKernelEx", symbol);
  }

  // A kernel's own fault comes to light here.
  absl::Status Wait(Stream stream) override {
    return hip_.Check(hip_.StreamSynchronize(stream), "hipStreamSynchronize", last_launched_);
  }

 private:
  // What a Function points to.
  struct Kernel {
    void* handle;
    std::string symbol;
  };

  const HipRuntime hip_;
  const Gpu gpu_;
  KernelFinder finder_;  // The runtime may read its code for as long as a module is loaded.
  std::map<const TargetCode*, void*> modules_;
  std::list<Kernel> kernels_;
  absl::string_view last_launched_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Backend>> OpenHipBackend(const HipOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(HipRuntime hip, HipRuntime::Open(options));
  GEMMLOGIC_ASSIGN_OR_RETURN(Gpu gpu, Probe(hip));
  return std::make_unique<HipBackend>(std::move(hip), std::move(gpu), options);
}

}  // namespace gemmlogic
