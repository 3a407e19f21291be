#include "hip/runtime.h"

#include <dlfcn.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "backend/runtime_library.h"

namespace gemmlogic {
namespace {

// The last is the only name that Python wheels give it.
constexpr const char* kRuntimeNames[] = {"libamdhip64.so.7", "libamdhip64.so.6", "libamdhip64.so.5",
                                         "libamdhip64.so"};

// Returns what to open, in the order in which it is tried.
std::vector<std::string> RuntimeCandidates(const HipOptions& options) {
  if (!options.runtime.empty()) return {options.runtime};
  // The caller's memory and streams belong to the runtime that it has loaded.
  for (const char* name : kRuntimeNames) {
    if (dlopen(name, RTLD_NOW | RTLD_NOLOAD) != nullptr) return {name};
  }
  std::vector<std::string> candidates;
  for (const std::string& folder : LibFoldersOf(options.code_objects)) {
    for (const char* name : kRuntimeNames) candidates.push_back(absl::StrCat(folder, "/", name));
  }
  candidates.insert(candidates.end(), std::begin(kRuntimeNames), std::end(kRuntimeNames));
  return candidates;
}

absl::StatusOr<HipRuntime> BindCalls(RuntimeLibrary& library, const std::string& path) {
  HipRuntime runtime = {};
  runtime.path = path;
  runtime.properties =
      library.Has(hip::kProperties.function) ? hip::kProperties : hip::kPropertiesOfHip5;
  library.Bind("hipGetErrorName", runtime.GetErrorName);
  library.Bind("hipGetLastError", runtime.GetLastError);
  library.Bind("hipGetDeviceCount", runtime.GetDeviceCount);
  library.Bind("hipGetDevice", runtime.GetDevice);
  library.Bind(runtime.properties.function, runtime.GetDeviceProperties);
  library.Bind("hipDeviceGetAttribute", runtime.DeviceGetAttribute);
  library.Bind("hipModuleLoadData", runtime.ModuleLoadData);
  library.Bind("hipModuleUnload", runtime.ModuleUnload);
  library.Bind("hipModuleGetFunction", runtime.ModuleGetFunction);
  library.Bind("hipMalloc", runtime.Malloc);
  library.Bind("hipFree", runtime.Free);
  library.Bind("hipMemcpy", runtime.Memcpy);
  library.Bind("hipMemsetAsync", runtime.MemsetAsync);
  library.Bind("hipStreamSynchronize", runtime.StreamSynchronize);
  // HIP 5.2 exports this one with C++ linkage only.
  library.Bind(library.Has("hipExtModuleLaunchKernel")
                   ? "hipExtModuleLaunchKernel"
                   : "_Z24hipExtModuleLaunchKernelP18ihipModuleSymbol_tjjjjjjmP12ihipStream_tPPvS4_"
                     "P11ihipEvent_tS6_j",
               runtime.ExtModuleLaunchKernel);
  if (library.Has("hipDrvLaunchKernelEx")) {
    library.Bind("hipDrvLaunchKernelEx", runtime.DrvLaunchKernelEx);
  }
  if (!library.status().ok()) return library.status();
  return runtime;
}

}  // namespace

std::vector<std::string> LibFoldersOf(const std::vector<std::string>& code_objects) {
  std::vector<std::string> folders;
  for (const std::string& start : code_objects) {
    std::error_code ignored;
    std::filesystem::path path = std::filesystem::absolute(start, ignored).lexically_normal();
    while (path.has_relative_path() && path.filename() != "hipblaslt") path = path.parent_path();
    if (path.has_relative_path() && std::ranges::count(folders, path.parent_path().native()) == 0) {
      folders.push_back(path.parent_path());
    }
  }
  return folders;
}

absl::StatusOr<HipRuntime> HipRuntime::Open(const HipOptions& options) {
  // A runtime that is there and does not load says more than those that are absent.
  absl::Status failure;
  for (const std::string& path : RuntimeCandidates(options)) {
    RuntimeLibrary library(path);
    absl::StatusOr<HipRuntime> runtime = BindCalls(library, path);
    if (runtime.ok() || !options.runtime.empty()) return runtime;
    if (!absl::StrContains(runtime.status().message(), absl::StrCat(path, ": cannot open"))) {
      failure.Update(runtime.status());
    }
  }
  if (!failure.ok()) return failure;
  std::vector<std::string> places = LibFoldersOf(options.code_objects);
  places.emplace_back("the loader's path");
  return absl::UnavailableError(
      absl::StrCat("no device: cannot load the GPU runtime: there is no libamdhip64.so in ",
                   absl::StrJoin(places, " or ")));
}

absl::Status HipRuntime::Failure(hip::Error error, absl::string_view call,
                                 absl::string_view subject) const {
  return absl::InternalError(absl::StrCat(call, subject.empty() ? "" : " for ", subject,
                                          " failed: ", GetErrorName(error)));
}

}  // namespace gemmlogic
