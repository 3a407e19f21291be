// The parameters that a generated solution's name spells out.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic::installed {

// One part of a name, which gives a parameter by the capitals of its key, and then its value.
struct NameToken {
  // The parameter, or the unknown key if none of the baseline, or more than one, has these
  // capitals.
  Key key;
  absl::string_view capitals;
  // The value as YAML spells it.
  std::string value;
};

// Returns the tokens of a name. "..._SN_LDSB0_GSUAMB_MIWT4_2_NTn1" is 1LDSBuffer 0,
// GlobalSplitUAlgorithm MultipleBuffer, MIWaveTile [4, 2] and NonTemporal -1. Tokens that only
// repeat what every release stores elsewhere may be left out. The result refers to `name`.
std::vector<NameToken> NameTokens(absl::string_view name);

}  // namespace gemmlogic::installed
