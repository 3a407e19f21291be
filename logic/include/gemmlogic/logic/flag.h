// A boolean that is safe to read from a file.
#pragma once

#include <cstdint>

namespace gemmlogic {

// A bool for records that are used in place from a compiled library: every byte is a valid value.
class Flag {
 public:
  constexpr Flag(bool value = false) : value_(value ? 1 : 0) {}
  constexpr operator bool() const { return value_ != 0; }

 private:
  uint8_t value_;
};

}  // namespace gemmlogic
