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

// A cell of the user's own in a row of shapes, such as the name of a layer or the number of calls.
struct UserCell {
  // The column's name as the header spells it.
  std::string column;
  // The cell as it was written, without its quotes. It is never empty.
  std::string text;

  bool operator==(const UserCell&) const = default;
};

// A problem as a user gave it, with whatever else its line said.
struct Shape {
  // The `solution` of a JSON line. Its position identifies it; without one, its index is looked up.
  struct SolutionName {
    std::string file;
    std::optional<int64_t> index;
    std::optional<uint32_t> position;

    bool operator==(const SolutionName&) const = default;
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
  // The cells of its row that do not describe the problem or the device, in the row's order.
  std::vector<UserCell> user_cells;
};

// A row of a shape file that gave no shape.
struct UnreadRow {
  // How many shapes stand before it, so that it can be reported in its place among them.
  size_t place = 0;
  // The line of the file, counted from 1.
  uint32_t line = 0;
  // Why it gave no shape.
  std::string reason;
  // Whether it was meant as a shape. This is false for a table's row without sizes, such as a
  // title.
  bool looks_like_shape = true;
  // The same cells as Shape::user_cells, if the row could be split into cells.
  std::vector<UserCell> user_cells;
};

// Everything that a shape file lists. Each list is in the order of the file.
struct ShapeList {
  // The shapes, with none merged. Each has passed Validate().
  std::vector<Shape> shapes;
  std::vector<UnreadRow> unread;
  // Every name that a UserCell::column of this file can have, once.
  std::vector<std::string> user_columns;
};

// Returns the text of the cell in the column called `column`, which is empty if there is none.
absl::string_view UserText(const std::vector<UserCell>& cells, absl::string_view column);

// Returns a sentence for each unread row that looks like a shape, in the file called `name`.
Notes DescribeUnread(absl::string_view name, const ShapeList& list);

// A field's name, and its value as hipblaslt-bench spells it: {"a_type", "bf16_r"}.
struct FieldSetting {
  std::string name;
  std::string value;
};

// What is said about a shape file from outside it.
struct ShapeOptions {
  // `workspace` replaces that of every shape, and `convention` holds for each row of CSV or JSON
  // Lines that has none. Any other field is an error, except that a model's configuration takes
  // types, scales and the like for the GEMMs of its blocks.
  std::vector<FieldSetting> settings;
  // For a model's configuration, the number of tokens in each step that is asked about.
  std::vector<int64_t> tokens;
  // For a model's configuration, the number of GPUs that share each layer, which is otherwise 1.
  std::optional<int64_t> tensor_parallel;
};

// Does what ReadShapes() does, with the same notes and errors, and keeps the rows that it skips. It
// also reads the config.json of a Hugging Face model.
absl::StatusOr<ShapeList> ReadShapeList(absl::string_view name, absl::string_view text,
                                        const ShapeOptions& options = {}, Notes* notes = nullptr);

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

// Returns an error if no field has the setting's name, or if the field cannot take its value.
absl::Status CheckSetting(const FieldSetting& setting);

// Returns the shape that hipblaslt-bench would run with these settings, or for a grouped GEMM one
// for each member. An unknown name, a wrong value and a problem that fails Validate() are errors.
absl::StatusOr<std::vector<Shape>> MakeShapes(const std::vector<FieldSetting>& settings);

// Does what MakeShapes() does by the rules of a row of CSV: the sizes have to be given, and a type
// that is not given follows the others.
absl::StatusOr<std::vector<Shape>> InferShapes(const std::vector<FieldSetting>& settings);

// Reads a whole number as the fields of a shape are read. Any other text is an error.
absl::StatusOr<int64_t> ParseInteger(absl::string_view text);

// Returns one shape for all that have the same problem, device and variables, with their calls
// added up, in the order in which they first appear. Each has the line and the user's cells of the
// first.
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
