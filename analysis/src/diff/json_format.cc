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

  void Add(absl::string_view item) {
    write_(empty_ ? "\n" : ",\n");
    write_(item);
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

// Adds one side's answer to a changed problem.
void AddOutcome(const Outcome& outcome, uint32_t row, const Problem& problem,
                const Selector& selector, JsonText& json) {
  if (!outcome.choice) return json.Add(nullptr);
  const Choice& choice = *outcome.choice;
  json.AddObject([&] {
    AddMembers(choice.solution, json);
    if (choice.estimate()) json.Member("estimate").Add(EstimateReason(choice));
    json.Member("row_line");
    row == Choice::kNoRow ? json.Add(nullptr) : json.Add(choice.solution.table().row(row).line);
    json.Member("speed").Add(RecordedSpeed(outcome, row));
    json.Member("workspace").Add(WorkspaceOf(outcome, problem, selector));
    if (choice.unranked) {
      const size_t pool_size =
          selector.Scan(problem).value_or(std::nullopt).value_or(Fallback()).pool_size;
      json.Member("fallback").Add(DescribeFallback(pool_size));
      json.Member("pool_size").Add(pool_size);
    }
    if (!outcome.refusal.empty()) {
      json.Member("cannot_launch").Add(WhyCannotLaunch(selector, choice, problem));
    }
  });
}

void AddChanges(const Transition& transition, size_t group, const DiffReport& report,
                ArrayMember& changes) {
  const Outcome& before = transition.before;
  const Outcome& after = transition.after;
  const std::string parameters =
      before.choice && after.choice
          ? Dump(ParametersOf(before.choice->solution, after.choice->solution))
          : "";
  std::string text;
  for (const Change& change : transition.changes) {
    const Study& study = report.studies[change.study];
    const Problem problem = study.At(change.size);
    for (const Device& device : study.DevicesOf(change.devices)) {
      const ComparedDevice& on = *report.On(device, study.environment);
      text.clear();
      JsonText json(text);
      json.AddObject([&] {
        json.Member("kind").Add(Name(transition.kind()));
        json.Member("group").Add(group);
        AddObject(device, json.Member("device"));
        AddObject(problem, json.Member("problem"));
        json.Member("calls").Add(study.calls);
        AddOutcome(before, change.old_row, problem, on.before, json.Member("old"));
        AddOutcome(after, change.new_row, problem, on.after, json.Member("new"));
        if (!transition.missing_files.empty()) json.Member("incomplete").Add(true);
        if (!parameters.empty()) json.Member("parameters").AddRaw(parameters);
        AddEnvironment(study.environment, json);
      });
      changes.Add(text);
    }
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
    solutions.Add(Dump(json));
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
