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

class Library {
 public:
  // Maps the file, which must not be changed in place while it is open; replacing it is safe.
  static absl::StatusOr<Library> Open(const std::string& path);
  // Uses `bytes` in place. They must be aligned to 8 and outlive the library.
  static absl::StatusOr<Library> FromBuffer(absl::string_view bytes);
  static absl::StatusOr<Library> FromBytes(std::string bytes);
  // Whether a file that starts so is meant to be a compiled library.
  static bool HasSignature(absl::string_view start);

  // What it was compiled with.
  Behavior behavior() const;
  // Whether it was made from an installed library, whose indices are global and whose solutions
  // have fewer parameters.
  bool installed() const;
  absl::string_view bytes() const;
  // The distinct headers, in the order in which they are searched.
  std::vector<Hardware> hardware() const;

  // A device that no logic serves is no error: it gets no answers.
  absl::StatusOr<Selector> Bind(const Device& device, const BindOptions& options = {}) const;

  absl::StatusOr<std::vector<Table>> Tables() const;
  // Several solutions can share a fingerprint, an index or a name.
  absl::StatusOr<std::vector<Solution>> FindByFingerprint(uint64_t fingerprint) const;
  absl::StatusOr<std::vector<Solution>> FindByIndex(int64_t index) const;
  absl::StatusOr<std::vector<Solution>> FindByName(absl::string_view name) const;
  // NotFound if there is none.
  absl::StatusOr<Solution> FindAt(absl::string_view file, uint32_t position) const;

 private:
  explicit Library(std::shared_ptr<const Image> image) : image_(std::move(image)) {}

  std::shared_ptr<const Image> image_;
};

}  // namespace gemmlogic
