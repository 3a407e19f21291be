#include <algorithm>
#include <climits>

#include "gemmlogic/logic/arithmetic.h"
#include "rule.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

// Returns the bytes of one tile of A and one of B, where those pass through LDS.
uint64_t TileBytes(const LogicSolution& solution, const ProblemType& type) {
  const auto bytes = [&](Key bypass, int side, DataType stored, DataType input, bool sparse) {
    if (IsOn(solution[bypass])) return uint64_t{0};
    const uint64_t dense =
        Product(side, solution.spec.depth_u, std::min(Bits(stored), Bits(input))) / CHAR_BIT;
    return sparse ? dense / 2 : dense;  // A sparse operand stores every second element.
  };
  return Sum(bytes("DirectToVgprA", solution.spec.macro_tile_m, type.a, type.input_a,
                   type.sparse == kSparseA),
             bytes("DirectToVgprB", solution.spec.macro_tile_n, type.b, type.input_b,
                   type.sparse == kSparseB));
}

void CheckLdsUse(const LogicHeader& header, const LogicSolution& solution, Reporter& reporter) {
  const int64_t own_limit = solution["MaxLDS"].integer().value_or(-1);
  const bool capped = own_limit > 0 && own_limit < header.target->lds_bytes;
  const int64_t limit = capped ? own_limit : header.target->lds_bytes;
  const auto report = [&](Key key, absl::string_view subject, const absl::AlphaNum& bytes,
                          Severity severity) {
    reporter.Report({.at = solution.PositionOf(key),
                     .solution = &solution,
                     .topic = key.info().name,
                     .value = absl::StrCat(bytes),
                     .message = absl::StrCat(
                         subject, " ", bytes, " bytes of LDS, but ",
                         capped ? "MaxLDS is " : absl::StrCat(header.target->name, " has "), limit),
                     .at_most = severity});
  };
  const KernelSpec& spec = solution.spec;
  const Node stored = solution["LdsNumBytes"];
  const Key key = stored.present() ? Key("LdsNumBytes") : Key("LdsNumElements");
  if (spec.lds_bytes > limit) {
    report(key, spec.handwritten ? "the kernel's source declares" : "the kernel needs",
           spec.lds_bytes, Severity::kError);
  } else if (stored.integer() > limit) {
    report(key, "LdsNumBytes, which a handwritten kernel does not go by, claims", *stored.integer(),
           Severity::kWarning);
  } else if (!spec.handwritten && header.problem_type) {
    const uint64_t tiles = TileBytes(solution, *header.problem_type);
    if (tiles > static_cast<uint64_t>(limit))
      report("DepthU", "the tiles of A and B need", tiles, Severity::kError);
  }
}

void CheckLdsCapacity(const CheckedFile& file, Reporter& reporter) {
  if (file.logic.header.target == nullptr) return;
  for (const LogicSolution& solution : file.logic.solutions) {
    if (!solution.faulty) CheckLdsUse(file.logic.header, solution, reporter);
  }
}

}  // namespace

extern const Rule kLdsCapacity = {
    .info =
        {
            .name = "lds-capacity",
            .severity = Severity::kError,
            .what = "A kernel needs more LDS than the target, or its own MaxLDS, allows.",
            .why = "It cannot be built or launched. Since LdsNumBytes can be stale, the tiles of A "
                   "and B alone have to fit too. For a handwritten kernel its source decides, and "
                   "the figure in the logic is only worth a warning.",
            .example = "ArchitectureName: gfx942\n"
                       "# ...\n"
                       "LdsNumBytes: 133120  # tuned on gfx950",
            .fix = "Use a smaller tile or DepthU, or a single LDS buffer.",
            .waivable = true,
        },
    .check_file = CheckLdsCapacity,
};

}  // namespace gemmlogic::lint
