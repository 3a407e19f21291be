// One shape, described to a real hipBLASLt.
#pragma once

#include <array>
#include <chrono>
#include <vector>

#include "conform/common/record.h"
#include "conform/probe/hipblaslt.h"

namespace gemmlogic::conform {

// Owns hipBLASLt's descriptors of one shape, which has to pass CanAsk().
class Matmul {
 public:
  Matmul(const HipBlasLt& library, void* handle, const Shape& shape);
  Matmul(const Matmul&) = delete;
  Matmul& operator=(const Matmul&) = delete;
  ~Matmul();

  // Asks for `count` solutions. Answer::ranked is left at 0, since only upstream's log tells it.
  Answer Ask(int count);

  // Returns how long upstream took over the last Ask().
  std::chrono::nanoseconds duration() const { return duration_; }

  // Runs the solution at `place` in the last answer, and returns what reached HIP.
  Run Launch(size_t place);

 private:
  template <typename T>
  void Set(MatmulAttribute attribute, T value);
  void* MakeLayout(DataType type, const Layout& layout) const;
  void DescribeEpilogue(const Query& query);
  void LaunchTuned(HeuristicResult& solution, const void* alpha, const void* beta, Run& run);

  const HipBlasLt& library_;
  void* handle_;
  const Problem problem_;
  const Operands operands_;
  void* description_ = nullptr;
  void* preference_ = nullptr;
  std::array<void*, 4> layouts_ = {};  // Those of A, B, C and D.
  std::vector<HeuristicResult> results_;
  std::chrono::nanoseconds duration_ = {};
};

}  // namespace gemmlogic::conform
