// A set of files, wherever they are kept. Part of gemmlogic::readers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

struct SourceFile {
  std::string path;  // Relative to the tree, with '/'.
  // Equal ids mean equal content. Empty where that is not known without reading.
  std::string content_id;
};

// Thread-safe.
class SourceTree {
 public:
  virtual ~SourceTree() = default;

  // All files, logic or not, in byte order of their paths.
  virtual const std::vector<SourceFile>& files() const = 0;
  virtual absl::StatusOr<std::string> Read(const SourceFile& file) const = 0;
  // At least the first `bytes` of the file, if it has so many.
  virtual absl::StatusOr<std::string> ReadStart(const SourceFile& file, size_t bytes) const = 0;
  // The file as the user would name it, for messages.
  virtual std::string DisplayPath(const SourceFile& file) const = 0;
};

// A folder with all below it but hidden folders, or one file.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenFolder(const std::string& path);

// Whether upstream's build would read it: it ends in .yaml, and is not hidden.
bool IsLogicPath(absl::string_view path);
// Whether it lies in an Experimental folder, which upstream builds only on request.
bool IsExperimentalPath(absl::string_view path);

}  // namespace gemmlogic
