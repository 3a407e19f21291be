// What a trial puts in each operand, and the plain product of that.
//
// No operand is stored on the host: an element is drawn from a few levels by a hash of its operand
// and offset. A float matrix has the multiples of 1/8 from -1 to 1, which even bf8 holds exactly,
// and an integer one has -2 to 2, so that an 8-bit D seldom saturates. Sums of their products are
// exact in any order, so the check can be as tight as D's rounding.
#pragma once

#include <cstdint>
#include <vector>

#include "gemmlogic/launch/plan.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic::kernels {

enum class Input : uint8_t { kA, kB, kC, kBias, kE, kScaleA, kScaleB, kScaleC, kScaleD, kAlphas };

// The elements of one input.
struct Pattern {
  // Returns the pattern that `input` has in `problem` if it is of `type`.
  static Pattern Of(Input input, DataType type, const Problem& problem);

  // Returns the index in `levels` of the element at `offset`.
  size_t LevelAt(uint64_t offset) const {
    uint64_t bits = (offset * 16 + static_cast<uint64_t>(input) + 1) * 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 29) * 0xBF58476D1CE4E5B9;
    return (bits >> 32) * levels.size() >> 32;
  }
  float operator[](uint64_t offset) const { return levels[LevelAt(offset)]; }

  Input input;
  std::vector<float> levels;
};

// Returns the offset of an element of a matrix.
inline uint64_t OffsetIn(const Layout& layout, uint64_t row, uint64_t column, uint64_t batch) {
  return batch * layout.batch_stride + column * layout.leading + row;
}

// Computes one batch of
//   scaleD x activation(alpha x scaleA x scaleB x A B + beta x scaleC x C + bias).
// A vector of alphas takes the place of alpha.
class Reference {
 public:
  // An element before it is rounded to D's type, and how far a right kernel may be from it.
  struct Element {
    double exact;
    double error;
  };

  // The arguments must outlive the reference. Only the scalars of `operands` are read.
  Reference(const Problem& problem, const Query& query, const Operands& operands, uint64_t batch);

  // Returns one column. It is thread-safe.
  std::vector<Element> Column(uint64_t column) const;

 private:
  const Problem& problem_;
  const Query& query_;
  const Operands& operands_;
  const uint64_t batch_;
  std::vector<float> a_;  // It is not transposed, and has no gaps.
};

}  // namespace gemmlogic::kernels
