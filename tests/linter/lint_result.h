// Runs the linter and keeps what it says.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/linter/linter.h"

namespace gemmlogic::test {

// One occurrence.
struct Hit {
  std::string rule;
  lint::Severity severity;
  std::string file;
  uint32_t line;
  std::string message;
};

struct LintResult {
  std::vector<Hit> hits;
  lint::Totals totals;

  std::vector<Hit> Of(absl::string_view rule) const;
  uint64_t errors() const { return totals.Count(lint::Severity::kError); }
  // A line a hit: "NAME:LINE rule", with the file's base name.
  std::string Places() const;
};

// Fails the test if the run ends in an error.
LintResult RunLint(const lint::LintOptions& options);

// With the first `from` replaced. Fails the test if there is none.
std::string Replaced(std::string text, absl::string_view from, absl::string_view to);

}  // namespace gemmlogic::test
