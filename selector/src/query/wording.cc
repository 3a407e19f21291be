#include "gemmlogic/selector/wording.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

// With this GlobalSplitU, the split is chosen for each problem.
constexpr int kAutomaticSplit = -1;

std::string Place(const Solution& solution, uint32_t line) {
  return solution.installed() ? std::string(solution.file())
                              : absl::StrCat(solution.file(), ":", line);
}

// The solution that passed the most predicates.
std::string ClosestCandidate(const Trace& trace) {
  const Trace::Candidate* closest = nullptr;
  for (const Trace::RowVisit& row : trace.rows) {
    for (const Trace::TableVisit& table : row.tables) {
      for (const Trace::Candidate& candidate : table.candidates) {
        if (closest == nullptr || candidate.rejection.predicate > closest->rejection.predicate) {
          closest = &candidate;
        }
      }
    }
  }
  return closest == nullptr ? ""
                            : absl::StrCat(DescribeCandidate(*closest), ": ",
                                           DescribeWithName(closest->rejection));
}

std::string Unserved(const Library& library, const Device& device) {
  std::vector<std::string> others;
  for (const Hardware& hardware : library.hardware()) others.push_back(Describe(hardware));
  return absl::StrCat("no logic serves ", DeviceName(device), " (", device.target->name, ", ",
                      CountedCus(device.cu_count), ")",
                      others.empty() ? "" : "; there is logic for ", absl::StrJoin(others, "; "),
                      library.installed() ? "; `gemmlogic doctor` tells what is missing" : "");
}

}  // namespace

std::string DescribeTile(const Solution& solution) {
  const KernelSpec& spec = solution.spec();
  std::string text = absl::StrCat(spec.macro_tile_m, "x", spec.macro_tile_n, "x", spec.depth_u);
  if (spec.host) {
    // Callers put this text into Markdown and CSV as it is, so only a plain name can be part of it.
    const absl::string_view name = solution.kernel_name();
    const bool plain =
        std::ranges::all_of(name, [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
    return absl::StrCat(text == "1x1x1" ? "" : text + " ", "host kernel", plain ? " " : "",
                        plain ? name : "");
  }
  if (spec.persistent()) {
    absl::StrAppend(&text, spec.stream_k() ? " Stream-K" : " persistent");
  } else if (spec.global_split_u == kAutomaticSplit) {
    absl::StrAppend(&text, " split-K auto");
  } else if (spec.global_split_u > 1) {
    absl::StrAppend(&text, " split-K ", spec.global_split_u);
  }
  return text;
}

std::string DescribeRow(const Row& row) {
  const auto bound = [](int64_t value) { return value == kUnbounded ? "" : absl::StrCat(value); };
  std::string text = "[";
  for (size_t i = 0; i < row.size.size(); ++i) {
    absl::StrAppend(&text, i == 0 ? "" : ", ", bound(row.size[i]));
    if (row.upper[i] != row.size[i] || row.size[i] == kUnbounded) {
      absl::StrAppend(&text, "..", bound(row.upper[i]));
    }
  }
  return text + "]";
}

std::string DescribeCandidate(const Trace::Candidate& candidate) {
  const Solution& solution = candidate.solution;
  std::string text =
      absl::StrCat("solution ", solution.position(), " (", DescribeTile(solution), ")");
  if (candidate.row == Choice::kNoRow) {
    return absl::StrCat(text, " at ", Place(solution, solution.line()));
  }
  const Row row = solution.table().row(candidate.row);
  return absl::StrCat(text, " by row ", DescribeRow(row), " at ", Place(solution, row.line));
}

std::string DescribeWithName(const Rejection& rejection) {
  return absl::StrCat(Describe(rejection), " (", Name(rejection.predicate), ")");
}

absl::StatusOr<std::string> DescribeClosest(const Library& library, const Selector& selector,
                                            const Problem& problem) {
  Trace trace;
  Choice choice;
  GEMMLOGIC_RETURN_IF_ERROR(selector.Top(problem, {&choice, 1}, &trace).status());
  if (trace.rows.empty()) return Unserved(library, selector.device());
  std::string text = ClosestCandidate(trace);
  if (text.empty()) {
    const auto nearness = [](const Trace::RowVisit& row) {
      return std::pair(!row.rejection, row.rejection.predicate);
    };
    const Trace::RowVisit& row = *std::ranges::max_element(trace.rows, {}, nearness);
    text = absl::StrCat("the logic for ", Summary(*row.type), ": ",
                        row.rejection ? DescribeWithName(row.rejection)
                                      : "none of its tables has a row for this size");
  }
  return text;
}

}  // namespace gemmlogic
