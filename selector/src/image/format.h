// The records of a compiled library, shared by its writer and its reader. They are little-endian
// and have no padding. A record is never changed, so that every file that was ever written still
// opens; docs/architecture.md says where a further fact goes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "gemmlogic/logic/custom_call.h"
#include "gemmlogic/logic/flag.h"
#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic {

inline constexpr std::array<char, 8> kSignature = {'\x89', 'G', 'E', 'M', 'M', 'L', 'G', '\n'};
inline constexpr uint32_t kFormatVersion = 2;
// Sections start at a cache line.
inline constexpr size_t kSectionAlignment = 64;

// Starts the file. The directory follows it.
struct Preamble {
  std::array<char, 8> signature = kSignature;
  uint32_t version = kFormatVersion;
  uint32_t directory_bytes = 0;
  uint64_t file_bytes = 0;
  uint64_t directory_checksum = 0;
};

// An offset into the strings of the directory or section that holds it.
using StringOffset = uint32_t;

// A run of another array of the same directory or section.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;

  bool Within(size_t size) const { return uint64_t{first} + count <= size; }
};

// Adds `more` to the end of `all`, and returns where it stands there.
template <typename Record, typename Records>
Slice Append(std::vector<Record>& all, const Records& more) {
  const Slice slice = {static_cast<uint32_t>(all.size()), static_cast<uint32_t>(more.size())};
  all.insert(all.end(), more.begin(), more.end());
  return slice;
}

struct HardwareRecord {
  StringOffset architecture;
  int32_t cu_count;
  Slice chip_ids;
};

// Which PerfMetric a row has, if it is not the default one. Early files do not say.
enum class OtherMetric : uint8_t { kNotRecorded, kStreamK, kNeverAsked };

struct TypeRowRecord {
  ProblemType type;
  uint32_t hardware;
  // The tables of its group, by library type. Several rows can lead to one group.
  Slice sections;
  Flag other_metric;  // Its PerfMetric is not the one that hipBLASLt asks for by default.
  OtherMetric which_metric = OtherMetric::kNotRecorded;
  uint8_t reserved[2] = {};
};

struct SectionRecord {
  uint64_t offset;  // From the end of the directory, rounded up to kSectionAlignment.
  uint64_t bytes;
  uint64_t checksum;
  uint32_t hardware;
  LibraryType type;
  uint8_t reserved[3] = {};
};

struct SettingRecord {
  StringOffset name;
  StringOffset value;
};

struct FileRecord {
  StringOffset path;
  Slice settings;
};

struct CallRecord {
  CustomCall call;
  Slice arguments;
  StringOffset unsupported;
};

// What every check reads comes first.
struct SolutionRecord {
  static constexpr uint32_t kNoCall = UINT32_MAX;

  uint32_t type = 0;
  Slice conditions;
  uint32_t call = kNoCall;
  KernelSpec spec;
  uint64_t fingerprint = 0;
  int64_t index = 0;
  uint32_t file = 0;
  uint32_t position = 0;
  uint32_t line = 0;
  // The lengths of the two names. In version 1 they are offsets into the strings.
  uint32_t kernel_name = 0;
  uint32_t name = 0;
  // Where its settings and names start in the section's texts. In version 1 this is the place of
  // its first setting id.
  uint32_t text = 0;
  uint16_t setting_count = 0;
  Flag referenced;
  Flag
      named_as_kernel;  // Its name is its kernel's, and is not stored again. Version 1 leaves it 0.
  StringOffset unknown_key = 0;
};

// A piece of a name, padded with NULs.
using Word = std::array<char, 8>;

// A row as version 1 stores it, and as it is handed to PackRows().
struct RowRecord {
  SizeKey size;
  uint32_t solution;
  uint32_t line;
  uint32_t speed_bits;      // The bits of a float.
  uint32_t precedence = 0;  // TableRow::precedence, while the rows are sorted. It is not stored.
};

// The next three are the levels of the tree of sizes that rows.h describes. The runs and the cells
// each end with a record that only says where the last real one ends.
struct RunRecord {
  int64_t m;
  uint32_t first_cell;
  uint32_t first_n;  // Where the N of its cells stand in the section's list of them.
};

struct CellRecord {
  uint32_t first_row;
  uint32_t first_depth;
};

struct DepthRecord {
  int64_t batch;
  int64_t k;

  auto operator<=>(const DepthRecord&) const = default;
};

struct RangeRecord {
  SizeKey lower;
  SizeKey upper;
};

template <typename Record, size_t bytes>
inline constexpr bool kIsRecord =
    sizeof(Record) == bytes && std::has_unique_object_representations_v<Record>;

static_assert(std::endian::native == std::endian::little);
static_assert(kIsRecord<Preamble, 32> && kIsRecord<HardwareRecord, 16> &&
              kIsRecord<TypeRowRecord, 64> && kIsRecord<SectionRecord, 32> &&
              kIsRecord<SettingRecord, 8> && kIsRecord<FileRecord, 12> &&
              kIsRecord<CallRecord, 44> && kIsRecord<CustomArgument, 8> &&
              kIsRecord<SolutionRecord, 192> && kIsRecord<RowRecord, 48> &&
              kIsRecord<RunRecord, 16> && kIsRecord<CellRecord, 8> && kIsRecord<DepthRecord, 16> &&
              kIsRecord<RangeRecord, 64>);

constexpr size_t AlignSection(size_t offset) {
  return (offset + kSectionAlignment - 1) / kSectionAlignment * kSectionAlignment;
}

}  // namespace gemmlogic
