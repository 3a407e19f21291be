#include "diff/table_pairs.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

template <typename Record>
uint64_t HashRecords(absl::Span<const Record> records, uint64_t seed) {
  return StableHash(
      {reinterpret_cast<const char*>(records.data()), records.size() * sizeof(Record)}, seed);
}

std::vector<uint64_t> SolutionDigests(const Table& table) {
  std::vector<uint64_t> digests(table.solution_count());
  for (uint32_t slot = 0; slot < digests.size(); ++slot) {
    digests[slot] = DigestOf(table.solution(slot));
  }
  return digests;
}

// The solutions of a table without rows. Their order only breaks the ties of a ranked search.
std::vector<uint64_t> CandidateDigests(const Table& table) {
  std::vector<uint64_t> digests = SolutionDigests(table);
  if (Info(table.type()).ranked) return digests;
  const std::set<uint64_t> distinct(digests.begin(), digests.end());
  return {distinct.begin(), distinct.end()};
}

std::vector<uint64_t> RowDigests(const Table& table) {
  const std::vector<uint64_t> solutions = SolutionDigests(table);
  std::vector<uint64_t> digests(table.row_count());
  std::array<SizeKey, 2> previous = {};
  uint64_t rank = 0;  // Among rows with one key, where order decides.
  for (uint32_t index = 0; index < digests.size(); ++index) {
    const Row row = table.row(index);
    const std::array<SizeKey, 2> key = {row.size, row.upper};
    rank = key == previous ? rank + 1 : 0;
    previous = key;
    digests[index] = HashRecords<SizeKey>(key, solutions[row.solution] + rank);
  }
  return digests;
}

// Returns the indices of the digests that `others` lacks. An edit leaves most rows in their places,
// so the rows that both have at their start and at their end are not looked up.
std::vector<uint32_t> NotAmong(const std::vector<uint64_t>& digests, std::vector<uint64_t> others) {
  const auto [first, other_first] = std::ranges::mismatch(digests, others);
  const auto last = std::mismatch(digests.rbegin(), std::make_reverse_iterator(first),
                                  others.rbegin(), std::make_reverse_iterator(other_first))
                        .first.base();
  if (first != last) std::ranges::sort(others);
  std::vector<uint32_t> indices;
  for (auto digest = first; digest != last; ++digest) {
    if (std::ranges::binary_search(others, *digest)) continue;
    indices.push_back(static_cast<uint32_t>(digest - digests.begin()));
  }
  return indices;
}

// `left_out` has rising indices.
std::vector<uint64_t> WithoutRows(const std::vector<uint64_t>& digests,
                                  absl::Span<const uint32_t> left_out) {
  std::vector<uint64_t> kept;
  for (uint32_t index = 0; index < digests.size(); ++index) {
    if (!left_out.empty() && left_out.front() == index) {
      left_out.remove_prefix(1);
    } else {
      kept.push_back(digests[index]);
    }
  }
  return kept;
}

void Compare(TablePair& pair, bool asked_alike) {
  const auto digests = [](const std::optional<TablePair::Version>& version) {
    return version ? RowDigests(version->table) : std::vector<uint64_t>();
  };
  const std::vector<uint64_t> before = digests(pair.before);
  const std::vector<uint64_t> after = digests(pair.after);
  if (pair.before) pair.before->changed_rows = NotAmong(before, after);
  if (pair.after) pair.after->changed_rows = NotAmong(after, before);
  pair.searched_alike = asked_alike;
  if (!pair.before || !pair.after) return;

  const Table& old_table = pair.before->table;
  const Table& new_table = pair.after->table;
  if (pair.rows() == RowMeaning::kNearSizes && old_table.use_kd_tree() != new_table.use_kd_tree()) {
    pair.searched_alike = false;
  }
  pair.order_kept = WithoutRows(before, pair.before->changed_rows) ==
                    WithoutRows(after, pair.after->changed_rows);
  pair.equal = HasRows(pair.type()) ? before == after
                                    : CandidateDigests(old_table) == CandidateDigests(new_table);
}

std::string IdentityOf(const Table& table, Behavior behavior) {
  const ProblemType& type = table.problem_types().front();
  return absl::StrCat(Describe(table.hardware()), " ", Name(table.type()), " ",
                      static_cast<int>(type.transpose_a), static_cast<int>(type.transpose_b),
                      GroupName(type, behavior));
}

}  // namespace

uint64_t DigestOf(const Solution& solution) {
  uint64_t digest = HashRecords<KernelSpec>({&solution.spec(), 1}, solution.fingerprint());
  digest = HashRecords<ProblemType>({&solution.problem_type(), 1}, digest);
  digest = HashRecords(solution.conditions(), digest);
  if (const CustomCall* call = solution.custom_call()) {
    digest = HashRecords(solution.custom_arguments(), HashRecords<CustomCall>({call, 1}, digest));
    digest = StableHash(solution.custom_unsupported(), digest);
  }
  // The build names a generated kernel anew. Once it has, the name stands for the parameters that
  // an installed library does not state.
  return solution.installed() ? StableHash(solution.kernel_name(), digest) : digest;
}

std::vector<const TablePair::Version*> TablePair::versions() const {
  std::vector<const Version*> present;
  if (before) present.push_back(&*before);
  if (after) present.push_back(&*after);
  return present;
}

absl::StatusOr<std::vector<TablePair>> PairTables(const Sides& sides, int jobs) {
  std::vector<TablePair> pairs;
  // Tables that differ only in their performance metric share an identity, and pair up in order.
  std::map<std::pair<std::string, int>, size_t> places;
  for (const Side* side : {&sides.before, &sides.after}) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, side->library.Tables());
    std::map<std::string, int> seen;
    for (const Table& table : tables) {
      const std::string identity = IdentityOf(table, sides.after.behavior);
      const auto [place, added] = places.try_emplace({identity, seen[identity]++}, pairs.size());
      TablePair& pair = added ? pairs.emplace_back() : pairs[place->second];
      (side == &sides.before ? pair.before : pair.after) = TablePair::Version{table};
    }
  }
  const bool asked_alike = sides.before.behavior == sides.after.behavior && !DevicesDiffer(sides);
  ParallelFor(pairs.size(), jobs, [&](size_t i) { Compare(pairs[i], asked_alike); });
  return pairs;
}

}  // namespace gemmlogic::analysis
