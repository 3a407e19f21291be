#include "diff/wording.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "choice_text.h"
#include "diff/differences.h"
#include "shapes/problem_text.h"

namespace gemmlogic::tools {
namespace {

// The first `shown` of `total` items.
std::string Listed(std::vector<std::string> items, size_t shown, size_t total) {
  items.resize(std::min(items.size(), shown));
  const std::string list = absl::StrJoin(items, ", ");
  if (total == items.size()) return list;
  return absl::StrCat(list, " and ", Grouped(total - items.size()), " more");
}

// "2 lost, 10 changed", without those that are zero.
std::string Nonzero(const std::vector<std::pair<uint64_t, absl::string_view>>& counts) {
  std::vector<std::string> parts;
  for (const auto& [count, what] : counts) {
    if (count > 0) parts.push_back(absl::StrCat(Grouped(count), " ", what));
  }
  return absl::StrJoin(parts, ", ");
}

std::string Breakdown(const Tally& tally) {
  return Nonzero({{tally.lost, "lost"}, {tally.changed, "changed"}, {tally.gained, "gained"}});
}

std::string Describe(const Weight& weight, const Report& report) {
  const std::string problems = Counted(weight.problems, "problem");
  return report.derived ? absl::StrCat(Counted(weight.sizes, "size"), ", ", problems)
                        : absl::StrCat(Counted(weight.calls, "call"), " in ", problems);
}

// In the report's order; many devices of one target are named by what they leave out.
std::string DescribeDevices(const std::vector<Device>& devices, const Report& report) {
  std::vector<std::string> named;
  std::vector<std::string> others;
  const Target* target = devices.front().target;
  for (const ComparedDevice& each : report.devices) {
    if (std::ranges::count(devices, each.device) > 0) {
      named.push_back(DeviceName(each.device));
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

absl::string_view Heading(Concern concern) {
  switch (concern) {
    case Concern::kLost:
      return "Lost";
    case Concern::kCannotLaunch:
      return "Cannot launch";
    case Concern::kFall:
      return "Fell back";
    case Concern::kChanged:
      return "Changed";
    case Concern::kGained:
      return "Gained";
  }
  return "";
}

std::string DescribePlace(const Solution& solution) {
  if (solution.installed()) {
    return absl::StrCat(DescribeTile(solution), " (index ", solution.index(), ")");
  }
  return absl::StrCat(DescribeTile(solution), " (#", solution.position(), ", line ",
                      solution.line(), ")");
}

std::string DescribeAnswer(const Outcome& outcome) {
  return outcome.choice ? DescribePlace(outcome.choice->solution) : "none";
}

std::string Describe(const std::vector<ParameterChange>& differences, size_t items) {
  std::vector<std::string> parts;
  parts.reserve(differences.size());
  const auto value = [](const std::string& text) { return text.empty() ? "unset" : text; };
  for (const auto& [name, before, after] : differences) {
    parts.push_back(absl::StrCat(name, " ", value(before), " -> ", value(after)));
  }
  return Listed(std::move(parts), items, differences.size());
}

std::string DescribeBytes(uint64_t bytes) {
  if (bytes < 1 << 10) return absl::StrCat(bytes, " B");
  const auto kibibytes = static_cast<double>(bytes) / 1024;
  if (bytes < 1 << 20) return absl::StrFormat("%.1f KiB", kibibytes);
  return absl::StrFormat("%.1f MiB", kibibytes / 1024);
}

// The workspace is that of the transition's first problem.
std::string DescribeDifferences(const Transition& transition, const Report& report, size_t items) {
  if (transition.kind() != ChangeKind::kChanged) return "";
  const Solution& before = transition.before.choice->solution;
  const Solution& after = transition.after.choice->solution;
  const Change& change = transition.changes.front();
  const Study& study = report.studies[change.study];
  const ComparedDevice& on = report.On(study.devices[std::countr_zero(change.devices)]);
  const Problem problem = study.At(change.size);
  const uint64_t old_bytes = WorkspaceOf(before, problem, on.before);
  const uint64_t new_bytes = WorkspaceOf(after, problem, on.after);
  std::string text = Describe(RankedDifferences(before, after), items);
  if (old_bytes == new_bytes) return text;
  return absl::StrCat(text, "; workspace ", DescribeBytes(old_bytes), " -> ",
                      DescribeBytes(new_bytes));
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

void AddWarnings(absl::string_view side, const Outcome& outcome, std::vector<std::string>& out) {
  if (!outcome.refusal.empty()) {
    out.push_back(absl::StrCat("the ", side, " kernel cannot launch: ", outcome.refusal));
  }
  if (outcome.choice && outcome.choice->estimate()) {
    out.push_back(
        absl::StrCat("the ", side, " answer is an estimate: ", EstimateReason(*outcome.choice)));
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

std::string Grouped(uint64_t count) {
  if (count < 1000) return absl::StrCat(count);
  return absl::StrFormat("%s,%03d", Grouped(count / 1000), count % 1000);
}

std::string Counted(uint64_t count, absl::string_view noun) {
  return absl::StrCat(Grouped(count), " ", noun, count == 1 ? "" : "s");
}

std::string Headline(const Report& report) {
  const Tally& problems = report.problems;
  const std::string compared = Counted(problems.compared, "problem");
  if (problems.differing() == 0)
    return absl::StrCat("No selection changed (", compared, " compared).");
  std::string text = absl::StrCat("Selection differs for ", Grouped(problems.differing()), " of ",
                                  compared, " compared: ", Breakdown(problems), ".");
  if (report.derived) return text;
  return absl::StrCat(text, " Of ", Counted(report.calls.compared, "call"), ": ",
                      Breakdown(report.calls), ".");
}

std::vector<std::string> Remarks(const Report& report) {
  const Sides& sides = report.sides;
  std::string method = sides.before.behavior == sides.after.behavior
                           ? absl::StrCat("Profile ", sides.after.behavior.Name(), ".")
                           : absl::StrCat("Old profile ", sides.before.behavior.Name(),
                                          ", new profile ", sides.after.behavior.Name(), ".");
  if (sides.files) {
    absl::StrAppend(&method, " ", Counted(sides.files->changed, "logic file"), " changed, ",
                    Grouped(sides.files->parsed), " parsed.");
  }
  if (report.problems.compared > 0) {
    absl::StrAppend(&method,
                    report.derived ? " Problems are derived from the tables, and" : " Problems",
                    " count once for each device.");
  }
  std::vector<std::string> remarks = {method};
  remarks.insert(remarks.end(), report.notes.begin(), report.notes.end());
  return remarks;
}

TextRows DeviceTable(const Report& report) {
  std::vector<std::pair<Tally, std::vector<Device>>> groups;
  for (const ComparedDevice& each : report.devices) {
    auto alike = std::ranges::find_if(groups, [&](const auto& group) {
      return group.first == each.problems && group.second.front().target == each.device.target;
    });
    if (alike == groups.end()) alike = groups.insert(alike, {each.problems, {}});
    alike->second.push_back(each.device);
  }
  TextRows rows = {{"Compared", "Lost", "Changed", "Gained", "On each of"}};
  for (const auto& [tally, devices] : groups) {
    std::vector<std::string> names(devices.size());
    std::ranges::transform(devices, names.begin(), DeviceName);
    rows.push_back({Grouped(tally.compared), Grouped(tally.lost), Grouped(tally.changed),
                    Grouped(tally.gained), absl::StrJoin(names, ", ")});
  }
  return rows;
}

SectionText Describe(const Section& section, const Report& report) {
  const auto type = [](const Outcome& outcome) {
    return outcome.choice ? Name(outcome.choice->solution.table().type()) : "none";
  };
  const auto file = [](const Outcome& outcome) {
    return std::string(outcome.choice ? outcome.choice->solution.file() : "");
  };
  const Transition& first = section.first();
  return {absl::StrCat(Heading(section.concern), ": ", Describe(section.weight, report), ", ",
                       type(first.before), " -> ", type(first.after)),
          file(first.before), file(first.after)};
}

EntryText Describe(const Section::Entry& entry, const Report& report, size_t items) {
  const Transition& transition = *entry.transition;
  Distinct<SizeKey> sizes;
  std::map<uint32_t, uint64_t> masks;  // By study.
  for (const Change& change : transition.changes) {
    sizes.Add(change.size, items,
              [&] { return DescribeSize(report.studies[change.study].At(change.size)); });
    masks[change.study] |= change.devices;
  }
  Distinct<std::string> kinds;
  std::vector<Device> devices;
  for (const auto& [study, mask] : masks) {
    const std::string kind = DescribeKind(report.studies[study].problem);
    kinds.Add(kind, (items + 1) / 2, [&] { return kind; });
    for (const Device& device : report.studies[study].DevicesOf(mask)) devices.push_back(device);
  }
  EntryText text = {Describe(entry.weight, report),
                    sizes.Text(),
                    kinds.Text(),
                    DescribeDevices(devices, report),
                    DescribeAnswer(transition.before),
                    DescribeAnswer(transition.after),
                    DescribeDifferences(transition, report, items),
                    DescribeSpeed(transition)};
  AddWarnings("new", transition.after, text.warnings);
  AddWarnings("old", transition.before, text.warnings);
  return text;
}

std::string Describe(const SolutionChange& change, size_t items) {
  std::string text = absl::StrCat(change.verb(), " ", DescribePlace(change.latest()));
  if (!change.before || !change.after) return text;
  return absl::StrCat(text, ": ",
                      Describe(RankedDifferences(*change.before, *change.after), items));
}

std::string CountSolutions(absl::Span<const SolutionFile> files) {
  std::vector<std::pair<uint64_t, absl::string_view>> counts = {
      {0, "removed"}, {0, "edited"}, {0, "added"}};
  for (const SolutionFile& file : files) {
    for (auto& [count, verb] : counts)
      count += std::ranges::count(file.changes, verb, &SolutionChange::verb);
  }
  return Nonzero(counts);
}

std::string LeftOut(const Outline& outline) {
  uint64_t groups = 0;
  Tally hidden;
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const absl::Span<const Section::Entry> entries = outline.sections[i].entries;
    for (const Section::Entry& entry : entries.subspan(outline.shown_entries[i])) {
      ++groups;
      hidden.Add(entry.transition->kind(), entry.weight.problems);
    }
  }
  uint64_t solutions = 0;
  for (size_t i = 0; i < outline.files.size(); ++i) {
    solutions += outline.files[i].changes.size() - outline.shown_solutions[i];
  }
  std::vector<std::string> parts;
  if (groups > 0) {
    parts.push_back(
        absl::StrCat(Counted(groups, "group"), " of problems (", Breakdown(hidden), ")"));
  }
  if (solutions > 0) parts.push_back(Counted(solutions, "solution"));
  if (parts.empty()) return "";
  return absl::StrCat("Left out: ", absl::StrJoin(parts, " and "), ". --format json has them all.");
}

std::string Printable(absl::string_view text, absl::string_view also) {
  std::string printable;
  for (const char c : text) {
    if (absl::ascii_iscntrl(c) || absl::StrContains(also, c)) {
      absl::StrAppendFormat(&printable, "\\x%02x", c);
    } else {
      printable.push_back(c);
    }
  }
  return printable;
}

}  // namespace gemmlogic::tools
