// The typed model of one logic file, whatever its layout or source.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/custom_call.h"
#include "gemmlogic/logic/document.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/parameter_set.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic {

// The project whose conventions a file follows.
enum class Dialect : uint8_t { kHipblaslt, kRocblas, kHipsparselt };

// Something that keeps a file from being selected from. The reader notes it and reads on.
struct Fault {
  enum class Kind : uint8_t {
    kSyntax,         // Not YAML, or past a limit. Nothing else of the file is known.
    kHeader,         // A top-level item is missing, misplaced or of the wrong shape.
    kUnknownTarget,  // The architecture is not in the target table.
    kValue,          // A parameter or problem-type value that cannot be used.
    kRowShape,       // A table row is not [size, [solution, speed]].
    kDanglingRow,    // A table row names a position outside the solution list.
    kKernelMissing,  // Custom kernels were given, and this one is not among them.
  };

  Kind kind;
  Position position;
  std::string message;
};

// "path:line:column: message".
absl::Status ToStatus(absl::string_view path, const Fault& fault);

// The top-level items as written; absent where the file lacks one.
struct Sections {
  Node version;
  Node schedule;
  Node architecture;
  Node cu_count;
  Node device_names;
  Node use_kd_tree;
  Node problem_type;
  Node default_solution;
  Node solutions;
  Node index_order;
  Node table;
  Node perf_metric;
  Node library_type;
};

// Which devices and problems a file serves. It stands before the solutions.
struct LogicHeader {
  std::string version;
  std::string architecture;        // As written; kAnyArchitecture serves all targets.
  const Target* target = nullptr;  // Null if that is no target.
  int cu_count = 0;                // 0 serves any count.
  // The ids that selection tests: sorted, and empty unless the target and behaviour select by id.
  std::vector<uint16_t> chip_ids;
  std::optional<ProblemType> problem_type;  // Empty if it has a fault.
  bool states_user_args = true;             // Whether the problem type has the key SupportUserArgs.
};

struct KernelSource;

// A handwritten kernel's call.
struct CustomKernel {
  CustomCall call;
  std::vector<CustomArgument> arguments;
  // Why it cannot be launched, such as "argument semantic Foo"; empty if it can.
  std::string unsupported;
};

struct LogicSolution {
  // The list item itself, over DefaultSolution, over the built-in defaults.
  const ParameterSet* written = nullptr;
  // The same, under a custom kernel's custom.config where there is one. Values from that block
  // and built-in ones have no position in this file: report at PositionOf().
  const ParameterSet* effective = nullptr;

  KernelSpec spec;
  std::vector<SizeCondition> conditions;
  std::optional<int64_t> index;          // SolutionIndex. Rows do not use it.
  absl::string_view name;                // SolutionNameMin.
  absl::string_view kernel_name;         // The custom kernel's, else KernelNameMin, else `name`.
  const KernelSource* source = nullptr;  // Of a custom kernel, if it was given.
  std::optional<CustomKernel> custom;    // If the call is written out or can be inferred.
  bool faulty = false;                   // It has a Fault, so `spec` is incomplete.

  // Identity across revisions; see docs/formats.md.
  uint64_t fingerprint = 0;
  // The parameters behind the fingerprint, as indices into LogicFile::settings: those that
  // differ from the built-in defaults of the 2026 profile.
  std::vector<uint16_t> settings;

  Node operator[](Key key) const { return (*effective)[key]; }
  Position position() const { return written->node().position(); }
  // The value in this solution, else in DefaultSolution, else the solution's start.
  Position PositionOf(Key key) const { return written->PositionOf(key); }
};

struct TableRow {
  SizeKey size = {};  // Of a Range row, its lower bounds.
  float speed = 0;
  uint32_t solution = 0;  // A position in LogicFile::solutions.
  uint32_t item = 0;      // Its index in Sections::table.
  // Orders rows of equal size between files that merge; lower first, then by path.
  uint32_t precedence = 0;
};

// The only metric that hipBLASLt selects by.
inline constexpr char kDefaultPerfMetric[] = "DeviceEfficiency";

struct LogicFile {
  std::string path;
  Document document;
  Sections sections;

  LogicHeader header;
  std::string perf_metric = kDefaultPerfMetric;
  LibraryType library_type = LibraryType::kOther;
  std::string library_type_name;  // As written; empty if the file has none.
  bool use_kd_tree = false;

  const ParameterSet* defaults = nullptr;  // DefaultSolution, maybe empty, over the built-in ones.
  std::vector<LogicSolution> solutions;
  // The position of the first, where several models share one path.
  uint32_t first_position = 0;
  std::vector<Parameter> settings;
  // The rows without a fault, in the file's order, and in a Range file their upper bounds.
  std::vector<TableRow> rows;
  std::vector<SizeKey> upper_bounds;

  std::vector<Fault> faults;  // In the order of their positions.

  // What `defaults` and the solutions point into, so it never grows past its first capacity.
  std::vector<ParameterSet> parameter_sets;

  bool mapping_layout() const { return document.root().is_mapping(); }
  Node RowNode(const TableRow& row) const { return sections.table.item(row.item); }
  // The first fault, or OK.
  absl::Status status() const;
};

// Files with equal keys feed the same group of tables: one table for each library type.
struct MergeKey {
  std::string architecture;
  int cu_count = 0;
  std::vector<uint16_t> chip_ids;
  Transpose transpose_a = Transpose::kNone;
  Transpose transpose_b = Transpose::kNone;
  std::string perf_metric;
  std::string group_name;

  auto operator<=>(const MergeKey&) const = default;
};

// For these two the header must have a problem type.
std::string GroupName(const LogicHeader& header, Behavior behavior);
MergeKey MergeKeyOf(const LogicFile& file, Behavior behavior);

// The id in "Device 75a0".
std::optional<uint16_t> ParseChipId(absl::string_view device_name);

// Sixteen hexadecimal digits, and back.
std::string FormatFingerprint(uint64_t fingerprint);
std::optional<uint64_t> ParseFingerprint(absl::string_view text);

// The identity-bearing parameters that a solution has unless its settings say otherwise.
std::vector<Parameter> BaselineParameters();

}  // namespace gemmlogic
