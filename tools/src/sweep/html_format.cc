// The page of a sweep is the files of page/ with one JSON value, whose fields page/model.js
// describes.
#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "page/page.h"
#include "sweep/formats.h"
#include "sweep/wording.h"

namespace gemmlogic::tools {
namespace {

using analysis::Interval;
using analysis::SizeRange;
using Json = nlohmann::ordered_json;

constexpr absl::string_view kSweepPage =
#include "sweep/page.html.inc"
    ;

// These keep the page to some megabytes. The intervals are those of one device.
constexpr size_t kMostDrawnIntervals = 100'000;
constexpr uint64_t kMostCurvePoints = 8192;

Json AxisJson(const analysis::SweptSize& swept) {
  const SizeRange& sizes = swept.sizes;
  const int64_t step = sizes.count() > 1 ? sizes[1] - sizes[0] : 1;
  Json axis = {{"label", AxisLabel(swept.axis)},
               {"count", sizes.count()},
               {"first", sizes[0]},
               {"step", step}};
  uint64_t even = 1;
  while (even < sizes.count() && sizes[even] - sizes[even - 1] == step) ++even;
  if (even == sizes.count()) return axis;
  for (uint64_t i = 0; i < sizes.count(); ++i) axis["listed"].push_back(sizes[i]);
  return axis;
}

// Returns the indices of the sizes from which the curves are drawn. Of a long range it takes half
// at even steps and half at even ratios, so that both scales are served.
std::set<uint64_t> CurveIndices(uint64_t count) {
  std::set<uint64_t> indices;
  for (uint64_t i = 0; i < std::min(count, kMostCurvePoints); ++i) {
    const double share = static_cast<double>(i) / (kMostCurvePoints - 1);
    const auto whole = static_cast<double>(count);
    const double place = i % 2 == 0 ? std::pow(whole, share) - 1 : share * (whole - 1);
    indices.insert(count <= kMostCurvePoints ? i : static_cast<uint64_t>(place));
  }
  return indices;
}

absl::StatusOr<Json> CurvesJson(const analysis::SweptProblem& swept, const Selector& selector) {
  constexpr double kSteps = 10'000;
  const auto rounded = [](double value) { return std::round(value * kSteps) / kSteps; };
  Json points = Json::array();
  for (const uint64_t index : CurveIndices(swept.along.sizes.count())) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::Serving serving,
                               analysis::ServingOf(selector, swept.At(swept.along.sizes[index])));
    const LaunchFacts& facts = serving.facts;
    points.push_back(serving.choice ? Json::array({index, facts.workgroups, rounded(facts.padding)})
                                    : Json::array({index}));
  }
  return points;
}

Json RunJson(const Interval& interval, size_t kernel) {
  const auto ends = [&](analysis::SweepFlag flag) {
    const analysis::SizeSpan& span = interval.flagged(flag);
    return span.count == 0 ? Json(0) : Json::array({span.first, span.last});
  };
  return Json::array({interval.sizes.count, kernel, ends(analysis::SweepFlag::kIdle),
                      ends(analysis::SweepFlag::kCannotLaunch)});
}

absl::StatusOr<Json> DevicePanel(const analysis::Sweep& sweep, size_t device,
                                 KernelLegend& legend) {
  const analysis::SweptProblem& swept = sweep.swept();
  const Selector& selector = sweep.selectors()[device];
  const int64_t last_size = swept.along.sizes[swept.along.sizes.count() - 1];
  Json bands = Json::array();
  Json runs = Json::array();
  Json rows = Json::array();
  size_t drawn = 0;
  GEMMLOGIC_RETURN_IF_ERROR(
      ForEachInterval(sweep.Read(device, /*count_pools=*/false), [&](const Interval& interval) {
        const size_t kernel = legend.Add(device, interval);
        runs.push_back(RunJson(interval, kernel));
        if (!swept.across) {
          const IntervalText text = Describe(interval, kernel);
          rows.push_back(Json::array({text.sizes, text.kernel, text.source, text.workgroups,
                                      text.waves, text.padding, text.tuned, text.flags}));
        }
        if (interval.sizes.last == last_size) {
          // Lines that look alike make one band.
          if (bands.empty() || bands.back()["runs"] != runs) {
            drawn += runs.size();
            bands.push_back({{"lines", 0}, {"runs", runs}});
          }
          bands.back()["lines"] = bands.back()["lines"].get<uint64_t>() + 1;
          runs.clear();
        }
        if (drawn + runs.size() <= kMostDrawnIntervals) return absl::OkStatus();
        return absl::InvalidArgumentError(
            absl::StrCat("a page draws up to ", Grouped(kMostDrawnIntervals), " intervals, and ",
                         DeviceName(selector.device()),
                         " has more; give a step, as in 16:4096:16, or use another format"));
      }));
  Json panel = {{"name", DeviceName(selector.device())},
                {"cus", selector.device().cu_count},
                {"summary", legend.Summary(device)}};
  panel["bands"] = std::move(bands);
  if (!swept.across) {
    panel["rows"] = std::move(rows);
    GEMMLOGIC_ASSIGN_OR_RETURN(panel["points"], CurvesJson(swept, selector));
  }
  return panel;
}

Json KernelJson(const KernelLegend::Entry& entry) {
  const Solution& solution = entry.choice.solution;
  return {{"tile", analysis::DescribeTile(solution)},
          {"source", std::string(OriginOf(entry.choice))},
          {"place", PlaceOf(entry)},
          {"name", std::string(solution.kernel_name())},
          {"tuned", entry.tuned},
          {"fallback", entry.choice.unranked},
          {"warnings", WarningsOf(entry)},
          {"sizes", entry.sizes}};
}

}  // namespace

absl::StatusOr<std::string> FormatSweepHtml(const analysis::Sweep& sweep, const std::string& name) {
  const analysis::SweptProblem& swept = sweep.swept();
  Json data = {{"library", name},
               {"headline", DescribeSweep(sweep)},
               {"remarks", SweepRemarks(sweep)},
               {"idleWaves", analysis::kIdleWaves},
               {"heavyPadding", analysis::kHeavyPadding},
               {"along", AxisJson(swept.along)},
               {"across", swept.across ? AxisJson(*swept.across) : Json()},
               {"kernels", Json::array()}};
  KernelLegend legend(sweep);
  for (size_t device = 0; device < sweep.selectors().size(); ++device) {
    GEMMLOGIC_ASSIGN_OR_RETURN(data["devices"][device], DevicePanel(sweep, device, legend));
  }
  for (const KernelLegend::Entry& entry : legend.entries()) {
    data["kernels"].push_back(KernelJson(entry));
  }
  return PageWithData(kSweepPage, data);
}

}  // namespace gemmlogic::tools
