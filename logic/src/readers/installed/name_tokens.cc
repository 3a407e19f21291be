#include "readers/installed/name_tokens.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic::installed {
namespace {

// The values of text parameters. A name has only their capitals.
constexpr absl::string_view kWords[] = {
    "AtomicDest",
    "Auto",
    "BufferLoad",
    "DataParallel",
    "DynamicWorkQueue",
    "GlobalLoad",
    "HostPreSwizzle",
    "Hybrid",
    "InMemorySwizzle",
    "MultipleBuffer",
    "NoSwizzle",
    "None",
    "MultipleBufferSingleKernel",
    "SingleBuffer",
    "StaticGrid",
    "StreamK",
    "TDM",
};

// Kernel, ISA, both AssertFree*ElementMultiple, KernelLanguage and StreamK.
constexpr absl::string_view kRedundant[] = {"K", "ISA", "AFEM", "KLA", "KLS", "SK"};

std::string Capitals(absl::string_view name) {
  std::string capitals;
  std::copy_if(name.begin(), name.end(), std::back_inserter(capitals), absl::ascii_isupper);
  return capitals;
}

struct Meaning {
  Key key;
  absl::string_view word;  // Of a text parameter, whose token is all capitals.
};

absl::flat_hash_map<std::string, Meaning> MakeMeanings() {
  absl::flat_hash_map<std::string, Meaning> meanings;
  const auto add = [&](const std::string& capitals, Meaning meaning) {
    if (!meanings.try_emplace(capitals, meaning).second) meanings[capitals] = {};
  };
  for (uint16_t index = 0; index < Key::kCount; ++index) {
    const KeyInfo& info = kSchema[index];
    // A later key would rename a token or make one ambiguous, and so change fingerprints.
    if (info.scope != KeyInfo::kSolution || !info.in_baseline) continue;
    if (info.role != KeyInfo::kTunable && info.role != KeyInfo::kResolved) continue;
    if (info.type != KeyInfo::kText) {
      add(Capitals(info.name), {Key::At(index), {}});
      continue;
    }
    for (const absl::string_view word : kWords) {
      add(Capitals(info.name) + Capitals(word), {Key::At(index), word});
    }
  }
  return meanings;
}

// "n1" is -1, "0p50" is 0.50, and "4_2" is a list.
std::string Spell(absl::string_view digits, bool list) {
  std::string value = list ? "[" : "";
  for (const char c : digits) {
    if (c == '_') {
      value += ", ";
    } else {
      value += c == 'n' ? '-' : c == 'p' ? '.' : c;
    }
  }
  if (list) value += ']';
  return value;
}

NameToken Decode(absl::string_view capitals, absl::string_view digits) {
  static const auto& meanings = *new auto(MakeMeanings());
  const auto found = meanings.find(capitals);
  const Meaning meaning = found != meanings.end() ? found->second : Meaning();
  if (!meaning.word.empty() && digits.empty()) {
    return {meaning.key, capitals, std::string(meaning.word)};
  }
  const KeyInfo::Type type = meaning.key.known() ? meaning.key.info().type : KeyInfo::kText;
  const bool list = type == KeyInfo::kList;
  // Nested lists and mappings are flattened in a name, past recovery.
  const bool scalar = type != KeyInfo::kText && type != KeyInfo::kMapping && !digits.empty() &&
                      digits.find('_') == absl::string_view::npos;
  if (meaning.key == Key("SFCWGM") || !(list || scalar)) return {{}, capitals, std::string(digits)};
  return {meaning.key, capitals, Spell(digits, list)};
}

}  // namespace

std::vector<NameToken> NameTokens(absl::string_view name) {
  constexpr absl::string_view kStart = "_SN_";
  std::vector<NameToken> tokens;
  const size_t start = name.rfind(kStart);
  if (start == absl::string_view::npos) return tokens;
  name.remove_prefix(start + kStart.size());
  tokens.reserve(std::count(name.begin(), name.end(), '_') + 1);

  while (!name.empty()) {
    const auto* digits = std::find_if_not(name.begin(), name.end(), absl::ascii_isupper);
    const auto* end = std::adjacent_find(digits, name.end(), [](char c, char next) {
      return c == '_' && absl::ascii_isupper(next);
    });
    const absl::string_view capitals = name.substr(0, digits - name.begin());
    if (std::find(std::begin(kRedundant), std::end(kRedundant), capitals) == std::end(kRedundant)) {
      tokens.push_back(Decode(capitals, absl::string_view(digits, end - digits)));
    }
    name.remove_prefix(std::min<size_t>(name.size(), end - name.begin() + 1));
  }
  return tokens;
}

}  // namespace gemmlogic::installed
