// Lists the solutions or rows of a library, one to a line. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "gemmlogic/selector/library.h"

namespace gemmlogic::analysis {

// A table with named columns.
struct Listing {
  // A cell is empty, a whole number, a speed or text.
  using Cell = std::variant<std::monostate, int64_t, float, std::string>;

  std::vector<std::string> columns;
  // Each line has a cell for each column.
  std::vector<std::vector<Cell>> lines;
};

// Returns the solutions whose own name or kernel's name matches a pattern, in which `*`, `?` and
// `[...]` work as in a shell. The pattern "*" gives them all, even those without a name.
absl::StatusOr<std::vector<Solution>> FindByPattern(const Library& library,
                                                    const std::string& pattern);

// Returns a line for each solution, with the number of its rows and a column for each of
// `parameters`. It is an error if there are solutions and none of them has such a parameter.
absl::StatusOr<Listing> ListSolutions(absl::Span<const Solution> solutions,
                                      const std::vector<std::string>& parameters = {});

// Returns a line for each row that names one of `solutions`, by file and line. `parameters` are as
// for ListSolutions(). If one of the rows is a range, there are columns for the upper bounds, and
// an open side is -1.
absl::StatusOr<Listing> ListRows(absl::Span<const Solution> solutions,
                                 const std::vector<std::string>& parameters = {});

// Returns a cell as text, which is empty for an empty cell.
std::string CellText(const Listing::Cell& cell);

// Returns the line of JSON that `gemmlogic show` prints for the listing's line at `index`.
std::string ListingJson(const Listing& listing, size_t index);

}  // namespace gemmlogic::analysis
