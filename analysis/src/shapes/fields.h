// The one table of what can be said about a shape. The command line, every file format and the
// JSON output all go by it.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// A shape while its fields are being read.
struct Draft {
  Shape shape;
  std::string device;  // As ParseDevice() reads it.
};

// A field's value in a problem, which is std::monostate where the problem leaves it open.
using FieldValue = std::variant<std::monostate, bool, int64_t, uint64_t, absl::string_view>;

struct Field {
  enum class Kind : uint8_t {
    kWord,
    kFlag,  // As an option it takes no value.
    kInteger,
    kExtent,  // An integer that a grouped GEMM gives once for each member.
    kReal,
  };
  struct Access {
    Kind kind = Kind::kWord;
    absl::Status (*parse)(absl::string_view text, Draft& draft) = nullptr;  // Null if ignored.
    // These two are null unless the field is one member of a problem.
    FieldValue (*value)(const Problem& problem) = nullptr;
    bool (*is_default)(const Problem& problem) = nullptr;
  };

  // Returns whether output names the field: it is always printed, or differs from its default.
  bool IsPrintedFor(const Problem& problem) const {
    return access.value != nullptr && (always_printed || !access.is_default(problem));
  }

  absl::string_view name;     // In JSON.
  absl::string_view options;  // On gemmlogic's command line, separated by commas.
  absl::string_view aliases;  // Further names in files, likewise.
  Access access;
  absl::string_view help;  // Without it, --help leaves the option out.
  bool always_printed = false;
};

// Returns every field. A field stands before those that it must not override, such as `precision`
// before `a_type`.
absl::Span<const Field> ShapeFields();

// Finds a field by any of its names, in any case and with any punctuation. It returns null if there
// is none.
const Field* FindField(absl::string_view name);

// Does what FindField() does, with an error if there is none.
absl::StatusOr<const Field*> RequireField(absl::string_view name);

// Returns the warning for a name in a file that no field has.
std::string UnknownNameRemark(absl::string_view name);

// The names of the fields that every row of a file has to give.
inline constexpr absl::string_view kSizeNames[] = {"m", "n", "k"};

}  // namespace gemmlogic::analysis
