#include "conform/driver/conformance.h"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <set>

#include "conform/common/api_numbers.h"
#include "conform/common/draw.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/installed.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::conform {
namespace {

// Returns the target's products and partitions, and the parts that the library has logic for.
std::vector<Device> DevicesOf(const Target& target, const Library& library) {
  std::set<int> cu_counts = {target.cu_count};
  for (const NamedDevice& named : NamedDevices()) {
    if (named.device.target == &target) cu_counts.insert(named.device.cu_count);
  }
  for (const Hardware& hardware : library.hardware()) {
    if (hardware.cu_count != 0) cu_counts.insert(hardware.cu_count);
  }
  std::vector<Device> devices;
  devices.reserve(cu_counts.size());
  for (const int cu_count : cu_counts) devices.push_back(MakeDevice(target, cu_count));
  return devices;
}

// Returns the part of `total` that falls to the `index`th of `parts`.
size_t Share(size_t total, size_t index, size_t parts) { return (total + index) / parts; }

class Conformance {
 public:
  explicit Conformance(const RunOptions& options)
      : options_(options),
        name_(options.library.empty() ? options.upstream.prefix : options.library) {}

  absl::StatusOr<RunResult> Run() && {
    GEMMLOGIC_RETURN_IF_ERROR(ReadOptions());
    GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<InstalledIndex> indexes, FindInstalledIndexes(name_));
    for (const Device& device : devices_) {
      if (std::ranges::count(indexes, device.target->name, &InstalledIndex::architecture) == 0) {
        return absl::NotFoundError(name_ + " has no logic for " + DeviceName(device));
      }
    }
    std::erase_if(indexes, [this](const InstalledIndex& index) {
      const Target* target = FindTarget(index.architecture);
      if (target == nullptr)
        std::cerr << "left out the unknown target " << index.architecture << "\n";
      return target == nullptr ||
             (!devices_.empty() && std::ranges::count(devices_, target, &Device::target) == 0);
    });
    for (size_t i = 0; i < indexes.size(); ++i) {
      GEMMLOGIC_RETURN_IF_ERROR(RunTarget(indexes[i], Share(options_.count, i, indexes.size())));
    }
    if (result_.tally.agreement.empty()) return absl::NotFoundError("no problem could be compared");
    return std::move(result_);
  }

 private:
  absl::Status ReadOptions() {
    for (const std::string& variable : options_.upstream.variables) {
      GEMMLOGIC_RETURN_IF_ERROR(bind_.environment.Set(variable));
    }
    if (!options_.profile.empty()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(open_.profile, Behavior::Profile(options_.profile));
    }
    for (const std::string& name : options_.devices) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const Device device, ParseDevice(name));
      devices_.push_back(device);
    }
    if (!options_.replay.empty()) return ReadReplay();
    return options_.shapes.empty() ? absl::OkStatus() : ReadGivenShapes();
  }

  void AddDevice(const Device& device) {
    if (std::ranges::count(devices_, device) == 0) devices_.push_back(device);
  }

  absl::Status ReadReplay() {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, ReadFile(options_.replay));
    GEMMLOGIC_ASSIGN_OR_RETURN(replayed_, ReadRecords(options_.replay, text));
    for (const Record& record : replayed_) AddDevice(*record.shape.device);
    return absl::OkStatus();
  }

  // A shape that names its device is asked on that alone, and any other on every device.
  absl::Status ReadGivenShapes() {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, ReadFile(options_.shapes));
    analysis::Notes notes;
    GEMMLOGIC_ASSIGN_OR_RETURN(given_, analysis::ReadShapes(options_.shapes, text, &notes));
    for (const std::string& note : notes) std::cerr << note << "\n";
    for (const Shape& shape : given_) {
      if (!CanAsk(shape.problem)) {
        return absl::UnimplementedError(
            options_.shapes + ":" + std::to_string(shape.line) +
            ": the conformance run cannot ask for this kind of problem");
      }
      if (shape.device) AddDevice(*shape.device);
    }
    return absl::OkStatus();
  }

  absl::Status RunTarget(const InstalledIndex& index, size_t count) {
    const Target* target = FindTarget(index.architecture);
    analysis::Notes notes;
    GEMMLOGIC_ASSIGN_OR_RETURN(
        const Library library,
        analysis::OpenLibrary(name_, open_, {.scope = {.targets = {target}}}, &notes));
    for (const std::string& note : notes) std::cerr << note << "\n";
    std::vector<Device> devices = devices_.empty() ? DevicesOf(*target, library) : devices_;
    std::erase_if(devices, [target](const Device& device) { return device.target != target; });
    for (size_t i = 0; i < devices.size(); ++i) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, library.Bind(devices[i], bind_));
      GEMMLOGIC_ASSIGN_OR_RETURN(
          const std::vector<Record> records,
          RecordsFor(selector, index.folder, Share(count, i, devices.size())));
      std::cerr << DeviceName(devices[i]) << ": " << records.size() << " problems, profile "
                << selector.behavior().Name() << "\n";
      GEMMLOGIC_RETURN_IF_ERROR(Compare(selector, records, result_.tally));
      for (const Record& record : records) result_.records += RecordLine(record);
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<Record>> RecordsFor(const Selector& selector,
                                                 const std::string& folder, size_t count) {
    std::vector<Record> records;
    if (!options_.replay.empty()) {
      for (const Record& record : replayed_) {
        if (record.shape.device == selector.device()) records.push_back(record);
      }
      return records;
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Shape> shapes, ShapesFor(selector, count));
    GEMMLOGIC_ASSIGN_OR_RETURN(records, AskUpstream(options_.upstream, folder, shapes));
    GEMMLOGIC_RETURN_IF_ERROR(Time(selector, folder, records));
    return records;
  }

  absl::StatusOr<std::vector<Shape>> ShapesFor(const Selector& selector, size_t count) const {
    if (given_.empty()) return DrawShapes(selector, count, options_.seed);
    std::vector<Shape> shapes;
    for (Shape shape : given_) {
      shape.device = shape.device.value_or(selector.device());
      if (shape.device == selector.device()) shapes.push_back(shape);
    }
    return shapes;
  }

  // Times problems that have a ranked answer. Each side is asked once for each.
  absl::Status Time(const Selector& selector, const std::string& folder,
                    absl::Span<const Record> records) {
    std::vector<Shape> shapes;
    for (const Record& record : records) {
      if (record.one.ranked == 0 || shapes.size() == options_.timed) continue;
      Problem& problem = shapes.emplace_back(record.shape).problem;
      problem.splitk = problem.wgm = 0;
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Record> timed,
                               TimeUpstream(options_.upstream, folder, shapes));
    for (const Shape& shape : shapes) selector.Best(WarmUpFor(shape).problem).IgnoreError();
    for (const Record& record : timed) {
      if (!record.crash.empty()) continue;
      const auto start = std::chrono::steady_clock::now();
      const absl::Status status = selector.Best(record.shape.problem).status();
      const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start;
      GEMMLOGIC_RETURN_IF_ERROR(status);
      result_.own_times.push_back(taken.count());
      result_.upstream_times.push_back(record.nanoseconds);
    }
    return absl::OkStatus();
  }

  const RunOptions& options_;
  const std::string name_;
  analysis::LibraryOptions open_;
  BindOptions bind_;
  std::vector<Device> devices_;
  std::vector<Shape> given_;
  std::vector<Record> replayed_;
  RunResult result_;
};

}  // namespace

absl::StatusOr<RunResult> RunConformance(const RunOptions& options) {
  return Conformance(options).Run();
}

}  // namespace gemmlogic::conform
