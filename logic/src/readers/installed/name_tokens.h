// The parameters that a generated solution's name spells out.
#pragma once

#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic::installed {

struct NameToken {
  // The unknown key if no parameter, or more than one, has these capitals.
  Key key;
  absl::string_view capitals;
  std::string value;  // As YAML spells it.
};

// "..._SN_LDSB0_GSUAMB_MIWT4_2_NTn1" is 1LDSBuffer 0, GlobalSplitUAlgorithm MultipleBuffer,
// MIWaveTile [4, 2] and NonTemporal -1. Tokens that only repeat what every release stores
// elsewhere may be left out. The result refers to `name`.
std::vector<NameToken> NameTokens(absl::string_view name);

}  // namespace gemmlogic::installed
