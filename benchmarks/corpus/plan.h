// Which files a generated corpus has, and how large each is.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic::corpus {

struct Variant {
  absl::string_view architecture;
  absl::string_view folder_suffix;
  int cu_count;  // 0 is any.
  absl::string_view device_names;
  int xcc;  // The largest WorkGroupMappingXCC that passes on every device served.
};

struct FilePlan {
  const Variant* variant = nullptr;
  const Target* target = nullptr;
  ProblemType type;
  LibraryType library_type = LibraryType::kGridBased;
  int number = 0;
  uint64_t seed = 0;
  int solutions = 0;
  int rows = 0;
  bool retuned = false;  // Whether the tuning edit changes it.

  absl::string_view schedule() const;
  // What the names of the file and of its kernels start with.
  std::string ProblemName() const;
  std::string Path() const;
};

inline constexpr double kSmallestScale = 0.001;
inline constexpr double kLargestScale = 2;

// Scale 1 is upstream's size: 705,000 solutions in 3,000 files, the largest of 300 MB, with a
// table of 2,000,000 rows. All four figures follow the scale.
std::vector<FilePlan> PlanCorpus(double scale, uint64_t seed);

// What the generated kernels of a target use.
struct MatrixUnit {
  // Its 8-bit float, if it has one.
  std::optional<DataType> f8 = DataType::kF8;
  // These give K of the 16 by 16 matrix instruction for elements of each size.
  int depth_of_8_bits = 16;
  int depth_of_16_bits = 16;
  // Whether some of its files are Prediction libraries.
  bool predicted = false;
};

// Returns what the generated kernels of `target` use.
MatrixUnit MatrixUnitOf(const Target& target);

}  // namespace gemmlogic::corpus
