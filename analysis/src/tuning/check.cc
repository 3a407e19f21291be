#include <map>
#include <utility>

#include "absl/strings/str_cat.h"
#include "binding.h"
#include "gemmlogic/analysis/tuning.h"
#include "gemmlogic/logic/status_macros.h"
#include "tuning/overrides.h"

namespace gemmlogic::analysis {
namespace {

using Verdict = RowCheck::Verdict;

class Checker {
 public:
  Checker(const TuningFile& file, Overrides overrides)
      : file_(file), overrides_(std::move(overrides)) {}

  // To be called in the file's order.
  absl::StatusOr<RowCheck> Check(const TunedRow& row, const Selector& selector) {
    const Shape& shape = file_.ShapeOf(row);
    RowCheck check = {.row = file_.Summarize(row),
                      .behavior = selector.behavior(),
                      .environment = selector.environment()};
    GEMMLOGIC_RETURN_IF_ERROR(FindRivals(row, selector, check));
    if (row.winner != TunedRow::Winner::kHipblaslt) {
      return Judged(check, Verdict::kForeign, "its winner is not a hipBLASLt solution");
    }

    check.solution = overrides_.indices().Find(*selector.device().target, row.index);
    Admission trial;
    if (check.solution) {
      GEMMLOGIC_ASSIGN_OR_RETURN(trial, selector.Admit(*check.solution, shape.problem));
      check.accepts = !trial.rejection;
    }
    if (const absl::string_view why = file_.WhyIgnored(row); !why.empty()) {
      return Judged(check, Verdict::kIgnored, why);
    }
    if (!check.solution) {
      return Judged(
          check, Verdict::kMissing,
          absl::StrCat("no ", selector.device().target->name, " solution has this index"));
    }
    if (!file_.NamesAgree(row, *check.solution)) {
      return Judged(check, Verdict::kRenamed,
                    "the index is not that of the kernel that the row names");
    }
    if (trial.rejection) return Judged(check, Verdict::kRejected, Describe(trial.rejection));
    if (check.shadowed_by != 0) {
      return Judged(
          check, Verdict::kShadowed,
          absl::StrCat("line ", check.shadowed_by, " has the same key and ",
                       check.shadowed_by < shape.line ? "comes first" : "is tried first"));
    }
    return check;
  }

 private:
  static RowCheck Judged(RowCheck check, Verdict verdict, absl::string_view reason) {
    check.verdict = verdict;
    check.reason = std::string(reason);
    return check;
  }

  absl::Status FindRivals(const TunedRow& row, const Selector& selector, RowCheck& check) {
    const Shape& shape = file_.ShapeOf(row);
    if (row.format == TunedRow::Format::kTunableOp) {
      // PyTorch keeps the first row of a problem, whether or not its solution works.
      const auto [first, is_new] = first_lines_.try_emplace(shape.problem, shape.line);
      if (!is_new) check.shadowed_by = first->second;
    } else {
      GEMMLOGIC_ASSIGN_OR_RETURN(check.shadowed_by,
                                 overrides_.ShadowOf(selector, shape.problem, shape.line));
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Overrides::Match> rival,
                                 overrides_.Find(selector, shape.problem, shape.line));
      if (rival) {
        check.without = rival->choice;
        check.without_line = rival->line;
        return absl::OkStatus();
      }
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(check.without, selector.Best(shape.problem));
    return absl::OkStatus();
  }

  const TuningFile& file_;
  Overrides overrides_;
  std::map<Problem, uint32_t> first_lines_;
};

}  // namespace

absl::string_view Name(Verdict verdict) {
  constexpr absl::string_view kNames[] = {"foreign",  "ignored",  "missing", "renamed",
                                          "rejected", "shadowed", "ok"};
  return kNames[static_cast<int>(verdict)];
}

absl::StatusOr<TuningCheck> CheckTuning(const std::string& path, const std::string& name,
                                        const TuningCheckOptions& options, Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(TuningFile file, TuningFile::Read(path, options.device, notes));
  for (Shape& shape : file.content.shapes) shape.problem.workspace = options.workspace;
  GEMMLOGIC_ASSIGN_OR_RETURN(const Library library,
                             file.OpenLibraryFor(name, options.library, notes));
  GEMMLOGIC_ASSIGN_OR_RETURN(GlobalIndices indices, GlobalIndices::Of(library, notes));
  Checker checker(file, Overrides(file, std::move(indices), library.behavior()));
  TuningCheck result = {.library = library, .unreadable_rows = file.unreadable_rows()};
  Selectors selectors(library, options.library);
  for (const TunedRow& row : file.content.tuned) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector,
                               selectors.For(file.DeviceOf(row), file.ShapeOf(row)));
    GEMMLOGIC_ASSIGN_OR_RETURN(result.rows.emplace_back(), checker.Check(row, selector));
  }
  return result;
}

}  // namespace gemmlogic::analysis
