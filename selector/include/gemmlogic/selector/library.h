// A compiled library. Copies share one image. Everything here is const and thread-safe.
//
// Opening checks the directory only. Each table is checked when it is first needed, so a damaged
// one is a DataLoss error of that call; Tables() checks them all.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic {

class Image;

// Logic in the form from which solutions are selected.
class Library {
 public:
  // Maps a compiled library into memory. The file must not be changed in place while it is open;
  // replacing it is safe. A missing file is NotFound, and a damaged one DataLoss.
  static absl::StatusOr<Library> Open(const std::string& path);

  // Uses `bytes` in place. They must be aligned to 8 and outlive the library.
  static absl::StatusOr<Library> FromBuffer(absl::string_view bytes);

  // Takes `bytes` over, and keeps them for as long as any copy of the library lives.
  static absl::StatusOr<Library> FromBytes(std::string bytes);

  // Returns whether a file that begins with `start` is meant to be a compiled library.
  static bool HasSignature(absl::string_view start);

  // Returns the behaviour that the library was compiled with.
  Behavior behavior() const;

  // Returns whether it was made from an installed library, whose indices are global and whose
  // solutions have fewer parameters.
  bool installed() const;

  // Returns false if it was made from an installed library whose release could not be told, so that
  // behavior() is a guess. Its launch plans are then estimates.
  bool release_known() const;

  // Returns the bytes that Open() would read back as this library.
  absl::string_view bytes() const;

  // Returns each kind of hardware that the library has logic for, in the order of the search.
  std::vector<Hardware> hardware() const;

  // Returns a selector for the device. A device that no logic serves is no error: it gets no
  // answers.
  absl::StatusOr<Selector> Bind(const Device& device, const BindOptions& options = {}) const;

  // Returns every table, or an error if any of them is damaged.
  absl::StatusOr<std::vector<Table>> Tables() const;

  // These return every solution with that fingerprint, index or name. There may be several, or
  // none.
  absl::StatusOr<std::vector<Solution>> FindByFingerprint(uint64_t fingerprint) const;
  absl::StatusOr<std::vector<Solution>> FindByIndex(int64_t index) const;
  absl::StatusOr<std::vector<Solution>> FindByName(absl::string_view name) const;

  // Returns the solution at a position of a file's list, or NotFound if there is none.
  absl::StatusOr<Solution> FindAt(absl::string_view file, uint32_t position) const;

 private:
  explicit Library(std::shared_ptr<const Image> image) : image_(std::move(image)) {}

  std::shared_ptr<const Image> image_;
};

}  // namespace gemmlogic
