#include "gemmlogic/analysis/opened_library.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {

absl::StatusOr<OpenedLibrary> OpenedLibrary::Open(const std::string& name, LibraryOptions options,
                                                  std::optional<Device> device, Notes* notes) {
  LibraryPart part;
  if (device) part.scope.targets = {device->target};
  GEMMLOGIC_ASSIGN_OR_RETURN(Library library, OpenLibrary(name, options, part, notes));
  return OpenedLibrary(std::move(library), std::move(options), device);
}

absl::StatusOr<Device> OpenedLibrary::DeviceFor(const std::optional<Device>& named) const {
  if (!named && !device_) {
    return absl::InvalidArgumentError(
        "no device is given; name one, such as mi300x, here or when the library is opened");
  }
  if (named && device_ && named->target != device_->target) {
    return absl::InvalidArgumentError(absl::StrCat(
        DeviceName(*named), " is a ", named->target->name, ", and the library was opened for ",
        device_->target->name, "; open it without a device to ask about any"));
  }
  return named ? *named : *device_;
}

}  // namespace gemmlogic::analysis
