#include "import/timings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/limits.h"
#include "notes.h"

namespace gemmlogic::analysis {
namespace {

using RowsOfSize = std::vector<const Measurement*>;

float MedianOf(std::vector<double>& times) {
  std::ranges::sort(times);
  return static_cast<float>((times[(times.size() - 1) / 2] + times[times.size() / 2]) / 2);
}

TimedSize TimeSize(const RowsOfSize& rows, const Results& results,
                   const std::vector<bool>& of_type) {
  constexpr float kUntimedFactor = 1.25;
  TimedSize size = {
      .problem = (*std::ranges::min_element(rows, {}, &Measurement::problem))->problem,
      .seconds = std::vector<float>(results.kernels.size()),
      .fastest = kCannotCompute};
  size.problem.workspace = UINT64_MAX;
  std::map<uint32_t, std::vector<double>> repeats;
  for (const Measurement* row : rows) repeats[row->kernel].push_back(row->seconds);
  for (auto& [kernel, times] : repeats) {
    size.seconds[kernel] = MedianOf(times);
    size.fastest = std::min(size.fastest, size.seconds[kernel]);
  }
  size.untimed_loss = std::log(kUntimedFactor * std::ranges::max(size.seconds) / size.fastest);
  for (size_t kernel = 0; kernel < results.kernels.size(); ++kernel) {
    const bool could =
        of_type[kernel] && HasMultiplesFor(results.kernels[kernel], SizeKeyOf(size.problem));
    const float untimed = could ? size.untimed_loss : kCannotCompute;
    const float seconds = size.seconds[kernel];
    size.losses.push_back(seconds != 0 ? std::log(seconds / size.fastest) : untimed);
  }
  return size;
}

// Says where the rows tell more apart than logic can.
void NoteLostDetail(const RowsOfSize& rows, Notes* notes) {
  const Problem& first = rows.front()->problem;
  if (std::ranges::any_of(rows, [&](const Measurement* row) { return row->problem != first; })) {
    AddNote(notes,
            "rows with one type and size count as repeats, although some differ in a field such as "
            "lda or splitk");
  }
  if (first.workspace != Problem().workspace) {
    AddNote(notes,
            "`workspace` is what a problem offers, and has no effect; what a kernel needs goes in "
            "needs_workspace");
  }
  if (first.activation != Activation::kNone) {
    AddNote(notes, "a kernel that was timed with one activation is offered for the others too");
  }
}

}  // namespace

absl::StatusOr<std::vector<Timings>> Tabulate(const Results& results, Notes* notes) {
  using TypeBytes = std::array<uint8_t, sizeof(ProblemType)>;
  std::map<TypeBytes, std::map<SizeKey, RowsOfSize>> grouped;
  uint64_t size_count = 0;
  for (const Measurement& row : results.rows) {
    RowsOfSize& rows = grouped[std::bit_cast<TypeBytes>(row.type)][SizeKeyOf(row.problem)];
    if (rows.empty()) ++size_count;
    rows.push_back(&row);
  }
  if (size_count * results.kernels.size() > limits::kTimings) {
    return absl::InvalidArgumentError(absl::StrCat(size_count, " sizes times ",
                                                   results.kernels.size(),
                                                   " kernels are more than ", limits::kTimings));
  }
  std::vector<Timings> all;
  for (const auto& [type, sizes] : grouped) {
    std::vector<bool> of_type(results.kernels.size());
    for (const auto& [size, rows] : sizes) {
      for (const Measurement* row : rows) of_type[row->kernel] = true;
      NoteLostDetail(rows, notes);
    }
    Timings& timings = all.emplace_back(Timings{std::bit_cast<ProblemType>(type)});
    for (const auto& [size, rows] : sizes)
      timings.sizes.push_back(TimeSize(rows, results, of_type));
  }
  return all;
}

}  // namespace gemmlogic::analysis
