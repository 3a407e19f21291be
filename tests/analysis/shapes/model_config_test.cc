#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/analysis/shapes.h"
#include "support/support.h"

namespace gemmlogic::analysis {
namespace {

// A small model. A key of `more` takes the place of the same key here.
std::string SmallModel(absl::string_view more = "") {
  return absl::StrCat(R"({
  "model_type": "llama", "torch_dtype": "bfloat16", "num_hidden_layers": 3, "hidden_size": 512,
  "intermediate_size": 1200, "num_attention_heads": 8, "num_key_value_heads": 2,
  "vocab_size": 1000, "rope_scaling": {"factor": 8.0})",
                      more.empty() ? "" : ", ", more, "\n}\n");
}

std::string LayersIn(const std::string& text, const ShapeOptions& options = {.tokens = {7}}) {
  const absl::StatusOr<ShapeList> list = ReadShapeList("config.json", text, options);
  if (!list.ok()) return std::string(list.status().message());
  return absl::StrJoin(list->shapes, "\n", [](std::string* out, const Shape& shape) {
    absl::StrAppend(out, UserText(shape.user_cells, "layer"), " ", shape.calls, " ",
                    DescribeProblem(shape.problem));
  });
}

TEST(ModelConfig, GivesTheFusedLayersOfOneGpu) {
  EXPECT_EQ(LayersIn(SmallModel()),
            "qkv_proj 3 768x7x512 TN bf16_r\no_proj 3 512x7x512 TN bf16_r\n"
            "gate_up_proj 3 2400x7x512 TN bf16_r\ndown_proj 3 512x7x1200 TN bf16_r\n"
            "lm_head 1 1024x7x512 TN bf16_r");
  // Each of four GPUs has two heads for queries, and a copy of one for keys and values.
  EXPECT_EQ(LayersIn(SmallModel(), {.tokens = {7}, .tensor_parallel = 4}),
            "qkv_proj 3 256x7x512 TN bf16_r\no_proj 3 512x7x128 TN bf16_r\n"
            "gate_up_proj 3 600x7x512 TN bf16_r\ndown_proj 3 512x7x300 TN bf16_r\n"
            "lm_head 1 256x7x512 TN bf16_r");
}

TEST(ModelConfig, FollowsWhatEachFamilyLeavesUnsaid) {
  const std::pair<absl::string_view, absl::string_view> cases[] = {
      {R"("model_type": "qwen2")", "768x7x512 TN bf16_r +bias\no_proj 3 512x7x512 TN bf16_r\n"},
      {R"("model_type": "gemma2")", "qkv_proj 3 3072x7x512 TN bf16_r\no_proj 3 512x7x2048 "},
      {R"("head_dim": 32, "dtype": "float16")", "qkv_proj 3 384x7x512 TN f16_r"},
      {R"("num_key_value_heads": null)", "qkv_proj 3 1536x7x512"},
      {R"("model_type": "qwen2", "num_key_value_heads": null)", "qkv_proj 3 1536x7x512"},
      {R"("mlp_bias": true)", "down_proj 3 512x7x1200 TN bf16_r +bias"},
  };
  for (const auto& [more, layers] : cases) {
    EXPECT_TRUE(test::Contains(LayersIn(SmallModel(more)), layers));
  }
}

TEST(ModelConfig, QuantisationLeavesTheHeadAlone) {
  const std::string layers =
      LayersIn(SmallModel(R"("quantization_config": {"quant_method": "fp8"})"),
               {.settings = {{"input_type", "f8_r"}, {"scaleA", "s"}}, .tokens = {7}});
  EXPECT_TRUE(test::Contains(layers, "TN f8_r>bf16_r +scaleA\nlm_head 1 1024x7x512 TN bf16_r"));
}

TEST(ModelConfig, IsReadHoweverItWasSaved) {
  const std::string text = SmallModel();
  for (const std::string& saved :
       {"\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
        absl::StrReplaceAll(text, {{"\n", ""}}), "// Mine.\n" + text,
        absl::StrReplaceAll(text, {{"512", "\"512\""}, {"1200", "1200.0"}})}) {
    EXPECT_EQ(LayersIn(saved), LayersIn(text)) << saved;
  }
}

TEST(ModelConfig, SaysWhyItIsRefused) {
  const std::pair<absl::string_view, absl::string_view> cases[] = {
      {R"("model_type": "mixtral")", "config.json: the model_type 'mixtral' is not one of"},
      {R"("architectures": ["LlamaForSequenceClassification"])", "'LlamaForSequenceClass"},
      {R"("quantization_config": {"quant_method": "awq"})", "quantised ('awq')"},
      {R"("hidden_size": null)", "hidden_size is missing"},
      {R"("hidden_size": [1])", "hidden_size: 'array' is not a whole number"},
      {R"("num_attention_heads": 0)", "num_attention_heads: '0' is not"},
      {R"("torch_dtype": null)", "dtype is missing"},
      {R"("oops")", "not JSON: parse error at line 5"},
  };
  for (const auto& [more, message] : cases) {
    EXPECT_TRUE(test::Contains(LayersIn(SmallModel(more)), message));
  }
  const std::pair<ShapeOptions, absl::string_view> options[] = {
      {{}, "--tokens 1,"},
      {{.tokens = {0}}, "at least 1"},
      {{.tokens = {1}, .tensor_parallel = 0}, "at least 1"},
      {{.tokens = {1}, .tensor_parallel = 3}, "num_attention_heads is 8, which cannot be divided"},
      {{.settings = {{"m", "1"}}, .tokens = {1}}, "m cannot be given"},
  };
  for (const auto& [given, message] : options) {
    EXPECT_TRUE(test::Contains(LayersIn(SmallModel(), given), message));
  }
}

}  // namespace
}  // namespace gemmlogic::analysis
