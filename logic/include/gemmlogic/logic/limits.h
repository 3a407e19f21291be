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
// One flow collection, where the scanner leaves the file to yaml-cpp.
inline constexpr uint64_t kFlowBytes = uint64_t{4} << 20;
// Items of one list or mapping, such as the rows of a table.
inline constexpr uint64_t kCollectionItems = 8'000'000;
// Solutions of one logic file.
inline constexpr uint64_t kSolutions = 250'000;
// Faults of one logic file. Further ones are not listed.
inline constexpr uint64_t kFaults = 10'000;
// Keys of one solution or problem type, and distinct parameter settings of one file.
inline constexpr uint32_t kParameters = 65'535;
// Values in one file of an installed library; each takes 16 bytes.
inline constexpr uint64_t kPackedValues = uint64_t{1} << 25;
// Rows of an installed library's index, and the text of the tests that lead to one.
inline constexpr uint64_t kIndexRows = 32'768;
inline constexpr uint64_t kIndexRowBytes = 4096;
// Problems in one shape file, and remarks on its lines; a problem takes about 400 bytes.
inline constexpr uint64_t kShapes = 4'000'000;
// Members of one grouped GEMM in a shape file.
inline constexpr uint64_t kGroupMembers = 1024;
// Combinations of one tile-engine configuration.
inline constexpr uint64_t kTileCombinations = 10'000'000;
// M, N, K and the batch count of a problem.
inline constexpr int64_t kProblemSize = int64_t{1} << 40;
// Solutions that one ranked query may ask for.
inline constexpr int kTop = 1024;

}  // namespace gemmlogic::limits
