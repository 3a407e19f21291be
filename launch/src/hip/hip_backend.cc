#include <list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/launch/hip.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/split.h"
#include "hip/code_objects.h"
#include "hip/runtime.h"
#ifdef GEMMLOGIC_HIP_HAS_CLUSTERS
#include "hip/cluster_launch.h"
#endif

namespace gemmlogic {
namespace {

// NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it.
void* Pointer(DeviceAddress address) { return reinterpret_cast<void*>(address); }

// The start of the name of the code object in which an installation keeps the kernel.
absl::string_view LikelyStem(const KernelLaunch& kernel) {
  if (kernel.role != KernelLaunch::Role::kMain) return "Kernels.so-";
  absl::string_view shard = kernel.solution.file();
  shard.remove_prefix(shard.rfind('/') + 1);
  return shard.substr(0, shard.rfind(".dat"));
}

class HipBackend : public Backend {
 public:
  HipBackend(const HipRuntime& hip, HipOptions options) : hip_(hip), options_(std::move(options)) {}
  HipBackend(const HipBackend&) = delete;
  HipBackend& operator=(const HipBackend&) = delete;
  ~HipBackend() override {
    for (const Module& module : modules_) static_cast<void>(hip_.unload_module(module.handle));
  }

  absl::Status Probe() {
    int count = 0;
    if (const hipError_t error = hip_.device_count(&count); error != hipSuccess || count == 0) {
      return absl::UnavailableError(
          absl::StrCat("no device: the HIP runtime finds no AMD GPU (hipGetDeviceCount: ",
                       hip_.error_name(error), ")"));
    }
    int ordinal = 0;
    GEMMLOGIC_RETURN_IF_ERROR(hip_.Check(hip_.current_device(&ordinal), "hipGetDevice"));
    hipDeviceProp_t properties = {};
    GEMMLOGIC_RETURN_IF_ERROR(
        hip_.Check(hip_.properties(&properties, ordinal), "hipGetDeviceProperties"));
    name_ = properties.name;
    target_id_ = properties.gcnArchName;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Target* target, ParseTarget(target_id_));
    device_ = MakeDevice(*target, properties.multiProcessorCount);
#ifdef GEMMLOGIC_HIP_HAS_CHIP_ID
    device_.chip_id = static_cast<uint16_t>(
        Attribute(hipDeviceAttributePciChipId, ordinal).value_or(device_.chip_id));
#endif
#ifdef GEMMLOGIC_HIP_HAS_XCC_COUNT
    device_.xcd_count =
        Attribute(hipDeviceAttributeNumberOfXccs, ordinal).value_or(device_.xcd_count);
#endif
    return absl::OkStatus();
  }

  std::string name() const override { return name_; }
  std::optional<Device> device() const override { return device_; }

  absl::StatusOr<Function> Load(const Selector& selector, const KernelLaunch& kernel) override {
    const Solution& solution = kernel.solution;
    if (selector.device().target != device_.target) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the plan is for ", selector.device().target->name, ", and the GPU is ", target_id_));
    }
    if (solution.spec().source_missing &&
        CallInForce(solution.custom_call(), selector.behavior()) == nullptr) {
      return absl::FailedPreconditionError(absl::StrCat("the arguments of ", solution.kernel_name(),
                                                        " are not known without its source"));
    }
    absl::StatusOr<Function> found = Search(LikelyStem(kernel), kernel.name());
    if (!absl::IsNotFound(found.status()) || kernel.role != KernelLaunch::Role::kMain ||
        !solution.spec().handwritten || options_.kernel_sources.empty()) {
      return found;
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(
        std::string code,
        Assemble(options_.assembler, options_.kernel_sources, kernel.name(), target_id_));
    return FunctionIn(absl::StrCat(kernel.name(), ".s"), std::move(code), kernel.name());
  }

  absl::StatusOr<DeviceAddress> Allocate(uint64_t bytes) override {
    void* memory = nullptr;
    GEMMLOGIC_RETURN_IF_ERROR(
        hip_.Check(hip_.allocate(&memory, bytes), "hipMalloc", absl::StrCat(bytes, " bytes")));
    return reinterpret_cast<DeviceAddress>(memory);
  }
  void Free(DeviceAddress address) override { static_cast<void>(hip_.free(Pointer(address))); }
  absl::Status Upload(DeviceAddress to, const void* from, uint64_t bytes) override {
    return hip_.Check(hip_.copy(Pointer(to), from, bytes, hipMemcpyHostToDevice), "hipMemcpy");
  }
  absl::Status Download(void* to, DeviceAddress from, uint64_t bytes) override {
    return hip_.Check(hip_.copy(to, Pointer(from), bytes, hipMemcpyDeviceToHost), "hipMemcpy");
  }
  absl::Status Zero(DeviceAddress address, uint64_t bytes, Stream stream) override {
    return hip_.Check(hip_.fill(Pointer(address), 0, bytes, static_cast<hipStream_t>(stream)),
                      "hipMemsetAsync");
  }

  absl::Status Launch(Function function, const KernelLaunch& kernel, Stream stream) override {
    const auto& [handle, symbol] = *static_cast<const Kernel*>(function);
    last_launched_ = symbol;
    size_t size = kernel.argument_size;
    void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER,
                     const_cast<uint8_t*>(kernel.argument_bytes.data()),
                     HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
    const auto& local = kernel.workgroup_size;
    const auto& groups = kernel.workgroups;
    if (kernel.cluster[0] > 1 || kernel.cluster[1] > 1) {
#ifdef GEMMLOGIC_HIP_HAS_CLUSTERS
      return hip_.Check(
          LaunchClusters(hip_.launch_clusters, handle, groups.data(), local.data(),
                         kernel.cluster.data(), static_cast<hipStream_t>(stream), extra),
          "hipDrvLaunchKernelEx", symbol);
#else
      return absl::UnimplementedError(absl::StrCat(
          symbol, " needs a cluster launch, and gemmlogic was built with a HIP that has none"));
#endif
    }
    return hip_.Check(
        hip_.launch(handle, groups[0] * local[0], groups[1] * local[1], groups[2] * local[2],
                    local[0], local[1], local[2], 0, static_cast<hipStream_t>(stream), nullptr,
                    extra, nullptr, nullptr, 0),
        "hipExtModuleLaunchKernel", symbol);
  }

  // A kernel's own fault comes to light here.
  absl::Status Wait(Stream stream) override {
    return hip_.Check(hip_.synchronize(static_cast<hipStream_t>(stream)), "hipStreamSynchronize",
                      last_launched_);
  }

 private:
  struct Module {
    std::string path;
    std::string code;  // The runtime may read it for as long as the module is loaded.
    hipModule_t handle = nullptr;
  };
  // What a Function points to.
  struct Kernel {
    hipFunction_t handle;
    std::string symbol;
  };

  [[maybe_unused]] std::optional<int> Attribute(hipDeviceAttribute_t attribute, int ordinal) const {
    int value = 0;
    if (hip_.attribute(&value, attribute, ordinal) != hipSuccess || value < 1) return std::nullopt;
    return value;
  }

  absl::StatusOr<Function> Search(absl::string_view likely_stem, absl::string_view symbol) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<std::string> paths,
                               ListCodeObjects(options_.code_objects, target_id_, likely_stem));
    absl::Status failure = absl::NotFoundError(absl::StrCat(
        "none of ", paths.size(), " code objects for ", target_id_, " defines ", symbol));
    for (const std::string& path : paths) {
      absl::StatusOr<Function> function = FunctionInFile(path, symbol);
      if (function.ok()) return function;
      // Another file may have it for the right target.
      if (absl::IsNotFound(failure) && !absl::IsNotFound(function.status())) {
        failure = function.status();
      }
    }
    return failure;
  }

  absl::StatusOr<Function> FunctionInFile(const std::string& path, absl::string_view symbol) {
    for (const Module& module : modules_) {
      if (module.path == path) return FunctionIn(module, symbol);
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(std::string code, ReadFile(path));
    return FunctionIn(path, std::move(code), symbol);
  }

  absl::StatusOr<Function> FunctionIn(const std::string& path, std::string code,
                                      absl::string_view symbol) {
    if (!MayDefine(code, symbol)) return Undefined(path, symbol);
    if (const absl::Status target = CheckTarget(code, target_id_); !target.ok()) {
      return absl::FailedPreconditionError(
          absl::StrCat(path, " defines ", symbol, ", but ", target.message()));
    }
    Module& module = modules_.emplace_back(Module{path, std::move(code)});
    if (const hipError_t error = hip_.load_module(&module.handle, module.code.data());
        error != hipSuccess) {
      modules_.pop_back();
      return hip_.Failure(error, "hipModuleLoadData", absl::StrCat(symbol, " in ", path));
    }
    absl::StatusOr<Function> function = FunctionIn(module, symbol);
    // A search through compressed files must not leave them all on the GPU.
    if (!function.ok()) {
      static_cast<void>(hip_.unload_module(module.handle));
      modules_.pop_back();
    }
    return function;
  }

  absl::StatusOr<Function> FunctionIn(const Module& module, absl::string_view symbol) {
    Kernel kernel = {nullptr, std::string(symbol)};
    const hipError_t error =
        hip_.get_function(&kernel.handle, module.handle, kernel.symbol.c_str());
    if (error == hipErrorNotFound) return Undefined(module.path, symbol);
    GEMMLOGIC_RETURN_IF_ERROR(hip_.Check(error, "hipModuleGetFunction", symbol));
    return &kernels_.emplace_back(std::move(kernel));
  }

  static absl::Status Undefined(absl::string_view path, absl::string_view symbol) {
    return absl::NotFoundError(absl::StrCat(path, " does not define ", symbol));
  }

  const HipRuntime hip_;
  const HipOptions options_;
  std::string name_;
  std::string target_id_;
  Device device_;
  std::list<Module> modules_;
  std::list<Kernel> kernels_;
  absl::string_view last_launched_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Backend>> OpenHipBackend(const HipOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const HipRuntime hip, HipRuntime::Open(options.runtime));
  auto backend = std::make_unique<HipBackend>(hip, options);
  GEMMLOGIC_RETURN_IF_ERROR(backend->Probe());
  return backend;
}

}  // namespace gemmlogic
