// Builds Prediction tables and asks them.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {

using Positions = std::vector<uint32_t>;

// Returns a library whose only table is a Prediction table of these solutions.
inline Library Predicting(std::vector<Settings> solutions, absl::string_view profile = "2026",
                          absl::string_view target = "gfx942") {
  return BuildFrom({{.architecture = std::string(target),
                     .device_names = "[Device 0049]",
                     .library_type = "Prediction",
                     .solutions = std::move(solutions),
                     .rows = {}}},
                   Must(Behavior::Profile(profile)));
}

// Returns the positions of the ranked answer, each of which has to be marked as an estimate.
inline Positions Ranked(const Library& library, const Problem& problem, size_t count = 8,
                        absl::string_view device = "mi300x") {
  std::vector<Choice> choices(count);
  const Selector selector = Must(library.Bind(Must(ParseDevice(device))));
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices))));
  Positions positions;
  for (const Choice& choice : choices) {
    EXPECT_TRUE(choice.estimate());
    positions.push_back(choice.solution.position());
  }
  return positions;
}

}  // namespace gemmlogic::test
