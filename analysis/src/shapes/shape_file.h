// The shapes in a user's file, whichever of the formats of docs/shapes.md its lines are in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/tuning.h"

namespace gemmlogic::analysis {

// Bytes of the text as it was given, byte order mark included. Quotes lie outside the range.
struct TextRange {
  size_t offset = 0;
  size_t size = 0;
};

// A row of a tuning file that names the winner for its shape.
struct TunedRow {
  enum class Format : uint8_t { kHipblasltOverride, kRocblasOverride, kTunableOp };
  // kOther is TunableOp's "Default", and the bare numbers of its early files.
  enum class Winner : uint8_t { kHipblaslt, kRocblas, kOther };

  size_t shape = 0;  // In ShapeFile::shapes, which has the problem and the line.
  Format format = Format::kHipblasltOverride;
  Winner winner = Winner::kOther;
  // Neither is set for kOther.
  int64_t index = 0;
  TextRange index_text;
  // Of the columns solution_name and kernel_name, where the row has them.
  std::optional<TextRange> solution_name_text;
  std::optional<TextRange> kernel_name_text;
  // Its whole lines with their line ends; in a hipBLASLt override file, from its own header on.
  TextRange row_text;
};

// An override file's "Git Version: 1a2b3c4d", or TunableOp's "Validator,PT_VERSION,2.6.0".
struct VersionLine {
  std::string name;  // kGitVersion, or the validator's.
  std::string value;
  uint32_t line = 0;
  TextRange value_text;
};

struct Remark {
  enum class Kind : uint8_t {
    kWarning,  // The line was read, but perhaps not as it was meant.
    kSkipped,  // The line looks like a shape and cannot be read.
    kError,    // Likewise in JSON Lines, whose answers go by position; or the file is refused.
  };

  Kind kind = Kind::kWarning;
  uint32_t line = 0;
  std::string message;
};

// Why a file with a NUL in it has no shapes, and why a table's row of totals is skipped.
inline constexpr absl::string_view kNotTextRemark =
    "it is UTF-16, compressed or a workbook; save it as UTF-8 text or CSV";
inline constexpr absl::string_view kSummaryRemark = "a total or an average is no shape";

// Every list is in the order of the text.
struct ShapeFile : ShapeList {
  std::vector<TunedRow> tuned;
  std::vector<VersionLine> versions;
  std::vector<Remark> remarks;
};

// Reads every line that it can, and records a remark for the others. It takes any bytes.
ShapeFile ParseShapes(absl::string_view text);

// Does what ReadShapes() does, with the same notes and errors, and keeps the rest of the file too.
absl::StatusOr<ShapeFile> ReadShapeFile(absl::string_view name, absl::string_view text,
                                        Notes* notes);

}  // namespace gemmlogic::analysis
