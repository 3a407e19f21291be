#include "sweep/wording.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "selection_report.h"

namespace gemmlogic::tools {
namespace {

using analysis::Interval;
using analysis::SizeAxis;
using analysis::SweepFlag;

// Returns "low..high", or one of them if they are written alike.
std::string FromTo(const absl::AlphaNum& low, const absl::AlphaNum& high) {
  return low.Piece() == high.Piece() ? absl::StrCat(low) : absl::StrCat(low, "..", high);
}

std::string FlagWords(size_t flag) {
  return absl::StrReplaceAll(Name(static_cast<SweepFlag>(flag)), {{"_", " "}});
}

// A flag that holds for only some of the sizes says for how many, and between which.
std::string DescribeFlags(const Interval& interval) {
  std::vector<std::string> parts;
  for (size_t flag = 0; flag < interval.flags.size(); ++flag) {
    const analysis::SizeSpan& span = interval.flags[flag];
    if (span.count == 0) continue;
    std::string& part = parts.emplace_back(FlagWords(flag));
    if (span == interval.sizes) continue;
    absl::StrAppend(&part, " (", span.count == 1 ? "at" : absl::StrCat(span.count, " in"), " ",
                    FromTo(span.first, span.last), ")");
  }
  return absl::StrJoin(parts, ", ");
}

}  // namespace

absl::Status ForEachInterval(analysis::IntervalReader reader,
                             absl::FunctionRef<absl::Status(const Interval&)> visit) {
  while (true) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Interval> interval, reader.Next());
    if (!interval) return absl::OkStatus();
    GEMMLOGIC_RETURN_IF_ERROR(visit(*interval));
  }
}

std::string AxisLabel(SizeAxis axis) {
  std::string label(Name(axis));
  label[0] = absl::ascii_toupper(label[0]);
  return label;
}

std::string DescribeSweep(const analysis::Sweep& sweep) {
  const analysis::SweptProblem& swept = sweep.swept();
  const analysis::SizeRange& along = swept.along.sizes;
  const analysis::SizeRange across = swept.across ? swept.across->sizes : analysis::SizeRange();
  const Problem low = swept.At(along[0], across[0]);
  const Problem high = swept.At(along[along.count() - 1], across[across.count() - 1]);
  const Selector& selector = sweep.selectors().front();
  return absl::StrCat(analysis::DescribeKind(low), " with M ", FromTo(low.m, high.m), ", N ",
                      FromTo(low.n, high.n), ", K ", FromTo(low.k, high.k),
                      high.batch == 1 ? "" : ", batch " + FromTo(low.batch, high.batch),
                      ", profile ",
                      analysis::DescribeProfile(selector.behavior(), selector.environment()));
}

std::vector<std::string> SweepRemarks(const analysis::Sweep& sweep) {
  std::vector<std::string> remarks = {
      absl::StrFormat("idle: under %g workgroups for each CU. padding: over %.0f%% of the tiles' "
                      "area. tuned: an Equality or Range row answers.",
                      analysis::kIdleWaves, 100 * analysis::kHeavyPadding),
      std::string(kCountsCaveat)};
  const auto has_gaps = [](const analysis::SizeRange& sizes) {
    return std::cmp_greater_equal(sizes[sizes.count() - 1] - sizes[0], sizes.count());
  };
  const analysis::SweptProblem& swept = sweep.swept();
  if (has_gaps(swept.along.sizes) || (swept.across && has_gaps(swept.across->sizes))) {
    remarks.emplace_back("The sizes between the given ones were not asked about.");
  }
  return remarks;
}

KernelLegend::KernelLegend(const analysis::Sweep& sweep) : counts_(sweep.selectors().size()) {}

size_t KernelLegend::Add(size_t device, const Interval& interval) {
  const uint64_t sizes = interval.sizes.count;
  const analysis::Serving& serving = interval.serving;
  Counts& counts = counts_[device];
  ++counts.intervals;
  counts.sizes += sizes;
  if (!serving.choice) {
    counts.unanswered += sizes;
    return 0;
  }
  if (serving.tuned()) counts.tuned += sizes;
  for (size_t flag = 0; flag < interval.flags.size(); ++flag) {
    counts.flagged[flag] += interval.flags[flag].count;
  }
  const Choice& choice = *serving.choice;
  const auto [number, added] = numbers_.try_emplace(
      {&choice.solution.table().data(), choice.solution.slot(), choice.unranked},
      entries_.size() + 1);
  if (added)
    entries_.push_back({choice, serving.tuned(), "", std::vector<uint64_t>(counts_.size())});
  Entry& entry = entries_[number->second - 1];
  entry.sizes[device] += sizes;
  if (entry.refusal.empty()) entry.refusal = interval.refusal;
  return number->second;
}

std::string KernelLegend::Summary(size_t device) const {
  const Counts& counts = counts_[device];
  std::string text =
      absl::StrCat(Counted(counts.sizes, "size"), " in ", Counted(counts.intervals, "interval"),
                   ": ", Grouped(counts.tuned), " tuned");
  for (size_t flag = 0; flag < counts.flagged.size(); ++flag) {
    if (counts.flagged[flag] == 0) continue;
    absl::StrAppend(&text, ", ", Grouped(counts.flagged[flag]), " ", FlagWords(flag));
  }
  if (counts.unanswered != 0) {
    absl::StrAppend(&text, ", ", Grouped(counts.unanswered), " without a solution");
  }
  return text + ".";
}

absl::string_view OriginOf(const Choice& choice) {
  return choice.unranked ? "the pool" : Name(choice.solution.table().type());
}

std::string PlaceOf(const KernelLegend::Entry& entry) {
  const Solution& solution = entry.choice.solution;
  return absl::StrCat(analysis::Identity(solution),
                      solution.installed() ? absl::StrCat(", index ", solution.index()) : "");
}

std::vector<std::string> WarningsOf(const KernelLegend::Entry& entry) {
  const Choice& choice = entry.choice;
  std::vector<std::string> warnings;
  if (choice.unranked) warnings.push_back("fallback: " + analysis::DescribeFallback());
  if (choice.estimate()) warnings.push_back("estimate: " + analysis::EstimateReason(choice));
  if (!entry.refusal.empty()) warnings.push_back("cannot launch: " + entry.refusal);
  return warnings;
}

IntervalText Describe(const Interval& interval, size_t number) {
  const analysis::Serving& serving = interval.serving;
  IntervalText text = {.sizes = FromTo(interval.sizes.first, interval.sizes.last),
                       .kernel = "no solution",
                       .tuned = serving.tuned() ? "yes" : "no",
                       .flags = DescribeFlags(interval)};
  if (!serving.tuned() && interval.tuned_above) {
    text.tuned = absl::StrCat("next at ", *interval.tuned_above);
  }
  if (!serving.choice) return text;
  const Choice& choice = *serving.choice;
  const auto waves = [](double value) { return absl::StrFormat("%.2f", value); };
  const auto percent = [](double share) { return absl::StrFormat("%.0f", 100 * share); };
  text.kernel = absl::StrCat("K", number, " ", analysis::DescribeTile(choice.solution),
                             choice.estimate() ? " (estimate)" : "");
  text.source = absl::StrCat(OriginOf(choice), choice.cu_fallback ? ", CU fallback" : "",
                             choice.xf32_fallback ? ", as f32" : "");
  text.workgroups = FromTo(interval.workgroups.least, interval.workgroups.most);
  text.waves = FromTo(waves(interval.waves.least), waves(interval.waves.most));
  text.padding = FromTo(percent(interval.padding.least), percent(interval.padding.most)) + "%";
  return text;
}

}  // namespace gemmlogic::tools
