// A library that is read once and then asked many questions. Part of gemmlogic::analysis.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"

namespace gemmlogic::analysis {

// A library with the options that it was opened with. Copies are cheap, and every call is
// thread-safe.
class OpenedLibrary {
 public:
  // Opens the library called `name`. With a `device`, only the logic of its architecture is read,
  // and it is the device of each question that names none.
  static absl::StatusOr<OpenedLibrary> Open(const std::string& name, LibraryOptions options = {},
                                            std::optional<Device> device = std::nullopt,
                                            Notes* notes = nullptr);

  // These return what was opened, and how.
  const Library& library() const { return library_; }
  const LibraryOptions& options() const { return options_; }
  const std::optional<Device>& device() const { return device_; }

  // Returns the device for a question that names `named`. It is an error if there is none, or if
  // the logic of its architecture has not been read.
  absl::StatusOr<Device> DeviceFor(const std::optional<Device>& named) const;

 private:
  OpenedLibrary(Library library, LibraryOptions options, std::optional<Device> device)
      : library_(std::move(library)), options_(std::move(options)), device_(device) {}

  Library library_;
  LibraryOptions options_;
  std::optional<Device> device_;
};

}  // namespace gemmlogic::analysis
