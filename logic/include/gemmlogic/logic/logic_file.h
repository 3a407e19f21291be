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

// Returns `fault` as an InvalidArgument error with the message "path:line:column: message".
absl::Status ToStatus(absl::string_view path, const Fault& fault);

// The top-level items of a file as they are written. One that the file lacks is an absent node.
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

// Which devices and problems a file serves. In the file it stands before the solutions.
struct LogicHeader {
  // The file's MinimumRequiredVersion.
  std::string version;
  // The architecture as it is written. kAnyArchitecture serves all targets.
  std::string architecture;
  // The target of that name, or null if there is none.
  const Target* target = nullptr;
  // The CU count of the devices that the file serves, or 0 if it serves any count.
  int cu_count = 0;
  // The sorted PCI ids that selection tests. There are none unless the target and the behaviour
  // select by id.
  std::vector<uint16_t> chip_ids;
  // The problem type after defaults. It is empty if it has a fault.
  std::optional<ProblemType> problem_type;
  // Whether the problem type has the key SupportUserArgs.
  bool states_user_args = true;
};

struct KernelSource;

// How a handwritten kernel is called: its grid, and its arguments in their order.
struct CustomKernel {
  CustomCall call;
  std::vector<CustomArgument> arguments;
  // Why it cannot be launched, such as "argument semantic Foo"; empty if it can.
  std::string unsupported;
};

// One item of a file's list of solutions. It points into its LogicFile, and must not outlive it.
struct LogicSolution {
  // The parameters of the list item itself, over DefaultSolution, over the built-in values.
  const ParameterSet* written = nullptr;
  // The parameters in force: a custom kernel's custom.config over `written`, or else `written`
  // itself. Values from that block and built-in ones have no position in this file, so a message
  // about them belongs at PositionOf().
  const ParameterSet* effective = nullptr;

  // The parameters that selection and launch read.
  KernelSpec spec;
  // What the solution asks of a problem beyond what `spec` implies.
  std::vector<SizeCondition> conditions;
  // Its SolutionIndex, if it has one. Table rows name solutions by position, not by this.
  std::optional<int64_t> index;
  // Its SolutionNameMin, or empty if it has none.
  absl::string_view name;
  // Its HostKernel, else the name of its custom kernel, else its KernelNameMin, else `name`.
  absl::string_view kernel_name;
  // The source of its custom kernel. It is null for a generated kernel, or if none was given.
  const KernelSource* source = nullptr;
  // How its custom kernel is called, if that is written out or can be inferred.
  std::optional<CustomKernel> custom;
  // Whether it has a Fault, so that `spec` is incomplete.
  bool faulty = false;

  // Its identity across revisions, which docs/formats.md defines.
  uint64_t fingerprint = 0;
  // The parameters behind the fingerprint, as indices into LogicFile::settings. They are those that
  // differ from BaselineParameters().
  std::vector<uint16_t> settings;

  // The first key of the solution or its problem type that gemmlogic does not know and that might
  // change which problems it accepts, or empty if there is none.
  absl::string_view unknown_key;

  // Returns the value in force for `key`, or an absent node if not even a built-in one exists.
  Node operator[](Key key) const { return (*effective)[key]; }

  // Returns where the solution starts in its file.
  Position position() const { return written->node().position(); }

  // Returns where the value of `key` stands in this solution, else in DefaultSolution. If neither
  // has it, the result is where the solution starts.
  Position PositionOf(Key key) const { return written->PositionOf(key); }
};

// One row of a file's table, which sends a size to a solution.
struct TableRow {
  // The size that the row is for. In a Range table these are the lower bounds.
  SizeKey size = {};
  // The speed that was measured in tuning, in whatever unit the file uses.
  float speed = 0;
  // The position of the row's solution in LogicFile::solutions.
  uint32_t solution = 0;
  uint32_t item = 0;  // Its index in Sections::table.
  // In an installed library, the place of the row in its shard's table. Logic files leave it at 0.
  uint32_t precedence = 0;
};

// The metric of the logic that hipBLASLt selects from.
inline constexpr char kDefaultPerfMetric[] = "DeviceEfficiency";

// The metric of logic that it selects from only if Environment::selects_stream_k().
inline constexpr char kStreamKPerfMetric[] = "ExperimentalStreamK";

// One logic file, read as far as its faults allow. It can be moved, which keeps every pointer and
// view into it valid, but it cannot be copied.
struct LogicFile {
  std::string path;
  Document document;
  Sections sections;

  LogicHeader header;
  std::string perf_metric = kDefaultPerfMetric;
  LibraryType library_type = LibraryType::kOther;
  // The library type as it is written, or empty if the file has none.
  std::string library_type_name;
  bool use_kd_tree = false;

  // The parameters of DefaultSolution, which may be none, over the built-in values.
  const ParameterSet* defaults = nullptr;
  std::vector<LogicSolution> solutions;
  // The position of the first solution. It is 0 unless several models share one path, as the runs
  // of an installed library's shard do.
  uint32_t first_position = 0;
  // Each distinct setting of the file's solutions, which name them by index.
  std::vector<Parameter> settings;
  // The rows that have no fault, in the file's order.
  std::vector<TableRow> rows;
  // In a Range file, the upper bounds of each of `rows`. Other files have none.
  std::vector<SizeKey> upper_bounds;

  // What is wrong with the file, in the order of the positions.
  std::vector<Fault> faults;

  // Owns the sets that `defaults` and the solutions point to, as `document` owns the nodes. Treat
  // both as read-only in a file that has been read, since a change invalidates those pointers.
  std::vector<ParameterSet> parameter_sets;

  // Returns whether the file is a mapping. If not, it has upstream's older layout, a list.
  bool mapping_layout() const { return document.root().is_mapping(); }

  // Returns one of `rows` as it is written, which gives its position.
  Node RowNode(const TableRow& row) const { return sections.table.item(row.item); }

  // Returns the first fault as an error, or OK if the file has none.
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

// Returns the name of the group of tables that a file with this header feeds. The header must have
// a problem type.
std::string GroupName(const LogicHeader& header, Behavior behavior);

// Returns the key by which `file` merges with others. Its header must have a problem type.
MergeKey MergeKeyOf(const LogicFile& file, Behavior behavior);

// Returns the PCI id in a name such as "Device 75a0". The result is empty for any other text.
std::optional<uint16_t> ParseChipId(absl::string_view device_name);

// Returns a fingerprint as sixteen hexadecimal digits.
std::string FormatFingerprint(uint64_t fingerprint);

// Reads sixteen hexadecimal digits as a fingerprint. The result is empty for any other text.
std::optional<uint64_t> ParseFingerprint(absl::string_view text);

// Returns the values from which fingerprints count differences, and which a solution has unless its
// settings say otherwise. They are the same in every release and under every profile.
std::vector<Parameter> BaselineParameters();

}  // namespace gemmlogic
