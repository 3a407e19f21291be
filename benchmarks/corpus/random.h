// The random numbers of a generated corpus.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>
#include <vector>

#include "gemmlogic/logic/hash.h"

namespace gemmlogic::corpus {

// Draws the same values on every machine, which the standard distributions do not.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(StableHash("seed", seed)) {}

  uint64_t Next() { return StableHash({}, ++state_); }
  int Below(int64_t bound) { return static_cast<int>(Next() % bound); }
  bool Percent(int chance) { return Below(100) < chance; }
  int Pick(std::initializer_list<int> values) { return values.begin()[Next() % values.size()]; }

  template <typename T>
  void Shuffle(std::vector<T>& items) {
    for (size_t count = items.size(); count > 1; --count) {
      std::swap(items[count - 1], items[Next() % count]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace gemmlogic::corpus
