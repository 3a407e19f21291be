// Arranges the files of a library as upstream's tree does, and writes the image.

#include "gemmlogic/selector/builder.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "builder/digest.h"
#include "builder/section_writer.h"
#include "builder/wire_writer.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"
#include "image_generated.h"
#include "type_row.h"

namespace gemmlogic {
namespace {

// Returns the key by which hardware rows sort, the more particular first. Ids come before none, ids
// other than the standard part's before that one alone, then fewer ids, higher ids and more CUs.
auto HardwareRank(const MergeKey& key) {
  const Target* target = FindTarget(key.architecture);
  const std::vector<uint16_t>& ids = key.chip_ids;
  const bool only_standard = ids.size() == 1 && ids.front() == target->chip_ids.front();
  std::vector<int> descending;
  for (auto id = ids.rbegin(); id != ids.rend(); ++id) descending.push_back(-*id);
  return std::tuple(target == nullptr, key.architecture, ids.empty(), only_standard, ids.size(),
                    descending, -key.cu_count);
}

bool IsSameRow(ProblemType first, ProblemType second, Behavior behavior) {
  second.compute = first.compute;
  if (!behavior.has(Switch::kAuxType)) second.e = first.e;
  return RowType(first) == RowType(second);
}

OtherMetric OtherMetricOf(absl::string_view perf_metric) {
  if (IsSelectedMetric(perf_metric)) return OtherMetric::kNotRecorded;
  return perf_metric == kStreamKPerfMetric ? OtherMetric::kStreamK : OtherMetric::kNeverAsked;
}

class ImageWriter {
 public:
  // `files` are in merge order.
  ImageWriter(std::vector<std::unique_ptr<Digest>> files, Behavior behavior, bool installed,
              bool release_unknown)
      : files_(std::move(files)),
        behavior_(behavior),
        installed_(installed),
        release_unknown_(release_unknown) {
    for (size_t order = 0; order < files_.size(); ++order) {
      const Digest& file = *files_[order];
      Group& group = groups_[file.key];
      group.tables[Info(file.library_type).search_order].push_back(order);
      const auto same = [&](const auto& row) { return IsSameRow(row.first, file.type, behavior); };
      if (std::ranges::none_of(group.rows, same)) group.rows.emplace_back(file.type, order);
    }
    NumberHardware();
    ListRowsAndSections();
  }

  absl::StatusOr<std::string> Write(int jobs) && {
    std::vector<std::string> bodies(sections_.size());
    GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(
        bodies.size(), jobs, [&](size_t i) { return WriteAndRelease(i, bodies[i]); }));
    uint64_t body_bytes = 0;
    for (size_t i = 0; i < bodies.size(); ++i) {
      sections_[i].offset = body_bytes;
      body_bytes += sections_[i].bytes;
    }
    const std::string directory = WriteDirectory();
    const Preamble preamble = {.directory_bytes = static_cast<uint32_t>(directory.size()),
                               .file_bytes = sizeof(Preamble) + directory.size() + body_bytes,
                               .directory_checksum = StableHash(directory)};
    std::string image;
    image.reserve(preamble.file_bytes);
    image.append(reinterpret_cast<const char*>(&preamble), sizeof(preamble));
    image += directory;
    for (std::string& body : bodies) image += std::exchange(body, {});
    return image;
  }

 private:
  struct Group {
    uint32_t hardware = 0;
    // The files of each table, by its place in the search.
    std::map<int, std::vector<size_t>> tables;
    // Each problem type, and where in the merge it first appears.
    std::vector<std::pair<ProblemType, size_t>> rows;
  };

  void NumberHardware() {
    std::map<decltype(HardwareRank({})), std::vector<std::pair<const MergeKey*, Group*>>> ranked;
    for (auto& [key, group] : groups_) ranked[HardwareRank(key)].emplace_back(&key, &group);
    for (const auto& [rank, members] : ranked) {
      for (const auto& [key, group] : members)
        group->hardware = static_cast<uint32_t>(hardware_.size());
      const MergeKey& key = *members.front().first;
      hardware_.push_back(
          {strings_.Add(key.architecture), key.cu_count, Append(chip_ids_, key.chip_ids)});
    }
  }

  // Under a hardware row the shortest group name comes first, and equal lengths keep the order of
  // the merge. An installed library is in its final order already.
  void ListRowsAndSections() {
    std::map<std::tuple<uint32_t, size_t, size_t>, TypeRowRecord> ranked;
    for (const auto& [key, group] : groups_) {
      const Slice slice = {static_cast<uint32_t>(sections_.size()),
                           static_cast<uint32_t>(group.tables.size())};
      for (const auto& [search_order, orders] : group.tables) {
        sections_.push_back(
            {.hardware = group.hardware, .type = files_[orders.front()]->library_type});
        section_files_.push_back(&orders);
      }
      for (const auto& [type, order] : group.rows) {
        ranked[{group.hardware, installed_ ? 0 : key.group_name.size(), order}] = {
            RowType(type), group.hardware, slice, !IsSelectedMetric(key.perf_metric),
            OtherMetricOf(key.perf_metric)};
      }
    }
    for (const auto& [rank, row] : ranked) type_rows_.push_back(row);
  }

  absl::Status WriteAndRelease(size_t section, std::string& body) {
    std::vector<const Digest*> files;
    for (size_t order : *section_files_[section]) files.push_back(files_[order].get());
    GEMMLOGIC_ASSIGN_OR_RETURN(body, WriteSection(files, installed_));
    for (size_t order : *section_files_[section]) files_[order].reset();
    sections_[section].bytes = body.size();
    sections_[section].checksum = StableHash(body);
    return absl::OkStatus();
  }

  // Nothing can be assumed of a parameter that an installed library does not state.
  std::string WriteDirectory() {
    const std::vector<Parameter> parameters =
        installed_ ? std::vector<Parameter>() : BaselineParameters();
    std::vector<SettingRecord> baseline;
    baseline.reserve(parameters.size());
    for (const Parameter& parameter : parameters) baseline.push_back(strings_.Add(parameter));
    flatbuffers::FlatBufferBuilder builder;
    // Braces fix the order of evaluation, and with it the bytes.
    const std::tuple arrays{
        WriteRecords(builder, hardware_),  WriteRecords(builder, chip_ids_),
        WriteRecords(builder, type_rows_), WriteRecords(builder, sections_),
        WriteRecords(builder, baseline),   WriteRecords(builder, strings_.bytes())};
    builder.Finish(std::apply(
        [&](auto... offsets) {
          return wire::CreateDirectory(builder, behavior_.bits(), installed_, offsets...,
                                       release_unknown_);
        },
        arrays));
    return FinishedBytes(builder, sizeof(Preamble));
  }

  std::vector<std::unique_ptr<Digest>> files_;
  Behavior behavior_;
  bool installed_;
  bool release_unknown_;
  std::map<MergeKey, Group> groups_;
  std::vector<HardwareRecord> hardware_;
  std::vector<uint16_t> chip_ids_;
  std::vector<TypeRowRecord> type_rows_;
  std::vector<SectionRecord> sections_;
  std::vector<const std::vector<size_t>*> section_files_;
  StringPool strings_;
};

}  // namespace

struct LibraryBuilder::State {
  Behavior behavior;
  bool installed;
  bool release_unknown = false;
  std::mutex mutex;
  std::multimap<size_t, std::unique_ptr<Digest>> files;
};

LibraryBuilder::LibraryBuilder(Behavior behavior, bool installed)
    : state_(new State{behavior, installed}) {}

LibraryBuilder::~LibraryBuilder() = default;

absl::Status LibraryBuilder::Add(size_t order, const LogicFile& file) {
  GEMMLOGIC_RETURN_IF_ERROR(file.status());
  if (!Info(file.library_type).supported) {
    return absl::UnimplementedError(
        absl::StrCat(file.path, ":", file.sections.library_type.position().line,
                     ": cannot select from the library type ",
                     file.library_type_name.empty() ? "Euclidean" : file.library_type_name,
                     "; it has to be ", SupportedLibraryTypes()));
  }
  auto digest = std::make_unique<Digest>(file, state_->behavior);
  const std::lock_guard lock(state_->mutex);
  state_->files.emplace(order, std::move(digest));
  return absl::OkStatus();
}

void LibraryBuilder::MarkReleaseUnknown() { state_->release_unknown = true; }

absl::StatusOr<Library> LibraryBuilder::Build(int jobs) && {
  std::vector<std::unique_ptr<Digest>> files;
  files.reserve(state_->files.size());
  for (auto& [order, digest] : state_->files) files.push_back(std::move(digest));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      std::string image,
      ImageWriter(std::move(files), state_->behavior, state_->installed, state_->release_unknown)
          .Write(jobs));
  return Library::FromBytes(std::move(image));
}

}  // namespace gemmlogic
