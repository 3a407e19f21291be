// Every limit on input, each well above real use. Input past one is refused with a message.
#pragma once

#include <cstdint>

namespace gemmlogic::limits {

// The most bytes of a file that is read whole.
inline constexpr uint64_t kFileBytes = uint64_t{1} << 30;
// The most bytes of one file of an installed library, after decompression.
inline constexpr uint64_t kDecompressedBytes = uint64_t{512} << 20;
// The most bytes of one line of YAML or of a shape file.
inline constexpr uint64_t kLineBytes = uint64_t{1} << 20;
// The most collections that may stand inside one another.
inline constexpr int kNesting = 64;
// The most values that the aliases of one YAML file stand for, added up.
inline constexpr uint64_t kAliasExpansion = 10'000'000;
// The most memory that one parsed YAML file takes, beside its text.
inline constexpr uint64_t kDocumentBytes = uint64_t{768} << 20;
// The most bytes of one flow collection, where the scanner leaves the file to yaml-cpp.
inline constexpr uint64_t kFlowBytes = uint64_t{4} << 20;
// The most items of one list or mapping, such as the rows of a table.
inline constexpr uint64_t kCollectionItems = 8'000'000;
// The most solutions of one logic file.
inline constexpr uint64_t kSolutions = 250'000;
// The most faults that are listed for one logic file.
inline constexpr uint64_t kFaults = 10'000;
// The most keys of one solution or problem type, and distinct parameter settings of one file.
inline constexpr uint32_t kParameters = 65'535;
// The most values in one file of an installed library; each takes 16 bytes.
inline constexpr uint64_t kPackedValues = uint64_t{1} << 25;
// The most rows of an installed library's index, and bytes of the tests that lead to one row.
inline constexpr uint64_t kIndexRows = 32'768;
inline constexpr uint64_t kIndexRowBytes = 4096;
// The most bytes of a compressed code object after decompression, entries of one offload bundle,
// and bytes of the name of a symbol in it.
inline constexpr uint64_t kCodeObjectBytes = uint64_t{2} << 30;
inline constexpr uint64_t kBundleEntries = 1024;
inline constexpr uint64_t kSymbolBytes = 16'384;
// The most problems that are kept of one shape file, and remarks on its lines.
inline constexpr uint64_t kShapes = 4'000'000;
// The most members of one grouped GEMM in a shape file.
inline constexpr uint64_t kGroupMembers = 1024;
// The most sizes times kernels of one results file; each pair takes 8 bytes.
inline constexpr uint64_t kTimings = 50'000'000;
// The most targets that one process can describe, and bytes of the name of one.
inline constexpr uint32_t kDescribedTargets = 64;
inline constexpr uint32_t kTargetNameBytes = 32;
// The most combinations of one tile-engine configuration.
inline constexpr uint64_t kTileCombinations = 10'000'000;
// The largest M, N, K and batch count of a problem.
inline constexpr int64_t kProblemSize = int64_t{1} << 40;
// The most solutions that one ranked query may ask for.
inline constexpr int kTop = 1024;

}  // namespace gemmlogic::limits
