#include "questions.h"

#include "absl/strings/str_cat.h"
#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/analysis/planning.h"
#include "gemmlogic/analysis/sweep.h"
#include "gemmlogic/analysis/untuned.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/linter/output.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::python {
namespace {

using analysis::Shape;

absl::Status CheckJobs(int jobs) {
  if (jobs >= 0 && jobs <= tools::kMostJobs) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("jobs is ", jobs, ", and has to be from 0 to ", tools::kMostJobs));
}

absl::StatusOr<std::optional<Behavior>> OptionalProfile(const std::string& name) {
  if (name.empty()) return std::optional<Behavior>();
  GEMMLOGIC_ASSIGN_OR_RETURN(const Behavior profile, Behavior::Profile(name));
  return std::optional(profile);
}

absl::StatusOr<analysis::LibraryOptions> OptionsOf(const Reading& reading) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckJobs(reading.jobs));
  analysis::LibraryOptions options = {.kernels = reading.kernels, .jobs = reading.jobs};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.profile, OptionalProfile(reading.profile));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.switches, tools::ParseSwitches(reading.switches));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.grid, tools::ParseGridSearch(reading.grid));
  for (const auto& [name, value] : reading.variables) {
    GEMMLOGIC_RETURN_IF_ERROR(options.environment.Set(name, value));
  }
  return options;
}

absl::StatusOr<analysis::SideOptions> OptionsOf(const DiffSide& side) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::LibraryOptions own, OptionsOf(side.reading));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Device> device, OptionalDevice(side.device));
  return analysis::SideOptions{.name = side.name,
                               .kernels = own.kernels,
                               .switches = own.switches,
                               .profile = own.profile,
                               .device = device};
}

absl::StatusOr<std::vector<Shape>> ShapesFor(const OpenedLibrary& library, const Keywords& fields) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, analysis::InferShapes(SettingsOf(fields)));
  if (shapes.size() != 1) return absl::InvalidArgumentError("a size is given under two names");
  GEMMLOGIC_ASSIGN_OR_RETURN(shapes[0].device, library.DeviceFor(shapes[0].device));
  return shapes;
}

// A sweep has its own list of devices, and must not pass over one that is given as a field.
absl::StatusOr<std::vector<Shape>> ShapesWithoutDevice(
    const std::vector<analysis::FieldSetting>& settings) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, InferShapes(settings));
  if (shapes[0].device) return absl::InvalidArgumentError("a sweep takes its devices as `device`");
  return shapes;
}

Workload WorkloadOf(absl::string_view name, analysis::ShapeList list) {
  Notes unread = DescribeUnread(name, list);
  return {std::move(list.shapes), std::move(unread)};
}

}  // namespace

std::vector<analysis::FieldSetting> SettingsOf(const Keywords& fields) {
  std::vector<analysis::FieldSetting> settings;
  for (const auto& [name, value] : fields) settings.push_back({name, value});
  return settings;
}

absl::StatusOr<std::optional<Device>> OptionalDevice(const std::string& name) {
  if (name.empty()) return std::optional<Device>();
  GEMMLOGIC_ASSIGN_OR_RETURN(const Device device, ParseDevice(name));
  return std::optional(device);
}

absl::StatusOr<OpenedLibrary> Open(const std::string& name, const std::string& device,
                                   const Reading& reading, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::LibraryOptions options, OptionsOf(reading));
  GEMMLOGIC_RETURN_IF_ERROR(tools::DescribeConfiguredTargets({name}));
  GEMMLOGIC_RETURN_IF_ERROR(tools::Configure(name, options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Device> only, OptionalDevice(device));
  return OpenedLibrary::Open(name, std::move(options), only, notes);
}

absl::StatusOr<Workload> ReadWorkload(const std::string& path,
                                      const analysis::ShapeOptions& options,
                                      const std::string& device, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Device> given, OptionalDevice(device));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, ReadFile(path));
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::ShapeList list, ReadShapeList(path, text, options, notes));
  if (given) {
    for (Shape& shape : list.shapes) shape.device = given;
  }
  return WorkloadOf(path, std::move(list));
}

absl::StatusOr<Workload> ReadWorkload(const analysis::ShapeColumns& table, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::ShapeList list, ReadShapeColumns(table, notes));
  return WorkloadOf("<table>", std::move(list));
}

absl::StatusOr<std::pair<std::string, std::string>> Select(const OpenedLibrary& library,
                                                           const Keywords& fields,
                                                           analysis::SelectOptions options,
                                                           Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, ShapesFor(library, fields));
  options.library = library.options();
  options.find_closest = true;
  GEMMLOGIC_ASSIGN_OR_RETURN(
      analysis::ShapeSelector selector,
      analysis::ShapeSelector::Open(library.library(), shapes, options, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::Selection selection, selector.Select(0, notes));
  return std::pair(SelectionJson(selection),
                   selection.trace ? AsUtf8(analysis::DescribeTrace(*selection.trace)) : "");
}

absl::StatusOr<std::string> Plan(const OpenedLibrary& library, const Keywords& fields,
                                 const std::string& solution) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, ShapesFor(library, fields));
  analysis::PlanOptions options = {.library = library.options()};
  if (!solution.empty()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.solution, analysis::SolutionPlace::Parse(solution));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::ShapePlanner planner,
                             analysis::ShapePlanner::Open(library.library(), shapes, options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::PlannedShape planned, planner.PlanShape(0));
  GEMMLOGIC_RETURN_IF_ERROR(planned.status);
  return PlanJson(planned);
}

absl::StatusOr<std::string> Sweep(const OpenedLibrary& library, const Keywords& fields,
                                  const std::vector<std::string>& devices) {
  std::vector<Device> asked;
  for (const std::string& name : devices) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Device> named, OptionalDevice(name));
    GEMMLOGIC_ASSIGN_OR_RETURN(asked.emplace_back(), library.DeviceFor(named));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(analysis::SweptProblem swept,
                             MakeSweptProblem(SettingsOf(fields), ShapesWithoutDevice));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const analysis::Sweep sweep,
      analysis::Sweep::Open(library.library(), std::move(swept), asked, library.options()));
  std::string lines;
  for (size_t device = 0; device < asked.size(); ++device) {
    analysis::IntervalReader reader = sweep.Read(device);
    while (true) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<analysis::Interval> interval, reader.Next());
      if (!interval) break;
      lines += IntervalJson(sweep, device, *interval);
    }
  }
  return lines;
}

absl::StatusOr<std::string> Coverage(const OpenedLibrary& library, Workload workload,
                                     const std::string& device, const std::string& by) {
  analysis::CoverageOptions options = {.library = library.options(),
                                       .shapes = std::move(workload.shapes),
                                       .unread_shapes = std::move(workload.unread)};
  GEMMLOGIC_ASSIGN_OR_RETURN(options.device, OptionalDevice(device));
  if (library.device()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(options.device, library.DeviceFor(options.device));
    for (Shape& shape : options.shapes) {
      GEMMLOGIC_ASSIGN_OR_RETURN(shape.device, library.DeviceFor(shape.device));
    }
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::CoverageReport report,
                             MeasureCoverage(library.library(), options));
  if (by.empty()) return CoverageJson(report);
  for (const analysis::Weighing each : {analysis::Weighing::kFlops, analysis::Weighing::kCalls}) {
    if (Name(each) == by) return UntunedJson(report, each);
  }
  return absl::InvalidArgumentError(absl::StrCat(Quoted(by), " is not one of flops, calls"));
}

absl::StatusOr<std::string> Diff(const DiffSide& before, const DiffSide& after,
                                 const Reading& shared, Workload workload,
                                 const std::string& device, Notes* notes) {
  analysis::DiffOptions options = {.shapes = std::move(workload.shapes),
                                   .unread_shapes = std::move(workload.unread)};
  GEMMLOGIC_RETURN_IF_ERROR(tools::DescribeConfiguredTargets({before.name, after.name}));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.before, OptionsOf(before));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.after, OptionsOf(after));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.shared, OptionsOf(shared));
  GEMMLOGIC_ASSIGN_OR_RETURN(options.device, OptionalDevice(device));
  GEMMLOGIC_RETURN_IF_ERROR(tools::ConfigureSides(options));
  GEMMLOGIC_ASSIGN_OR_RETURN(const analysis::DiffReport report, analysis::Diff(options, notes));
  std::string json;
  WriteDiffJson(report, [&](absl::string_view piece) { absl::StrAppend(&json, piece); });
  return json;
}

absl::StatusOr<LintOutcome> Lint(tools::LintRequest request, const std::string& profile,
                                 Notes* notes) {
  GEMMLOGIC_RETURN_IF_ERROR(CheckJobs(request.given.jobs));
  GEMMLOGIC_ASSIGN_OR_RETURN(request.given.profile, OptionalProfile(profile));
  request.given.note = [notes](absl::string_view note) { notes->emplace_back(note); };
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::LintOptions options, ResolveLint(request));
  std::string findings;
  const auto sink =
      lint::JsonOutput([&](absl::string_view text) { absl::StrAppend(&findings, text); });
  GEMMLOGIC_ASSIGN_OR_RETURN(const lint::Totals totals, lint::Lint(options, *sink));
  return LintOutcome(std::move(findings), lint::Summary(totals),
                     totals.Count(lint::Severity::kError) == 0);
}

}  // namespace gemmlogic::python
