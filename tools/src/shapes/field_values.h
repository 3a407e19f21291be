// The values of problem fields as text. Parse() accepts every BenchName(), in any case, and its
// error lists what it accepts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/selector/problem.h"

namespace gemmlogic::tools {

absl::Status Parse(absl::string_view text, bool& value);
absl::Status Parse(absl::string_view text, int32_t& value);
absl::Status Parse(absl::string_view text, int64_t& value);
absl::Status Parse(absl::string_view text, uint64_t& value);
absl::Status Parse(absl::string_view text, std::optional<int64_t>& value);
absl::Status Parse(absl::string_view text, double& value);
// Also PyTorch's and NumPy's names.
absl::Status Parse(absl::string_view text, DataType& value);
absl::Status Parse(absl::string_view text, std::optional<DataType>& value);
absl::Status Parse(absl::string_view text, ComputeType& value);
absl::Status Parse(absl::string_view text, Transpose& value);
absl::Status Parse(absl::string_view text, BiasSource& value);
absl::Status Parse(absl::string_view text, Activation& value);
absl::Status Parse(absl::string_view text, ScaleMode& value);

// As hipblaslt-bench spells them.
absl::string_view BenchName(DataType value);
absl::string_view BenchName(ComputeType value);
absl::string_view BenchName(Transpose value);
absl::string_view BenchName(BiasSource value);
absl::string_view BenchName(Activation value);
absl::string_view BenchName(ScaleMode value);

// Lower-case letters and digits alone, so that "Batch Count" and "--batch_count" are one name.
std::string Folded(absl::string_view name);

// A user's text for a message: in quotes, escaped, and cut short if it is long.
std::string Quoted(absl::string_view text);

}  // namespace gemmlogic::tools
