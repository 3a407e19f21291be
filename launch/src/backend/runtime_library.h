#pragma once

#include <dlfcn.h>

#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic {

// A GPU runtime, opened at run time so that programs start without one. It is never closed,
// because its threads outlive any use of it.
class RuntimeLibrary {
 public:
  explicit RuntimeLibrary(const std::string& path) : handle_(dlopen(path.c_str(), RTLD_NOW)) {
    if (handle_ == nullptr) Fail();
  }

  bool Has(const char* symbol) const {
    return handle_ != nullptr && dlsym(handle_, symbol) != nullptr;
  }

  template <typename Pointer>
  void Bind(const char* symbol, Pointer& function) {
    if (!status_.ok()) return;
    function = reinterpret_cast<Pointer>(dlsym(handle_, symbol));
    if (function == nullptr) Fail();
  }

  // The first failure.
  const absl::Status& status() const { return status_; }

 private:
  void Fail() {
    status_ = absl::UnavailableError(absl::StrCat("cannot load the GPU runtime: ", dlerror()));
  }

  void* handle_;
  absl::Status status_;
};

}  // namespace gemmlogic
