// A set of files, wherever they are kept. Part of gemmlogic::readers.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// One file of a SourceTree.
struct SourceFile {
  // Its path relative to the tree, with '/' between the parts.
  std::string path;
  // Files with equal ids have equal content. The id is empty where that is not known without
  // reading the file.
  std::string content_id;
};

// A list of files that can be read, from a folder or from git. It is thread-safe.
class SourceTree {
 public:
  virtual ~SourceTree() = default;

  // Returns all files, logic or not, in the byte order of their paths.
  virtual const std::vector<SourceFile>& files() const = 0;

  // Returns the content of one of files(), or an error that names it.
  virtual absl::StatusOr<std::string> Read(const SourceFile& file) const = 0;

  // Returns at least the first `bytes` of one of files(), or all of it if it is shorter.
  virtual absl::StatusOr<std::string> ReadStart(const SourceFile& file, size_t bytes) const = 0;

  // Returns the path of one of files() as the user would name it, for messages.
  virtual std::string DisplayPath(const SourceFile& file) const = 0;

  // Returns the path of the file on the disk that Read() reads for one of files(), or an empty
  // string if the content comes from elsewhere.
  virtual std::string DiskPath(const SourceFile& /*file*/) const { return ""; }
};

// Opens a folder with all below it but hidden folders, or one file. It is an error if `path` does
// not exist.
absl::StatusOr<std::unique_ptr<SourceTree>> OpenFolder(const std::string& path);

// Returns whether upstream's build would read a file of this name: it ends in .yaml, and is not
// hidden.
bool IsLogicPath(absl::string_view path);

// Returns whether `path` leads through an Experimental folder, which upstream builds only on
// request. The path must be relative to its tree, or the folders above the tree count too.
bool IsExperimentalPath(absl::string_view path);

}  // namespace gemmlogic
