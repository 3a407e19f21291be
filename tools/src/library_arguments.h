// The options that every LIB argument takes, and the notes that come of opening one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "command.h"
#include "configuration.h"
#include "gemmlogic/analysis/open.h"

namespace gemmlogic::tools {

inline constexpr char kLibraryHelp[] =
    "A logic file or folder, REV:PATH in git, a compiled library or an installed one";

// Collects the notes of a call to the analysis library, and prints them when it goes. As a
// temporary, `OpenLibrary(name, options, part, PrintedNotes().list())`, it does so after the call.
class PrintedNotes {
 public:
  PrintedNotes() = default;
  PrintedNotes(const PrintedNotes&) = delete;
  PrintedNotes& operator=(const PrintedNotes&) = delete;
  ~PrintedNotes() { Flush(); }

  analysis::Notes* list() { return &notes_; }
  // Prints the notes so far, and empties the list.
  void Flush() {
    for (const std::string& note : notes_) Note(note);
    notes_.clear();
  }

 private:
  analysis::Notes notes_;
};

// Adds an option that sets `profile` by its name.
Option AddProfileOption(Command& command, const std::string& name, std::optional<Behavior>& profile,
                        const std::string& help);

// The library options as they were typed.
struct LibraryArguments {
  // Adds --kernels, --profile, --behavior, --grid, --env and -j.
  void AddTo(Command& command);
  // Returns what they mean. A switch that does not exist is an error.
  absl::StatusOr<analysis::LibraryOptions> Parse() const;
  // Returns them for the library called `name`, over its configuration.
  absl::StatusOr<analysis::LibraryOptions> ParseFor(const std::string& name) const;
  // Opens the library called `name` with these options, and prints the notes.
  absl::StatusOr<Library> Open(const std::string& name, const Scope& scope) const;

  std::string kernels;
  std::optional<Behavior> profile;
  std::vector<std::string> switches;
  std::string grid;
  Environment environment;
  int jobs = 0;
};

}  // namespace gemmlogic::tools
