#include "coverage/coverage.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "commands/commands.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "library_options.h"
#include "shapes/problem_options.h"

namespace gemmlogic::tools {
namespace {

struct CoverageArguments {
  std::string library;
  LibraryOptions options;
  ProblemOptions problems;
  std::string format;
};

// Appends the devices that the shapes name and `devices` lacks.
void AddDevicesOf(const std::vector<Shape>& shapes, std::vector<Device>& devices) {
  for (const Shape& shape : shapes) {
    if (shape.device && std::count(devices.begin(), devices.end(), *shape.device) == 0) {
      devices.push_back(*shape.device);
    }
  }
}

absl::StatusOr<Answer> RunCoverage(const CoverageArguments& arguments) {
  // Without problems this is one default shape, which still carries --device.
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, arguments.problems.Read());
  shapes = MergeEqual(shapes);
  const Scope scope = {.targets = ScopeOf(shapes).targets};
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             arguments.options.Load(arguments.library, scope));
  std::vector<Device> devices = scope.targets.empty() ? DevicesOf(library) : std::vector<Device>();
  AddDevicesOf(shapes, devices);
  if (devices.empty()) return absl::InvalidArgumentError(arguments.library + " holds no logic");
  if (!arguments.problems.given()) shapes.clear();

  std::vector<Selector> selectors;
  for (const Device& device : devices) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector selector, arguments.options.Bind(library, device));
    selectors.push_back(std::move(selector));
  }
  std::vector<absl::StatusOr<DeviceCoverage>> results(selectors.size());
  ParallelFor(selectors.size(), arguments.options.jobs,
              [&](size_t i) { results[i] = MeasureCoverage(library, selectors[i], shapes); });
  std::vector<DeviceCoverage> report;
  for (absl::StatusOr<DeviceCoverage>& result : results) {
    GEMMLOGIC_RETURN_IF_ERROR(result.status());
    report.push_back(*std::move(result));
  }
  const Behavior behavior = selectors.front().behavior();
  Print(arguments.format == "json" ? CoverageJson(report, behavior)
                                   : CoverageText(report, behavior));
  return Answer::kYes;
}

}  // namespace

void AddCoverage(Command& program) {
  Command command = program.Subcommand(
      "coverage", "Show what each device really gets: solutions, types, hits and misses",
      "gemmlogic coverage examples/logic --device mi300a --behavior mi300a-xcc=off\n"
      "gemmlogic coverage examples/logic --device mi300x --shapes examples/shapes/bench.log");
  auto& arguments = command.Keep<CoverageArguments>();
  command.Add("LIB", arguments.library, kLibraryHelp).Required();
  arguments.options.AddTo(command);
  command.AddFormat(arguments.format, {"text", "json"});
  arguments.problems.AddTo(command);
  command.OnRun([&arguments] { return RunCoverage(arguments); });
}

}  // namespace gemmlogic::tools
