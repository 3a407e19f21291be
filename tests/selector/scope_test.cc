// A library that is built for a few questions answers them as the whole library does.

#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gemmlogic/selector/builder.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

TEST(Scope, ReadsTheFilesThatShareATableAndNoOthers) {
  const TempDir folder;
  const auto broken = [](LogicText file) {
    file.rows[0].solution = 7;
    return file.ToString();
  };
  folder.Write("0.yaml", LogicText{.problem_type = {{"Gradient", "true"}}}.ToString());
  folder.Write("1.yaml", LogicText{.rows = {{{64, 64, 1, 64}, 0}}}.ToString());
  folder.Write("2.yaml", broken({.architecture = "gfx950"}));
  folder.Write("3.yaml", broken({.problem_type = {{"TransposeA", "true"}}}));
  folder.Write("4.yaml", broken({.cu_count = 228}));
  folder.Write("Experimental/5.yaml", broken({}));
  const std::unique_ptr<SourceTree> tree = Must(OpenFolder(folder.path()));
  const Device device = Must(ParseDevice("mi300x"));
  const Library library =
      Must(BuildLibrary(*tree, {.scope = {.problems = {Problem()}, .devices = {device}}}));
  EXPECT_EQ(Must(library.Tables()).at(0).row_count(), 2);
  EXPECT_TRUE(
      FailsWith(BuildLibrary(*tree, {.scope = {{device.target}}}).status(), folder / "3.yaml:"));
}

template <typename T>
T OneOf(std::mt19937& random, std::initializer_list<T> values) {
  return values.begin()[random() % values.size()];
}

// The variants differ in what a row tests, in what only a solution tests, and in their hardware.
std::string RandomVariant(std::mt19937& random) {
  const auto sometimes = [&] { return random() % 3 == 0; };
  LogicText file = {
      .mapping_layout = sometimes(),
      .architecture = OneOf(random, {"gfx942", "gfx942:xnack-", "gfx950", "fallback"}),
      .cu_count = OneOf(random, {0, 0, 228, 128}),
      .device_names = OneOf(random, {"[Device 75a0]", "[Device 75a8]"}),
      .library_type = OneOf(random, {"Equality", "GridBased", "FreeSize"}),
      .problem_type = {{"DataType", "0"},
                       {"DestDataType", "0"},
                       {"HighPrecisionAccumulate", "false"}},
      .rows = {{{OneOf<int64_t>(random, {64, 128}), 128, 1, 128}, 0}}};
  for (const Settings& feature :
       std::vector<Settings>{{{"F32XdlMathOp", "10"}},
                             {{"UseBias", "1"}},
                             {{"OutputAmaxD", "true"}},
                             {{"Gradient", "true"}},
                             {{"Activation", "true"}, {"ActivationType", "hipblaslt_all"}}}) {
    if (sometimes()) file.problem_type.insert(feature.begin(), feature.end());
  }
  std::string text = file.ToString();
  // A long comment pushes the rest of the header past the start that is peeked at.
  if (sometimes()) {
    const size_t line_end = text.find('\n', random() % 200);
    text.insert(line_end + 1,
                absl::StrCat("#", std::string(kHeaderBytes - random() % 400, '-'), "\n"));
  }
  return text;
}

std::vector<std::string> AnswersOf(const Library& library, const Device& device,
                                   const Problem& problem) {
  const Selector selector = Must(library.Bind(device));
  std::vector<Choice> choices(4);
  choices.resize(Must(selector.Top(problem, absl::MakeSpan(choices))));
  const std::vector<Choice> pool = Must(selector.All(problem));
  choices.insert(choices.end(), pool.begin(), pool.end());
  std::vector<std::string> answers;
  answers.reserve(choices.size());
  for (const Choice& choice : choices) {
    answers.push_back(absl::StrCat(choice.solution.file(), " row ", choice.row));
  }
  return answers;
}

TEST(Scope, NeverChangesAnAnswer) {
  std::mt19937 random(1);
  int answered = 0;
  for (int round = 0; round < 12; ++round) {
    const TempDir folder;
    for (int file = 0; file < 24; ++file) {
      folder.Write(absl::StrCat(file, ".yaml"), RandomVariant(random));
    }
    const std::unique_ptr<SourceTree> tree = Must(OpenFolder(folder.path()));
    const Library whole = Must(BuildLibrary(*tree, {}));
    for (int question = 0; question < 12; ++question) {
      const Device device =
          Must(ParseDevice(OneOf(random, {"mi300x", "mi300a", "mi350x", "mi350p"})));
      Problem problem;
      problem.a_type = problem.b_type = problem.c_type = problem.d_type = DataType::kF32;
      problem.compute_type = OneOf(random, {ComputeType::kF32, ComputeType::kXf32});
      problem.activation = OneOf(random, {Activation::kNone, Activation::kGelu});
      problem.bias_vector = random() % 4 == 0;
      problem.amax_d = random() % 4 == 0;
      problem.gradient = random() % 4 == 0;
      const Scope scope = {{device.target}, {problem}, {device}};
      const std::vector<std::string> expected = AnswersOf(whole, device, problem);
      EXPECT_EQ(AnswersOf(Must(BuildLibrary(*tree, {.scope = scope})), device, problem), expected)
          << "round " << round << ", question " << question;
      answered += expected.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(answered, 50);
}

}  // namespace
}  // namespace gemmlogic::test
