// What each row of a tuning file does with a library.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/selector/library.h"
#include "gemmlogic/selector/selector.h"
#include "library_options.h"
#include "tuning/tuning_file.h"

namespace gemmlogic::tools {

struct RowCheck {
  // The first that applies.
  enum class Verdict : uint8_t {
    kForeign,   // Its winner is not hipBLASLt's.
    kIgnored,   // See TuningFile::WhyIgnored().
    kMissing,   // No solution has its index.
    kRenamed,   // The row names a kernel as well, and its index is another's.
    kRejected,  // Its solution does not accept its problem.
    kShadowed,  // An earlier row answers its problem.
    kOk,
  };

  bool has_fault() const { return verdict != Verdict::kOk && verdict != Verdict::kForeign; }

  const TunedRow* row = nullptr;
  Verdict verdict = Verdict::kOk;
  std::string reason;
  std::optional<Solution> solution;
  bool accepts = false;
  uint32_t shadowed_by = 0;  // A line.
  // What is picked without the row, and the line of the row that picks it, if one does.
  std::optional<Choice> without;
  uint32_t without_line = 0;
};

absl::string_view Name(RowCheck::Verdict verdict);

// One for each of the file's tuned rows, which must have devices.
absl::StatusOr<std::vector<RowCheck>> CheckTuning(const TuningFile& file, const Library& library,
                                                  const LibraryOptions& options);

}  // namespace gemmlogic::tools
