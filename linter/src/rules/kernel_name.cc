#include <array>
#include <charconv>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "rule.h"
#include "type_name.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// MT has three numbers, and MI at least as many.
constexpr size_t kTokenNumbers = 3;

// A token such as MT128x64x32.
struct Token {
  std::array<int64_t, 4> numbers = {};
  size_t count = 0;  // 0 if the name has no such token.
  absl::string_view text;
};

Token ParseToken(absl::string_view name, absl::string_view start) {
  if (!absl::StartsWith(name, start)) return {};
  Token token;
  const char* next = name.data() + start.size();
  const char* const end = name.data() + name.size();
  while (token.count < token.numbers.size()) {
    const auto [rest, error] = std::from_chars(next, end, token.numbers[token.count++]);
    if (error != std::errc()) return {};
    token.text = name.substr(1, rest - name.data() - 1);
    if (rest == end || *rest != 'x') break;
    next = rest + 1;
  }
  return token;
}

// Returns what is wrong with a name's tokens, or an empty string. Old names have K in MI, between N
// and the blocks.
std::string WrongTokens(absl::string_view name, const KernelSpec& spec) {
  name.remove_prefix(TileStart(name));
  const Token tile = ParseToken(name, "_MT");
  if (tile.count != kTokenNumbers) return "";
  if (tile.numbers != std::array<int64_t, 4>{spec.macro_tile_m, spec.macro_tile_n, spec.depth_u}) {
    return absl::StrCat("says ", tile.text, ", but MacroTile0, MacroTile1 and DepthU are ",
                        spec.macro_tile_m, "x", spec.macro_tile_n, "x", spec.depth_u);
  }
  const Token instruction = ParseToken(name.substr(tile.text.size() + 1), "_MI");
  const auto [m, n, k, blocks] = spec.matrix_instruction;
  using Numbers = std::array<int64_t, 4>;
  if (instruction.count < kTokenNumbers || instruction.numbers == Numbers{m, n, blocks} ||
      instruction.numbers == Numbers{m, n, k, blocks} ||
      (spec.handwritten && instruction.numbers == Numbers{m, n, k})) {
    return "";
  }
  return absl::StrCat("says ", instruction.text, ", but MatrixInstruction is [",
                      m == 0 ? "" : absl::StrJoin(spec.matrix_instruction, ", "), "]");
}

void CheckHandwrittenNames(const CheckedFile& file, const LogicSolution& solution,
                           Reporter& reporter) {
  const auto report = [&](const std::string& message) {
    reporter.Report({.at = KernelFieldPosition(solution, "name"),
                     .solution = &solution,
                     .topic = "CustomKernel",
                     .value = std::string(solution.kernel_name),
                     .message = absl::StrCat("the kernel's ", message)});
  };
  if (const std::string wrong = WrongTokens(solution.kernel_name, solution.spec); !wrong.empty()) {
    report("name " + wrong);
  }
  if (solution.source != nullptr) {
    const absl::string_view symbol = solution.source->kernel()[".name"].text();
    if (!symbol.empty() && symbol != solution.kernel_name) {
      report(absl::StrCat("source defines ", symbol, " instead"));
    }
  }
  for (const Key key : {Key("CustomKernelName"), Key("KernelNameMin"), Key("SolutionNameMin")}) {
    const absl::string_view name = (*solution.written)[key].text();
    // Older files keep a name that was generated for the kernel's parameters.
    const bool generated =
        key != Key("CustomKernelName") && (file.legacy() || absl::StartsWith(name, "Cijk_"));
    if (name.empty() || generated || name == solution.kernel_name) continue;
    reporter.Report(solution, key,
                    absl::StrCat(key.info().name, " is not the handwritten kernel's name, ",
                                 solution.kernel_name));
  }
}

void CheckKernelName(const CheckedFile& file, Reporter& reporter) {
  for (const LogicSolution& solution : file.logic.solutions) {
    if (solution.faulty) continue;
    for (const Key key : {Key("KernelNameMin"), Key("SolutionNameMin")}) {
      const std::string wrong = WrongTokens((*solution.written)[key].text(), solution.spec);
      if (!wrong.empty()) reporter.Report(solution, key, absl::StrCat(key.info().name, " ", wrong));
    }
    if (solution.spec.handwritten) CheckHandwrittenNames(file, solution, reporter);
  }
}

}  // namespace

extern const Rule kKernelName = {
    .info =
        {
            .name = "kernel-name",
            .severity = Severity::kError,
            .what = "A name's MT or MI token contradicts the parameters, or a handwritten kernel's "
                    "names disagree.",
            .why = "One of the two was edited without the other. Tuning files, known-bugs lists "
                   "and profiles go by the name, and a handwritten kernel that is launched with "
                   "another tile than its own computes the wrong result.",
            .example = "KernelNameMin: Cijk_Ailk_Bljk_HHS_BH_MT128x128x32_MI16x16x1_SN\n"
                       "MacroTile0: 256",
            .fix = "Restore the parameters, or have the names generated again.",
            .waivable = true,
        },
    .check_file = CheckKernelName,
};

}  // namespace gemmlogic::lint
