// The options that every LIB argument takes, and the one way to open one.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::tools {

inline constexpr char kLibraryHelp[] =
    "A logic file or folder, REV:PATH in git, a compiled library or an installed one";

enum class LibraryKind : uint8_t { kLogic, kCompiled, kInstalled };

// REV:PATH, and whatever cannot be read, count as logic.
LibraryKind KindOfLibrary(const std::string& name);

struct LibraryOptions {
  std::string kernels;  // A folder, or REV:PATH.
  std::string profile;
  std::vector<std::string> switches;
  std::string grid;
  int jobs = 0;

  // --kernels, --profile, --behavior, --grid and -j.
  void AddTo(Command& command);

  // --profile, or else `base`, with the switches of --behavior.
  absl::StatusOr<Behavior> Resolve(Behavior base = {}) const;

  // A logic file or folder, REV:PATH, a compiled library or an installed one. Notes on what was
  // read go to standard error.
  absl::StatusOr<Library> Load(const std::string& name, const Scope& scope = {},
                               std::function<bool(const SourceFile&)> filter = {}) const;

  absl::StatusOr<Selector> Bind(const Library& library, const Device& device) const;
};

// Binds a library once to each device that is asked for.
class Selectors {
 public:
  Selectors(const LibraryOptions& options, Library library)
      : options_(&options), library_(std::move(library)) {}

  absl::StatusOr<Selector> For(const Device& device);

 private:
  const LibraryOptions* options_;
  Library library_;
  std::vector<Selector> bound_;
};

}  // namespace gemmlogic::tools
