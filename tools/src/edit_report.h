// What `merge`, `merge-driver` and `edit` have in common: their options and their report.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "command.h"
#include "gemmlogic/editor/editor.h"
#include "library_arguments.h"

namespace gemmlogic::tools {

// The options that every edit takes, as they were typed.
struct EditArguments {
  // Adds --dry-run and --format, and --profile and -j or, for a command that selects, all the
  // options of a library.
  void AddTo(Command& command, bool selects = false);
  // Returns what they mean to the editor, over the configuration of the logic at `path`.
  absl::StatusOr<editor::CommonOptions> ParseFor(const std::string& path) const;
  // Prints a report in the format that was asked for.
  void PrintReport(const editor::Report& report) const;

  bool dry_run = false;
  std::string format;
  LibraryArguments library;
};

}  // namespace gemmlogic::tools
