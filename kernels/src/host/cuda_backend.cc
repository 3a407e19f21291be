#include <array>
#include <vector>

#include "absl/strings/str_cat.h"
#include "backend/runtime_library.h"
#include "gemmlogic/kernels/backends.h"
#include "gemmlogic/logic/status_macros.h"
#include "host/stand_in.h"

namespace gemmlogic::kernels {
namespace {

// The kernel for any NVIDIA GPU, or empty where the build had no nvcc.
constexpr char kPtx[] = {
#ifdef GEMMLOGIC_HAS_PTX
#include "kernel_ptx.inc"
#endif
    0};

// CUDA's driver interface is small and stable enough to declare here, which spares its headers.
struct Driver {
  using Result = int;
  using Handle = void*;

  absl::Status Open() {
    RuntimeLibrary library("libcuda.so.1");
    library.Bind("cuGetErrorName", error_name);
    library.Bind("cuInit", init);
    library.Bind("cuDeviceGet", get_device);
    library.Bind("cuDeviceGetName", device_name);
    library.Bind("cuDevicePrimaryCtxRetain", retain_context);
    library.Bind("cuDevicePrimaryCtxRelease_v2", release_context);
    library.Bind("cuCtxSetCurrent", set_context);
    library.Bind("cuModuleLoadData", load_module);
    library.Bind("cuModuleUnload", unload_module);
    library.Bind("cuModuleGetGlobal_v2", get_global);
    library.Bind("cuModuleGetFunction", get_function);
    library.Bind("cuMemAlloc_v2", allocate);
    library.Bind("cuMemFree_v2", free);
    library.Bind("cuMemcpyHtoD_v2", upload);
    library.Bind("cuMemcpyDtoH_v2", download);
    library.Bind("cuMemsetD8Async", fill);
    library.Bind("cuLaunchKernel", launch);
    library.Bind("cuStreamSynchronize", synchronize);
    return library.status();
  }

  absl::Status Check(Result result, absl::string_view call) const {
    if (result == 0) return absl::OkStatus();
    const char* name = nullptr;
    error_name(result, &name);
    return absl::InternalError(absl::StrCat(call, " failed: ", name != nullptr ? name : "?"));
  }

  Result (*error_name)(Result, const char**);
  Result (*init)(unsigned);
  Result (*get_device)(int*, int);
  Result (*device_name)(char*, int, int);
  Result (*retain_context)(Handle*, int);
  Result (*release_context)(int);
  Result (*set_context)(Handle);
  Result (*load_module)(Handle*, const void*);
  Result (*unload_module)(Handle);
  Result (*get_global)(DeviceAddress*, size_t*, Handle, const char*);
  Result (*get_function)(Handle*, Handle, const char*);
  Result (*allocate)(DeviceAddress*, size_t);
  Result (*free)(DeviceAddress);
  Result (*upload)(DeviceAddress, const void*, size_t);
  Result (*download)(void*, DeviceAddress, size_t);
  Result (*fill)(DeviceAddress, unsigned char, size_t, Handle);
  Result (*launch)(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   Handle, void**, void**);
  Result (*synchronize)(Handle);
};

class CudaBackend : public Backend {
 public:
  CudaBackend() = default;
  CudaBackend(const CudaBackend&) = delete;
  CudaBackend& operator=(const CudaBackend&) = delete;
  ~CudaBackend() override {
    for (Driver::Handle module : modules_) cuda_.unload_module(module);
    if (context_ != nullptr) cuda_.release_context(device_);
  }

  absl::Status Open() {
    GEMMLOGIC_RETURN_IF_ERROR(cuda_.Open());
    absl::Status found = cuda_.Check(cuda_.init(0), "cuInit");
    if (found.ok()) found = cuda_.Check(cuda_.get_device(&device_, 0), "cuDeviceGet");
    if (!found.ok()) return absl::UnavailableError(absl::StrCat("no device: ", found.message()));
    GEMMLOGIC_RETURN_IF_ERROR(
        cuda_.Check(cuda_.device_name(name_.data(), static_cast<int>(name_.size()), device_),
                    "cuDeviceGetName"));
    GEMMLOGIC_RETURN_IF_ERROR(
        cuda_.Check(cuda_.retain_context(&context_, device_), "cuDevicePrimaryCtxRetain"));
    return cuda_.Check(cuda_.set_context(context_), "cuCtxSetCurrent");
  }

  std::string name() const override { return name_.data(); }

  // Each function is a module of its own, so that it has a signature of its own.
  absl::StatusOr<Function> Load(const Selector& selector, const KernelLaunch& kernel) override {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Signature signature, SignatureOf(selector, kernel));
    Driver::Handle module = nullptr;
    GEMMLOGIC_RETURN_IF_ERROR(cuda_.Check(cuda_.load_module(&module, kPtx), "cuModuleLoadData"));
    modules_.push_back(module);
    DeviceAddress constant = 0;
    GEMMLOGIC_RETURN_IF_ERROR(cuda_.Check(
        cuda_.get_global(&constant, nullptr, module, "gemmlogic_signature"), "cuModuleGetGlobal"));
    GEMMLOGIC_RETURN_IF_ERROR(Upload(constant, &signature, sizeof(signature)));
    Function function = nullptr;
    GEMMLOGIC_RETURN_IF_ERROR(cuda_.Check(cuda_.get_function(&function, module, "gemmlogic_kernel"),
                                          "cuModuleGetFunction"));
    return function;
  }

  absl::StatusOr<DeviceAddress> Allocate(uint64_t bytes) override {
    DeviceAddress address = 0;
    GEMMLOGIC_RETURN_IF_ERROR(cuda_.Check(cuda_.allocate(&address, bytes),
                                          absl::StrCat("cuMemAlloc of ", bytes, " bytes")));
    return address;
  }
  void Free(DeviceAddress address) override { cuda_.free(address); }
  absl::Status Upload(DeviceAddress to, const void* from, uint64_t bytes) override {
    return cuda_.Check(cuda_.upload(to, from, bytes), "cuMemcpyHtoD");
  }
  absl::Status Download(void* to, DeviceAddress from, uint64_t bytes) override {
    return cuda_.Check(cuda_.download(to, from, bytes), "cuMemcpyDtoH");
  }
  absl::Status Zero(DeviceAddress address, uint64_t bytes, Stream stream) override {
    return cuda_.Check(cuda_.fill(address, 0, bytes, stream), "cuMemsetD8Async");
  }

  absl::Status Launch(Function function, const KernelLaunch& kernel, Stream stream) override {
    // The one parameter is the plan's buffer, of which the kernel reads what the plan wrote.
    static_assert(kArgumentBytes <= KernelLaunch::kMaxArgumentBytes);
    void* parameter = const_cast<uint8_t*>(kernel.argument_bytes.data());
    const auto& groups = kernel.workgroups;
    const auto& size = kernel.workgroup_size;
    return cuda_.Check(cuda_.launch(function, groups[0], groups[1], groups[2], size[0], size[1],
                                    size[2], 0, stream, &parameter, nullptr),
                       "cuLaunchKernel");
  }
  absl::Status Wait(Stream stream) override {
    return cuda_.Check(cuda_.synchronize(stream), "cuStreamSynchronize");
  }

 private:
  Driver cuda_ = {};
  int device_ = 0;
  Driver::Handle context_ = nullptr;
  std::array<char, 256> name_ = {};
  std::vector<Driver::Handle> modules_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Backend>> OpenCudaBackend() {
  if (kPtx[0] == 0) {
    return absl::UnimplementedError(
        "gemmlogic was built without nvcc, so it has no kernel for an NVIDIA GPU");
  }
  auto backend = std::make_unique<CudaBackend>();
  GEMMLOGIC_RETURN_IF_ERROR(backend->Open());
  return backend;
}

}  // namespace gemmlogic::kernels
