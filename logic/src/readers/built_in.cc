#include "built_in.h"

#include <array>
#include <string>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic {
namespace {

// Built-in values that differ from the schema's while a switch is on, or while it is off.
struct ChangedDefaults {
  Switch id;
  bool while_on;
  const char* yaml;
};

// When upstream changes a default, a row is appended under a new switch. The released profiles
// have that switch off, so their solutions keep their values and their fingerprints. A later row
// goes over an earlier one.
constexpr ChangedDefaults kChangedDefaults[] = {
    {Switch::kTargetDefaults, false, R"(
DepthU: 16
KernArgsVersion: 2
LdsBlockSizePerPadMetadata: 0
LdsPadMetadata: 0
MaxOccupancy: 40
WavefrontSize: 64
)"},
};
constexpr size_t kLayers = std::size(kChangedDefaults);

std::string SchemaText() {
  std::string text;
  for (const KeyInfo& key : kSchema) {
    if (*key.built_in != '\0') absl::StrAppend(&text, key.name, ": ", key.built_in, "\n");
  }
  return text;
}

struct Defaults {
  Defaults() {
    stacks[0] = ParameterSet(schema.root(), nullptr);
    for (size_t layer = 0; layer < kLayers; ++layer) {
      layers[layer] = ParseYaml(kChangedDefaults[layer].yaml).document;
      const size_t bit = size_t{1} << layer;
      for (size_t lower = 0; lower < bit; ++lower) {
        stacks[bit | lower] = ParameterSet(layers[layer].root(), &stacks[lower]);
      }
    }
  }

  Document schema = ParseYaml(SchemaText()).document;
  std::array<Document, kLayers> layers;
  // The top of each possible stack. Bit i of the index says whether row i is in it.
  std::array<ParameterSet, size_t{1} << kLayers> stacks;
};

const Defaults& AllDefaults() {
  static const Defaults* const defaults = new Defaults;
  return *defaults;
}

}  // namespace

const ParameterSet& SchemaDefaults() { return AllDefaults().stacks[0]; }

const ParameterSet& BuiltInDefaults(Behavior behavior) {
  size_t stack = 0;
  for (size_t layer = 0; layer < kLayers; ++layer) {
    const ChangedDefaults& changed = kChangedDefaults[layer];
    if (behavior.has(changed.id) == changed.while_on) stack |= size_t{1} << layer;
  }
  return AllDefaults().stacks[stack];
}

}  // namespace gemmlogic
