#include "gemmlogic/analysis/coverage.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "coverage/admission.h"
#include "coverage/selections.h"
#include "coverage/type_matrix.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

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
                                             const LibraryOptions& options,
                                             absl::Span<const Shape> shapes) {
  Selectors selectors(library, options);
  GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors.For(device, Shape()));
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Table> tables, library.Tables());
  std::erase_if(tables,
                [&](const Table& table) { return !IsForArchitecture(table.hardware(), device); });
  std::vector<Shape> own;
  for (const Shape& shape : shapes) {
    if (shape.device.value_or(device) == device) own.emplace_back(shape).device.reset();
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(
      SelectionCounts selections,
      shapes.empty() ? SelectSweep(selector) : SelectShapes(selectors, device, MergeEqual(own)));
  return DeviceCoverage{device, CountSolutions(selector, tables), TypeMatrix(selector, tables),
                        std::move(selections)};
}

// The shapes, of which those without a device have been given that of the options, if there is one.
std::vector<Shape> ShapesOf(const CoverageOptions& options) {
  std::vector<Shape> shapes = options.shapes;
  for (Shape& shape : shapes) {
    if (!shape.device) shape.device = options.device;
  }
  return MergeEqual(shapes);
}

// The devices that are asked about by name, and whether that is all that is asked about.
struct AskedDevices {
  std::vector<Device> devices;
  bool complete = true;
};

AskedDevices AskedIn(const CoverageOptions& options) {
  AskedDevices named;
  const auto add = [&](const std::optional<Device>& device) {
    if (!device) {
      named.complete = false;
    } else if (std::ranges::count(named.devices, *device) == 0) {
      named.devices.push_back(*device);
    }
  };
  if (options.shapes.empty()) add(options.device);
  for (const Shape& shape : options.shapes) add(shape.device ? shape.device : options.device);
  return named;
}

absl::StatusOr<CoverageReport> Measure(const Library& library, absl::string_view name,
                                       const CoverageOptions& options) {
  const AskedDevices named = AskedIn(options);
  std::vector<Device> devices = named.complete ? std::vector<Device>() : DevicesOf(library);
  for (const Device& device : named.devices) {
    if (std::ranges::count(devices, device) == 0) devices.push_back(device);
  }
  if (devices.empty()) return absl::InvalidArgumentError(absl::StrCat(name, " holds no logic"));

  const std::vector<Shape> shapes = ShapesOf(options);
  CoverageReport report = {library, BehaviorOf(options.library, library.behavior()),
                           std::vector<DeviceCoverage>(devices.size()),
                           options.library.environment};
  report.unread_shapes = options.unread_shapes;
  for (const Shape& shape : shapes) {
    const Environment own = report.environment.With(shape.environment);
    if (own != report.environment && std::ranges::count(report.shape_environments, own) == 0) {
      report.shape_environments.push_back(own);
    }
  }
  const auto measure = [&](size_t i) -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(report.devices[i],
                               MeasureDevice(library, devices[i], options.library, shapes));
    return absl::OkStatus();
  };
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(devices.size(), options.library.jobs, measure));
  return report;
}

}  // namespace

absl::StatusOr<CoverageReport> MeasureCoverage(const std::string& name,
                                               const CoverageOptions& options, Notes* notes) {
  LibraryPart part;
  if (const AskedDevices named = AskedIn(options); named.complete) {
    for (const Device& device : named.devices) part.scope.targets.push_back(device.target);
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             OpenLibrary(name, options.library, part, notes));
  return Measure(library, name, options);
}

absl::StatusOr<CoverageReport> MeasureCoverage(const Library& library,
                                               const CoverageOptions& options) {
  return Measure(library, "the library", options);
}

}  // namespace gemmlogic::analysis
