#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "command.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "sweep/formats.h"
#include "sweep/wording.h"
#include "text_table.h"

namespace gemmlogic::tools {
namespace {

using analysis::Interval;
using analysis::Sweep;

// A table of intervals. It is printed a page at a time, each aligned by itself, so that a long one
// need not be held. With two ranges, its first column is the value across.
class IntervalTable {
 public:
  IntervalTable(const Sweep& sweep, TextRows headings)
      : across_(sweep.swept().across.has_value()),
        rows_(std::move(headings)),
        heading_rows_(rows_.size()) {
    if (!across_) return;
    for (std::vector<std::string>& row : rows_) row.emplace(row.begin());
    rows_.back().front() = AxisLabel(sweep.swept().across->axis);
  }

  void Add(int64_t across_size, std::vector<std::string> cells) {
    constexpr size_t kPageRows = 1000;
    if (rows_.size() == heading_rows_ + kPageRows) Flush();
    if (across_) cells.insert(cells.begin(), absl::StrCat(across_size));
    rows_.push_back(std::move(cells));
  }

  void Flush() {
    Print("\n" + TextTable(rows_, "", "  "));
    rows_.resize(heading_rows_);
  }

 private:
  bool across_;
  TextRows rows_;
  size_t heading_rows_;
};

absl::Status PrintOneDevice(const Sweep& sweep, KernelLegend& legend) {
  IntervalTable table(sweep, {{AxisLabel(sweep.swept().along.axis), "Kernel", "From", "Workgroups",
                               "Waves", "Padding", "Tuned", "Flags"}});
  GEMMLOGIC_RETURN_IF_ERROR(
      ForEachInterval(sweep.Read(0, /*count_pools=*/false), [&](const Interval& interval) {
        const IntervalText text = Describe(interval, legend.Add(0, interval));
        table.Add(interval.across_size, {text.sizes, text.kernel, text.source, text.workgroups,
                                         text.waves, text.padding, text.tuned, text.flags});
        return absl::OkStatus();
      }));
  table.Flush();
  return absl::OkStatus();
}

// There is a row for each size at which some device starts an interval. The cells of a device whose
// interval goes on are empty.
absl::Status PrintSideBySide(const Sweep& sweep, KernelLegend& legend) {
  const size_t devices = sweep.selectors().size();
  std::vector<analysis::IntervalReader> readers;
  std::vector<std::optional<Interval>> next(devices);
  TextRows headings(2);
  for (size_t i = 0; i < devices; ++i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(next[i],
                               readers.emplace_back(sweep.Read(i, /*count_pools=*/false)).Next());
    headings[0].insert(headings[0].end(),
                       {"|", DeviceName(sweep.selectors()[i].device()), "", "", ""});
    headings[1].insert(headings[1].end(),
                       {"|", AxisLabel(sweep.swept().along.axis), "Kernel", "Tuned", "Flags"});
  }
  const size_t columns = headings[0].size() / devices;
  IntervalTable table(sweep, std::move(headings));
  const auto start_of = [](const std::optional<Interval>& interval) {
    return interval ? std::pair(interval->across_size, interval->sizes.first)
                    : std::pair(INT64_MAX, INT64_MAX);
  };
  while (const std::optional<Interval>& earliest = *std::ranges::min_element(next, {}, start_of)) {
    const std::pair<int64_t, int64_t> start = start_of(earliest);
    std::vector<std::string> cells;
    for (size_t i = 0; i < devices; ++i) {
      cells.emplace_back("|");
      if (start_of(next[i]) == start) {
        const IntervalText text = Describe(*next[i], legend.Add(i, *next[i]));
        cells.insert(cells.end(), {text.sizes, text.kernel, text.tuned, text.flags});
        GEMMLOGIC_ASSIGN_OR_RETURN(next[i], readers[i].Next());
      }
      cells.resize((i + 1) * columns);
    }
    table.Add(start.first, std::move(cells));
  }
  table.Flush();
  return absl::OkStatus();
}

std::string LegendText(const KernelLegend& legend) {
  TextRows rows;
  size_t number = 0;
  for (const KernelLegend::Entry& entry : legend.entries()) {
    rows.push_back({absl::StrCat("K", ++number), Printable(PlaceOf(entry))});
    for (const std::string& warning : WarningsOf(entry)) rows.push_back({"", Printable(warning)});
  }
  return rows.empty() ? "" : "\n" + TextTable(rows, "", "  ");
}

}  // namespace

absl::Status PrintSweepText(const Sweep& sweep) {
  Print(DescribeSweep(sweep) + "\n");
  KernelLegend legend(sweep);
  const std::vector<Selector>& selectors = sweep.selectors();
  GEMMLOGIC_RETURN_IF_ERROR(selectors.size() == 1 ? PrintOneDevice(sweep, legend)
                                                  : PrintSideBySide(sweep, legend));
  Print(LegendText(legend) + "\n");
  for (size_t i = 0; i < selectors.size(); ++i) {
    Print(absl::StrCat(DeviceName(selectors[i].device()), ": ", legend.Summary(i), "\n"));
  }
  Print(legend.entries().empty()
            ? "`gemmlogic select` with one of the sizes says what came closest.\n"
            : absl::StrJoin(SweepRemarks(sweep), "\n") + "\n");
  return absl::OkStatus();
}

}  // namespace gemmlogic::tools
