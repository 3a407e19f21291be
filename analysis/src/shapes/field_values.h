// The values of problem fields as text. Parse() accepts every BenchName(), in any case, and its
// error lists what it accepts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic::analysis {

// What m, n and k stand for.
enum class Convention : uint8_t {
  kBlas,   // D is m by n, in column-major order.
  kTorch,  // A Linear layer takes m tokens from k features to n.
};

absl::Status Parse(absl::string_view text, bool& value);
absl::Status Parse(absl::string_view text, int32_t& value);
absl::Status Parse(absl::string_view text, int64_t& value);
absl::Status Parse(absl::string_view text, uint64_t& value);
absl::Status Parse(absl::string_view text, std::optional<int64_t>& value);
absl::Status Parse(absl::string_view text, double& value);
// A data type can also have PyTorch's or NumPy's name.
absl::Status Parse(absl::string_view text, DataType& value);
absl::Status Parse(absl::string_view text, std::optional<DataType>& value);
absl::Status Parse(absl::string_view text, ComputeType& value);
absl::Status Parse(absl::string_view text, Transpose& value);
absl::Status Parse(absl::string_view text, BiasSource& value);
absl::Status Parse(absl::string_view text, Activation& value);
absl::Status Parse(absl::string_view text, ScaleMode& value);
absl::Status Parse(absl::string_view text, Convention& value);

// These return a value as hipblaslt-bench spells it.
absl::string_view BenchName(DataType value);
absl::string_view BenchName(ComputeType value);
absl::string_view BenchName(Transpose value);
absl::string_view BenchName(BiasSource value);
absl::string_view BenchName(Activation value);
absl::string_view BenchName(ScaleMode value);

// Returns the letters and digits of a name in lower case, so that "Batch Count" and "--batch_count"
// are one name.
std::string Folded(absl::string_view name);

}  // namespace gemmlogic::analysis
