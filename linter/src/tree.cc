#include "tree.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "served_devices.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

void AddRows(const LogicFile& logic, FileSummary& summary) {
  if (logic.rows.empty()) return;
  summary.row_column = RowPosition(logic, 0).column;
  summary.rows.reserve(logic.rows.size());
  for (size_t row = 0; row < logic.rows.size(); ++row) {
    const uint64_t fingerprint = logic.solutions[logic.rows[row].solution].fingerprint;
    summary.rows.push_back({RowIdentity(logic, row), RowPosition(logic, row).line,
                            static_cast<uint32_t>(fingerprint)});
  }
}

}  // namespace

FileSummary Summarize(const CheckedFile& file) {
  const LogicFile& logic = file.logic;
  const Sections& sections = logic.sections;
  FileSummary summary = {
      .folders = file.folders,
      .built = file.built,
      .behavior = file.behavior,
      .legacy = file.legacy(),
      .header = logic.header,
      .schedule = std::string(sections.schedule.text()),
      .device_names = DeviceNames(logic),
      .perf_metric = logic.perf_metric,
      .library_type = logic.library_type,
      .architecture_position = sections.architecture.position(),
      .devices_position = sections.device_names.position(),
      .problem_type_position = sections.problem_type.position(),
      .library_type_position = sections.library_type.position(),
  };
  if (logic.header.problem_type && file.built) {
    summary.merge_key = MergeKeyOf(logic, file.behavior);
    AddRows(logic, summary);
  }
  if (file.folders.library_type && !Info(*file.folders.library_type).answers_any_size) {
    for (const Member member : sections.problem_type.members()) {
      summary.written_type[std::string(member.name())] = {member.value().ToCanonical(),
                                                          member.position()};
    }
  }
  for (const LogicSolution& solution : logic.solutions) {
    const Node uid = solution.written->own("SolutionUID").value();
    if (const auto value = ParseUid(uid.text())) summary.uids.push_back({*value, uid.position()});
  }
  return summary;
}

bool SameHeader(const FileSummary& a, const FileSummary& b) {
  const auto facts = [](const FileSummary& file) {
    const LogicHeader& header = file.header;
    return std::tie(file.legacy, header.architecture, header.cu_count, header.problem_type,
                    file.schedule, file.device_names, file.perf_metric, file.library_type,
                    file.merge_key);
  };
  return facts(a) == facts(b) &&
         std::ranges::equal(a.written_type, b.written_type, [](const auto& x, const auto& y) {
           return x.first == y.first && x.second.value == y.second.value;
         });
}

Query QueryOfType(const FileSummary& file) {
  Query query(Problem(), ServedDevices(file.header).front(), file.behavior);
  query.needs = *file.header.problem_type;
  query.c_type = query.needs.d;
  return query;
}

std::vector<Tree::Files> MergeGroups(const Tree& tree) {
  std::map<MergeKey, Tree::Files> by_key;
  for (const FileSummary* file : tree.files()) {
    if (file->merge_key) by_key[*file->merge_key].push_back(file);
  }
  std::vector<Tree::Files> groups;
  for (auto& [key, files] : by_key) {
    if (files.size() > 1) groups.push_back(std::move(files));
  }
  return groups;
}

std::vector<Siblings> RangeSiblings(const Tree& tree) {
  std::map<absl::string_view, const FileSummary*> by_location;
  for (const FileSummary* file : tree.files()) by_location[file->location] = file;

  std::vector<Siblings> siblings;
  for (const FileSummary* file : tree.files()) {
    const std::string tail = absl::StrCat("/Range/", file->name());
    if (!file->location.ends_with(tail)) continue;
    const auto other = by_location.find(absl::StrCat(
        file->location.substr(0, file->location.size() - tail.size()), "/Equality/", file->name()));
    if (other != by_location.end()) siblings.push_back({file, other->second});
  }
  return siblings;
}

}  // namespace gemmlogic::lint
