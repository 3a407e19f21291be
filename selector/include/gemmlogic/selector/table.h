// Views into a Library. They are cheap to copy, thread-safe, and valid while any copy of their
// Library, or any Selector made from it, lives.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/custom_call.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic {

struct TableData;

// The devices that some logic is for.
struct Hardware {
  absl::string_view architecture;       // A target's name, or kAnyArchitecture.
  int cu_count = 0;                     // If this is 0, any count will do.
  absl::Span<const uint16_t> chip_ids;  // If there are none, any chip will do.
};

// Returns the hardware in words, such as "gfx950, 128 CUs, chip 75a0".
std::string Describe(const Hardware& hardware);

class Solution;

// One row of a table, which sends a size or a range of sizes to a solution.
struct Row {
  SizeKey size;       // The row's size, or the lower bounds of its range.
  SizeKey upper;      // The upper bounds of its range, or else `size` again.
  uint32_t solution;  // An argument for Table::solution().
  float speed;        // The speed that the tuner recorded, or 0.
  uint32_t line;      // Where the row stands in its solution's file.
};

// The files of one library type that upstream merges, as one list of solutions and one of rows.
class Table {
 public:
  explicit Table(const TableData* data) : data_(data) {}

  // Returns the kind of table that this is.
  LibraryType type() const;

  // Returns the devices that the table is for.
  Hardware hardware() const;

  // Returns whether one of its files says UseKdTree.
  bool use_kd_tree() const;

  // Returns the distinct problem types of its files.
  absl::Span<const ProblemType> problem_types() const;

  // These give its solutions, file after file. `index` must be below solution_count().
  uint32_t solution_count() const;
  Solution solution(uint32_t index) const;

  // These give its rows in the order in which they are searched. `index` must be below row_count().
  uint32_t row_count() const;
  Row row(uint32_t index) const;

  // Returns the table's inner form, whose address identifies it.
  const TableData& data() const { return *data_; }

  bool operator==(const Table&) const = default;

 private:
  const TableData* data_;
};

// One kernel with its parameters, as a library holds it.
class Solution {
 public:
  // Makes an empty view, which may only be assigned to or compared.
  Solution() = default;
  Solution(const TableData* table, uint32_t slot) : table_(table), slot_(slot) {}

  // These return the table that holds the solution, and its index there.
  Table table() const { return Table(table_); }
  uint32_t slot() const { return slot_; }

  // These two identify the solution within its library: a path relative to the library, and a
  // position in that file's list of solutions.
  absl::string_view file() const;
  uint32_t position() const;

  // Returns the line of file() on which the solution starts, or 0 if the file is not text.
  uint32_t line() const;

  // Returns SolutionIndex as it is written, or an installed library's global index.
  int64_t index() const;

  // Returns the number that identifies the solution across revisions of the logic.
  uint64_t fingerprint() const;

  // Returns the kernel's symbol. A NUL follows it, so data() is a C string.
  absl::string_view kernel_name() const;

  // Returns SolutionNameMin, or an empty string if there is none. A NUL follows it.
  absl::string_view name() const;

  // Returns whether `name` is the solution's or its kernel's.
  bool HasName(absl::string_view name) const;

  // Returns false if the solution's file has rows and none of them names it.
  bool referenced() const;

  // Returns whether its library was made from an installed one: see Library::installed().
  bool installed() const;

  // Returns a key of the solution or its problem type that gemmlogic does not know and that might
  // change which problems it accepts, or an empty string if there is none.
  absl::string_view unknown_key() const;

  // Returns the GEMMs that the kernel computes.
  const ProblemType& problem_type() const;

  // Returns the parameters that selection and launch planning read.
  const KernelSpec& spec() const;

  // Returns what it asks of a problem's sizes beyond spec(). Most solutions ask nothing.
  absl::Span<const SizeCondition> conditions() const;

  // These say how a handwritten kernel is called. They give null and no arguments for a generated
  // kernel, and for a handwritten one whose call is not known.
  const CustomCall* custom_call() const;
  absl::Span<const CustomArgument> custom_arguments() const;

  // Returns what keeps that call from being launched, or an empty string if nothing does.
  absl::string_view custom_unsupported() const;

  // Returns the parameters in force that its fingerprint is made from, sorted by name. If the
  // solution is installed(), these are only the ones that are known.
  std::vector<Parameter> parameters() const;

  // Returns the value of one of those, followed by a NUL, or nothing if it has none of that name.
  std::optional<absl::string_view> parameter(absl::string_view name) const;

  bool operator==(const Solution&) const = default;

 private:
  const TableData* table_ = nullptr;
  uint32_t slot_ = 0;
};

}  // namespace gemmlogic
