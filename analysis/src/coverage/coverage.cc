#include "gemmlogic/analysis/coverage.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "coverage/admission.h"
#include "coverage/selections.h"
#include "coverage/type_matrix.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/wording.h"

namespace gemmlogic::analysis {
namespace {

bool IsForArchitecture(const Hardware& hardware, const Device& device) {
  return Serves({hardware.architecture}, device);
}

// Each named device of the library's architectures, and for logic that serves none of them a
// device that it does serve.
std::vector<Device> DevicesOf(const Library& library) {
  const std::vector<Hardware> headers = library.hardware();
  std::vector<Device> devices;
  for (const NamedDevice& named : NamedDevices()) {
    if (std::any_of(headers.begin(), headers.end(), [&](const Hardware& header) {
          return IsForArchitecture(header, named.device);
        })) {
      devices.push_back(named.device);
    }
  }
  for (const Hardware& header : headers) {
    const Target* target = FindTarget(header.architecture);
    const auto is_served = [&](const Device& device) { return Serves(header, device); };
    if (target == nullptr || std::any_of(devices.begin(), devices.end(), is_served)) continue;
    Device& device = devices.emplace_back(MakeDevice(*target, header.cu_count));
    if (!header.chip_ids.empty()) device.chip_id = header.chip_ids.front();
  }
  return devices;
}

// Of `shapes` it takes those that name this device or none. Without any shapes it makes a sweep.
absl::StatusOr<DeviceCoverage> MeasureDevice(const Library& library, const Device& device,
                                             const LibraryOptions& options, PackedShapes shapes) {
  const bool swept = shapes.empty();
  shapes.EditKinds([&](Shape& kind) {
    if (kind.device == device) kind.device.reset();
  });
  shapes = shapes.Merged([](const Shape& kind) { return !kind.device; });
  Selectors selectors(library, options);
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors.For(device, Shape()));
  for (const Shape& kind : shapes.kinds()) {
    GEMMLOGIC_RETURN_IF_ERROR(selectors.For(device, kind).status());
  }
  if (swept) {
    GEMMLOGIC_ASSIGN_OR_RETURN(shapes, SweptShapes(selector));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Table> tables, library.Tables());
  std::erase_if(tables,
                [&](const Table& table) { return !IsForArchitecture(table.hardware(), device); });
  DeviceCoverage coverage = {.device = device,
                             .solutions = CountSolutions(selector, tables),
                             .matrix = TypeMatrix(selector, tables),
                             .selectors = selectors.bound()};
  GEMMLOGIC_ASSIGN_OR_RETURN(coverage.selections,
                             CountSelections(coverage, std::move(shapes), swept, options.jobs));
  return coverage;
}

// The devices that are asked about by name, and whether that is all that is asked about.
struct AskedDevices {
  std::vector<Device> devices;
  bool complete = true;
};

AskedDevices AskedIn(const CoverageOptions& options, const PackedShapes& shapes) {
  AskedDevices named;
  const auto add = [&](const std::optional<Device>& device) {
    if (!device) {
      named.complete = false;
    } else if (std::ranges::count(named.devices, *device) == 0) {
      named.devices.push_back(*device);
    }
  };
  if (shapes.empty()) add(options.device);
  for (const Shape& shape : shapes.kinds()) add(shape.device ? shape.device : options.device);
  return named;
}

absl::StatusOr<CoverageReport> Measure(const Library& library, absl::string_view name,
                                       const CoverageOptions& options, PackedShapes shapes) {
  const AskedDevices named = AskedIn(options, shapes);
  std::vector<Device> devices = named.complete ? std::vector<Device>() : DevicesOf(library);
  for (const Device& device : named.devices) {
    if (std::ranges::count(devices, device) == 0) devices.push_back(device);
  }
  if (devices.empty()) return absl::InvalidArgumentError(absl::StrCat(name, " holds no logic"));

  shapes.EditKinds([&](Shape& kind) {
    if (!kind.device) kind.device = options.device;
  });
  CoverageReport report = {library, BehaviorOf(options.library, library.behavior()),
                           std::vector<DeviceCoverage>(devices.size()),
                           options.library.environment};
  report.unread_shapes = options.unread_shapes;
  for (const Shape& shape : shapes.kinds()) {
    const Environment own = report.environment.With(shape.environment);
    if (own != report.environment && std::ranges::count(report.shape_environments, own) == 0) {
      report.shape_environments.push_back(own);
    }
  }
  // A sweep is short, so its devices share the threads. Given shapes have all of them in turn.
  LibraryOptions of_device = options.library;
  const int device_jobs = shapes.empty() ? std::exchange(of_device.jobs, 1) : 1;
  const auto measure = [&](size_t i) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(report.devices[i],
                               MeasureDevice(library, devices[i], of_device, shapes));
    return absl::OkStatus();
  };
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(devices.size(), device_jobs, measure));
  return report;
}

}  // namespace

const Selector& DeviceCoverage::SelectorFor(const Shape& shape) const {
  const Environment environment = selectors.front().environment().With(shape.environment);
  const auto found = std::ranges::find(selectors, environment, &Selector::environment);
  return found == selectors.end() ? selectors.front() : *found;
}

// Measuring has checked every table, so only a malformed problem can fail here and below.
Serving DeviceCoverage::Serve(const Shape& shape) const {
  return ServingOf(SelectorFor(shape), shape.problem).value_or(Serving());
}

ServedShape CoverageReport::Explain(const DeviceCoverage& coverage, Shape shape) const {
  ServedShape served = {.serving = coverage.Serve(shape)};
  if (!served.serving.ranked()) {
    served.closest =
        DescribeClosest(library, coverage.SelectorFor(shape), shape.problem).value_or("");
  }
  served.shape = std::move(shape);
  return served;
}

absl::StatusOr<CoverageReport> MeasureCoverage(const std::string& name,
                                               const CoverageOptions& options, Notes* notes) {
  return MeasureCoverage(name, options, options.shapes, notes);
}

absl::StatusOr<CoverageReport> MeasureCoverage(const std::string& name,
                                               const CoverageOptions& options, PackedShapes shapes,
                                               Notes* notes) {
  LibraryPart part;
  if (const AskedDevices named = AskedIn(options, shapes); named.complete) {
    for (const Device& device : named.devices) part.scope.targets.push_back(device.target);
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             OpenLibrary(name, options.library, part, notes));
  return Measure(library, name, options, std::move(shapes));
}

absl::StatusOr<CoverageReport> MeasureCoverage(const Library& library,
                                               const CoverageOptions& options) {
  return Measure(library, "the library", options, options.shapes);
}

}  // namespace gemmlogic::analysis
