#include "gemmlogic/logic/schema.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

namespace gemmlogic {
namespace {

static_assert(std::is_sorted(std::begin(kSchema), std::end(kSchema),
                             [](const KeyInfo& a, const KeyInfo& b) {
                               return __builtin_strcmp(a.name, b.name) < 0;
                             }));

// Returns a digest of all that fingerprints take from the schema.
consteval uint64_t BaselineDigest() {
  uint64_t digest = 0;
  const auto mix = [&](int value) { digest = (digest ^ value) * 0x100000001b3; };
  for (const KeyInfo& key : kSchema) {
    if (!key.in_baseline) continue;
    for (const char* c = key.name; *c != '\0'; ++c) mix(*c);
    mix(key.scope);
    mix(key.role);
    for (const char* c = key.built_in; *c != '\0'; ++c) mix(*c);
    mix(0);
  }
  return digest;
}

static_assert(BaselineDigest() == 0x5c00e294191a2050,
              "This edit of the schema would change fingerprints that users have stored. Do not "
              "update the digest: the top of schema_table.inc says what to do instead.");

// Keys are found in an open-addressed table that is made at compile time. With std::unordered_map
// in its place, a full lint takes 3% longer.
constexpr size_t kBuckets = std::bit_ceil(size_t{Key::kCount} * 4);

// Returns up to eight bytes as one number.
constexpr uint64_t Packed(const char* bytes, size_t size) {
  uint64_t word = 0;
  if (size >= 8 && !std::is_constant_evaluated()) {
    std::memcpy(&word, bytes, sizeof(word));
    return word;
  }
  for (size_t i = std::min<size_t>(size, 8); i-- > 0;)
    word = word << 8 | static_cast<unsigned char>(bytes[i]);
  return word;
}

// Names differ at one of their ends, or in their length.
constexpr size_t Bucket(const char* name, size_t size) {
  const uint64_t tail = size > 8 ? Packed(name + size - 8, 8) : 0;
  const uint64_t mixed = (Packed(name, size) + size) * 0x9e3779b97f4a7c15 ^ tail;
  return (mixed ^ mixed >> 32) * 0xc2b2ae3d27d4eb4f >> (64 - std::countr_zero(kBuckets));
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
    if (slot.size == name.size() &&
        std::memcmp(name.data(), kSchema[slot.index].name, slot.size) == 0) {
      return At(slot.index);
    }
  }
  return {};
}

}  // namespace gemmlogic
