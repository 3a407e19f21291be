// What the writers of the directory and of a section share.
#pragma once

#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "flatbuffers/flatbuffers.h"
#include "image/format.h"

namespace gemmlogic {

// Holds each distinct string once. The text that is added must outlive the pool.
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

using ArrayOffset = flatbuffers::Offset<flatbuffers::Vector<uint8_t>>;

template <typename Records>
ArrayOffset WriteRecords(flatbuffers::FlatBufferBuilder& builder, const Records& records) {
  if (records.empty()) return {};
  const size_t bytes = records.size() * sizeof(records[0]);
  builder.ForceVectorAlignment(bytes, 1, 8);
  return builder.CreateVector(reinterpret_cast<const uint8_t*>(records.data()), bytes);
}

// Returns the buffer, padded so that it ends at a kSectionAlignment if it starts at `offset`.
inline std::string FinishedBytes(const flatbuffers::FlatBufferBuilder& builder, size_t offset = 0) {
  std::string bytes(reinterpret_cast<const char*>(builder.GetBufferPointer()), builder.GetSize());
  bytes.resize(AlignSection(offset + bytes.size()) - offset);
  return bytes;
}

}  // namespace gemmlogic
