// Every limit on input, each well above real use. Input past one is refused with a message.
#pragma once

#include <cstdint>

namespace gemmlogic::limits {

// Any one file that is read whole.
inline constexpr uint64_t kFileBytes = uint64_t{1} << 30;
// One file of an installed library, after decompression.
inline constexpr uint64_t kDecompressedBytes = uint64_t{512} << 20;
// One line of YAML or of a shape file.
inline constexpr uint64_t kLineBytes = uint64_t{1} << 20;
// Collections inside one another.
inline constexpr int kNesting = 64;
// Values that the aliases of one YAML file stand for, added up.
inline constexpr uint64_t kAliasExpansion = 10'000'000;
// The memory that one parsed YAML file takes, beside its text.
inline constexpr uint64_t kDocumentBytes = uint64_t{768} << 20;
// Keys of one solution or problem type, and distinct parameter settings of one file.
inline constexpr uint32_t kParameters = 65'535;
// M, N, K and the batch count of a problem.
inline constexpr int64_t kProblemSize = int64_t{1} << 40;
// Solutions that one ranked query may ask for.
inline constexpr int kTop = 1024;

}  // namespace gemmlogic::limits
