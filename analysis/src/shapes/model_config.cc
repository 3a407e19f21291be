// A dense decoder has four Linear layers in each block once Q, K and V are fused, and gate and up
// are, as serving engines fuse them. Tensor parallelism divides the outputs of those two and the
// inputs of the other two. For example, take a hidden size of 8192, 64 heads of 128 with 8 for keys
// and values, and an intermediate size of 28672. Each of 8 GPUs then has 8 + 1 + 1 heads:
//
//   qkv_proj  8192 -> 1280     gate_up_proj  8192 -> 7168
//   o_proj    1024 -> 8192     down_proj     3584 -> 8192
#include "shapes/model_config.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"
#include "nlohmann/json.hpp"
#include "shapes/field_values.h"
#include "shapes/json_lines.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

using ModelJson = nlohmann::json;

// A `model_type` whose blocks are attention and a gated MLP, and nothing else.
struct ModelFamily {
  absl::string_view type;
  // What a configuration means by leaving out `num_key_value_heads`; 0 is one for each head.
  int64_t key_value_heads = 0;
  // What it means by leaving out `head_dim`; 0 is the hidden size over the heads.
  int64_t head_size = 0;
  // Whether Q, K and V have a bias that the configuration does not mention.
  bool qkv_bias = false;
};

constexpr ModelFamily kModelFamilies[] = {
    {"cohere"},  {"gemma", 16, 256}, {"gemma2", 4, 256},     {"gemma3_text", 4, 256},
    {"granite"}, {"llama"},          {"mistral", 8},         {"olmo"},
    {"olmo2"},   {"phi3"},           {"qwen2", 32, 0, true}, {"qwen3", 32, 128},
};

// The vocabulary is padded to a multiple of this before it is divided, as vLLM and SGLang pad it.
constexpr int64_t kVocabularyPadding = 64;
// No size of a model may be larger, so that their products cannot overflow.
constexpr int64_t kLargestModelSize = int64_t{1} << 24;

// One GPU's share of a Linear layer.
struct LinearLayer {
  absl::string_view name;
  int64_t inputs;
  int64_t outputs;
  bool bias;
  // How often a step runs it.
  int64_t calls;
};

constexpr absl::string_view kHeadLayer = "lm_head";

// Returns a member's value as text, which is empty if it is missing or null.
std::string ModelText(const ModelJson& object, const char* key) {
  const auto value = object.find(key);
  if (value == object.end() || value->is_null()) return "";
  if (value->is_structured()) return value->type_name();
  return value->is_string() ? value->get<std::string>() : value->dump();
}

// A size that is left out is `otherwise`, or an error if that is 0.
absl::StatusOr<int64_t> ModelSize(const ModelJson& config, const char* key, int64_t otherwise = 0) {
  const std::string text = ModelText(config, key);
  if (text.empty()) {
    if (otherwise != 0) return otherwise;
    return absl::InvalidArgumentError(absl::StrCat(key, " is missing"));
  }
  int64_t size = 0;
  if (Parse(text, size).ok() && size >= 1 && size <= kLargestModelSize) return size;
  return absl::InvalidArgumentError(absl::StrCat(
      key, ": ", Quoted(text), " is not a whole number from 1 to ", kLargestModelSize));
}

absl::StatusOr<bool> ModelFlag(const ModelJson& config, const char* key) {
  const std::string text = ModelText(config, key);
  bool flag = false;
  if (!text.empty()) GEMMLOGIC_RETURN_IF_ERROR(Annotate(key, Parse(text, flag)));
  return flag;
}

absl::StatusOr<const ModelFamily*> FamilyOf(const ModelJson& config) {
  const std::string type = ModelText(config, "model_type");
  if (type.empty()) return absl::InvalidArgumentError("model_type is missing");
  const auto* family = std::ranges::find(kModelFamilies, type, &ModelFamily::type);
  if (family == std::end(kModelFamilies)) {
    std::vector<absl::string_view> known;
    for (const ModelFamily& each : kModelFamilies) known.push_back(each.type);
    return absl::InvalidArgumentError(
        absl::StrCat("the model_type ", Quoted(type), " is not one of the dense decoders ",
                     absl::StrJoin(known, ", "), "; log its GEMMs with HIPBLASLT_LOG_MASK=32"));
  }
  const auto classes = config.find("architectures");
  if (classes == config.end()) return family;
  for (const ModelJson& each : *classes) {
    const std::string name = each.is_string() ? each.get<std::string>() : each.type_name();
    if (absl::EndsWith(name, "ForCausalLM")) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        "the architecture ", Quoted(name), " does not generate text, as a ...ForCausalLM does"));
  }
  return family;
}

absl::StatusOr<int64_t> ShareOf(absl::string_view what, int64_t size, int64_t gpus) {
  if (size % gpus == 0) return size / gpus;
  return absl::InvalidArgumentError(
      absl::StrCat(what, " is ", size, ", which cannot be divided among ", gpus, " GPUs"));
}

absl::StatusOr<std::vector<LinearLayer>> LayersOf(const ModelJson& config, int64_t gpus) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const ModelFamily* family, FamilyOf(config));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t blocks, ModelSize(config, "num_hidden_layers"));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t hidden, ModelSize(config, "hidden_size"));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t inner, ModelSize(config, "intermediate_size"));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t words, ModelSize(config, "vocab_size"));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t heads, ModelSize(config, "num_attention_heads"));
  // A null is not the family's default: it gives each head its own keys.
  const bool by_family = family->key_value_heads != 0 && !config.contains("num_key_value_heads");
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const int64_t kv_heads,
      ModelSize(config, "num_key_value_heads", by_family ? family->key_value_heads : heads));
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const int64_t head_size,
      ModelSize(config, "head_dim", family->head_size != 0 ? family->head_size : hidden / heads));
  GEMMLOGIC_ASSIGN_OR_RETURN(const bool attention_bias, ModelFlag(config, "attention_bias"));
  GEMMLOGIC_ASSIGN_OR_RETURN(const bool mlp_bias, ModelFlag(config, "mlp_bias"));

  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t own_heads, ShareOf("num_attention_heads", heads, gpus));
  // Where there are more GPUs than heads for keys and values, several hold a copy of the same one.
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const int64_t own_kv_heads,
      ShareOf("num_key_value_heads", gpus % kv_heads == 0 ? gpus : kv_heads, gpus));
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t own_inner, ShareOf("intermediate_size", inner, gpus));
  const int64_t padded_words =
      (words + kVocabularyPadding - 1) / kVocabularyPadding * kVocabularyPadding;
  GEMMLOGIC_ASSIGN_OR_RETURN(const int64_t own_words,
                             ShareOf("the padded vocab_size", padded_words, gpus));
  return std::vector<LinearLayer>{
      {"qkv_proj", hidden, (own_heads + 2 * own_kv_heads) * head_size,
       attention_bias || family->qkv_bias, blocks},
      {"o_proj", own_heads * head_size, hidden, attention_bias && !family->qkv_bias, blocks},
      {"gate_up_proj", hidden, 2 * own_inner, mlp_bias, blocks},
      {"down_proj", own_inner, hidden, mlp_bias, blocks},
      {kHeadLayer, hidden, own_words, false, 1},
  };
}

// Returns the user's settings, with the model's type unless they give another.
absl::StatusOr<Settings> ModelSettings(const ModelJson& config, const ShapeOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(Settings settings, Settings::From(options.settings));
  for (const absl::string_view name : {"m", "n", "k", "batch", "convention"}) {
    if (!settings.Has(name)) continue;
    return absl::InvalidArgumentError(absl::StrCat(
        name, " cannot be given, since the model and --tokens settle the sizes of its GEMMs"));
  }
  const auto quantization = config.find("quantization_config");
  if (quantization != config.end() && !quantization->is_null() && !settings.Has("precision") &&
      !settings.Has("input_type") && !settings.Has("a_type")) {
    return absl::InvalidArgumentError(absl::StrCat(
        "the model is quantised (", Quoted(ModelText(*quantization, "quant_method")),
        "), and the types of its GEMMs depend on the engine; give them, as in --a_type f8_r "
        "--b_type f8_r --scaleA s --scaleB s"));
  }
  if (settings.Has("precision")) return settings;
  std::string type = ModelText(config, "dtype");
  if (type.empty()) type = ModelText(config, "torch_dtype");
  if (type.empty()) return absl::InvalidArgumentError("dtype is missing; give it, as in -r bf16_r");
  settings.Set("precision", type);
  return settings;
}

absl::StatusOr<Shape> ShapeOfLayer(const LinearLayer& layer, int64_t tokens,
                                   const Settings& model) {
  // Quantisation leaves the head alone, so it takes only these of the settings.
  Settings settings = layer.name == kHeadLayer ? model.Only({"precision", "workspace"}) : model;
  settings.Set("convention", "torch");
  settings.Set("m", absl::StrCat(tokens));
  settings.Set("n", absl::StrCat(layer.outputs));
  settings.Set("k", absl::StrCat(layer.inputs));
  if (layer.bias) settings.Set("bias_vector", "true");
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<Shape> shapes, settings.ToShapes(Defaults::kInferred));
  Shape& shape = shapes.front();
  shape.line = 1;
  shape.calls = layer.calls;
  shape.user_cells = {{"layer", std::string(layer.name)},
                      {"tokens", absl::StrCat(tokens)},
                      {"calls", absl::StrCat(layer.calls)}};
  return std::move(shape);
}

absl::StatusOr<ModelJson> ParseModelConfig(absl::string_view text) {
  if (text.size() > limits::kLineBytes) {
    return absl::InvalidArgumentError(
        absl::StrCat("a model's configuration may have ", limits::kLineBytes, " bytes"));
  }
  try {
    return ModelJson::parse(text.begin(), text.end(), nullptr, /*allow_exceptions=*/true,
                            /*ignore_comments=*/true);
  } catch (const ModelJson::exception& error) {
    return NotJson(error.what());
  }
}

}  // namespace

bool IsModelConfig(absl::string_view text) {
  text = absl::StripLeadingAsciiWhitespace(absl::StripPrefix(text, kByteOrderMark));
  if (!absl::StartsWith(text, "{") && !absl::StartsWith(text, "/")) return false;
  text = text.substr(0, limits::kLineBytes);
  const auto has = [&](absl::string_view key) { return absl::StrContains(text, key); };
  return (has(R"("model_type")") || has(R"("architectures")") || has(R"("hidden_size")")) &&
         !MentionsShape(text) && !has("-bench") && !has("[HIPBLASLT]");
}

absl::StatusOr<ShapeList> ReadModelConfig(absl::string_view text, const ShapeOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const ModelJson config, ParseModelConfig(text));
  const int64_t gpus = options.tensor_parallel.value_or(1);
  if (gpus < 1) return absl::InvalidArgumentError("--tensor-parallel has to be at least 1");
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<LinearLayer> layers, LayersOf(config, gpus));
  if (options.tokens.empty()) {
    return absl::InvalidArgumentError(
        "a model's GEMMs depend on the tokens of a step; give them, as in --tokens 1,32,4096");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Settings settings, ModelSettings(config, options));
  ShapeList list = {.user_columns = {"layer", "tokens", "calls"}};
  for (const int64_t tokens : options.tokens) {
    if (tokens < 1) return absl::InvalidArgumentError("each of --tokens has to be at least 1");
    for (const LinearLayer& layer : layers) {
      GEMMLOGIC_ASSIGN_OR_RETURN(Shape shape, ShapeOfLayer(layer, tokens, settings));
      list.shapes.push_back(std::move(shape));
    }
  }
  return list;
}

}  // namespace gemmlogic::analysis
