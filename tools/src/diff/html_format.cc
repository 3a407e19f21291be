#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "diff/entry_wording.h"
#include "diff/formats.h"
#include "diff/wording.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/internal/json_line.h"

namespace gemmlogic::tools {
namespace {

using analysis::DiffReport;

using Json = nlohmann::ordered_json;

constexpr absl::string_view kPage =
#include "diff/page.html.inc"
    ;

// What keeps the page to some megabytes.
constexpr size_t kMostItems = 10'000;
constexpr size_t kMostPoints = 200'000;
constexpr size_t kPageListItems = 6;

Json StudyJson(const analysis::Study& study) {
  std::vector<std::string> devices(study.devices.size());
  std::ranges::transform(study.devices, devices.begin(), DeviceName);
  return {{"kind", analysis::DescribeKind(study.problem)}, {"devices", devices}};
}

// The changes as the map draws them. Each names a kind of problem and its devices by one number.
class Points {
 public:
  explicit Points(const DiffReport& report) : report_(report) {
    for (const analysis::Transition& transition : report.transitions)
      total_ += transition.changes.size();
  }

  // Of too many, an even choice, and at least one.
  Json Of(const analysis::Transition& transition) {
    Json points = Json::array();
    for (size_t i = 0; i < transition.changes.size(); i += stride()) {
      const analysis::Change& change = transition.changes[i];
      const auto& [m, n, batch, k] = change.size;
      points.push_back({m, n, batch, k, SettingOf(change)});
    }
    return points;
  }

  size_t stride() const { return total_ / kMostPoints + 1; }
  const Json& settings() const { return settings_; }

 private:
  size_t SettingOf(const analysis::Change& change) {
    const auto [place, added] = places_.try_emplace({change.study, change.devices}, places_.size());
    if (added) {
      const analysis::Study& study = report_.studies[change.study];
      settings_.push_back(StudyJson({study.problem, study.DevicesOf(change.devices)}));
    }
    return place->second;
  }

  const DiffReport& report_;
  size_t total_ = 0;
  std::map<std::pair<uint32_t, uint64_t>, size_t> places_;
  Json settings_ = Json::array();
};

Json SectionJson(const analysis::Section& section, size_t entries, const DiffReport& report,
                 Points& points) {
  Json groups = Json::array();
  for (const analysis::Section::Entry& entry : absl::MakeSpan(section.entries).first(entries)) {
    const EntryText text = Describe(entry, report, kPageListItems);
    groups.push_back({{"kind", std::string(Name(entry.transition->kind()))},
                      {"count", text.count},
                      {"sizes", text.sizes},
                      {"kinds", text.kinds},
                      {"devices", text.devices},
                      {"old", text.before},
                      {"new", text.after},
                      {"differences", text.differences},
                      {"reason", text.reason},
                      {"speed", text.speed},
                      {"warnings", text.warnings},
                      {"points", points.Of(*entry.transition)}});
  }
  const SectionText text = Describe(section, report);
  return {
      {"title", text.title}, {"old", text.old_file}, {"new", text.new_file}, {"groups", groups}};
}

Json FileJson(const SolutionFile& file, size_t shown) {
  Json lines = Json::array();
  for (size_t i = 0; i < shown; ++i) lines.push_back(Describe(*file.changes[i], kPageListItems));
  return {
      {"counts", CountSolutions({&file, 1})}, {"file", std::string(file.file)}, {"lines", lines}};
}

Json PageData(const DiffReport& report) {
  const Outline outline = OutlineOf(report, kMostItems);
  Json data = {{"headline", Headline(report)},
               {"old", report.before.name},
               {"new", report.after.name},
               {"remarks", Remarks(report)},
               {"solutionCounts", CountSolutions(outline.files)},
               {"devices", DeviceTable(report)},
               {"sections", Json::array()},
               {"solutions", Json::array()}};
  Points points(report);
  for (size_t i = 0; i < outline.sections.size(); ++i) {
    const size_t shown = outline.shown_entries[i];
    if (shown > 0)
      data["sections"].push_back(SectionJson(outline.sections[i], shown, report, points));
  }
  data["settings"] = points.settings();
  data["stride"] = points.stride();
  for (size_t i = 0; i < outline.files.size() && outline.shown_solutions[i] > 0; ++i) {
    data["solutions"].push_back(FileJson(outline.files[i], outline.shown_solutions[i]));
  }
  data["leftOut"] = LeftOut(outline);
  return data;
}

}  // namespace

std::string FormatHtml(const DiffReport& report) {
  // Without a '<', no name can end the script element that holds the data.
  const std::string data = absl::StrReplaceAll(JsonLine(PageData(report)), {{"<", "\\u003c"}});
  return absl::StrReplaceAll(kPage, {{"@DATA@", data}});
}

}  // namespace gemmlogic::tools
