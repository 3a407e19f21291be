// What the readers of the directory and of a section share.
#pragma once

#include <algorithm>
#include <cstdint>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "flatbuffers/flatbuffers.h"
#include "gemmlogic/logic/hash.h"
#include "image/format.h"

namespace gemmlogic {

inline bool IsAligned(const void* address, size_t alignment = alignof(uint64_t)) {
  return reinterpret_cast<uintptr_t>(address) % alignment == 0;
}

// Returns the root of a FlatBuffer that is what its checksum says, or else null.
template <typename Root>
const Root* Verified(absl::string_view bytes, uint64_t checksum) {
  if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE || !IsAligned(bytes.data()) ||
      StableHash(bytes) != checksum) {
    return nullptr;
  }
  flatbuffers::Verifier verifier(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  return verifier.VerifyBuffer<Root>(nullptr) ? flatbuffers::GetRoot<Root>(bytes.data()) : nullptr;
}

// Views a field as an array of records. Returns false if it has not their size or alignment.
template <typename Record>
bool View(const flatbuffers::Vector<uint8_t>* bytes, absl::Span<const Record>& records) {
  if (bytes == nullptr || bytes->size() == 0) return true;
  if (bytes->size() % sizeof(Record) != 0 || !IsAligned(bytes->data(), alignof(Record))) {
    return false;
  }
  records = {reinterpret_cast<const Record*>(bytes->data()), bytes->size() / sizeof(Record)};
  return true;
}

// Returns whether the settings lie within the strings, and these end in a NUL, so that any offset
// into them starts a string.
inline bool AreSound(absl::Span<const char> strings, absl::Span<const SettingRecord> settings) {
  return !strings.empty() && strings.back() == '\0' &&
         std::ranges::all_of(settings, [&](SettingRecord setting) {
           return setting.name < strings.size() && setting.value < strings.size();
         });
}

}  // namespace gemmlogic
