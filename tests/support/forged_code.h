// Writes small code objects, whose kernels have metadata and no instructions.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"

namespace gemmlogic::test {

struct ForgedKernel {
  std::string name;
  uint16_t argument_bytes = 8;
  uint16_t max_workgroup_size = 1024;
  bool has_descriptor = true;
};

// Returns an ELF file for "gfx90a", "gfx942" or "gfx1100", which ":xnack+" or ":xnack-" may follow.
std::string ForgedElf(absl::string_view target_id, const std::vector<ForgedKernel>& kernels);

// Returns an offload bundle with an empty host entry, and these pairs of a target and an ELF file.
std::string ForgedBundle(const std::vector<std::pair<std::string, std::string>>& entries);

enum class Compression : uint16_t { kZlib, kZstd };

// Returns the compressed form of `bundle`, with a header of version 1, 2 or 3.
std::string CompressedBundle(absl::string_view bundle, uint16_t version = 3,
                             Compression method = Compression::kZstd);

}  // namespace gemmlogic::test
