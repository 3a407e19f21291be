// A kernel's view of its packed arguments, and of the matrices that they name.
#pragma once

#include "device/platform.h"
#include "device/signature.h"

namespace gemmlogic::kernels {

GEMMLOGIC_DEVICE float Load(Element type, const void* data, uint64_t index) {
  if (type == Element::kF32) return static_cast<const float*>(data)[index];
  const uint16_t bits = static_cast<const uint16_t*>(data)[index];
  return type == Element::kF16 ? FromHalf(bits) : BitCast<float>(uint32_t{bits} << 16);
}

// Rounds to nearest, ties to even.
GEMMLOGIC_DEVICE void Store(Element type, void* data, uint64_t index, float value) {
  if (type == Element::kF32) {
    static_cast<float*>(data)[index] = value;
  } else if (type == Element::kF16) {
    static_cast<uint16_t*>(data)[index] = ToHalf(value);
  } else {
    const auto bits = BitCast<uint32_t>(value);
    static_cast<uint16_t*>(data)[index] =
        static_cast<uint16_t>((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
  }
}

struct Coordinates {
  uint32_t row;
  uint32_t column;
  uint32_t batch;
};

struct Matrix {
  void* data;
  uint32_t leading;
  uint32_t batch_stride;
  Element type;

  GEMMLOGIC_DEVICE uint64_t Index(Coordinates at) const {
    return uint64_t{at.batch} * batch_stride + uint64_t{at.column} * leading + at.row;
  }
  GEMMLOGIC_DEVICE float Get(Coordinates at) const { return Load(type, data, Index(at)); }
  GEMMLOGIC_DEVICE void Set(Coordinates at, float value) const {
    Store(type, data, Index(at), value);
  }
  GEMMLOGIC_DEVICE float* floats() const { return static_cast<float*>(data); }
};

// A field that the kernel lacks reads as zero.
class Arguments {
 public:
  GEMMLOGIC_DEVICE Arguments(const Signature& signature, const uint32_t* words)
      : signature_(signature), words_(words) {}

  GEMMLOGIC_DEVICE const Signature& signature() const { return signature_; }
  GEMMLOGIC_DEVICE bool has(Field field) const { return Offset(field) != Signature::kAbsent; }
  GEMMLOGIC_DEVICE uint32_t operator[](Field field) const {
    const uint32_t word = has(field) ? words_[Offset(field) / 4] : 0;
    if (field == Field::kGrid && signature_.grid_above_tiles) return word >> 16;
    if (field == Field::kSharedTiles && signature_.grid_above_tiles) return word & UINT16_MAX;
    return word;
  }
  GEMMLOGIC_DEVICE float Real(Field field) const { return BitCast<float>((*this)[field]); }

  // Addresses are not aligned to their size.
  template <typename T = void>
  GEMMLOGIC_DEVICE T* Pointer(Field field) const {
    if (!has(field)) return nullptr;
    const uint32_t* halves = &words_[Offset(field) / 4];
    return BitCast<T*>(uint64_t{halves[1]} << 32 | halves[0]);
  }

  // Returns the matrix whose address is in `field`, and whose strides are the two fields after it.
  GEMMLOGIC_DEVICE Matrix MatrixAt(Field field, Element type) const {
    return {Pointer(field), (*this)[After(field, 1)], (*this)[After(field, 2)], type};
  }

  // Divides by the reciprocal in `field` if the kernel is given one, and else by `divisor`.
  GEMMLOGIC_DEVICE uint32_t Divide(uint32_t value, uint32_t divisor, Field field) const {
    if (!has(field)) return value / divisor;
    const uint32_t shift = (*this)[After(field, 1)];
    const uint64_t high = uint64_t{value} * (*this)[field] >> 32;
    return static_cast<uint32_t>((shift >> 31 != 0 ? high + value : high) >> (shift & 63));
  }

  GEMMLOGIC_DEVICE uint32_t batches() const {
    return has(Field::kBatch) ? (*this)[Field::kBatch] : 1;
  }
  // Returns the elements of all batches of D.
  GEMMLOGIC_DEVICE uint64_t elements() const {
    return uint64_t{(*this)[Field::kM]} * (*this)[Field::kN] * batches();
  }

 private:
  GEMMLOGIC_DEVICE static Field After(Field field, int steps) {
    return static_cast<Field>(static_cast<int>(field) + steps);
  }
  GEMMLOGIC_DEVICE uint32_t Offset(Field field) const {
    return signature_.offsets[static_cast<int>(field)];
  }

  const Signature& signature_;
  const uint32_t* words_;
};

}  // namespace gemmlogic::kernels
