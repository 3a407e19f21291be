// What the writers of the directory and of a section share.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "flatbuffers/flatbuffers.h"
#include "image_format.h"

namespace gemmlogic {

// Each distinct string once. The text that is added must outlive the pool.
class StringPool {
 public:
  StringPool() { Add(""); }

  StringOffset Add(absl::string_view text) {
    const auto [place, is_new] =
        offsets_.try_emplace(text, static_cast<StringOffset>(bytes_.size()));
    if (is_new) {
      bytes_.insert(bytes_.end(), text.begin(), text.end());
      bytes_.push_back('\0');
    }
    return place->second;
  }
  SettingRecord Add(const Parameter& setting) { return {Add(setting.name), Add(setting.value)}; }

  const std::vector<char>& bytes() const { return bytes_; }

 private:
  absl::flat_hash_map<absl::string_view, StringOffset> offsets_;
  std::vector<char> bytes_;
};

template <typename Record>
Slice Append(std::vector<Record>& all, const std::vector<Record>& more) {
  const Slice slice = {static_cast<uint32_t>(all.size()), static_cast<uint32_t>(more.size())};
  all.insert(all.end(), more.begin(), more.end());
  return slice;
}

template <typename Record>
flatbuffers::Offset<flatbuffers::Vector<uint8_t>> WriteRecords(
    flatbuffers::FlatBufferBuilder& builder, const std::vector<Record>& records) {
  if (records.empty()) return {};
  const size_t bytes = records.size() * sizeof(Record);
  builder.ForceVectorAlignment(bytes, 1, 8);
  return builder.CreateVector(reinterpret_cast<const uint8_t*>(records.data()), bytes);
}

// Padded to kSectionAlignment.
inline std::string FinishedBytes(const flatbuffers::FlatBufferBuilder& builder, size_t offset = 0) {
  std::string bytes(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize());
  bytes.resize(AlignSection(offset + bytes.size()) - offset);
  return bytes;
}

}  // namespace gemmlogic
