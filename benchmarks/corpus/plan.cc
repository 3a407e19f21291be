#include "plan.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "random.h"

namespace gemmlogic::corpus {
namespace {

constexpr int kFiles = 3'000;
constexpr int kSolutions = 705'000;
constexpr int kSolutionsOfLargestFile = 39'700;
constexpr int kSolutionsOfLargestTable = 2'000;
constexpr int kRowsOfLargestTable = 2'000'000;
constexpr int kRetuneEvery = 100;

constexpr Variant kVariants[] = {
    {"gfx942", "", 0, "[Device 74a1]", 2},
    {"gfx950", "", 0, "[Device 75a0]", 8},
    {"gfx942", "_228cu", 228, "[Device 74a0]", 4},
    {"gfx942", "_80cu", 80, "[Device 74a2]", 4},
    {"gfx950", "_128cu", 128, "[Device 75a0]", 8},
    {"gfx950", "_id75a3", 0, "[Device 75a3, Device 75a2]", 8},
    {"gfx90a", "", 0, "[Device 740f, Device 740c]", 1},
    {"gfx1100", "", 0, "[Device 73f0]", 1},
    {"gfx1201", "", 0, "[Device 73f0]", 1},
    {"gfx1250", "", 0, "[Device 73f0]", 1},
};

// A generation that is not listed has a default MatrixUnit.
constexpr std::pair<Generation, MatrixUnit> kMatrixUnits[] = {
    {Generation::kCdna2, {.f8 = std::nullopt}},
    {Generation::kCdna3, {.f8 = DataType::kF8Fnuz, .depth_of_8_bits = 32}},
    {Generation::kCdna4, {.depth_of_8_bits = 128, .depth_of_16_bits = 32, .predicted = true}},
    {Generation::kRdna3, {.f8 = std::nullopt}},
    {Generation::kGfx1250, {.depth_of_8_bits = 128, .depth_of_16_bits = 32}},
};

std::vector<DataType> InputTypes(const Target& target) {
  std::vector<DataType> types = {DataType::kF16, DataType::kBf16};
  if (const std::optional<DataType> f8 = MatrixUnitOf(target).f8) types.push_back(*f8);
  return types;
}

// `options` has a bit for each choice.
constexpr unsigned kOptionBits = 8;
ProblemType MakeType(DataType input, unsigned options) {
  const auto option = [&](unsigned bit) { return (options >> bit & 1) != 0; };
  ProblemType type;
  type.a = type.b = type.input_a = type.input_b = input;
  const DataType narrow = Is8BitFloat(input) ? DataType::kBf16 : input;
  type.d = type.e = option(0) ? DataType::kF32 : narrow;
  type.transpose_a = option(1) ? Transpose::kTranspose : Transpose::kNone;
  type.transpose_b = option(2) ? Transpose::kTranspose : Transpose::kNone;
  type.bias = option(3) ? 1 : 0;
  type.activation = option(4) ? ActivationSet::kHipblaslt : ActivationSet::kNone;
  type.scale_ab = option(5) ? ScaleAB::kScalar : ScaleAB::kNone;
  type.scale_cd = option(6);
  type.scale_alpha_vec = option(7) ? 1 : 0;
  return type;
}

std::vector<ProblemType> ShuffledTypes(const Target& target, Random& random) {
  std::vector<ProblemType> types;
  for (const DataType input : InputTypes(target)) {
    for (unsigned options = 0; options < 1U << kOptionBits; ++options) {
      types.push_back(MakeType(input, options));
    }
  }
  random.Shuffle(types);
  return types;
}

// Each problem type of a variant gets an Equality file, and another that serves all other sizes.
std::vector<FilePlan> NameFiles(size_t count, Random& random) {
  std::vector<std::vector<ProblemType>> types;
  for (const Variant& variant : kVariants) {
    types.push_back(ShuffledTypes(*FindTarget(variant.architecture), random));
  }
  std::vector<FilePlan> files;
  for (size_t pair = 0; files.size() < count; ++pair) {
    const size_t variant = pair % std::size(kVariants);
    FilePlan file = {.variant = &kVariants[variant],
                     .target = FindTarget(kVariants[variant].architecture),
                     .type = types[variant][pair / std::size(kVariants)]};
    const bool predicted = pair > 1 && MatrixUnitOf(*file.target).predicted && random.Percent(50);
    for (const LibraryType library_type :
         {predicted ? LibraryType::kPrediction : LibraryType::kGridBased, LibraryType::kEquality}) {
      file.library_type = library_type;
      file.number = static_cast<int>(files.size());
      file.seed = random.Next();
      files.push_back(file);
    }
  }
  return files;
}

// Most files are small and a few are large, as upstream's are.
void ShareSolutions(int64_t total, absl::Span<FilePlan> files, Random& random) {
  std::vector<int64_t> weights;
  int64_t weight_left = 0;
  for (size_t file = 0; file < files.size(); ++file) {
    weight_left += weights.emplace_back(int64_t{16 + random.Below(16)} << random.Below(10));
  }
  int64_t spare = total - std::ssize(files);
  for (size_t file = 0; file < files.size(); ++file) {
    const int64_t share = spare * weights[file] / weight_left;
    files[file].solutions = static_cast<int>(1 + share);
    spare -= share;
    weight_left -= weights[file];
  }
}

}  // namespace

MatrixUnit MatrixUnitOf(const Target& target) {
  for (const auto& [generation, unit] : kMatrixUnits) {
    if (generation == target.generation) return unit;
  }
  return {};
}

absl::string_view FilePlan::schedule() const {
  // A family that is spelt like a target names an earlier stepping.
  const absl::string_view family = target->family;
  return family.empty() || absl::StartsWith(family, "gfx") ? target->name : family;
}

std::string FilePlan::ProblemName() const {
  return absl::StrCat("Cijk_", type.transpose_a == Transpose::kNone ? "Ailk_" : "Alik_",
                      type.transpose_b == Transpose::kNone ? "Bljk_" : "Bjlk_",
                      Info(type.a).letters, Info(type.d).letters, "S_BH",
                      type.bias != 0 ? "_Bias" : "",
                      type.activation != ActivationSet::kNone ? "_HA_S" : "",
                      type.scale_ab != ScaleAB::kNone ? "_SAB" : "", type.scale_cd ? "_SCD" : "",
                      type.scale_alpha_vec != 0 ? "_SAV" : "", "_UserArgs");
}

std::string FilePlan::Path() const {
  return absl::StrCat(schedule(), "/", target->name, variant->folder_suffix, "/",
                      library_type == LibraryType::kPrediction ? "Origami" : Name(library_type),
                      "/", schedule(), "_", ProblemName(), ".yaml");
}

std::vector<FilePlan> PlanCorpus(double scale, uint64_t seed) {
  const auto scaled = [&](int count) { return static_cast<int>(std::lround(count * scale)); };
  Random random(seed);
  std::vector<FilePlan> files = NameFiles(scaled(kFiles), random);
  FilePlan& largest_table = files[0];
  FilePlan& largest_file = files[1];
  largest_table.solutions = scaled(kSolutionsOfLargestTable);
  largest_file.solutions = scaled(kSolutionsOfLargestFile);
  ShareSolutions(scaled(kSolutions) - largest_table.solutions - largest_file.solutions,
                 absl::MakeSpan(files).subspan(2), random);
  for (FilePlan& file : files) {
    const int rows_per_solution = file.library_type == LibraryType::kEquality ? 2 : 8;
    file.rows = HasRows(file.library_type) ? file.solutions * rows_per_solution : 0;
    file.retuned = file.number / 2 % kRetuneEvery == 0;
  }
  largest_table.rows = scaled(kRowsOfLargestTable);
  return files;
}

}  // namespace gemmlogic::corpus
