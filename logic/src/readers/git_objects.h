// The objects of a git repository, from running `git cat-file` processes.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// Returns the command line that runs git on the repository of `folder`. An empty `folder` is the
// current one, and there GIT_DIR and its like count.
std::vector<std::string> GitCommand(const std::string& folder,
                                    const std::vector<std::string>& arguments);

struct GitObject {
  std::string id;
  std::string type;  // "blob", "tree", "commit" or "tag".
  std::string content;
};

// Reads the objects of one repository. It is thread-safe: each thread that is reading has a process
// to itself.
class GitObjects {
 public:
  explicit GitObjects(std::string folder);
  ~GitObjects();

  // Returns the object that git knows by `name`, with at most the first `bytes` of its content. The
  // name travels on standard input, so it is never an option. The error is NotFound if there is
  // no such object.
  absl::StatusOr<GitObject> Get(absl::string_view name, uint64_t bytes);

 private:
  class Process;

  std::string folder_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Process>> idle_;
};

}  // namespace gemmlogic
