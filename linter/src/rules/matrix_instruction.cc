#include "gemmlogic/logic/matrix_instruction.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_join.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

using Shapes = std::vector<MatrixShape>;

class SolutionCheck {
 public:
  SolutionCheck(const CheckedFile& file, const LogicSolution& solution, Reporter& reporter)
      : file_(file), solution_(solution), in_force_(*solution.effective), reporter_(reporter) {}

  void Run(const Shapes& plain, const Shapes& xf32) const {
    const Node instruction = in_force_["MatrixInstruction"];
    const Node enabled = in_force_["EnableMatrixInstruction"];
    // From the instruction in a custom.config the build derives the other fields anew, and its long
    // form goes on with the tile.
    const bool derived = IsFromConfig(solution_, "MatrixInstruction");
    if (instruction.size() == 0) {
      if (IsOn(enabled) && !derived)
        Report("EnableMatrixInstruction", "MatrixInstruction is empty, but enabled");
      return;
    }
    if (derived) {
      const auto [m, n, k, blocks] = solution_.spec.matrix_instruction;
      if (!solution_.faulty) CheckShape({m, n, k, blocks}, UsesXf32() ? xf32 : plain);
      return;
    }
    if (!IsOn(enabled) && (enabled.present() || strict())) {
      return Report("EnableMatrixInstruction", "MatrixInstruction is set, but not enabled");
    }
    const auto numbers = Extents<4>(instruction);
    if (!numbers) {
      if (strict()) Expected("MatrixInstruction", "four positive integers");
      return;
    }
    const auto [m, n, k, blocks] = *numbers;
    const MatrixShape shape = {static_cast<int>(m), static_cast<int>(n), static_cast<int>(k),
                               static_cast<int>(blocks)};
    CheckShape(shape, UsesXf32() ? xf32 : plain);
    CheckSides(shape);
    CheckBlocks(shape);
    CheckInputs(shape);
  }

 private:
  // Classic Tensile stores fewer of the derived fields.
  bool strict() const { return file_.dialect != Dialect::kRocblas; }
  const std::optional<ProblemType>& type() const { return file_.logic.header.problem_type; }
  const Target* target() const { return file_.logic.header.target; }

  bool UsesXf32() const {
    const Node reduced = in_force_["EnableF32XdlMathOp"];
    return IsOn(in_force_["UseF32XEmulation"]) ||
           (type() && type()->xf32 && (!reduced.present() || IsOn(reduced)));
  }

  void Report(Key key, std::string message) const {
    reporter_.Report(solution_, key, std::move(message));
  }

  void Expected(Key key, const absl::AlphaNum& expected, absl::string_view reason = "") const {
    if (!strict() && !in_force_[key].present()) return;
    Report(key, absl::StrCat(key.info().name, ": expected ", expected, reason, ", found ",
                             AsYaml(in_force_[key])));
  }

  void Expect(Key key, int64_t expected, absl::string_view reason = "") const {
    if (in_force_[key].integer() != expected) Expected(key, expected, reason);
  }

  void CheckShape(const MatrixShape& shape, const Shapes& shapes) const {
    if (target() == nullptr || !type()) return;
    if (std::ranges::count(shapes, shape) == 0) {
      const auto append = [](std::string* out, const MatrixShape& one) { *out += ToString(one); };
      return Report(
          "MatrixInstruction",
          absl::StrCat(target()->name, " has no ", type()->sparse != 0 ? "sparse " : "",
                       ToString(shape), " instruction for ", Info(type()->input_a).bench_name,
                       " x ", Info(type()->input_b).bench_name, "; it has ",
                       shapes.empty() ? "none" : absl::StrJoin(shapes, ", ", append)));
    }
    // The second family of bf16 instructions, in which a thread supplies four elements.
    constexpr int kInputsOf1k = 4 * kWave64;
    const bool is_1k = type()->input_a == DataType::kBf16 && type()->sparse == 0 &&
                       target()->wavefront_size == kWave64 &&
                       shape.m * shape.k * shape.blocks == kInputsOf1k;
    if (is_1k && !IsOn(in_force_["MFMA_BF16_1K"]) && !file_.legacy() &&
        !IsFromConfig(solution_, "MatrixInstruction")) {
      Expected("MFMA_BF16_1K", "true", " for this bf16 shape");
    }
  }

  void CheckSides(const MatrixShape& shape) const {
    const bool swapped = IsOn(in_force_["SourceSwap"]) && shape.m != shape.n;
    const absl::string_view reason = swapped ? " (SourceSwap swaps M and N)" : "";
    Expect("MatrixInstM", swapped ? shape.n : shape.m, reason);
    Expect("MatrixInstN", swapped ? shape.m : shape.n, reason);
    Expect("MatrixInstK", shape.k);
    Expect("MatrixInstB", shape.blocks);
  }

  // The blocks are spread along M first, and then the waves.
  void CheckBlocks(const MatrixShape& shape) const {
    const std::optional<int64_t> blocks_m = Extent(in_force_["MatrixInstBM"]);
    const auto waves = Extents<2>(in_force_["MIWaveGroup"]);
    if (!blocks_m) Expected("MatrixInstBM", "a positive integer");
    if (!waves) Expected("MIWaveGroup", "two positive integers");
    if (!Extents<2>(in_force_["MIWaveTile"])) Expected("MIWaveTile", "two positive integers");
    if (!blocks_m || !waves || !strict()) return;

    const int64_t wave_count = (*waves)[0] * (*waves)[1];
    const int64_t slots_m = *blocks_m * (*waves)[0];
    const int64_t along_m = std::min<int64_t>(slots_m, shape.blocks);
    const std::array<int64_t, 6> block = {shape.m,      shape.n, shape.k,
                                          shape.blocks, along_m, shape.blocks / along_m};
    if (Extents<6>(in_force_["MIBlock"]) != block) {
      Expected("MIBlock", absl::StrCat("[", absl::StrJoin(block, ", "), "]"));
    }
    const int64_t waves_m = std::min(slots_m / along_m, wave_count);
    if (*waves != std::array{waves_m, wave_count / waves_m}) {
      Expected("MIWaveGroup", absl::StrCat("[", waves_m, ", ", wave_count / waves_m, "]"));
    }
  }

  void CheckInputs(const MatrixShape& shape) const {
    if (target() == nullptr || !type() || solution_.spec.wavefront_size < 1) return;
    const int64_t inputs =
        target()->has(Target::kWholeRowInputs)
            ? shape.k
            : int64_t{shape.m} * shape.k * shape.blocks / solution_.spec.wavefront_size;
    if (in_force_["MIInputPerThread"].present() || !file_.legacy())
      Expect("MIInputPerThread", inputs);
    if (in_force_["MIInputPerThreadMetadata"].present() && type()->sparse == 0) {
      Expect("MIInputPerThreadMetadata", inputs);
    }
  }

  const CheckedFile& file_;
  const LogicSolution& solution_;
  const ParameterSet& in_force_;
  Reporter& reporter_;
};

void CheckMatrixInstruction(const CheckedFile& file, Reporter& reporter) {
  const LogicHeader& header = file.logic.header;
  Shapes plain;
  Shapes xf32;
  if (header.target != nullptr && header.problem_type) {
    const ProblemType& type = *header.problem_type;
    plain = MatrixShapes(*header.target, type.input_a, type.input_b, type.sparse != 0);
    xf32 = type.input_a == DataType::kF32
               ? MatrixShapes(*header.target, DataType::kXf32, DataType::kXf32, type.sparse != 0)
               : plain;
  }
  for (const LogicSolution& solution : file.logic.solutions) {
    SolutionCheck(file, solution, reporter).Run(plain, xf32);
  }
}

}  // namespace

extern const Rule kMatrixInstruction = {
    .info =
        {
            .name = "matrix-instruction",
            .severity = Severity::kError,
            .what = "The matrix instruction does not exist on the target for these types, or the "
                    "fields derived from it disagree.",
            .why = "The kernel does not assemble. Shapes are checked by target, so 16x16x32 for "
                   "f16 passes on gfx950 and not on gfx942. With SourceSwap, MatrixInstM and "
                   "MatrixInstN are the instruction's N and M.",
            .example = "ArchitectureName: gfx942\n"
                       "# ...\n"
                       "MatrixInstruction: [16, 16, 32, 1]  # f16: gfx950 only",
            .fix = "Use a shape that the target has, and derive the other fields from it again.",
            .waivable = true,
        },
    .check_file = CheckMatrixInstruction,
};

}  // namespace gemmlogic::lint
