#include "built_in.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic {
namespace {

// What differs from the schema's values without Switch::kTargetDefaults.
constexpr char kEarlierDefaults[] = R"(
DepthU: 16
KernArgsVersion: 2
LdsBlockSizePerPadMetadata: 0
LdsPadMetadata: 0
MaxOccupancy: 40
WavefrontSize: 64
)";

std::string SchemaDefaults() {
  std::string text;
  for (const KeyInfo& key : kSchema) {
    if (*key.built_in != '\0') absl::StrAppend(&text, key.name, ": ", key.built_in, "\n");
  }
  return text;
}

struct Defaults {
  Document current_text = ParseYaml(SchemaDefaults()).document;
  Document earlier_text = ParseYaml(kEarlierDefaults).document;
  ParameterSet current{current_text.root(), nullptr};
  ParameterSet earlier{earlier_text.root(), &current};
};

}  // namespace

const ParameterSet& BuiltInDefaults(Behavior behavior) {
  static const Defaults* const defaults = new Defaults;
  return behavior.has(Switch::kTargetDefaults) ? defaults->current : defaults->earlier;
}

}  // namespace gemmlogic
