#include "image/image.h"

#include <algorithm>
#include <cstring>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/library.h"
#include "image/wire_reader.h"
#include "image_generated.h"
#include "type_row.h"

namespace gemmlogic {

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
  if (!IsAligned(bytes_.data())) {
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
  version_ = preamble.version;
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
  table->predicted = Info(record.type).predicted;
  table->hardware = hardware_[record.hardware];
  table->image = this;
  const auto* root =
      Verified<wire::Section>(body_.substr(record.offset, record.bytes), record.checksum);
  if (root == nullptr || !ReadSection(*root, version_, *table)) {
    table->status = Damaged(absl::StrCat("damaged in table ", section));
    return table;
  }
  const auto like_first = [&](const ProblemType& type) {
    return !table->types.empty() && RowType(type) == RowType(table->types.front());
  };
  table->types_equal_rows = std::ranges::all_of(table->types, like_first);
  for (const TypeRowRecord& row : type_rows_) {
    if (section - row.sections.first >= row.sections.count) continue;
    table->type_row = &row;
    if (!like_first(row.type)) table->types_equal_rows = false;
  }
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
