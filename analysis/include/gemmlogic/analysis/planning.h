// Plans the launches of many shapes from a library of any kind. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic::analysis {

// What is planned for each shape.
struct PlanOptions {
  LibraryOptions library;
  // The solution to launch for every shape. If it is empty, a shape gets the solution that it
  // names, or else that of Selector::Pick().
  std::optional<SolutionPlace> solution;
};

// One shape with its launch, or with the reason why it has none.
struct PlannedShape {
  // Returns the bytes of one of `fields`.
  absl::string_view BytesOf(const ArgumentField& field) const;

  Shape shape;
  // The selector for the shape's device. It keeps the solution and the plan alive.
  Selector selector;
  // Whether the options or the shape named the solution, so that none was selected.
  bool named = false;
  // The solution to launch. It is empty if none was found.
  std::optional<Choice> choice;
  // Why there is no launch. The members below mean something only if this is OK.
  absl::Status status;
  LaunchPlan plan;
  // The name and place of each argument of the plan's kernels.
  std::vector<ArgumentField> fields;
  // Why upstream might launch something else. It is empty if the plan is exact.
  std::string estimate;
  // If the choice is a Fallback, the size of its pool, and else 0.
  size_t pool_size = 0;
};

// Plans a list of shapes one at a time. It serves one thread at a time.
class ShapePlanner {
 public:
  // Opens as much of the library called `name` as the shapes need. A shape without a device is an
  // error.
  static absl::StatusOr<ShapePlanner> Open(const std::string& name, PackedShapes shapes,
                                           const PlanOptions& options = {}, Notes* notes = nullptr);
  // Plans from a library that is already open, with the same error.
  static absl::StatusOr<ShapePlanner> Open(const Library& library, PackedShapes shapes,
                                           const PlanOptions& options = {});

  // Returns the number of shapes.
  size_t size() const;

  // Plans the shape at `index`. An error means bad input, such as a PlanOptions::solution that the
  // library lacks. A launch that is refused is a result, whose status says why.
  absl::StatusOr<PlannedShape> PlanShape(size_t index);

 private:
  struct State;
  explicit ShapePlanner(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// Returns the line of JSON that `gemmlogic plan` prints for a shape.
std::string PlanJson(const PlannedShape& planned);

}  // namespace gemmlogic::analysis
