// CSV with a row for each row of a shape file, so that the two can be joined. select, coverage and
// diff write theirs through this, and share its groups of columns with sweep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/analysis/serving.h"

namespace gemmlogic::tools {

// Each group of columns has its names, and a function that gives its cells, both joined by commas.
inline constexpr absl::string_view kProblemColumns = "kind,m,n,k,batch";
std::string ProblemCells(const Problem& problem);

inline constexpr absl::string_view kSelectorColumns = "device,profile";
std::string SelectorCells(const Selector& selector);

inline constexpr absl::string_view kSolutionColumns =
    "file,position,index,kernel,library_type,fingerprint,cu_fallback,xf32_fallback,estimate,"
    "fallback,pool_size";
std::string SolutionCells(const analysis::Serving& serving);

inline constexpr absl::string_view kLaunchColumns =
    "tuned,row,row_line,distance,tile_m,tile_n,depth,split,stream_k,workgroups,waves,padding,"
    "workspace_bytes";
std::string LaunchCells(const analysis::Serving& serving, const Problem& problem);

// Returns the trouble of a serving, followed by what came closest if that is known.
std::string ReasonFor(const analysis::Serving& serving, absl::string_view closest);

// Writes a command's own columns, then `reason`, and then those of the input: its line, its calls
// and the user's own.
class ShapeCsv {
 public:
  // `columns` are the command's own, joined by commas. The list must outlive this.
  ShapeCsv(const analysis::PackedShapeList& list, absl::string_view columns);

  const std::string& header() const { return header_; }
  // Returns a row for `shape`, with `cells` under the command's own columns.
  std::string Row(const analysis::Shape& shape, absl::string_view cells,
                  absl::string_view reason) const;
  // Returns a row for each unreadable one that stands directly before the shape at `index`.
  std::string UnreadRows(size_t index) const { return UnreadRows(index, index); }
  // Returns one for each that has from `first` to `last` shapes before it.
  std::string UnreadRows(size_t first, size_t last) const;

 private:
  std::string InputCells(uint32_t line, absl::string_view calls,
                         const std::vector<analysis::UserCell>& cells) const;

  const std::vector<analysis::UnreadRow>& unread_;
  const std::vector<std::string>& user_columns_;
  // Whether `calls` is written, which it is unless the user has a column of that name.
  bool writes_calls_;
  std::string empty_cells_;
  std::string header_;
};

}  // namespace gemmlogic::tools
