#include "type_name.h"

#include <algorithm>
#include <optional>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace gemmlogic::lint {
namespace {

using Tokens = std::vector<absl::string_view>;

// Cijk, A's indices and B's.
constexpr size_t kIndexTokens = 3;

// Whether the text is what may follow a lone type letter, as in SB, HBH, SBIIc or SBBias.
bool IsFlags(absl::string_view text) {
  for (const absl::string_view flag : {"B", "H", "IIc", "Ic", "I", "R", "Z"}) {
    if (absl::StartsWith(text, "Bias")) return true;
    absl::ConsumePrefix(&text, flag);
  }
  return text.empty();
}

// Whether the inputs' letters are enough to name the type.
bool HasShortName(const ProblemType& type) {
  return type.d == type.input_a || type.input_a == DataType::kI8x4 ||
         (Is8BitFloat(type.input_a) && type.d == DataType::kBf16);
}

std::string StoredLetters(const ProblemType& type, Behavior spelling) {
  if (type.a == type.input_a && type.b == type.input_b) return "";
  return absl::StrCat(Letters(type.a, spelling), Letters(type.b, spelling));
}

std::string InputLetters(const ProblemType& type, Behavior spelling) {
  const DataType input = InputType(type);
  return absl::StrCat(Letters(input, spelling),
                      TypeOfB(input) == type.input_b ? "" : Letters(type.input_b, spelling));
}

std::string OutputLetters(const ProblemType& type, Behavior spelling) {
  return absl::StrCat(Letters(type.d, spelling), Letters(type.compute, spelling));
}

// The key of the first data type that the tokens do not spell.
std::optional<Key> WrongType(const Tokens& tokens, const ProblemType& type, Behavior spelling) {
  size_t next = kIndexTokens;
  const std::string stored = StoredLetters(type, spelling);
  if (!stored.empty() && tokens[next++] != stored) {
    return type.a != type.input_a ? Key("DataTypeA") : Key("DataTypeB");
  }
  absl::string_view token = next < tokens.size() ? tokens[next] : "";
  const std::string both =
      absl::StrCat(Letters(type.input_a, spelling), Letters(type.input_b, spelling));
  if (token == both + OutputLetters(type, spelling)) return std::nullopt;
  if (!absl::ConsumePrefix(&token, InputLetters(type, spelling))) return Key("DataType");
  if (token == OutputLetters(type, spelling) || (HasShortName(type) && IsFlags(token))) {
    return std::nullopt;
  }
  return absl::StartsWith(token, Letters(type.d, spelling)) ? Key("ComputeDataType")
                                                            : Key("DestDataType");
}

// The types in "SHB", as ProblemType::bias_types has them. Empty if it is not a list of types.
std::optional<uint32_t> ParseTypeList(absl::string_view letters) {
  uint32_t types = 0;
  while (!letters.empty()) {
    size_t length = std::min<size_t>(letters.size(), 3);
    while (length > 0 && !ParseTensileType(letters.substr(0, length))) --length;
    if (length == 0) return std::nullopt;
    types |= 1U << static_cast<int>(*ParseTensileType(letters.substr(0, length)));
    letters.remove_prefix(length);
  }
  return types;
}

bool IsBias(absl::string_view token) {
  return absl::StrContains(token, "Bias") && !absl::StartsWith(token, "BiasSrc");
}

// A, HA, AS, HAH and so on.
bool IsActivation(absl::string_view token) {
  absl::ConsumePrefix(&token, "H");
  absl::ConsumeSuffix(&token, "NG");
  return absl::ConsumePrefix(&token, "A") && token.size() <= 1;
}

class Comparison {
 public:
  Comparison(absl::string_view type_part, const ProblemType& type)
      : tokens_(absl::StrSplit(type_part, '_')), type_(type) {}

  std::vector<Contradiction> Run(bool legacy_letters) && {
    if (tokens_.size() <= kIndexTokens) return {};
    Transposition("TransposeA", tokens_[1], type_.transpose_a, {"Ailk", "Alik", "AlikC"});
    Transposition("TransposeB", tokens_[2], type_.transpose_b, {"Bljk", "Bjlk", "BjlkC"});
    DataTypes(legacy_letters);
    tokens_.erase(tokens_.begin(), tokens_.begin() + kIndexTokens);
    Bias();
    Epilogue();
    OneOf("F32XdlMathOp", {"MX"}, type_.xf32);
    OneOf("GroupedGemm", {"GG"}, type_.grouped);
    OneOf("SwizzleTensorA", {"STA"}, type_.swizzle_a);
    OneOf("SwizzleTensorB", {"STB"}, type_.swizzle_b);
    Prefixed("Sparse", {"SPA", "SPB"}, type_.sparse);
    Prefixed("MXBlockA", {"MXA"}, type_.mx_block_a != 0);
    Prefixed("MXBlockB", {"MXB"}, type_.mx_block_b != 0);
    return std::move(found_);
  }

 private:
  template <typename Test>
  absl::string_view Find(Test test) const {
    const auto token = std::ranges::find_if(tokens_, test);
    return token == tokens_.end() ? absl::string_view() : *token;
  }

  // Either may be empty.
  void Contradict(Key key, absl::string_view written, absl::string_view wanted) {
    const absl::string_view name = key.info().name;
    found_.push_back(
        {key, written.empty() ? absl::StrCat("lacks ", wanted, ", which ", name, " calls for")
              : wanted.empty()
                  ? absl::StrCat("has ", written, ", but ", name, " is off")
                  : absl::StrCat("has ", written, ", but ", name, " calls for ", wanted)});
  }

  // `choice` counts the spellings from 1; 0 wants none of them.
  void Choose(Key key, const Tokens& spellings, size_t choice, absl::string_view written,
              bool prefix) {
    const absl::string_view wanted = choice == 0 ? "" : spellings[choice - 1];
    const bool agrees =
        prefix && !wanted.empty() ? absl::StartsWith(written, wanted) : written == wanted;
    if (!agrees) Contradict(key, written, wanted);
  }

  void OneOf(Key key, const Tokens& spellings, size_t choice) {
    const auto matches = [&](absl::string_view token) {
      return std::ranges::count(spellings, token) != 0;
    };
    Choose(key, spellings, choice, Find(matches), false);
  }

  void Prefixed(Key key, const Tokens& spellings, size_t choice) {
    const auto matches = [&](absl::string_view token) {
      return std::ranges::any_of(
          spellings, [&](absl::string_view start) { return absl::StartsWith(token, start); });
    };
    Choose(key, spellings, choice, Find(matches), true);
  }

  void Transposition(Key key, absl::string_view written, Transpose transpose,
                     const Tokens& spellings) {
    if (std::ranges::count(spellings, written) == 0) return;  // Not a GEMM's indices.
    Choose(key, spellings, static_cast<size_t>(transpose) + 1, written, false);
  }

  void DataTypes(bool legacy_letters) {
    const Behavior today;
    const Behavior then = today.With(Switch::kFnuzTypes, false);
    if (!WrongType(tokens_, type_, today)) return;
    const Behavior spelling = legacy_letters ? then : today;
    const std::optional<Key> key = WrongType(tokens_, type_, spelling);
    if (!key) return;
    const std::string stored = StoredLetters(type_, spelling);
    found_.push_back(
        {*key, absl::StrCat("has ", tokens_[kIndexTokens], ", but the data types are ", stored,
                            stored.empty() ? "" : "_", InputLetters(type_, spelling),
                            OutputLetters(type_, spelling))});
  }

  void Bias() {
    const absl::string_view written = Find(IsBias);
    if (written.empty() == (type_.bias != 0)) {
      return Contradict("UseBias", written, type_.bias != 0 ? "Bias" : "");
    }
    if (written.empty()) return;
    if (type_.gradient) {
      Prefixed("BiasSrc", {"BiasSrcA", "BiasSrcB", "BiasSrcC", "BiasSrcD"},
               static_cast<size_t>(type_.bias_source) + 1);
    }
    absl::string_view letters = written;
    if (!absl::ConsumePrefix(&letters, "Bias") || letters.empty()) return;
    if (ParseTypeList(letters).value_or(type_.bias_types) == type_.bias_types) return;
    std::string wanted = "Bias";
    for (int number = 0; number < kDataTypeCount; ++number) {
      const auto type = static_cast<DataType>(number);
      if (type_.AllowsBiasType(type)) absl::StrAppend(&wanted, Info(type).letters);
    }
    Contradict("BiasDataTypeList", written, wanted);
  }

  void Epilogue() {
    const absl::string_view activation = Find(IsActivation);
    const bool activates = type_.activation != ActivationSet::kNone;
    if (activation.empty() == activates)
      Contradict("Activation", activation, activates ? "HA" : "");

    Prefixed("UseE", {"Aux", "Grad"}, !type_.use_e ? 0 : type_.gradient ? 2 : 1);
    OneOf("OutputAmaxD", {"AmaxD"}, type_.amax_d);
    OneOf("UseScaleAB", {"SAB", "SABV"}, static_cast<size_t>(type_.scale_ab));
    OneOf("UseScaleCD", {"SCD"}, type_.scale_cd);

    const int alpha_sides = type_.scale_alpha_vec & 3;
    const int sides = std::max<int>(type_.bias & 3, alpha_sides);
    OneOf(sides == alpha_sides ? Key("UseScaleAlphaVec") : Key("UseBias"), {"FDN", "FDMN"},
          std::max(sides - 1, 0));
    // hipSPARSELt lets that token stand for the vector too.
    if (alpha_sides <= 1) OneOf("UseScaleAlphaVec", {"SAV"}, alpha_sides);
  }

  Tokens tokens_;
  const ProblemType& type_;
  std::vector<Contradiction> found_;
};

}  // namespace

size_t TileStart(absl::string_view name) {
  // Names have many underscores before it, and hardly any other M.
  for (size_t at = name.find('M', 1); at != absl::string_view::npos; at = name.find('M', at + 1)) {
    if (name.substr(at - 1, 3) == "_MT") return at - 1;
  }
  return name.size();
}

absl::string_view TypePart(absl::string_view name) {
  const size_t start = name.find("Cijk_");
  if (start == absl::string_view::npos) return {};
  name.remove_prefix(start);
  name = name.substr(0, TileStart(name));
  return name.substr(0, name.find('.'));
}

std::vector<Contradiction> Contradictions(absl::string_view type_part, const ProblemType& type,
                                          bool legacy_letters) {
  return Comparison(type_part, type).Run(legacy_letters);
}

}  // namespace gemmlogic::lint
