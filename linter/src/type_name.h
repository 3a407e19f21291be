// The problem type that a file's or a kernel's name spells out: Cijk_Alik_Bljk_HHS_BH_Bias_SAV.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/problem_type.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic::lint {

// A contradiction is a key of the problem type that a name spells otherwise. The message goes on
// from "the name", as in "lacks SAB, which UseScaleAB calls for".
struct Contradiction {
  Key key;
  std::string message;
};

// Returns the offset of "_MT" in `name`, or the size of `name` if it has none.
size_t TileStart(absl::string_view name);

// Returns the part of `name` from "Cijk_" up to its tile or extension, or an empty string if it has
// no "Cijk_".
absl::string_view TypePart(absl::string_view name);

// Returns what `type_part` says otherwise than `type`. The result is empty if they agree, or if the
// name is too short to spell a type. With `legacy_letters`, F8 and B8 may stand for the fnuz types.
std::vector<Contradiction> Contradictions(absl::string_view type_part, const ProblemType& type,
                                          bool legacy_letters);

}  // namespace gemmlogic::lint
