// Problems as users give them: in logs, spreadsheets and tuning files, or field by field.
// docs/shapes.md describes the formats. Part of gemmlogic::analysis.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic::analysis {

// A problem as a user gave it, with whatever else its line said.
struct Shape {
  // The `solution` of a JSON line. Its position identifies it; without one, its index is looked up.
  struct SolutionName {
    std::string file;
    std::optional<int64_t> index;
    std::optional<uint32_t> position;
  };

  Problem problem;
  // The device is empty if the line names none.
  std::optional<Device> device;
  // How often the workload makes this call.
  uint64_t calls = 1;
  // The line of the file, counted from 1, or 0 for a shape that came from no file.
  uint32_t line = 0;
  // The factors of the product and of C, which only a launch uses.
  double alpha = 1;
  double beta = 0;
  // The solution to launch in place of the selected one, if the line names one.
  std::optional<SolutionName> solution;
  // The addresses of the operands by their names, if the line gives any.
  std::optional<std::map<std::string, uint64_t>> pointers;
  // The global index that a log or a tuning file names, if it names one.
  std::optional<int64_t> solution_index;
  // The variables of a JSON line's `env`, which go over LibraryOptions::environment.
  Environment environment;
};

// Returns the shapes in `text`, in its order and with none merged; each has passed Validate(). A
// line that is skipped gets a note that starts with `name` and its number. It is an error if there
// is no shape, or if a JSON line cannot be read.
absl::StatusOr<std::vector<Shape>> ReadShapes(absl::string_view name, absl::string_view text,
                                              Notes* notes = nullptr);

// One thing that can be said about a shape, such as its M or the type of A.
struct ProblemField {
  enum class Kind : uint8_t { kWord, kFlag, kNumber };

  // The field has this name in JSON and in a FieldSetting.
  absl::string_view name;
  // These are hipblaslt-bench's options for it, separated by commas. It may have none.
  absl::string_view options;
  // This says what it means, and is empty for a field that is not worth listing.
  absl::string_view help;
  // A flag's option takes no value, and stands for the value "true".
  Kind kind = Kind::kWord;
};

// Returns every field that a shape can be given.
std::vector<ProblemField> ProblemFields();

// A field's name, and its value as hipblaslt-bench spells it: {"a_type", "bf16_r"}.
struct FieldSetting {
  std::string name;
  std::string value;
};

// Returns an error if no field has the setting's name, or if the field cannot take its value.
absl::Status CheckSetting(const FieldSetting& setting);

// Returns the shape that hipblaslt-bench would run with these settings, or for a grouped GEMM one
// for each member. An unknown name, a wrong value and a problem that fails Validate() are errors.
absl::StatusOr<std::vector<Shape>> MakeShapes(const std::vector<FieldSetting>& settings);

// Reads a whole number as the fields of a shape are read. Any other text is an error.
absl::StatusOr<int64_t> ParseInteger(absl::string_view text);

// Returns one shape for all that have the same problem, device and variables, with their calls
// added up, in the order in which they first appear.
std::vector<Shape> MergeEqual(const std::vector<Shape>& shapes);

// Returns the scope that holds all the logic that could answer these shapes. Without any shapes,
// that is the whole library.
Scope ScopeOf(const std::vector<Shape>& shapes);

// Describes a problem's size as "4096x128x1024", followed by " batch 8" if it is batched.
std::string DescribeSize(const Problem& problem);

// Describes everything about a problem but its sizes and strides, as "TN bf16_r +bias +gelu".
std::string DescribeKind(const Problem& problem);

// Describes a problem in one line: its size, and then its kind.
std::string DescribeProblem(const Problem& problem);

}  // namespace gemmlogic::analysis
