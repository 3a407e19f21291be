#include "gemmlogic/logic/schema.h"

#include <algorithm>
#include <array>
#include <bit>

#include "same_bytes.h"

namespace gemmlogic {
namespace {

static_assert(std::is_sorted(std::begin(kSchema), std::end(kSchema),
                             [](const KeyInfo& a, const KeyInfo& b) {
                               return __builtin_strcmp(a.name, b.name) < 0;
                             }));

// An open-addressed table made at compile time, so that a program starts with nothing to do.
constexpr size_t kBuckets = std::bit_ceil(size_t{Key::kCount} * 3);

// Names differ mostly at their ends, and the length tells the rest apart.
constexpr size_t Bucket(const char* name, size_t size) {
  uint64_t word = size;
  for (size_t at : {size_t{0}, size / 2, size - 1 - size / 4, size - 1 - (size > 1), size - 1}) {
    word = word << 8 | static_cast<unsigned char>(name[at]);
  }
  return (word * 0x9e3779b97f4a7c15) >> (64 - std::countr_zero(kBuckets));
}

struct Slot {
  uint16_t index = Key::kCount;
  uint16_t size = 0;
};

constexpr auto kTable = [] {
  std::array<Slot, kBuckets> table;
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    const auto size = static_cast<uint16_t>(__builtin_strlen(kSchema[index].name));
    size_t bucket = Bucket(kSchema[index].name, size);
    while (table[bucket].size != 0) bucket = (bucket + 1) % kBuckets;
    table[bucket] = {index, size};
  }
  return table;
}();

}  // namespace

Key Key::Find(absl::string_view name) {
  if (name.empty()) return {};
  for (size_t bucket = Bucket(name.data(), name.size()); kTable[bucket].size != 0;
       bucket = (bucket + 1) % kBuckets) {
    const Slot slot = kTable[bucket];
    if (slot.size == name.size() && SameBytes(name.data(), kSchema[slot.index].name, slot.size)) {
      return At(slot.index);
    }
  }
  return {};
}

}  // namespace gemmlogic
