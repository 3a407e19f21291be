// Holds gemmlogic's answers against those that were recorded from upstream.
#pragma once

#include <cstddef>
#include <map>
#include <string>

#include "absl/status/status.h"
#include "absl/types/span.h"
#include "conform/common/record.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::conform {

// What has been compared so far, and how it came out.
struct Tally {
  struct Agreement {
    size_t same = 0;
    size_t compared = 0;
  };
  // The cases of one kind, and the first of them in full.
  struct Cases {
    size_t count = 0;
    std::string example;
  };

  size_t problems = 0;
  std::map<std::string, Agreement> agreement;  // By what was compared.
  // These fail the run.
  std::map<std::string, Cases> differences;
  // These do not: rankings of Prediction tables, launches that gemmlogic refuses because upstream's
  // would go wrong, and problems that end upstream's process.
  std::map<std::string, Cases> excused;
};

// Adds the records, which are for the selector's device, to `tally`. An error means that the
// library is damaged.
absl::Status Compare(const Selector& selector, absl::Span<const Record> records, Tally& tally);

// Returns the tally as text, with an example of each kind of difference.
std::string Report(const Tally& tally);

}  // namespace gemmlogic::conform
