// The HTML report is the files of page/ with one JSON value, whose fields page/model.js describes.
// The page counts for itself, so that its figures follow its filters. It gets each changed problem
// as a point, and the reasons of as many problems as can be looked into quickly.
#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "diff/entry_wording.h"
#include "diff/formats.h"
#include "diff/wording.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"
#include "page/page.h"

namespace gemmlogic::tools {
namespace {

using analysis::Change;
using analysis::DiffReport;
using analysis::Transition;

using Json = nlohmann::ordered_json;

constexpr absl::string_view kPage =
#include "diff/page.html.inc"
    ;

// These keep the page to some megabytes, and quick to write.
constexpr size_t kMostItems = 10'000;
constexpr size_t kMostPoints = 200'000;
constexpr size_t kMostDetails = 2'000;

// Returns the largest share such that `claims`, each cut to it, add up to at most `room`. It is at
// least 1.
size_t FairShare(std::vector<size_t> claims, size_t room) {
  std::ranges::sort(claims);
  for (size_t i = 0; i < claims.size(); ++i) {
    const size_t share = room / (claims.size() - i);
    if (claims[i] > share) return std::max<size_t>(share, 1);
    room -= claims[i];
  }
  return claims.empty() ? 1 : claims.back();
}

Json ParametersJson(const Solution& before, const Solution& after) {
  Json parameters = Json::array();
  for (const auto& [name, old_value, new_value] : analysis::Differences(before, after)) {
    parameters.push_back(Json::array({name, old_value, new_value}));
  }
  return parameters;
}

// Writes the groups of a page, and collects the settings and texts that they name by number.
class GroupWriter {
 public:
  GroupWriter(const DiffReport& report, const Outline& outline) : report_(report) {
    std::vector<size_t> changes;
    std::vector<size_t> problems;
    for (size_t i = 0; i < outline.sections.size(); ++i) {
      for (size_t entry = 0; entry < outline.shown_entries[i]; ++entry) {
        changes.push_back(outline.sections[i].entries[entry].transition->changes.size());
        problems.push_back(outline.sections[i].entries[entry].weight.problems);
      }
    }
    points_each_ = FairShare(std::move(changes), kMostPoints);
    details_each_ = FairShare(std::move(problems), kMostDetails);
  }

  Json Write(const analysis::Section::Entry& entry) {
    const Transition& transition = *entry.transition;
    const EntryText text = Describe(entry, report_, 1);
    Json group = {{"kind", std::string(Name(transition.kind()))},
                  {"sizes", entry.weight.sizes},
                  {"old", text.before},
                  {"new", text.after},
                  {"parameters", Json::array()}};
    if (transition.before.choice && transition.after.choice) {
      group["parameters"] =
          ParametersJson(transition.before.choice->solution, transition.after.choice->solution);
      if (group["parameters"].empty()) group["note"] = text.differences;
    }
    AddProblems(transition, text, group);
    return group;
  }

  const Json& settings() const { return settings_; }
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  // Of more changes than its share, a group keeps an even choice, the first of each setting and all
  // that are slower. The others are only counted. Each device's first problem has details.
  void AddProblems(const Transition& transition, const EntryText& shared, Json& group) {
    Json points = Json::array();
    Json details = Json::array();
    std::map<size_t, size_t> unlisted;  // By setting.
    std::set<const analysis::ComparedDevice*> detailed;
    Transition one = transition;  // Each change in turn, as a transition of its own.
    const size_t stride = (transition.changes.size() - 1) / points_each_ + 1;
    for (size_t i = 0; i < transition.changes.size(); ++i) {
      const Change& change = transition.changes[i];
      one.changes = {change};
      const size_t setting = SettingOf(one);
      const auto [count, first] = unlisted.try_emplace(setting);
      const std::optional<double> ratio = SpeedRatio(transition, change);
      if (i % stride != 0 && !first && ratio.value_or(1) >= 1) {
        ++count->second;
        continue;
      }
      const analysis::Study& study = report_.studies[change.study];
      for (uint64_t left = change.devices; left != 0; left &= left - 1) {
        const bool room = details.size() < details_each_;
        if (!room && !first) break;
        const int bit = std::countr_zero(left);
        if (!detailed.insert(report_.On(study.devices[bit])).second && !room) continue;
        one.changes.front().devices = uint64_t{1} << bit;
        details.push_back(DetailsJson(one, shared, points.size()));
      }
      const auto& [m, n, batch, k] = change.size;
      points.push_back({m, n, batch, k, setting});
      if (ratio) {
        points.back().push_back(*RecordedSpeed(transition.before, change.old_row));
        points.back().push_back(*RecordedSpeed(transition.after, change.new_row));
      }
    }
    std::erase_if(unlisted, [](const auto& each) { return each.second == 0; });
    group["points"] = std::move(points);
    group["unlisted"] = unlisted;
    group["details"] = std::move(details);
  }

  // Looks into a transition of one problem, whose refusals may still be those of another.
  Json DetailsJson(Transition one, const EntryText& shared, size_t point) {
    const analysis::ChangedProblem changed = report_.ProblemsOf(one).front();
    const analysis::ComparedDevice& on = *report_.On(changed.device, changed.environment);
    const auto refuse = [&](analysis::Outcome& outcome, const Selector& selector) {
      if (outcome.refusal.empty()) return;
      outcome.refusal = WhyCannotLaunch(selector, *outcome.choice, changed.problem);
    };
    refuse(one.before, on.before);
    refuse(one.after, on.after);
    const analysis::TransitionDetails found = DetailsOf(report_, one);
    const bool refused = !one.before.refusal.empty() || !one.after.refusal.empty();
    EntryText text = {.warnings = shared.warnings};
    if (found.rejected || refused) text = Describe({&one}, report_, 1);
    Json details = {point, DeviceIndex(on.device), found.old_workspace, found.new_workspace,
                    TextIndex(text.reason)};
    for (const std::string& warning : text.warnings) details.push_back(TextIndex(warning));
    return details;
  }

  size_t SettingOf(const Transition& one) {
    const Change& change = one.changes.front();
    const auto [place, added] =
        setting_places_.try_emplace({change.study, change.devices}, settings_.size());
    if (!added) return place->second;
    const analysis::Study& study = report_.studies[change.study];
    Json devices = Json::array();
    for (const Device& device : study.DevicesOf(change.devices)) {
      devices.push_back(DeviceIndex(device));
    }
    settings_.push_back({{"kind", Describe({&one}, report_, 1).kinds},
                         {"calls", study.calls},
                         {"devices", devices}});
    return place->second;
  }

  size_t DeviceIndex(const Device& device) const {
    return report_.On(device) - report_.devices.data();
  }

  size_t TextIndex(const std::string& text) {
    const auto [place, added] = text_places_.try_emplace(text, texts_.size());
    if (added) texts_.push_back(text);
    return place->second;
  }

  const DiffReport& report_;
  size_t points_each_ = 1;
  size_t details_each_ = 1;
  std::map<std::pair<uint32_t, uint64_t>, size_t> setting_places_;
  Json settings_ = Json::array();
  std::map<std::string, size_t> text_places_;
  std::vector<std::string> texts_;
};

Json SectionJson(const analysis::Section& section, size_t entries, const DiffReport& report,
                 GroupWriter& writer) {
  Json groups = Json::array();
  for (size_t i = 0; i < entries; ++i) groups.push_back(writer.Write(section.entries[i]));
  const SectionText text = Describe(section, report);
  return {{"title", text.title},
          {"count", Describe(section.weight, report)},
          {"whole", entries == section.entries.size()},
          {"old", text.old_file},
          {"new", text.new_file},
          {"groups", std::move(groups)}};
}

Json SolutionFileJson(const SolutionFile& file, size_t shown) {
  Json changes = Json::array();
  for (const analysis::SolutionChange* change : absl::MakeSpan(file.changes).first(shown)) {
    const bool edited = change->before && change->after;
    changes.push_back(
        {{"verb", std::string(change->verb())},
         {"place", DescribePlace(change->latest())},
         {"parameters", edited ? ParametersJson(*change->before, *change->after) : Json::array()}});
  }
  return {{"file", std::string(file.file)}, {"changes", std::move(changes)}};
}

Json DevicesJson(const DiffReport& report) {
  Json devices = Json::array();
  for (const analysis::ComparedDevice& each : report.devices) {
    devices.push_back({{"name", NameOfDevices(each)},
                       {"target", std::string(each.device.target->name)},
                       {"compared", each.problems.compared},
                       {"lost", each.problems.lost},
                       {"changed", each.problems.changed},
                       {"gained", each.problems.gained}});
  }
  return devices;
}

// Returns the top-level fields of the JSON report, so that the page shows the very same verdict and
// summaries of files. One change is enough for that, and writing them all would be slow.
Json SummaryJson(DiffReport report) {
  if (!report.transitions.empty()) {
    report.transitions.resize(1);
    report.transitions.front().changes.resize(1);
  }
  if (!report.solutions.empty()) report.solutions.resize(1);
  std::string text;
  WriteDiffJson(report, [&](absl::string_view part) { text.append(part.data(), part.size()); });
  Json summary = Json::parse(text);
  for (const char* partial : {"changes", "solutions", "speeds"}) summary.erase(partial);
  return summary;
}

Json PageData(const DiffReport& report) {
  const Outline outline = OutlineOf(report, kMostItems);
  Json data = {{"headline", Headline(report)},   {"summary", SummaryJson(report)},
               {"old", report.before.name},      {"new", report.after.name},
               {"derived", report.derived},      {"remarks", Remarks(report)},
               {"leftOut", LeftOut(outline)},    {"solutionCounts", CountSolutions(outline.files)},
               {"devices", DevicesJson(report)}, {"sections", Json::array()},
               {"solutions", Json::array()}};
  GroupWriter writer(report, outline);
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const size_t shown = outline.shown_entries[i];
    if (shown > 0)
      data["sections"].push_back(SectionJson(outline.sections[i], shown, report, writer));
  }
  data["settings"] = writer.settings();
  data["texts"] = writer.texts();
  for (size_t i = 0; i < outline.files.size() && outline.shown_solutions[i] > 0; ++i) {
    data["solutions"].push_back(SolutionFileJson(outline.files[i], outline.shown_solutions[i]));
  }
  return data;
}

}  // namespace

std::string FormatHtml(const DiffReport& report) { return PageWithData(kPage, PageData(report)); }

}  // namespace gemmlogic::tools
