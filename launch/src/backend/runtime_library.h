// Loading a GPU runtime with dlopen.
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

  // Returns whether the library was opened and defines `symbol`.
  bool Has(const char* symbol) const {
    return handle_ != nullptr && dlsym(handle_, symbol) != nullptr;
  }

  // Points `function` to `symbol`. If that is missing, status() says so from then on.
  template <typename Pointer>
  void Bind(const char* symbol, Pointer& function) {
    if (!status_.ok()) return;
    function = reinterpret_cast<Pointer>(dlsym(handle_, symbol));
    if (function == nullptr) Fail();
  }

  // Returns the first failure to open the library or to bind a symbol, or OK.
  const absl::Status& status() const { return status_; }

 private:
  void Fail() {
    status_ = absl::UnavailableError(absl::StrCat("cannot load the GPU runtime: ", dlerror()));
  }

  void* handle_;
  absl::Status status_;
};

}  // namespace gemmlogic
