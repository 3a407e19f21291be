// Compares a name with a problem type. Upstream's spelling of one type has changed over the years,
// so generating the name anew and comparing strings would fault most old files. Instead the name is
// split at its underscores. The first tokens go by position: Cijk, A's indices, B's indices, the
// stored types if those are not the multiplied ones, and the data types. For each other feature,
// the token that speaks of it is looked for anywhere, in any of its spellings, and must be there
// exactly if the feature is on. Tokens that speak of nothing known are passed over.
//
// Take Cijk_Alik_Bljk_HHS_BH_Bias_AS_SAV, in a file that has TransposeA, f16 computed in f32, a
// bias, an activation and UseScaleAB: Scalar, but no UseScaleAlphaVec.
//
//   token      what it says, or the contradiction
//   Alik Bljk  A is transposed and B is not.
//   HHS        The input and the output are f16, computed in f32.
//   BH         This is passed over.
//   Bias       There is a bias, whose types are not listed.
//   AS         This is the old spelling of HAS, an activation.
//   SAV        "has SAV, but UseScaleAlphaVec is off"
//   (none)     "lacks SAB, which UseScaleAB calls for"

#include "type_name.h"

#include <algorithm>
#include <initializer_list>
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

// Returns whether the text is what may follow a lone type letter, as in SB, HBH, SBIIc or SBBias.
bool IsFlags(absl::string_view text) {
  for (const absl::string_view flag : {"B", "H", "IIc", "Ic", "I", "R", "Z"}) {
    if (absl::StartsWith(text, "Bias")) return true;
    absl::ConsumePrefix(&text, flag);
  }
  return text.empty();
}

// Returns whether the inputs' letters are enough to name the type.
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

// Returns the key of the first data type that the tokens do not spell.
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

// Returns the types in "SHB" as ProblemType::bias_types has them, or nothing if it is not a list of
// types.
std::optional<uint32_t> ParseTypeList(absl::string_view letters) {
  uint32_t types = 0;
  while (!letters.empty()) {
    // The longest letters win, so that F8N is not F8. A pair is two types here.
    absl::string_view longest;
    uint32_t bit = 0;
    for (int number = 0; number < kDataTypeCount; ++number) {
      const DataTypeInfo& info = kDataTypes[number];
      if (info.half_a || info.letters.size() <= longest.size()) continue;
      if (!absl::StartsWithIgnoreCase(letters, info.letters)) continue;
      longest = info.letters;
      bit = 1U << number;
    }
    if (longest.empty()) return std::nullopt;
    types |= bit;
    letters.remove_prefix(longest.size());
  }
  return types;
}

bool IsBias(absl::string_view token) {
  return absl::StrContains(token, "Bias") && !absl::StartsWith(token, "BiasSrc");
}

// Returns whether the token is one such as A, HA, AS or HAH.
bool IsActivation(absl::string_view token) {
  absl::ConsumePrefix(&token, "H");
  absl::ConsumeSuffix(&token, "NG");
  return absl::ConsumePrefix(&token, "A") && token.size() <= 1;
}

// One way in which a name can speak of a feature, and whether the problem type calls for it.
struct Spelling {
  absl::string_view text;
  bool wanted;
};
using Spellings = std::initializer_list<Spelling>;

// Returns the spelling that is wanted, or an empty string if the name should have none of them.
absl::string_view Wanted(Spellings spellings) {
  const auto* spelling = std::ranges::find(spellings, true, &Spelling::wanted);
  return spelling == spellings.end() ? absl::string_view() : spelling->text;
}

// Whether a token has to be a spelling, or may go on from it as AuxH does from Aux.
enum class Match : uint8_t { kWhole, kStart };

class Comparison {
 public:
  Comparison(absl::string_view type_part, const ProblemType& type)
      : tokens_(absl::StrSplit(type_part, '_')), type_(type) {}

  std::vector<Contradiction> Run(bool legacy_letters) && {
    if (tokens_.size() <= kIndexTokens) return {};
    Transposition("TransposeA", tokens_[1], type_.transpose_a, "Ailk", "Alik");
    Transposition("TransposeB", tokens_[2], type_.transpose_b, "Bljk", "Bjlk");
    DataTypes(legacy_letters);
    tokens_.erase(tokens_.begin(), tokens_.begin() + kIndexTokens);
    Bias();
    Epilogue();
    OneOf("F32XdlMathOp", {{"MX", type_.xf32}});
    OneOf("GroupedGemm", {{"GG", type_.grouped}});
    OneOf("SwizzleTensorA", {{"STA", type_.swizzle_a}});
    OneOf("SwizzleTensorB", {{"STB", type_.swizzle_b}});
    Prefixed("Sparse", {{"SPA", type_.sparse == kSparseA}, {"SPB", type_.sparse == kSparseB}});
    Prefixed("MXBlockA", {{"MXA", type_.mx_block_a != 0}});
    Prefixed("MXBlockB", {{"MXB", type_.mx_block_b != 0}});
    return std::move(found_);
  }

 private:
  template <typename Test>
  absl::string_view Find(Test test) const {
    const auto token = std::ranges::find_if(tokens_, test);
    return token == tokens_.end() ? absl::string_view() : *token;
  }

  // `written` is empty if the name lacks a token, and `wanted` if it has one too many.
  void Contradict(Key key, absl::string_view written, absl::string_view wanted) {
    const absl::string_view name = key.info().name;
    found_.push_back(
        {key, written.empty() ? absl::StrCat("lacks ", wanted, ", which ", name, " calls for")
              : wanted.empty()
                  ? absl::StrCat("has ", written, ", but ", name, " is off")
                  : absl::StrCat("has ", written, ", but ", name, " calls for ", wanted)});
  }

  // Compares the first token that has any of the spellings with the spelling that is wanted.
  void Compare(Key key, Spellings spellings, Match match) {
    const auto is = [&](absl::string_view token, absl::string_view text) {
      return match == Match::kStart ? absl::StartsWith(token, text) : token == text;
    };
    const absl::string_view written = Find([&](absl::string_view token) {
      return std::ranges::any_of(spellings,
                                 [&](const Spelling& one) { return is(token, one.text); });
    });
    const absl::string_view wanted = Wanted(spellings);
    if (wanted.empty() ? !written.empty() : !is(written, wanted)) Contradict(key, written, wanted);
  }

  void OneOf(Key key, Spellings spellings) { Compare(key, spellings, Match::kWhole); }
  void Prefixed(Key key, Spellings spellings) { Compare(key, spellings, Match::kStart); }

  void Transposition(Key key, absl::string_view written, Transpose transpose,
                     absl::string_view plain, absl::string_view transposed) {
    const std::string conjugated = absl::StrCat(transposed, "C");
    // Any other indices are not those of a GEMM.
    if (written != plain && written != transposed && written != conjugated) return;
    const absl::string_view wanted = Wanted({{plain, transpose == Transpose::kNone},
                                             {transposed, transpose == Transpose::kTranspose},
                                             {conjugated, transpose == Transpose::kConjugate}});
    if (written != wanted) Contradict(key, written, wanted);
  }

  void DataTypes(bool legacy_letters) {
    if (!WrongType(tokens_, type_, Behavior())) return;
    const Behavior spelling = Behavior().With(Switch::kFnuzTypes, !legacy_letters);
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
      Prefixed("BiasSrc", {{"BiasSrcA", type_.bias_source == BiasSource::kA},
                           {"BiasSrcB", type_.bias_source == BiasSource::kB},
                           {"BiasSrcC", type_.bias_source == BiasSource::kC},
                           {"BiasSrcD", type_.bias_source == BiasSource::kD}});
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

    Prefixed("UseE",
             {{"Aux", type_.use_e && !type_.gradient}, {"Grad", type_.use_e && type_.gradient}});
    OneOf("OutputAmaxD", {{"AmaxD", type_.amax_d}});
    OneOf("UseScaleAB", {{"SAB", type_.scale_ab == ScaleAB::kScalar},
                         {"SABV", type_.scale_ab == ScaleAB::kVector}});
    OneOf("UseScaleCD", {{"SCD", type_.scale_cd}});

    const int alpha_sides = type_.scale_alpha_vec & kAlongEither;
    const int sides = std::max<int>(type_.bias & kAlongEither, alpha_sides);
    OneOf(sides == alpha_sides ? Key("UseScaleAlphaVec") : Key("UseBias"),
          {{"FDN", sides == kAlongN}, {"FDMN", sides == kAlongEither}});
    // hipSPARSELt lets that token stand for the vector too.
    if ((alpha_sides & kAlongN) == 0) OneOf("UseScaleAlphaVec", {{"SAV", alpha_sides == kAlongM}});
  }

  Tokens tokens_;
  const ProblemType& type_;
  std::vector<Contradiction> found_;
};

}  // namespace

size_t TileStart(absl::string_view name) {
  // Names have many underscores before it, and hardly any other M.
  for (size_t at = name.find('M', 1); at != absl::string_view::npos; at = name.find('M', at + 1)) {
    if (absl::StartsWith(name.substr(at - 1), "_MT")) return at - 1;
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
