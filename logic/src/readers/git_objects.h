// The objects of the current folder's repository, from running `git cat-file` processes.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

struct GitObject {
  std::string id;
  std::string type;  // "blob", "tree", "commit" or "tag".
  std::string content;
};

// Thread-safe: each thread that is reading has a process to itself.
class GitObjects {
 public:
  GitObjects();
  ~GitObjects();

  // The object that git knows by `name`, with at most the first `bytes` of its content. The name
  // travels on standard input, so it is never an option. Symbolic links in it are followed.
  // NotFound if there is none.
  absl::StatusOr<GitObject> Get(absl::string_view name, uint64_t bytes);

 private:
  class Process;

  std::mutex mutex_;
  std::vector<std::unique_ptr<Process>> idle_;
};

}  // namespace gemmlogic
