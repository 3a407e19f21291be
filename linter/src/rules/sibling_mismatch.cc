#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "absl/strings/str_join.h"
#include "gemmlogic/selector/predicates.h"
#include "rule.h"
#include "tree.h"

namespace gemmlogic::lint {
namespace {

std::string List(const std::vector<std::string>& names) {
  return absl::StrCat("[", absl::StrJoin(names, ", "), "]");
}

std::vector<std::string> SortedDevices(const FileSummary& file) {
  std::vector<std::string> names = file.device_names;
  std::ranges::sort(names);
  return names;
}

class Siblinghood {
 public:
  explicit Siblinghood(Tree& tree) : tree_(tree) {}

  void CompareHeaders(const FileSummary& file, const FileSummary& other) {
    const Position at = file.architecture_position;
    Compare(file, other, at, "ScheduleName", file.schedule, other.schedule);
    Compare(file, other, at, "ArchitectureName", Architecture(file), Architecture(other));
    Compare(file, other, at, "CUCount", CuCount(file), CuCount(other));
    Compare(file, other, file.library_type_position, "PerfMetric", file.perf_metric,
            other.perf_metric);
    CompareDevices(file, other, /*namesakes=*/true);
    if (!file.header.problem_type || !other.header.problem_type) return;
    const std::vector<Parameter> here = Fields(*file.header.problem_type);
    const std::vector<Parameter> there = Fields(*other.header.problem_type);
    for (size_t i = 0; i < here.size(); ++i) {
      const auto written = file.written_type.find(here[i].name);
      Compare(file, other,
              written == file.written_type.end() ? file.problem_type_position
                                                 : written->second.position,
              here[i].name, here[i].value, there[i].value);
    }
  }

  // The files that depart from the commonest list are the ones at fault.
  void CompareDevices(const Tree::Files& group, bool namesakes) {
    std::map<std::vector<std::string>, Tree::Files> by_list;
    const Tree::Files* commonest = nullptr;
    for (const FileSummary* file : group) {
      Tree::Files& alike = by_list[SortedDevices(*file)];
      alike.push_back(file);
      if (commonest == nullptr || alike.size() > commonest->size()) commonest = &alike;
    }
    for (const auto& [list, files] : by_list) {
      if (&files == commonest) continue;
      for (const FileSummary* file : files) CompareDevices(*file, *commonest->front(), namesakes);
    }
  }

 private:
  static std::string Architecture(const FileSummary& file) {
    return std::string(HardwareOf(file.header).architecture);
  }

  static std::string CuCount(const FileSummary& file) {
    return file.header.cu_count == 0 ? "null" : absl::StrCat(file.header.cu_count);
  }

  // Selection reads the lists on some targets. The build of the releases that select so also
  // compares those of files with one name, but files of version 4 predate that.
  void CompareDevices(const FileSummary& file, const FileSummary& other, bool namesakes) {
    if (file.device_names == other.device_names || !blamed_.insert(&file).second) return;
    const bool selected = file.header.chip_ids != other.header.chip_ids;
    const bool compared =
        namesakes && file.behavior.has(Switch::kChipIds) && !(file.legacy && other.legacy);
    Compare(file, other, file.devices_position, "DeviceNames", List(file.device_names),
            List(other.device_names), selected || compared ? Severity::kError : Severity::kWarning);
  }

  void Compare(const FileSummary& file, const FileSummary& other, Position at,
               absl::string_view key, const std::string& here, const std::string& there,
               Severity severity = Severity::kError) {
    if (here == there) return;
    tree_.Report(
        file, {.at = at,
               .topic = key,
               .value = here,
               .message = absl::StrCat(key, " is ", here, " here, but ", there, " in ", other.path),
               .at_most = severity});
  }

  Tree& tree_;
  std::set<const FileSummary*> blamed_;  // These have been reported for their devices.
};

void CheckSiblingMismatch(Tree& tree) {
  Siblinghood siblinghood(tree);
  for (const auto [range, equality] : RangeSiblings(tree))
    siblinghood.CompareHeaders(*range, *equality);

  using Text = absl::string_view;
  std::map<std::tuple<Text, Text, Text, int, Text>, Tree::Files> namesakes;
  for (const FileSummary* file : tree.files()) {
    if (!file->built) continue;
    namesakes[{file->name(), file->schedule, HardwareOf(file->header).architecture,
               file->header.cu_count, file->folders.variant}]
        .push_back(file);
  }
  for (const auto& [key, group] : namesakes) {
    if (group.size() > 1) siblinghood.CompareDevices(group, /*namesakes=*/true);
  }
  for (const Tree::Files& group : MergeGroups(tree)) {
    siblinghood.CompareDevices(group, /*namesakes=*/false);
  }
}

}  // namespace

extern const Rule kSiblingMismatch = {
    .info =
        {
            .name = "sibling-mismatch",
            .severity = Severity::kError,
            .what = "Files that belong together disagree in their headers.",
            .why = "`Range/NAME` and `Equality/NAME` have to agree in hardware, metric and problem "
                   "type, after defaults. Files of one name and hardware, and files that merge "
                   "into one library, should list the same devices. A difference there is an error "
                   "where the lists are read: by selection on gfx950, and by the build of profile "
                   "2026, which compares files of one name. Elsewhere, and between files of "
                   "version 4, it is a warning.",
            .example = "# Equality/a.yaml\n"
                       "- [Device 0049]\n"
                       "# GridBased/a.yaml\n"
                       "- [Device 0049, Device 0050]",
            .fix = "Make the headers agree.",
            .in_rocblas = false,
        },
    .check_tree = CheckSiblingMismatch,
};

}  // namespace gemmlogic::lint
