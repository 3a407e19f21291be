// Selects for many shapes from a library of any kind, and explains the answers. Part of
// gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/trace.h"

namespace gemmlogic::analysis {

// What is asked for each shape.
struct SelectOptions {
  LibraryOptions library;
  // How many ranked solutions to ask for, from 1 to limits::kTop.
  int top = 1;
  // Whether to list every solution that accepts the problem, in place of the ranked ones. Nothing
  // is then ranked, so `top`, `explain` and `override_file` change no answer.
  bool all = false;
  // Whether to record the search in Selection::trace.
  bool explain = false;
  // Whether to fill in Selection::closest, which may read the rest of the target's logic.
  bool find_closest = false;
  // The path of a hipBLASLt override file to apply as upstream does, or empty for none.
  std::string override_file;
  // Whether a fault in the logic that is read for `find_closest` alone is told in
  // Selection::closest, in place of being an error.
  bool closest_tells_faults = false;
};

// The answer for one shape.
struct Selection {
  Shape shape;
  // The selector that answered. It keeps the solutions below alive.
  Selector selector;
  // The solutions, best first. There are none if the ranked answer is empty.
  std::vector<Choice> choices;
  // The line of the override file that gave the first choice, or 0 if none did.
  uint32_t override_line = 0;
  // What the search did, if SelectOptions::explain was set.
  std::optional<Trace> trace;
  // What came closest and why it was turned down, if there is no choice and
  // SelectOptions::find_closest was set.
  std::string closest;
  // What runs in place of an empty ranked answer. It is empty if there is a choice, or if no
  // solution accepts the problem.
  std::optional<Fallback> fallback;
};

// Returns each of a selection's choices, or else its fallback, with the counts of its launch. There
// is none if no solution accepts the problem.
std::vector<Serving> ServingsOf(const Selection& selection);

// Answers a list of shapes one at a time, so that a long list need not be held with its answers.
// It is thread-safe.
class ShapeSelector {
 public:
  // Opens as much of the library called `name` as the shapes need. A shape without a device is an
  // error.
  static absl::StatusOr<ShapeSelector> Open(const std::string& name, PackedShapes shapes,
                                            const SelectOptions& options = {},
                                            Notes* notes = nullptr);
  // Asks a library that is already open, with the same errors. It has to hold all the logic of the
  // shapes' architectures.
  static absl::StatusOr<ShapeSelector> Open(const Library& library, PackedShapes shapes,
                                            const SelectOptions& options = {},
                                            Notes* notes = nullptr);

  // Returns a selector for further shapes, with the same options and errors. It shares this one's
  // library, unless that was opened by name and these shapes may need more of it.
  absl::StatusOr<ShapeSelector> Next(PackedShapes shapes, Notes* notes = nullptr) const;

  // Returns the number of shapes.
  size_t size() const;

  // Answers the shape at `index`. A problem without a solution is no error.
  absl::StatusOr<Selection> Select(size_t index, Notes* notes = nullptr);

 private:
  struct Source;
  struct List;
  ShapeSelector(std::shared_ptr<Source> source, PackedShapes shapes);

  std::shared_ptr<Source> source_;
  std::shared_ptr<const List> list_;
};

// Puts a search into words, with a line for each problem type, table and solution that it met.
// Logic for other transposes and matrix types is left out.
std::string DescribeTrace(const Trace& trace);

// Returns the line of JSON that `gemmlogic select` prints for an answer.
std::string SelectionJson(const Selection& selection);

}  // namespace gemmlogic::analysis
