// Opens any kind of library by its name. Part of gemmlogic::analysis.
//
// Nothing in gemmlogic::analysis prints. A function with something to tell the user besides its
// result takes a list of notes. Its option structs grow only at their ends, by members whose
// defaults change nothing, so set their members by name.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/selector/builder.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::analysis {

// Sentences for the user, such as that a line of a file was skipped. A function that takes a
// `Notes*` appends those that the list does not have yet, even if it then fails. With a null
// pointer they are dropped.
using Notes = std::vector<std::string>;

// What the name of a library can refer to.
enum class LibraryKind : uint8_t {
  kLogic,      // A logic file or folder, or REV:PATH in the current folder's git repository.
  kCompiled,   // A file that holds Library::bytes().
  kInstalled,  // An installed hipBLASLt, as IsInstalledLibrary() recognises it.
};

// Returns the kind of library that `name` refers to. A name that cannot be read counts as logic,
// and opening it gives the error.
LibraryKind KindOfLibrary(const std::string& name);

// How a library is read and searched.
struct LibraryOptions {
  // The sources of custom kernels, as a folder or REV:PATH. Without them, an answer that names a
  // custom kernel is an estimate.
  std::string kernels;
  // The release of hipBLASLt to follow; see Behavior::Profile(). If it is empty, a compiled
  // library keeps its own, an installed one gets that of TellRelease(), and logic gets the default.
  std::optional<Behavior> profile;
  // The switches that are turned on or off after the profile has been chosen. A switch that is a
  // part of another is set after that one.
  std::map<Switch, bool> switches;
  // How GridBased tables are searched.
  GridSearch grid = GridSearch::kFromHeader;
  // The number of threads, or 0 for one on each core. No result depends on it.
  int jobs = 0;
  // The variables that hipBLASLt would see. Those of a Shape go over them.
  Environment environment;
};

// The part of a library that has to be read, which by default is all of it. A compiled library is
// always opened whole.
struct LibraryPart {
  // The targets, devices and problems that the library has to answer for.
  Scope scope;
  // If this is set, only the files for which it returns true are read.
  std::function<bool(const SourceFile&)> filter;
};

// Opens the library called `name`, of any LibraryKind. A file that is needed and has a fault is an
// error that gives its name and line.
absl::StatusOr<Library> OpenLibrary(const std::string& name, const LibraryOptions& options = {},
                                    const LibraryPart& part = {}, Notes* notes = nullptr);

// Returns the selector of `library` for `device` under `options`. It is an error if they change a
// switch that was compiled into the library.
absl::StatusOr<Selector> BindLibrary(const Library& library, const Device& device,
                                     const LibraryOptions& options = {});

// Describes the variables that are set as "NAME=2 OTHER=1". The text is empty if none is.
std::string DescribeEnvironment(const Environment& environment);

// Describes what is followed, as "6.4", or with variables as "6.4 with NAME=2".
std::string DescribeProfile(Behavior behavior, const Environment& environment);

}  // namespace gemmlogic::analysis
