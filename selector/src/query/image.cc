#include "query/image.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/library.h"
#include "image_generated.h"

namespace gemmlogic {
namespace {

constexpr size_t kAlignment = 8;

bool IsAligned(const void* address, size_t alignment) {
  return reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

// The root of a FlatBuffer that is what its checksum says, or null.
template <typename Root>
const Root* Verified(absl::string_view bytes, uint64_t checksum) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE || !IsAligned(bytes.data(), kAlignment) ||
      StableHash(bytes) != checksum) {
    return nullptr;
  }
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

template <typename Record>
bool View(const flatbuffers::Vector<uint8_t>* bytes, absl::Span<const Record>& records) {
  if (bytes == nullptr || bytes->size() == 0) return true;
  if (bytes->size() % sizeof(Record) != 0 || !IsAligned(bytes->data(), alignof(Record))) {
    return false;
  }
  records = {reinterpret_cast<const Record*>(bytes->data()), bytes->size() / sizeof(Record)};
  return true;
}

// With a NUL at the end, any offset into the strings starts a string.
bool AreSound(absl::Span<const char> strings, absl::Span<const SettingRecord> settings) {
  return !strings.empty() && strings.back() == '\0' &&
         std::ranges::all_of(settings, [&](SettingRecord setting) {
           return setting.name < strings.size() && setting.value < strings.size();
         });
}

bool IsSound(const SolutionRecord& solution, const TableData& table) {
  if (solution.type >= table.types.size() || !solution.conditions.Within(table.conditions.size()) ||
      (solution.call != SolutionRecord::kNoCall && solution.call >= table.calls.size()) ||
      solution.file >= table.files.size() ||
      std::max({solution.kernel_name, solution.name, solution.unknown_key}) >=
          table.strings.size() ||
      !Slice{solution.first_setting_id, solution.setting_count}.Within(table.setting_ids.size())) {
    return false;
  }
  uint16_t largest = 0;
  for (uint16_t id : table.setting_ids.subspan(solution.first_setting_id, solution.setting_count)) {
    largest = std::max(largest, id);
  }
  return (solution.setting_count == 0 || largest < table.files[solution.file].settings.count) &&
         ImpossibleParameter(solution.spec).empty();
}

bool AreSoundRows(const TableData& table) {
  const bool is_range = Info(table.type).rows == RowMeaning::kRange;
  const auto sound = [&](const RowRecord& row) {
    return row.solution < table.solutions.size() && table.solutions[row.solution].referenced &&
           (is_range || std::ranges::all_of(row.size, IsTableSize));
  };
  return table.upper_bounds.size() == (is_range ? table.rows.size() : 0) &&
         std::ranges::all_of(table.rows, sound) &&
         (is_range || std::ranges::is_sorted(table.rows, {}, &RowRecord::size));
}

bool IsSound(const TableData& table) {
  const auto valid = [](const auto& record) { return IsValid(record); };
  const auto sound_call = [&](const CallRecord& call) {
    return IsValid(call.call) && call.arguments.Within(table.arguments.size()) &&
           call.unsupported < table.strings.size();
  };
  const auto sound_file = [&](const FileRecord& file) {
    return file.path < table.strings.size() && file.settings.Within(table.settings.size());
  };
  const auto sound_solution = [&](const SolutionRecord& solution) {
    return IsSound(solution, table);
  };
  return AreSound(table.strings, table.settings) && std::ranges::all_of(table.types, valid) &&
         std::ranges::all_of(table.conditions, valid) &&
         std::ranges::all_of(table.arguments, valid) &&
         std::ranges::all_of(table.calls, sound_call) &&
         std::ranges::all_of(table.files, sound_file) &&
         std::ranges::all_of(table.solutions, sound_solution) && AreSoundRows(table);
}

bool ViewSection(const wire::Section& section, TableData& table) {
  table.use_kd_tree = section.use_kd_tree();
  return View(section.solutions(), table.solutions) && View(section.types(), table.types) &&
         View(section.rows(), table.rows) && View(section.upper_bounds(), table.upper_bounds) &&
         View(section.conditions(), table.conditions) && View(section.calls(), table.calls) &&
         View(section.arguments(), table.arguments) && View(section.files(), table.files) &&
         View(section.settings(), table.settings) &&
         View(section.setting_ids(), table.setting_ids) && View(section.strings(), table.strings);
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Image>> Image::Open(std::string name, absl::string_view bytes,
                                                         std::shared_ptr<const void> owner) {
  auto image = std::make_shared<Image>();
  image->name_ = std::move(name);
  image->bytes_ = bytes;
  image->owner_ = std::move(owner);
  absl::string_view directory;
  GEMMLOGIC_RETURN_IF_ERROR(image->ReadPreamble(directory));
  GEMMLOGIC_RETURN_IF_ERROR(image->ReadDirectory(directory));
  return image;
}

absl::Status Image::Damaged(absl::string_view how) const {
  return absl::DataLossError(absl::StrCat(name_, ": the compiled library is ", how));
}

absl::Status Image::ReadPreamble(absl::string_view& directory) {
  if (!Library::HasSignature(bytes_)) {
    return absl::InvalidArgumentError(
        absl::StrCat(name_, bytes_.empty() ? ": empty" : ": not a compiled gemmlogic library"));
  }
  Preamble preamble;
  if (bytes_.size() < sizeof(preamble)) return Damaged("truncated within its first bytes");
  if (!IsAligned(bytes_.data(), kAlignment)) {
    return absl::InvalidArgumentError(absl::StrCat(name_, ": not aligned to 8 bytes"));
  }
  std::memcpy(&preamble, bytes_.data(), sizeof(preamble));
  if (preamble.version > kFormatVersion) {
    return absl::FailedPreconditionError(absl::StrCat(
        name_, ": the compiled library has format version ", preamble.version,
        ", newer than this release's ", kFormatVersion, "; upgrade gemmlogic or compile it again"));
  }
  if (bytes_.size() != preamble.file_bytes) {
    return Damaged(absl::StrCat(bytes_.size() < preamble.file_bytes ? "truncated" : "damaged",
                                ": it has ", bytes_.size(), " bytes, and should have ",
                                preamble.file_bytes));
  }
  const size_t body_start = AlignSection(sizeof(preamble) + preamble.directory_bytes);
  if (preamble.version == 0 || body_start > bytes_.size())
    return Damaged("damaged in its preamble");
  directory = bytes_.substr(sizeof(preamble), preamble.directory_bytes);
  body_ = bytes_.substr(body_start);
  return Verified<wire::Directory>(directory, preamble.directory_checksum) != nullptr
             ? absl::OkStatus()
             : Damaged("damaged in its directory");
}

absl::Status Image::ReadDirectory(absl::string_view directory) {
  const auto& root = *flatbuffers::GetRoot<wire::Directory>(directory.data());
  behavior_ = Behavior::FromBits(root.behavior());
  installed_ = root.installed();
  release_known_ = !root.release_unknown();
  if ((root.behavior() >> Switches().size()) != 0) {
    return absl::FailedPreconditionError(absl::StrCat(
        name_,
        ": the compiled library has behaviour switches of a newer release; upgrade gemmlogic"));
  }
  absl::Span<const HardwareRecord> hardware;
  absl::Span<const uint16_t> chip_ids;
  const auto sound_hardware = [&](const HardwareRecord& record) {
    return record.architecture < strings_.size() && record.chip_ids.Within(chip_ids.size()) &&
           record.cu_count >= 0 && record.cu_count <= UINT16_MAX;
  };
  const auto sound_row = [&](const TypeRowRecord& row) {
    return IsValid(row.type) && row.hardware < hardware.size() &&
           row.sections.Within(sections_.size()) && row.sections.count <= LibraryTypes().size();
  };
  // Sections follow one another, so that no byte is checked twice.
  uint64_t end = 0;
  const auto sound_section = [&](const SectionRecord& section) {
    if (section.offset != end || section.bytes > body_.size() - end) return false;
    end += section.bytes;
    return section.hardware < hardware.size() &&
           static_cast<size_t>(section.type) < LibraryTypes().size() &&
           Info(section.type).supported;
  };
  if (!View(root.hardware(), hardware) || !View(root.chip_ids(), chip_ids) ||
      !View(root.type_rows(), type_rows_) || !View(root.sections(), sections_) ||
      !View(root.baseline(), baseline_) || !View(root.strings(), strings_) ||
      !AreSound(strings_, baseline_) || !std::ranges::all_of(hardware, sound_hardware) ||
      !std::ranges::all_of(type_rows_, sound_row) ||
      !std::ranges::all_of(sections_, sound_section)) {
    return Damaged("damaged in its directory");
  }
  for (const HardwareRecord& record : hardware) {
    hardware_.push_back({text(record.architecture), record.cu_count,
                         chip_ids.subspan(record.chip_ids.first, record.chip_ids.count)});
  }
  tables_ = std::make_unique<Lazy<TableData>[]>(sections_.size());
  return absl::OkStatus();
}

std::unique_ptr<TableData> Image::LoadTable(uint32_t section) const {
  const SectionRecord& record = sections_[section];
  auto table = std::make_unique<TableData>();
  table->type = record.type;
  table->hardware = hardware_[record.hardware];
  table->image = this;
  const auto* root =
      Verified<wire::Section>(body_.substr(record.offset, record.bytes), record.checksum);
  if (root == nullptr || !ViewSection(*root, *table) || !IsSound(*table)) {
    table->status = Damaged(absl::StrCat("damaged in table ", section));
    return table;
  }
  for (const SolutionRecord& solution : table->solutions) {
    table->referenced_count += solution.referenced ? 1 : 0;
  }
  for (const TypeRowRecord& row : type_rows_) {
    if (section - row.sections.first < row.sections.count) table->type_row = &row;
  }
  if (Info(table->type).rows == RowMeaning::kNearSizes) table->grid = GridIndex(table->rows);
  return table;
}

const std::vector<Solution>& Image::by_fingerprint() const {
  return by_fingerprint_.Get([this] {
    auto solutions = std::make_unique<std::vector<Solution>>();
    for (uint32_t section = 0; section < sections_.size(); ++section) {
      const TableData& data = table(section);
      for (uint32_t slot = 0; data.status.ok() && slot < data.solutions.size(); ++slot) {
        solutions->emplace_back(&data, slot);
      }
    }
    std::ranges::stable_sort(*solutions, {}, &Solution::fingerprint);
    return solutions;
  });
}

}  // namespace gemmlogic
