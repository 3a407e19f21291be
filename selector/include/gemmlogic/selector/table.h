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
  absl::string_view architecture;
  int cu_count = 0;                     // 0 is any.
  absl::Span<const uint16_t> chip_ids;  // None is any.
};

// "gfx950, 128 CUs, chip 75a0".
std::string Describe(const Hardware& hardware);

class Solution;

struct Row {
  SizeKey size;   // Of a Range row, its lower bounds.
  SizeKey upper;  // Of a Range row, its upper bounds; otherwise `size`.
  uint32_t solution;
  float speed;
  uint32_t line;  // In its solution's file.
};

// The files of one library type that upstream merges.
class Table {
 public:
  explicit Table(const TableData* data) : data_(data) {}

  LibraryType type() const;
  Hardware hardware() const;
  // Whether one of its files says UseKdTree.
  bool use_kd_tree() const;
  // The problem types of its files.
  absl::Span<const ProblemType> problem_types() const;

  uint32_t solution_count() const;
  Solution solution(uint32_t index) const;
  // In the order in which they are searched.
  uint32_t row_count() const;
  Row row(uint32_t index) const;

  const TableData& data() const { return *data_; }
  bool operator==(const Table&) const = default;

 private:
  const TableData* data_;
};

class Solution {
 public:
  // Only to be assigned to.
  Solution() = default;
  Solution(const TableData* table, uint32_t slot) : table_(table), slot_(slot) {}

  Table table() const { return Table(table_); }
  uint32_t slot() const { return slot_; }  // Its index in table().

  // Its identity within the library: a path relative to it, and a position in that file's list.
  absl::string_view file() const;
  uint32_t position() const;
  uint32_t line() const;
  // SolutionIndex as written, or an installed library's global index.
  int64_t index() const;
  uint64_t fingerprint() const;
  // Followed by a NUL, so data() is a C string.
  absl::string_view kernel_name() const;
  // SolutionNameMin, or empty; followed by a NUL.
  absl::string_view name() const;
  // Whether `name` is either of the two.
  bool HasName(absl::string_view name) const;
  // False if it is in a file with rows and none names it.
  bool referenced() const;
  // See Library::installed().
  bool installed() const;

  const ProblemType& problem_type() const;
  const KernelSpec& spec() const;
  absl::Span<const SizeCondition> conditions() const;
  // Of a handwritten kernel whose call is known; otherwise null and empty.
  const CustomCall* custom_call() const;
  absl::Span<const CustomArgument> custom_arguments() const;
  // What keeps that call from being launched, or empty.
  absl::string_view custom_unsupported() const;

  // The effective parameters behind its fingerprint, by name. If installed(), those that are known.
  std::vector<Parameter> parameters() const;
  // One of them; followed by a NUL.
  std::optional<absl::string_view> parameter(absl::string_view name) const;

  bool operator==(const Solution&) const = default;

 private:
  const TableData* table_ = nullptr;
  uint32_t slot_ = 0;
};

}  // namespace gemmlogic
