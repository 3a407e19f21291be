// Measures what each device really gets from a library. It observes the selector, and holds no
// condition of its own. docs/coverage.md explains the figures. Part of gemmlogic::analysis.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::analysis {

// What coverage is measured for.
struct CoverageOptions {
  LibraryOptions library;
  // The problems to select for. If there are none, a fixed sweep of sizes is made for the plainest
  // problem of each type that has a ranked table on the device.
  std::vector<Shape> shapes;
  // The device for the sweep, and for shapes that name none. If it is empty, those are measured on
  // each named device of the library's architectures, and on a device for any other logic.
  std::optional<Device> device;
  // A sentence for each problem that was meant to be among `shapes` and could not be read.
  Notes unread_shapes;
};

// How many of a library's solutions a device can get at all, whatever the problem.
struct SolutionCounts {
  // One way in which solutions are kept from the device, and how many are.
  struct Reason {
    Predicate predicate;
    std::string message;
    uint64_t solutions = 0;
  };

  // Returns the number of solutions that any of `reasons` keeps out.
  uint64_t rejected() const;

  // This many solutions are in logic for the device, and nothing about the device rejects them.
  uint64_t admitted = 0;
  // This many of the admitted ones are never ranked, because no row names them.
  uint64_t unreferenced = 0;
  // This many of the admitted ones are in a kind of table that is never ranked, such as FreeSize.
  uint64_t free_size = 0;
  // Why the other solutions in logic for the device are rejected, the commonest reason first.
  std::vector<Reason> reasons;
  // This many more are in logic for the same architecture with another CU count or chip.
  uint64_t for_other_parts = 0;
};

// Which sizes of a kind of problem have logic, from worst to best.
enum class Reach : uint8_t {
  kNone,
  kUnranked,     // Solutions accept it, but only in tables that are never ranked.
  kListedSizes,  // Tables answer the sizes that their rows list.
  kAnySize,      // A table answers any size.
};

// The transposes of A and B, in the order of TypeRow::Cell::reach.
inline constexpr std::array<absl::string_view, 4> kTransposeNames = {"NN", "NT", "TN", "TT"};

// How well one combination of data types is served.
struct TypeRow {
  // The reach of one epilogue, such as "plain" or "bias", for each of kTransposeNames.
  struct Cell {
    absl::string_view epilogue;
    std::array<Reach, kTransposeNames.size()> reach = {};
  };

  // The types in words, as "f8_r*bf8_r>f16_r".
  std::string types;
  // Every row has the same epilogues in the same order.
  std::vector<Cell> cells;
};

// A number of distinct problems, and of the calls that they stand for.
struct Usage {
  uint64_t problems = 0;
  uint64_t calls = 0;
};

// A shape with what it gets on one device.
struct ServedShape {
  Shape shape;
  Serving serving;
  // If nothing is ranked, what came closest and why it was turned down.
  std::string closest;
};

// The answers to a request for one solution, added up over many problems.
struct SelectionCounts {
  // The problems that one kind of table answered.
  struct Hits {
    LibraryType type;
    // Reports call such hits by this word, as "exact" for an Equality table.
    absl::string_view name;
    Usage usage;
  };
  // A kernel that was chosen, with the first solution that had its name.
  struct Kernel {
    Solution solution;
    Usage usage;
    // Whether any of these choices is an estimate.
    bool estimate = false;
  };
  // A problem that is badly served. In a sweep it stands for all those of its kind.
  struct Trouble {
    // Its index in `shapes`. DeviceCoverage::Serve() tells what the trouble is.
    size_t shape = 0;
    Usage usage;
  };

  // Whether the problems are those of the sweep, as opposed to given ones.
  bool swept = false;
  // All the problems are either hits or misses. Each kind of table that is ranked has an entry.
  Usage all;
  std::vector<Hits> hits;
  Usage misses;
  // These count the hits that carry each mark of a Choice, and those that cannot be launched.
  Usage estimates;
  Usage cu_fallbacks;
  Usage xf32_fallbacks;
  Usage unlaunchable;
  // In each of these lists, the entry with the most calls comes first.
  std::vector<Kernel> kernels;
  std::vector<Trouble> missed;
  std::vector<Trouble> cannot_launch;
  // These are the misses that have a Fallback. For the others, hipBLASLt has no solution.
  Usage fallbacks;
  // The problems: those of the sweep, or else the given ones as MergeEqual() makes them.
  PackedShapes shapes;
  // Whether Serving::tuned() holds for each of them.
  std::vector<bool> tuned;
};

// What one device gets.
struct DeviceCoverage {
  // Selects for a shape whose variables are those of one of the measured ones. A report may cover
  // millions, so it keeps only their counts. This is thread-safe.
  Serving Serve(const Shape& shape) const;
  // Returns the selector that answers such a shape.
  const Selector& SelectorFor(const Shape& shape) const;

  Device device;
  SolutionCounts solutions;
  // There is a row for each combination of types in the logic of the device's architecture, so one
  // that only other parts have logic for is all holes.
  std::vector<TypeRow> matrix;
  SelectionCounts selections;
  // The selector for the options' variables, and then one for each other set that a shape has.
  std::vector<Selector> selectors;
};

// What each device gets. Its solutions stay valid for as long as it does.
struct CoverageReport {
  // Returns a shape with what DeviceCoverage::Serve() gives, and with what came closest.
  ServedShape Explain(const DeviceCoverage& coverage, Shape shape) const;

  Library library;
  // The behaviour that the devices select with.
  Behavior behavior;
  std::vector<DeviceCoverage> devices;
  // The variables of the options, and each other set of them that is in force for some shape.
  Environment environment;
  std::vector<Environment> shape_environments;
  // CoverageOptions::unread_shapes, which none of the figures counts.
  Notes unread_shapes;
};

// Measures the library called `name`. It is an error if no device is given and it holds no logic.
absl::StatusOr<CoverageReport> MeasureCoverage(const std::string& name,
                                               const CoverageOptions& options = {},
                                               Notes* notes = nullptr);

// Does the same with `shapes` in place of CoverageOptions::shapes.
absl::StatusOr<CoverageReport> MeasureCoverage(const std::string& name,
                                               const CoverageOptions& options, PackedShapes shapes,
                                               Notes* notes = nullptr);

// Measures a library that is already open, with the same error.
absl::StatusOr<CoverageReport> MeasureCoverage(const Library& library,
                                               const CoverageOptions& options = {});

// Returns the line of JSON that `gemmlogic coverage` prints.
std::string CoverageJson(const CoverageReport& report);

// Hands the same line to `write` in pieces, as it has an entry for each problem that is missed.
void WriteCoverageJson(const CoverageReport& report,
                       absl::FunctionRef<void(absl::string_view)> write);

}  // namespace gemmlogic::analysis
