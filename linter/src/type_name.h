// The problem type that a file's or a kernel's name spells out: Cijk_Alik_Bljk_HHS_BH_Bias_SAV.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic::lint {

struct Contradiction {
  Key key;  // Of the problem type.
  std::string message;
};

// Where a name's "_MT" stands, or its size.
size_t TileStart(absl::string_view name);

// The part of a name from "Cijk_" up to its tile or extension. Empty if there is none.
absl::string_view TypePart(absl::string_view name);

// Spellings have changed over the years, so this compares what the tokens mean. With
// `legacy_letters`, F8 and B8 may stand for the fnuz types.
std::vector<Contradiction> Contradictions(absl::string_view type_part, const ProblemType& type,
                                          bool legacy_letters);

}  // namespace gemmlogic::lint
