// The product itself. A tile of any size is covered by blocks, each staged through LDS, of which
// every thread sums a small square.
#pragma once

#include "device/schedule.h"

namespace gemmlogic::kernels {

inline constexpr uint32_t kSquare = 4;
inline constexpr uint32_t kThreadsAlongM = 16;
inline constexpr uint32_t kBlockRows = kThreadsAlongM * kSquare;
inline constexpr uint32_t kMaxBlockColumns = kMaxThreads / kThreadsAlongM * kSquare;
inline constexpr uint32_t kSlice = 16;  // Of K.

struct Lds {
  // Padded, so that a write along K spreads over the banks.
  alignas(16) float a[kSlice][kBlockRows + kSquare];
  alignas(16) float b[kSlice][kMaxBlockColumns + kSquare];
  uint32_t arrivals;
};

// A rectangle of D.
struct Region {
  Coordinates origin;
  uint32_t rows;
  uint32_t columns;
};

class BlockProduct {
 public:
  GEMMLOGIC_DEVICE BlockProduct(const Arguments& arguments, const Workgroup& workgroup, Lds& lds)
      : arguments_(arguments), workgroup_(workgroup), lds_(lds) {}

  GEMMLOGIC_DEVICE uint32_t block_columns() const {
    return workgroup_.threads / kThreadsAlongM * kSquare;
  }

  GEMMLOGIC_DEVICE void Compute(const Region& block, const Segment& segment) {
    const Signature& signature = arguments_.signature();
    const Matrix a = arguments_.MatrixAt(Field::kA, signature.a);
    const Matrix b = arguments_.MatrixAt(Field::kB, signature.b);
    workgroup_.ForEachThread([&](uint32_t thread) { sums_[thread] = {}; });
    for (uint32_t iteration = segment.begin; iteration < segment.end; iteration += segment.step) {
      const uint32_t start = iteration * signature.depth;
      if (start >= arguments_[Field::kK]) break;
      const uint32_t depth = Min(signature.depth, arguments_[Field::kK] - start);
      for (uint32_t done = 0; done < depth; done += kSlice) {
        const uint32_t k = start + done;
        const uint32_t count = Min(kSlice, depth - done);
        const Coordinates at = block.origin;
        workgroup_.ForEachThread([&](uint32_t thread) {
          Stage(a, !signature.transpose_a, {{at.row, k, at.batch}, block.rows, count}, kBlockRows,
                thread, lds_.a);
          Stage(b, signature.transpose_b, {{at.column, k, at.batch}, block.columns, count},
                block_columns(), thread, lds_.b);
        });
        workgroup_.ForEachThread([&](uint32_t thread) { Multiply(block, thread); });
      }
    }
  }

  // Calls use(coordinates, sum) for each element of the block.
  template <typename Use>
  GEMMLOGIC_DEVICE void ForEachSum(const Region& block, Use use) {
    workgroup_.ForEachThread([&](uint32_t thread) {
      // A copy, so that indexing it at run time leaves the sums themselves in registers.
      const Square sums = sums_[thread];
      for (uint32_t index = 0; index < kSquare * kSquare; ++index) {
        const uint32_t row = thread % kThreadsAlongM * kSquare + index % kSquare;
        const uint32_t column = thread / kThreadsAlongM * kSquare + index / kSquare;
        if (row >= block.rows || column >= block.columns) continue;
        use({block.origin.row + row, block.origin.column + column, block.origin.batch},
            sums.values[index / kSquare][index % kSquare]);
      }
    });
  }

 private:
  struct Square {
    float values[kSquare][kSquare];
  };

  // Copies `slice`, whose columns run along K, and fills up to `width` with zeros. Neighbouring
  // threads read neighbouring addresses.
  template <uint32_t kPitch>
  GEMMLOGIC_DEVICE void Stage(const Matrix& matrix, bool k_is_column, const Region& slice,
                              uint32_t width, uint32_t thread, float (&to)[kSlice][kPitch]) const {
    for (uint32_t index = thread; index < width * kSlice; index += workgroup_.threads) {
      const uint32_t outer = k_is_column ? index % width : index / kSlice;
      const uint32_t k = k_is_column ? index / width : index % kSlice;
      const uint32_t row = slice.origin.row + outer;
      const uint32_t column = slice.origin.column + k;
      const Coordinates at = {k_is_column ? row : column, k_is_column ? column : row,
                              slice.origin.batch};
      to[k][outer] = outer < slice.rows && k < slice.columns ? matrix.Get(at) : 0;
    }
  }

  GEMMLOGIC_DEVICE void Multiply(const Region& block, uint32_t thread) {
    const uint32_t row = thread % kThreadsAlongM * kSquare;
    const uint32_t column = thread / kThreadsAlongM * kSquare;
    if (row >= block.rows || column >= block.columns) return;
    Square sums = sums_[thread];
    for (uint32_t k = 0; k < kSlice; ++k) {
      for (uint32_t j = 0; j < kSquare; ++j) {
        for (uint32_t i = 0; i < kSquare; ++i) {
          sums.values[j][i] += lds_.a[k][row + i] * lds_.b[k][column + j];
        }
      }
    }
    sums_[thread] = sums;
  }

  const Arguments& arguments_;
  const Workgroup& workgroup_;
  Lds& lds_;
  PerThread<Square> sums_;
};

}  // namespace gemmlogic::kernels
