// Finds each row's solution again in another library.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/selector/library.h"
#include "tuning/tuning_file.h"

namespace gemmlogic::tools {

struct RowMigration {
  enum class Outcome : uint8_t {
    kForeign,    // Its winner is not hipBLASLt's.
    kUnknown,    // The old library has no such index, or has it for another kernel.
    kRemoved,    // No counterpart.
    kAmbiguous,  // Several.
    kMigrated,
  };

  bool failed() const { return outcome != Outcome::kMigrated && outcome != Outcome::kForeign; }

  const TunedRow* row = nullptr;
  Outcome outcome = Outcome::kForeign;
  std::optional<Solution> old_solution;
  std::vector<Solution> counterparts;  // By index.
};

absl::string_view Name(RowMigration::Outcome outcome);

// One for each of the file's tuned rows, which must have devices.
//
// A counterpart is a SameSolution() that serves the row's device. Of several, only those count
// that have the old one's hardware and library type, if any do. Libraries also hold exact copies:
// if both have equally many there, they pair up in order.
absl::StatusOr<std::vector<RowMigration>> MigrateTuning(const TuningFile& file,
                                                        const Library& old_library,
                                                        const Library& new_library);

}  // namespace gemmlogic::tools
