// Writes new logic files whose solutions are host kernels. This header is not installed.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/device.h"
#include "gemmlogic/logic/library_type.h"
#include "gemmlogic/logic/problem_type.h"

namespace gemmlogic::editor {

// Every file that is written here starts with this.
inline constexpr absl::string_view kImportMark = "# Written by gemmlogic import.";

// A kernel that another library owns and launches. A number that is 0 is not written.
struct HostKernel {
  std::string name;
  int64_t tile_m = 0;
  int64_t tile_n = 0;
  int64_t tile_k = 0;
  int64_t multiple_m = 0;
  int64_t multiple_n = 0;
  int64_t multiple_k = 0;
  int64_t lds_bytes = 0;
  int64_t workspace = 0;
  int64_t workspace_per_element = 0;
  // Its parameters of its own, with their values as text.
  std::map<std::string, std::string> parameters;
};

// A row of a table, which sends a size to a kernel.
struct HostRow {
  SizeKey size = {};
  const HostKernel* kernel = nullptr;
  double gflops = 0;
};

// The content of one file. Its solutions are the kernels that its rows name.
struct HostTable {
  Device device;
  ProblemType type;
  LibraryType library_type = LibraryType::kEquality;
  std::vector<HostRow> rows;
};

// Returns the folder in which such a file belongs, such as "generic_132cu/Equality".
std::string FolderOfTable(const HostTable& table);

// Returns the text of the file, which has its problem type when it is read under `behavior`.
std::string TextOfTable(const HostTable& table, Behavior behavior);

}  // namespace gemmlogic::editor
