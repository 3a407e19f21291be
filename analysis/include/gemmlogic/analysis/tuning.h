// Checks a tuning file against a library, and carries it to another. A tuning file is a hipBLASLt
// override file or a PyTorch TunableOp CSV. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::analysis {

// A row of a tuning file, which names the winner for one problem.
struct TuningRow {
  // The problem, with its line and always with a device.
  Shape shape;
  // The winner's global index. It is empty if the winner is not a hipBLASLt solution.
  std::optional<int64_t> index;
};

// How a tuning file is checked.
struct TuningCheckOptions {
  LibraryOptions library;
  // The device of every row. If it is empty, a row has the device that the file names, or else the
  // standard part of the library's only architecture.
  std::optional<Device> device;
  // The bytes of workspace on offer, which a tuning file does not record.
  uint64_t workspace = Problem().workspace;
};

// What one row of a tuning file does with a library.
struct RowCheck {
  // A row gets the first of these that applies.
  enum class Verdict : uint8_t {
    kForeign,   // Its winner is not hipBLASLt's.
    kIgnored,   // hipBLASLt passes over it, whatever the library.
    kMissing,   // No solution has its index.
    kRenamed,   // It names a kernel as well, and its index is another's.
    kRejected,  // Its solution does not accept its problem.
    kShadowed,  // hipBLASLt takes another row for its problem.
    kOk,
  };

  // Returns whether the row is meant for hipBLASLt and does not work as it was meant to.
  bool has_fault() const { return verdict != Verdict::kOk && verdict != Verdict::kForeign; }

  TuningRow row;
  Verdict verdict = Verdict::kOk;
  // The verdict in words. It is empty for kOk.
  std::string reason;
  // The solution that has the row's index, if any has, and whether it accepts the row's problem.
  std::optional<Solution> solution;
  bool accepts = false;
  // The line of a row that hipBLASLt takes in its place, or 0 if there is none.
  uint32_t shadowed_by = 0;
  // What is picked without this row, if anything is, and the line of the row that picks it or 0.
  std::optional<Choice> without;
  uint32_t without_line = 0;
  // What the row was checked under.
  Behavior behavior;
  Environment environment;
};

// Returns a verdict as the one word that JSON has for it, such as "shadowed".
absl::string_view Name(RowCheck::Verdict verdict);

// What a tuning file does with a library. Its solutions stay valid for as long as it does.
struct TuningCheck {
  Library library;
  // The rows are in the order of the file.
  std::vector<RowCheck> rows;
  // This many more rows could not be read, and so were not checked.
  size_t unreadable_rows = 0;
};

// Checks the tuning file at `path` against the library called `name`. It is an error if no row
// names a winner, if a row's device cannot be told, or if the library has nothing for it.
absl::StatusOr<TuningCheck> CheckTuning(const std::string& path, const std::string& name,
                                        const TuningCheckOptions& options = {},
                                        Notes* notes = nullptr);

// Returns whether the file at `path` is a tuning file: it has a row that names a winner, or a
// version line. The result is false if it cannot be read.
bool IsTuningFile(const std::string& path);

// The name of an override file's version line, as a key of MigrationOptions::versions.
inline constexpr absl::string_view kGitVersion = "Git Version";

// Where a tuning file is carried from and to.
struct MigrationOptions {
  // The names of the library that the file was tuned with, and of the one that it is to work with.
  std::string from;
  std::string to;
  // How both are read, unless `to_library` is set.
  LibraryOptions library;
  // The device of every row, as in TuningCheckOptions.
  std::optional<Device> device;
  // New values for the file's version lines, by kGitVersion or by a TunableOp validator's name.
  std::map<std::string, std::string> versions;
  // How the new library is read, if that differs from the old one.
  std::optional<LibraryOptions> to_library;
};

// What became of one row of a tuning file.
struct RowMigration {
  enum class Outcome : uint8_t {
    kForeign,    // Its winner is not hipBLASLt's, so it is kept as it is.
    kUnknown,    // The old library has no such index, or has it for another kernel.
    kRemoved,    // The new library has no counterpart.
    kAmbiguous,  // The new library has several.
    kMigrated,
  };

  // Returns whether the row is left out of the new file.
  bool failed() const { return outcome != Outcome::kMigrated && outcome != Outcome::kForeign; }

  TuningRow row;
  Outcome outcome = Outcome::kForeign;
  // The solution that the row named. It is empty for kForeign and kUnknown.
  std::optional<Solution> old_solution;
  // The same solutions in the new library that serve the row's device, by index. Of several, only
  // those count that have the old one's hardware and kind of table, if any do. Libraries also hold
  // exact copies: if both have equally many, they pair up in order.
  std::vector<Solution> counterparts;
  // Whether the row was migrated to an index that hipBLASLt ignores in an override file.
  bool new_index_ignored = false;
  // What each library was read under.
  Behavior old_behavior;
  Behavior new_behavior;
};

// Returns an outcome as the one word that JSON has for it, such as "ambiguous".
absl::string_view Name(RowMigration::Outcome outcome);

// A tuning file for another library. Its solutions stay valid for as long as it does.
struct TuningMigration {
  Library from;
  Library to;
  // The rows are in the order of the file.
  std::vector<RowMigration> rows;
  // This many more rows could not be read, and keep their old index.
  size_t unreadable_rows = 0;
  // The new file. Migrated rows have their new index and names, and failed ones are gone, as their
  // old index would name some other kernel. Every other byte is as it was.
  std::string text;
  // What the user has to know or still has to do for the new file to work, a sentence each.
  Notes reminders;
};

// Finds the solution of each row of the tuning file at `path` in another library, and writes
// nothing. The errors are those of CheckTuning(), and a version that the file has no place for.
absl::StatusOr<TuningMigration> MigrateTuning(const std::string& path,
                                              const MigrationOptions& options,
                                              Notes* notes = nullptr);

// Returns the line of JSON that `gemmlogic tuning check` prints for a row.
std::string RowJson(const RowCheck& check);

// Returns the line of JSON that `gemmlogic tuning migrate` prints for a row.
std::string RowJson(const RowMigration& migration);

}  // namespace gemmlogic::analysis
