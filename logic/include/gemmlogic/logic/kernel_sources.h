// The metadata of custom kernels' assembly sources. Part of gemmlogic::readers.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic {

// What one .s file says about its kernel.
struct KernelSource {
  // The file as the user would name it, for messages.
  std::string path;
  // The YAML of its .amdgpu_metadata, with the lines of the .s file.
  Document metadata;

  // The value of `.set BufferOOB`, the offset from which its stores are dropped, if it has one.
  std::optional<uint64_t> store_limit;

  // Returns the custom.config block, whose parameters go over the solution's, or an absent node.
  Node config() const { return metadata.root()["custom.config"]; }

  // Returns the first item of amdhsa.kernels, which lists the arguments, or an absent node.
  Node kernel() const { return metadata.root()["amdhsa.kernels"].item(0); }
};

// Finds the .s files of a tree by name, and reads each when it is first asked for. It is
// thread-safe.
class KernelSources {
 public:
  explicit KernelSources(std::unique_ptr<SourceTree> tree);
  ~KernelSources();

  // Returns the source of the kernel `name`, which lives as long as this object. The error is
  // NotFound if there is no `name`.s, and another one if that has no readable metadata.
  absl::StatusOr<const KernelSource*> Find(absl::string_view name) const;

  // Returns the tree in which the sources are looked for.
  const SourceTree& tree() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gemmlogic
