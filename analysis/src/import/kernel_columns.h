// The columns of a results file that describe a kernel.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/internal/host_logic.h"

namespace gemmlogic::analysis {

// Returns whether a column with this name says something about the row's kernel.
bool DescribesKernel(absl::string_view column);

// Gathers what the rows of one kernel say about it. Each fact needs to be given only once.
class KernelDraft {
 public:
  // Takes a cell of a column that DescribesKernel(). It is an error if the value is of no use, or
  // is not the one that an earlier line gave.
  absl::Status Set(absl::string_view column, absl::string_view cell, uint32_t line);

  editor::HostKernel kernel;

 private:
  struct Fact {
    std::string value;
    uint32_t line;
  };

  absl::Status Agree(const std::string& name, const std::string& value, uint32_t line);

  std::map<std::string, Fact> facts_;
};

}  // namespace gemmlogic::analysis
