// The metadata of custom kernels' assembly sources. Part of gemmlogic::readers.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/source_tree.h"

namespace gemmlogic {

struct KernelSource {
  std::string path;  // For messages.
  // The YAML of its .amdgpu_metadata, with the lines of the .s file.
  Document metadata;

  Node config() const { return metadata.root()["custom.config"]; }
  Node kernel() const { return metadata.root()["amdhsa.kernels"].item(0); }
};

// The .s files of a tree, by name. Each is read when it is first asked for. Thread-safe.
class KernelSources {
 public:
  explicit KernelSources(std::unique_ptr<SourceTree> tree);
  ~KernelSources();

  // NotFound if there is no `name`.s; another error if it has no readable metadata.
  absl::StatusOr<const KernelSource*> Find(absl::string_view name) const;
  const SourceTree& tree() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace gemmlogic
