#include "repeats.h"

#include "absl/container/flat_hash_map.h"

namespace gemmlogic::lint {

std::vector<Repeat> FindRepeats(size_t count, absl::FunctionRef<uint64_t(size_t)> key_of) {
  absl::flat_hash_map<uint64_t, uint32_t> firsts;
  firsts.reserve(count);
  std::vector<Repeat> repeats;
  for (uint32_t index = 0; index < count; ++index) {
    const auto [first, is_new] = firsts.try_emplace(key_of(index), index);
    if (!is_new) repeats.push_back({first->second, index});
  }
  return repeats;
}

}  // namespace gemmlogic::lint
