#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "diff/details.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/analysis/solutions.h"
#include "gemmlogic/launch/plan.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

using Writer = absl::FunctionRef<void(absl::string_view)>;

constexpr int kDiffJsonVersion = 1;

std::string Dump(const Json& value) {
  return std::string(absl::StripSuffix(JsonLine(value), "\n"));
}

// A member of the document whose items are written one a line, as they are made.
class ArrayMember {
 public:
  ArrayMember(absl::string_view name, Writer write) : write_(write) {
    write_(absl::StrCat(",\n\"", name, "\":["));
  }
  ArrayMember(const ArrayMember&) = delete;
  ArrayMember& operator=(const ArrayMember&) = delete;
  ~ArrayMember() { write_("]"); }

  void Add(const Json& item) {
    write_(absl::StrCat(empty_ ? "\n" : ",\n", Dump(item)));
    empty_ = false;
  }

 private:
  Writer write_;
  bool empty_ = true;
};

Json TallyJson(const Tally& tally) {
  return {{"compared", tally.compared},
          {"changed", tally.changed},
          {"lost", tally.lost},
          {"gained", tally.gained}};
}

Json SideJson(const Side& side) {
  Json json = {{"name", side.name}, {"profile", side.behavior.Name()}};
  if (side.device) json["device"] = DeviceName(*side.device);
  return json;
}

Json ParametersOf(const Solution& before, const Solution& after) {
  Json parameters = Json::object();
  for (const auto& [name, old_value, new_value] : Differences(before, after)) {
    parameters[name] = {{"old", old_value}, {"new", new_value}};
  }
  return parameters;
}

Json Head(const DiffReport& report) {
  Json head = {
      {"version", kDiffJsonVersion},           {"old", SideJson(report.before)},
      {"new", SideJson(report.after)},         {"problems", report.derived ? "derived" : "given"},
      {"summary", TallyJson(report.problems)}, {"calls", TallyJson(report.calls)}};
  if (const std::optional<FileCounts>& files = report.files) {
    head["files"] = {{"changed", files->changed}, {"parsed", files->parsed}};
  }
  AddEnvironment(report.after.options.environment, head);
  head["devices"] = Json::array();
  for (const ComparedDevice& each : report.devices) {
    head["devices"].push_back({{"name", DeviceName(each.device)},
                               {"device", ToJson(each.device)},
                               {"summary", TallyJson(each.problems)}});
  }
  head["notes"] = report.notes;
  head["verdict"] = std::string(Name(report.verdict));
  head["verdict_scope"] = report.derived ? "all" : "shapes";
  if (report.only_device) head["verdict_device"] = DeviceName(*report.only_device);
  head["unproved"] = report.unproved;
  head["cannot_launch"] = report.cannot_launch;
  const SpeedSummary speeds = SpeedsOf(report);
  head["speeds"] = {{"recorded", speeds.recorded}, {"slower", speeds.slower}};
  head["missing_files"] = report.missing_files;
  head["file_summaries"] = Json::array();
  for (const FileSummary& file : report.file_summaries) {
    head["file_summaries"].push_back({{"path", file.path},
                                      {"rows_added", file.rows_added},
                                      {"rows_retuned", file.rows_retuned},
                                      {"rows_removed", file.rows_removed},
                                      {"picked", file.picked},
                                      {"shadowed", file.shadowed},
                                      {"rejected", file.rejected}});
  }
  return head;
}

// What all changes of a transition have in common.
Json SharedPart(const Outcome& outcome) {
  if (!outcome.choice) return nullptr;
  Json json = ToJson(outcome.choice->solution);
  if (outcome.choice->estimate()) json["estimate"] = EstimateReason(*outcome.choice);
  return json;
}

void SetOwnPart(const Outcome& outcome, uint32_t row, const Problem& problem,
                const Selector& selector, Json& json) {
  if (!outcome.choice) return;
  const Solution& solution = outcome.choice->solution;
  const std::optional<double> speed = RecordedSpeed(outcome, row);
  json["row_line"] = row == Choice::kNoRow ? Json() : Json(solution.table().row(row).line);
  json["speed"] = speed ? Json(*speed) : Json();
  json["workspace"] = WorkspaceOf(outcome, problem, selector);
  if (outcome.choice->unranked) {
    const size_t pool_size =
        selector.Scan(problem).value_or(std::nullopt).value_or(Fallback()).pool_size;
    json["fallback"] = DescribeFallback(pool_size);
    json["pool_size"] = pool_size;
  }
  if (!outcome.refusal.empty()) {
    json["cannot_launch"] = WhyCannotLaunch(selector, *outcome.choice, problem);
  }
}

void AddChanges(const Transition& transition, size_t group, const DiffReport& report,
                ArrayMember& changes) {
  const auto& [before, after, members, missing_files] = transition;
  Json json = {{"kind", std::string(Name(transition.kind()))},
               {"group", group},
               {"device", nullptr},
               {"problem", nullptr},
               {"calls", nullptr},
               {"old", SharedPart(before)},
               {"new", SharedPart(after)}};
  if (!missing_files.empty()) json["incomplete"] = true;
  if (before.choice && after.choice) {
    json["parameters"] = ParametersOf(before.choice->solution, after.choice->solution);
  }
  std::optional<Problem> written;  // One problem often changes on several devices in a row.
  for (const ChangedProblem& each : report.ProblemsOf(transition)) {
    if (written != each.problem) json["problem"] = ToJson(written.emplace(each.problem));
    json["calls"] = each.calls;
    json["device"] = ToJson(each.device);
    json.erase("env");
    AddEnvironment(each.environment, json);
    const ComparedDevice& on = *report.On(each.device, each.environment);
    SetOwnPart(before, each.old_row, each.problem, on.before, json["old"]);
    SetOwnPart(after, each.new_row, each.problem, on.after, json["new"]);
    changes.Add(json);
  }
}

void WriteChanges(const DiffReport& report, Writer write) {
  ArrayMember changes("changes", write);
  size_t group = 0;
  for (const Section& section : SectionsOf(report)) {
    for (const Section::Entry& entry : section.entries) {
      AddChanges(*entry.transition, group++, report, changes);
    }
  }
}

void WriteSolutions(const DiffReport& report, Writer write) {
  ArrayMember solutions("solutions", write);
  for (const SolutionChange& change : report.solutions) {
    const auto& [before, after] = change;
    Json json = {{"kind", std::string(change.verb())},
                 {"old", before ? ToJson(*before) : Json()},
                 {"new", after ? ToJson(*after) : Json()}};
    if (before && after) json["parameters"] = ParametersOf(*before, *after);
    solutions.Add(json);
  }
}

}  // namespace

void WriteDiffJson(const DiffReport& report, Writer write) {
  write(absl::StripSuffix(Dump(Head(report)), "}"));
  WriteChanges(report, write);
  WriteSolutions(report, write);
  write("}\n");
}

}  // namespace gemmlogic::analysis
