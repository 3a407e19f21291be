#include "diff/wording.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "diff/entry_wording.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::tools {
namespace {

using analysis::Concern;
using analysis::DiffReport;
using analysis::Section;
using analysis::Tally;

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

std::string DescribeVerdict(const DiffReport& report) {
  std::string where = report.only_device ? DeviceName(*report.only_device) : "every device";
  if (report.before.device) where.insert(0, DeviceName(*report.before.device) + " and ");
  const std::string verdict = absl::StrCat("Verdict: ", Name(report.verdict));
  if (!report.derived) return absl::StrCat(verdict, ", for the given shapes only.");
  if (report.verdict == analysis::DiffVerdict::kSame) {
    return absl::StrCat(verdict, ". On ", where,
                        ", both sides reach equal tables of equal solutions.");
  }
  return absl::StrCat(verdict, report.only_device ? ", on " + where : "", ".");
}

std::string DescribeSpeeds(const analysis::SpeedSummary& speeds) {
  if (speeds.recorded == 0) return "Speeds: none recorded on both sides of a change.";
  return absl::StrCat("Speeds: recorded for ", Counted(speeds.recorded, "changed problem"), ", ",
                      speeds.slower == 0 ? "none" : Grouped(speeds.slower), " slower.");
}

}  // namespace

std::string Headline(const DiffReport& report) {
  const Tally& problems = report.problems;
  const std::string compared = Counted(problems.compared, "problem");
  if (report.verdict == analysis::DiffVerdict::kSame) {
    return absl::StrCat("No selection changed (", compared, " compared).");
  }
  if (report.verdict == analysis::DiffVerdict::kUnproved) {
    return absl::StrCat("Unproved: no change shows in ", compared,
                        " compared, but the sides may differ.");
  }
  std::string text = absl::StrCat("Selection differs for ", Grouped(problems.differing()), " of ",
                                  compared, " compared: ", Breakdown(problems), ".");
  if (!report.derived) {
    absl::StrAppend(&text, " Of ", Counted(report.calls.compared, "call"), ": ",
                    Breakdown(report.calls), ".");
  }
  if (report.cannot_launch > 0) {
    absl::StrAppend(&text, " ", Counted(report.cannot_launch, "problem"), " can no longer launch.");
  }
  if (const analysis::SpeedSummary speeds = SpeedsOf(report); speeds.slower > 0) {
    absl::StrAppendFormat(&text, " Recorded as slower: %s, by up to %.1f%% at %s.",
                          Counted(speeds.slower, "problem"), (1 - speeds.worst_ratio) * 100,
                          analysis::DescribeSize(speeds.worst));
  }
  return text;
}

std::vector<std::string> Remarks(const DiffReport& report) {
  std::string method = report.before.behavior == report.after.behavior
                           ? absl::StrCat("Profile ", report.after.behavior.Name(), ".")
                           : absl::StrCat("Old profile ", report.before.behavior.Name(),
                                          ", new profile ", report.after.behavior.Name(), ".");
  if (report.before.device) {
    absl::StrAppend(&method, " Old device ", DeviceName(*report.before.device), ", new device ",
                    DeviceName(*report.after.device), ".");
  }
  if (const Environment& given = report.after.options.environment; given != kEmptyEnvironment) {
    absl::StrAppend(&method, " With ", analysis::DescribeEnvironment(given), ".");
  }
  std::set<Environment> own;
  for (const analysis::ComparedDevice& each : report.rebound) own.insert(each.after.environment());
  for (const Environment& each : own) {
    absl::StrAppend(&method, " Some problems have ", analysis::DescribeEnvironment(each), ".");
  }
  if (report.files) {
    absl::StrAppend(&method, " ", Counted(report.files->changed, "logic file"), " changed, ",
                    Grouped(report.files->parsed), " parsed.");
  }
  if (report.before.device) {
    if (report.derived) method += " Problems are derived from the tables.";
  } else if (report.problems.compared > 0) {
    absl::StrAppend(&method,
                    report.derived ? " Problems are derived from the tables, and" : " Problems",
                    " count once for each device.");
  }
  std::vector<std::string> remarks = {DescribeVerdict(report), method};
  if (!report.transitions.empty()) remarks.push_back(DescribeSpeeds(SpeedsOf(report)));
  for (const std::string& note : report.notes) {
    if (std::ranges::count(report.unproved, note) == 0) remarks.push_back(note);
  }
  return remarks;
}

TextRows DeviceTable(const DiffReport& report) {
  std::vector<std::pair<Tally, std::vector<Device>>> groups;
  for (const analysis::ComparedDevice& each : report.devices) {
    auto alike = std::ranges::find_if(groups, [&](const auto& group) {
      return group.first == each.problems && group.second.front().target == each.device.target;
    });
    if (alike == groups.end()) alike = groups.insert(alike, {each.problems, {}});
    alike->second.push_back(each.device);
  }
  TextRows rows = {{"Compared", "Lost", "Changed", "Gained", "On each of"}};
  for (const auto& [tally, devices] : groups) {
    std::vector<std::string> names(devices.size());
    std::ranges::transform(devices, names.begin(),
                           [&](const Device& device) { return NameOfDevices(*report.On(device)); });
    rows.push_back({Grouped(tally.compared), Grouped(tally.lost), Grouped(tally.changed),
                    Grouped(tally.gained), absl::StrJoin(names, ", ")});
  }
  return rows;
}

TextRows FileTable(const Outline& outline) {
  TextRows rows = {{"Rows added", "Retuned", "Removed", "Picked", "Shadowed", "Rejected", "File"}};
  for (const analysis::FileSummary* file : outline.summaries) {
    rows.push_back({Grouped(file->rows_added), Grouped(file->rows_retuned),
                    Grouped(file->rows_removed), Grouped(file->picked), Grouped(file->shadowed),
                    Grouped(file->rejected), Printable(file->path)});
  }
  return rows;
}

SectionText Describe(const Section& section, const DiffReport& report) {
  const auto type = [](const analysis::Outcome& outcome) -> absl::string_view {
    if (!outcome.choice) return "none";
    return outcome.choice->unranked ? "fallback" : Name(outcome.choice->solution.table().type());
  };
  const auto file = [](const analysis::Outcome& outcome) {
    return std::string(outcome.choice ? outcome.choice->solution.file() : "");
  };
  const analysis::Transition& first = *section.entries.front().transition;
  return {absl::StrCat(Heading(section.concern), ": ", Describe(section.weight, report), ", ",
                       type(first.before), " -> ", type(first.after)),
          file(first.before), file(first.after)};
}

std::string CountSolutions(absl::Span<const SolutionFile> files) {
  std::vector<std::pair<uint64_t, absl::string_view>> counts = {
      {0, "removed"}, {0, "edited"}, {0, "added"}};
  for (const SolutionFile& file : files) {
    for (auto& [count, verb] : counts)
      count += std::ranges::count(file.changes, verb, &analysis::SolutionChange::verb);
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
  if (outline.hidden_summaries > 0) parts.push_back(Counted(outline.hidden_summaries, "file"));
  if (parts.empty()) return "";
  return absl::StrCat("Left out: ", absl::StrJoin(parts, " and "), ". --format json has them all.");
}

}  // namespace gemmlogic::tools
