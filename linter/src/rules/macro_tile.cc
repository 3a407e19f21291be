#include "absl/strings/str_join.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

struct Side {
  Key tile;
  Key instruction;
  Key blocks;
};
constexpr Side kSides[] = {{"MacroTile0", "MatrixInstM", "MatrixInstBM"},
                           {"MacroTile1", "MatrixInstN", "MatrixInstBN"}};

void CheckSide(const LogicSolution& solution, size_t index, Reporter& reporter) {
  const Side& side = kSides[index];
  const bool matrix = solution["MatrixInstruction"].size() != 0;
  const Node factors[] = {matrix ? solution[side.instruction] : solution["WorkGroup"].item(index),
                          matrix ? solution[side.blocks] : solution["ThreadTile"].item(index),
                          solution["MIWaveTile"].item(index), solution["MIWaveGroup"].item(index)};
  // Without a matrix instruction there are no factors for waves.
  constexpr size_t kWaveFactors = 2;
  const size_t count = std::size(factors) - (matrix ? 0 : kWaveFactors);
  int64_t expected = 1;
  for (size_t i = 0; i < count; ++i) expected *= Extent(factors[i]).value_or(0);
  if (expected == 0 || !Differs(solution[side.tile], expected)) return;
  reporter.Report(
      solution, side.tile,
      absl::StrCat(side.tile.info().name, " is ", AsYaml(solution[side.tile]), ", but ",
                   matrix ? absl::StrCat(side.instruction.info().name, " x ",
                                         side.blocks.info().name, " x MIWaveTile x MIWaveGroup")
                          : "WorkGroup x ThreadTile",
                   " is ", expected));
}

// The matrix parameters of a handwritten kernel may be placeholders.
void CheckHandwrittenTile(const CheckedFile& file, const LogicSolution& solution,
                          Reporter& reporter) {
  if (!solution.custom || solution.custom->call.inferred || solution.faulty) return;
  const KernelSpec& spec = solution.spec;
  const std::array<int32_t, 3> tile = {spec.macro_tile_m, spec.macro_tile_n, spec.depth_u};
  if (solution.custom->call.macro_tile == tile) return;
  const std::optional<ProblemType>& type = file.logic.header.problem_type;
  const bool scaled = type && (type->mx_block_a != 0 || type->mx_block_b != 0);
  reporter.Report({.at = KernelFieldPosition(solution, "macrotile"),
                   .solution = &solution,
                   .topic = "CustomKernel",
                   .value = absl::StrJoin(solution.custom->call.macro_tile, "x"),
                   .message = absl::StrCat("the kernel's macrotile is ",
                                           absl::StrJoin(solution.custom->call.macro_tile, "x"),
                                           ", but MacroTile0, MacroTile1 and DepthU are ",
                                           absl::StrJoin(tile, "x")),
                   .at_most = scaled ? Severity::kError : Severity::kWarning});
}

void CheckMacroTile(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    if (solution.spec.handwritten) {
      CheckHandwrittenTile(file, solution, reporter);
    } else {
      CheckSide(solution, 0, reporter);
      CheckSide(solution, 1, reporter);
    }
  }
}

}  // namespace

extern const Rule kMacroTile = {
    .info =
        {
            .name = "macro-tile",
            .severity = Severity::kError,
            .what = "The macro tile is not what the other parameters make it.",
            .why = "The build derives the tile anew, so the kernel that ships is not the one that "
                   "the file shows. A handwritten kernel's `macrotile` sets its launch grid, and "
                   "has to be the tile that selection reckons with; without MX scales a difference "
                   "is a warning.",
            .example = "MatrixInstruction: [16, 16, 16, 1]\n"
                       "MIWaveTile: [4, 4]\n"
                       "MIWaveGroup: [2, 2]\n"
                       "MacroTile0: 256  # 16 x 4 x 2 is 128",
            .fix = "Restore the parameters that were tuned, or derive the tile from them again.",
            .waivable = true,
        },
    .check_file = CheckMacroTile,
};

}  // namespace gemmlogic::lint
