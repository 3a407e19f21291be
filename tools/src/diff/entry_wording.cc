#include "diff/entry_wording.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "diff/phrases.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::tools {
namespace {

using analysis::Change;
using analysis::DiffReport;
using analysis::Transition;

// In the report's order; many devices of one target are named by what they leave out.
std::string DescribeDevices(const std::vector<Device>& devices, const DiffReport& report) {
  std::vector<std::string> named;
  std::vector<std::string> others;
  const Target* target = devices.front().target;
  for (const analysis::ComparedDevice& each : report.devices) {
    if (std::ranges::count(devices, each.device) > 0) {
      named.push_back(NameOfDevices(each));
    } else if (each.device.target == target) {
      others.push_back(DeviceName(each.device));
    }
  }
  const auto same_target = [&](const Device& device) { return device.target == target; };
  if (named.size() <= others.size() + 2 || !std::ranges::all_of(devices, same_target)) {
    return absl::StrJoin(named, ", ");
  }
  return absl::StrCat("all ", named.size() + others.size(), " ", target->name, " devices",
                      others.empty() ? "" : " but ", absl::StrJoin(others, ", "));
}

std::string DescribeAnswer(const analysis::Outcome& outcome) {
  return outcome.choice ? DescribePlace(outcome.choice->solution) : "none";
}

std::string DescribeDifferences(const std::vector<analysis::ParameterChange>& differences,
                                size_t items) {
  std::vector<std::string> parts;
  parts.reserve(differences.size());
  const auto value = [](const std::string& text) { return text.empty() ? "unset" : text; };
  for (const auto& [name, before, after] : differences) {
    parts.push_back(absl::StrCat(name, " ", value(before), " -> ", value(after)));
  }
  return Listed(std::move(parts), items, differences.size());
}

// Says what has changed for problems whose solution has the same parameters as before.
std::string DescribeKept(const Transition& transition) {
  const int32_t old_lds = transition.before.choice->solution.spec().lds_bytes;
  const int32_t new_lds = transition.after.choice->solution.spec().lds_bytes;
  if (old_lds != new_lds) return absl::StrCat("LdsNumBytes ", old_lds, " -> ", new_lds);
  const bool refusal_changed =
      transition.before.refusal.empty() != transition.after.refusal.empty();
  return transition.after.choice->unranked && !refusal_changed
             ? "other solutions of the pool differ"
             : "the same parameters, launched differently";
}

// Names a kind of problem, with its workspace where that is not the usual one.
std::string DescribeAsked(const Problem& problem) {
  std::string kind = analysis::DescribeKind(problem);
  if (problem.workspace == Problem().workspace) return kind;
  return absl::StrCat(kind, " with ", DescribeBytes(problem.workspace), " of workspace");
}

// The reason and the workspace are those of the transition's first problem.
void AddDetails(const Transition& transition, const DiffReport& report, size_t items,
                EntryText& text) {
  const analysis::TransitionDetails details = DetailsOf(report, transition);
  if (details.rejected) {
    text.reason = absl::StrCat(DescribePlace(details.rejected->solution),
                               details.rejected_now ? " is now" : " was",
                               " rejected: ", Describe(details.rejected->rejection));
  }
  if (!transition.before.choice || !transition.after.choice) return;

  const Solution& before = transition.before.choice->solution;
  const Solution& after = transition.after.choice->solution;
  text.differences = DescribeDifferences(analysis::Differences(before, after), 2 * items);
  if (text.differences.empty() && transition.kind() == analysis::ChangeKind::kChanged) {
    text.differences = DescribeKept(transition);
  }
  if (details.old_workspace == details.new_workspace) return;
  absl::StrAppend(&text.differences, text.differences.empty() ? "" : "; ", "workspace ",
                  DescribeBytes(details.old_workspace), " -> ",
                  DescribeBytes(details.new_workspace));
}

std::string DescribeSpeed(const Transition& transition) {
  std::set<double> ratios;
  const Change* example = nullptr;
  for (const Change& change : transition.changes) {
    if (const std::optional<double> ratio = SpeedRatio(transition, change)) {
      ratios.insert(*ratio);
      example = &change;
    }
  }
  const auto percent = [](double ratio) { return absl::StrFormat("%+.1f%%", (ratio - 1) * 100); };
  if (ratios.empty()) return "";
  if (ratios.size() > 1) {
    return absl::StrCat(percent(*ratios.begin()), " to ", percent(*ratios.rbegin()));
  }
  return absl::StrCat(*RecordedSpeed(transition.before, example->old_row), " -> ",
                      *RecordedSpeed(transition.after, example->new_row), " (",
                      percent(*ratios.begin()), ")");
}

void AddWarnings(absl::string_view side, const analysis::Outcome& outcome,
                 std::vector<std::string>& out) {
  if (!outcome.refusal.empty()) {
    out.push_back(absl::StrCat("the ", side, " kernel cannot launch: ", outcome.refusal));
  }
  if (outcome.choice && outcome.choice->unranked) {
    out.push_back(
        absl::StrCat("the ", side, " answer is a fallback: ", analysis::DescribeFallback()));
  }
  if (outcome.choice && outcome.choice->estimate()) {
    out.push_back(absl::StrCat(
        "the ", side, " answer is an estimate: ", analysis::EstimateReason(*outcome.choice)));
  }
}

// Keeps the first few distinct values, and counts them all.
template <typename Value>
struct Distinct {
  std::set<Value> all;
  std::vector<std::string> first;

  void Add(const Value& value, size_t limit, const auto& describe) {
    if (all.insert(value).second && first.size() < limit) first.push_back(describe());
  }
  std::string Text() const { return Listed(first, first.size(), all.size()); }
};

}  // namespace

std::string NameOfDevices(const analysis::ComparedDevice& on) {
  const Device& before = on.before.device();
  return (before == on.device ? "" : DeviceName(before) + " -> ") + DeviceName(on.device);
}

std::string DescribePlace(const Solution& solution) {
  if (solution.installed()) {
    return absl::StrCat(analysis::DescribeTile(solution), " (index ", solution.index(), ")");
  }
  return absl::StrCat(analysis::DescribeTile(solution), " (#", solution.position(), ", line ",
                      solution.line(), ")");
}

std::string Describe(const analysis::Weight& weight, const DiffReport& report) {
  const std::string problems = Counted(weight.problems, "problem");
  return report.derived ? absl::StrCat(Counted(weight.sizes, "size"), ", ", problems)
                        : absl::StrCat(Counted(weight.calls, "call"), " in ", problems);
}

EntryText Describe(const analysis::Section::Entry& entry, const DiffReport& report, size_t items) {
  const Transition& transition = *entry.transition;
  Distinct<SizeKey> sizes;
  Distinct<std::string> kinds;
  std::vector<Device> devices;
  std::map<uint32_t, uint64_t> masks;  // The devices that have been seen, by study.
  for (const Change& change : transition.changes) {
    const analysis::Study& study = report.studies[change.study];
    if (sizes.all.size() < items) {
      sizes.Add(change.size, items, [&] { return analysis::DescribeSize(study.At(change.size)); });
    }
    uint64_t& seen = masks[change.study];
    if ((change.devices & ~seen) == 0) continue;
    seen |= change.devices;
    for (const Device& device : study.DevicesOf(change.devices)) {
      if (std::ranges::count(devices, device) == 0) devices.push_back(device);
    }
    std::string kind = DescribeAsked(study.problem);
    kinds.Add(kind, (items + 1) / 2, [&] {
      absl::string_view epilogue = kind;
      const bool extends =
          !kinds.first.empty() && absl::ConsumePrefix(&epilogue, kinds.first[0] + " ");
      return extends ? absl::StrCat("also ", epilogue) : kind;
    });
  }
  EntryText text = {
      Describe(entry.weight, report),
      Listed(sizes.first, items, std::max<size_t>(entry.weight.sizes, sizes.first.size())),
      kinds.Text(),
      DescribeDevices(devices, report),
      DescribeAnswer(transition.before),
      DescribeAnswer(transition.after),
      DescribeSpeed(transition)};
  AddDetails(transition, report, items, text);
  AddWarnings("new", transition.after, text.warnings);
  AddWarnings("old", transition.before, text.warnings);
  if (const std::vector<std::string>& missing = transition.missing_files; !missing.empty()) {
    text.warnings.push_back(
        absl::StrCat("incomplete: the clone lacks files that could change this: ",
                     Listed(missing, items, missing.size())));
  }
  return text;
}

std::string Describe(const analysis::SolutionChange& change, size_t items) {
  std::string text = absl::StrCat(change.verb(), " ", DescribePlace(change.latest()));
  if (!change.before || !change.after) return text;
  return absl::StrCat(
      text, ": ", DescribeDifferences(analysis::Differences(*change.before, *change.after), items));
}

}  // namespace gemmlogic::tools
