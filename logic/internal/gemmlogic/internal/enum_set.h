// A set of the values of a small enumeration, for tables. This header is not installed.
#pragma once

#include <cstdint>
#include <initializer_list>

namespace gemmlogic {

// The enumeration may have at most 64 values, numbered from zero.
template <typename Enum>
class EnumSet {
 public:
  constexpr EnumSet(std::initializer_list<Enum> members) {
    for (const Enum member : members) bits_ |= Bit(member);
  }

  constexpr bool contains(Enum value) const { return (bits_ & Bit(value)) != 0; }
  constexpr uint64_t bits() const { return bits_; }
  constexpr EnumSet operator|(EnumSet other) const {
    other.bits_ |= bits_;
    return other;
  }

 private:
  static constexpr uint64_t Bit(Enum value) { return uint64_t{1} << static_cast<int>(value); }

  uint64_t bits_ = 0;
};

}  // namespace gemmlogic
