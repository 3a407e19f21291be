#include "settings.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"

namespace gemmlogic::corpus {
namespace {

// Tensile writes only one of the two spellings of Stream-K.
constexpr Key kNewerSpellings[] = {"PersistentXCCMapping", "TileProcessingStrategy",
                                   "WorkAssignment", "WorkQueueStealing"};

struct Token {
  Key key;
  std::string prefix;
};

std::vector<Token> NameTokens() {
  std::vector<Token> tokens;
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    const KeyInfo& info = kSchema[index];
    const bool named = info.role == KeyInfo::kTunable ||
                       (info.role == KeyInfo::kResolved && info.type == KeyInfo::kInteger);
    if (info.scope != KeyInfo::kSolution || !named) continue;
    Token token = {Key::At(index), "_"};
    std::ranges::copy_if(absl::string_view(info.name), std::back_inserter(token.prefix),
                         absl::ascii_isupper);
    tokens.push_back(std::move(token));
  }
  return tokens;
}

void AppendTokenValue(std::string& out, absl::string_view value) {
  if (value == "true" || value == "false") {
    out += value == "true" ? '1' : '0';
    return;
  }
  for (const char letter : value) {
    if (absl::ascii_isdigit(letter) || absl::ascii_isupper(letter)) out += letter;
    if (letter == '-') out += 'n';
    if (letter == ',') out += '_';
  }
}

}  // namespace

Settings Settings::BuiltIn() {
  Settings settings;
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    const KeyInfo& info = kSchema[index];
    if (info.scope == KeyInfo::kSolution && info.role != KeyInfo::kRetired &&
        info.type != KeyInfo::kMapping) {
      settings.Set(Key::At(index), info.built_in);
    }
  }
  for (const Key key : kNewerSpellings) settings.Set(key, "");
  return settings;
}

void Settings::SetList(Key key, std::initializer_list<int> values) {
  values_[key.index()] = absl::StrCat("[", absl::StrJoin(values, ", "), "]");
}

void Settings::AppendLines(std::string& out, const Settings& defaults) const {
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    const std::string& value = values_[index];
    if (value.empty() || value == defaults.values_[index]) continue;
    absl::StrAppend(&out, "  ", kSchema[index].name, ": ", value, "\n");
  }
}

void Settings::AppendNameTokens(std::string& out) const {
  static const std::vector<Token> tokens = NameTokens();
  for (const auto& [key, prefix] : tokens) {
    const std::string& value = (*this)[key];
    if (value.empty()) continue;
    out += prefix;
    AppendTokenValue(out, value);
  }
}

}  // namespace gemmlogic::corpus
