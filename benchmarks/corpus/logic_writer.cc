#include "logic_writer.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "kernel.h"
#include "random.h"
#include "settings.h"

namespace gemmlogic::corpus {
namespace {

constexpr absl::string_view kBase62 =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

Settings ProblemTypeSettings(const ProblemType& type) {
  const bool transpose_a = type.transpose_a != Transpose::kNone;
  const bool transpose_b = type.transpose_b != Transpose::kNone;
  const bool activation = type.activation != ActivationSet::kNone;
  Settings settings;
  settings.Set("OperationType", "GEMM");
  settings.SetAll({"DataType", "DataTypeA", "DataTypeB"}, static_cast<int>(type.a));
  settings.SetAll({"DestDataType", "DataTypeE"}, static_cast<int>(type.d));
  settings.SetAll({"ComputeDataType", "ActivationComputeDataType", "DataTypeAmaxD", "F32XdlMathOp"},
                  static_cast<int>(DataType::kF32));
  settings.SetAll({"AssignedDerivedParameters", "Batched", "HighPrecisionAccumulate",
                   "StridedBatched", "SupportUserArgs", "UseBeta"},
                  "true");
  settings.SetAll({"ComplexConjugateA", "ComplexConjugateB", "Gradient", "GroupedGemm",
                   "OutputAmaxD", "SwizzleTensorA", "SwizzleTensorB", "UseE"},
                  "false");
  settings.SetFlag("TransposeA", transpose_a);
  settings.SetFlag("TransposeB", transpose_b);
  settings.Set("IndexAssignmentsA", transpose_a ? "[3, 0, 2]" : "[0, 3, 2]");
  settings.Set("IndexAssignmentsB", transpose_b ? "[1, 3, 2]" : "[3, 1, 2]");
  settings.SetFlag("Activation", activation);
  settings.Set("ActivationType", activation ? "hipblaslt_all" : "none");
  settings.Set("UseBias", type.bias);
  settings.Set("UseScaleAB", type.scale_ab == ScaleAB::kNone ? "''" : "Scalar");
  settings.Set("UseScaleAlphaVec", type.scale_alpha_vec);
  settings.SetFlag("UseScaleCD", type.scale_cd);
  return settings;
}

void AppendHeader(const FilePlan& file, const Settings& defaults, std::string& out) {
  const int cu_count = file.variant->cu_count;
  absl::StrAppend(&out, "MinimumRequiredVersion: 5.0.0\nScheduleName: ", file.schedule(),
                  "\nArchitectureName: ", file.target->name,
                  "\nCUCount: ", cu_count == 0 ? "null" : absl::StrCat(cu_count),
                  "\nDeviceNames: ", file.variant->device_names, "\nProblemType:\n");
  ProblemTypeSettings(file.type).AppendLines(out, Settings());
  out += "DefaultSolution:\n";
  defaults.AppendLines(out, Settings());
}

// A time in milliseconds and 24 random bits. Each solution of the corpus has a time of its own.
std::string SolutionUid(const FilePlan& file, int position, Random& random) {
  constexpr uint64_t kStart = 20'000'000'000;
  constexpr uint64_t kMillisecondsPerFile = 100'000;
  std::string digits;
  for (uint64_t value =
           (kStart + file.number * kMillisecondsPerFile + position) << 24 | random.Below(1 << 24);
       value != 0; value /= kBase62.size()) {
    digits += kBase62[value % kBase62.size()];
  }
  std::ranges::reverse(digits);
  return "0u" + digits;
}

// The start of a long name and a digest of the rest.
std::string BaseName(const std::string& kernel_name) {
  Random digest(StableHash(kernel_name));
  std::string name = kernel_name.substr(0, 48);
  for (int digit = 0; digit < 43; ++digit) name += kBase62[digest.Next() % kBase62.size()];
  return name + "=";
}

void AppendSolutions(const FilePlan& file, const std::vector<Kernel>& kernels,
                     const Settings& defaults, Random& random, std::string& out) {
  const std::string problem = file.ProblemName();
  Settings solution = defaults;
  SetFileParameters(file, solution);
  out += "Solutions:\n";
  for (int position = 0; position < file.solutions; ++position) {
    const Kernel& kernel = kernels[position];
    SetKernelParameters(file, kernel, solution);
    std::string name =
        absl::StrCat(problem, "_MT", kernel.tile(0), "x", kernel.tile(1), "x", kernel.depth, "_MI",
                     kernel.instruction_side, "x", kernel.instruction_side, "x1_SN");
    solution.AppendNameTokens(name);
    const std::string kernel_name = name.substr(0, name.rfind("_WGM", name.rfind("_WGMXCC") - 1));
    solution.Set("BaseName", BaseName(kernel_name));
    absl::StrAppend(&out, "- SolutionIndex: ", position,
                    "\n  SolutionUID: ", SolutionUid(file, position, random),
                    "\n  KernelNameMin: ", kernel_name, "\n  SolutionNameMin: ", name, "\n");
    solution.AppendLines(out, defaults);
  }
}

struct Row {
  SizeKey size;
  int solution = 0;
  int speed = 0;
};

// `count` sizes from `first`, with widening gaps of at least kGap.
constexpr int kGap = 16;
int64_t AxisValue(int first, int index, int count) {
  return first + int64_t{kGap} * (index + 1024 * index * index / (count * count));
}

// Distinct sizes: a lattice for a grid, and points near one for measured sizes.
std::vector<Row> MakeRows(const FilePlan& file, Random& random) {
  const bool measured = file.library_type == LibraryType::kEquality;
  const int depths = std::max(1, static_cast<int>(std::cbrt(file.rows) / 2));
  const auto side = static_cast<int>(std::ceil(std::sqrt(static_cast<double>(file.rows) / depths)));
  std::vector<Row> rows;
  for (int index = 0; index < file.rows; ++index) {
    Row& row = rows.emplace_back();
    row.size = {AxisValue(64, index / depths / side, side),
                AxisValue(64, index / depths % side, side), 1,
                AxisValue(1024, index % depths, depths)};
    if (!measured) continue;
    for (const int dimension : {0, 1}) row.size[dimension] += random.Below(kGap);
    row.speed = 1 + random.Below(100'000);
  }
  if (measured) random.Shuffle(rows);
  return rows;
}

// Positions from 0 to `count`, by ascending `area`.
std::vector<int> OrderBy(size_t count, absl::FunctionRef<int64_t(int)> area) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, area);
  return order;
}

// Uses every kernel, and gives larger sizes larger tiles.
void AssignSolutions(const std::vector<Kernel>& kernels, bool retune, std::vector<Row>& rows) {
  const std::vector<int> tiles = OrderBy(
      kernels.size(), [&](int index) { return kernels[index].tile(0) * kernels[index].tile(1); });
  const std::vector<int> sizes =
      OrderBy(rows.size(), [&](int index) { return rows[index].size[0] * rows[index].size[1]; });
  for (size_t rank = 0; rank < rows.size(); ++rank) {
    rows[sizes[rank]].solution = tiles[rank * kernels.size() / rows.size()];
  }
  if (!retune || rows.empty()) return;
  const size_t rows_per_kernel = rows.size() / kernels.size();
  for (const size_t rank : {rows.size() / 4, rows.size() / 2}) {
    const size_t other = std::min(rank + rows_per_kernel, rows.size() - 1);
    std::swap(rows[sizes[rank]].solution, rows[sizes[other]].solution);
  }
}

void AppendTable(const FilePlan& file, const std::vector<Row>& rows, std::string& out) {
  out += rows.empty() ? "IndexOrder: null\nExactLogic: null\n"
                      : "IndexOrder: [2, 3, 0, 1]\nExactLogic:\n";
  for (const auto& [size, solution, speed] : rows) {
    absl::StrAppend(&out, "- - [", absl::StrJoin(size, ", "), "]\n  - [", solution, ", ",
                    speed / 100, ".", speed % 100, "]\n");
  }
  absl::StrAppend(&out, "RangeLogic: null\nTileSelectionIndices: null\n",
                  "PerfMetric: DeviceEfficiency\nLibraryType: ", Name(file.library_type), "\n");
}

}  // namespace

std::string WriteLogic(const FilePlan& file, bool retune) {
  Random random(file.seed);
  std::vector<Kernel> kernels = TuneKernels(file, random);
  std::vector<Row> rows = MakeRows(file, random);
  AssignSolutions(kernels, retune, rows);
  // TuneKernels() never picks this value, so the solution stays distinct.
  if (retune) kernels.front().mapping = 24;

  const Settings defaults = Settings::BuiltIn();
  std::string out;
  AppendHeader(file, defaults, out);
  AppendSolutions(file, kernels, defaults, random, out);
  AppendTable(file, rows, out);
  return out;
}

}  // namespace gemmlogic::corpus
