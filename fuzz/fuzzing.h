// What the fuzzers share.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>

#include "absl/strings/string_view.h"

namespace gemmlogic::fuzz {

inline absl::string_view TextOf(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

inline void Require(bool holds) {
  if (!holds) std::abort();
}

// Returns the folder for the files of a reader that takes a path. fuzz/run makes and names it.
inline std::string Scratch() {
  const char* folder = std::getenv("GEMMLOGIC_FUZZ_SCRATCH");
  Require(folder != nullptr);
  return folder;
}

// Writes a file into that folder, and returns its path.
inline std::string WriteScratch(const std::string& name, absl::string_view content) {
  std::string path = Scratch() + "/" + name;
  Require((std::ofstream(path) << content << std::flush).good());
  return path;
}

}  // namespace gemmlogic::fuzz
