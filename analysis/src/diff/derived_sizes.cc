#include "diff/derived_sizes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>

#include "diff/size_keys.h"
#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::analysis {
namespace {

// In a table with more rows, only the changed ones are compared if they alone can change an answer:
// each size is asked for every type and device, so all would cost more than reading the table.
constexpr uint32_t kManyRows = 50'000;

SizeKey With(SizeKey size, size_t axis, int64_t value) {
  size[axis] = value;
  return size;
}

SizeKey Fitted(SizeKey size, const Solution& solution) {
  const SizeKey multiples = MultiplesOf(solution);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    size[axis] = RoundToMultiple(size[axis], multiples[axis]);
  }
  return size;
}

// Around `size`: one that the solution's multiples allow, and for each of them one that fails it.
void AddMultiples(const SizeKey& size, const Solution& solution, std::vector<SizeKey>& sizes) {
  const SizeKey multiples = MultiplesOf(solution);
  const SizeKey fitting = Fitted(size, solution);
  sizes.push_back(fitting);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    if (multiples[axis] > 1) sizes.push_back(With(fitting, axis, fitting[axis] - 1));
  }
}

// M and N round up to a cell, so its key is its last size. K goes to the nearest row.
void AddGridBoundaries(const Table& table, uint32_t index, std::vector<SizeKey>& sizes) {
  const Row row = BoundedRow(table, index);
  const SizeKey& key = row.size;
  AddMultiples(key, table.solution(row.solution), sizes);
  for (const size_t axis : {kM, kN}) sizes.push_back(With(key, axis, key[axis] + 1));
  if (key[kBatch] > 1) sizes.push_back(With(key, kBatch, key[kBatch] + 1));
  for (const uint32_t neighbor : {index - 1, index + 1}) {
    if (neighbor >= table.row_count()) continue;
    const SizeKey other = BoundedRow(table, neighbor).size;
    if (other == key || With(other, kK, key[kK]) != key) continue;
    const int64_t middle = (key[kK] + other[kK]) / 2;
    sizes.push_back(With(key, kK, middle));
    sizes.push_back(With(key, kK, middle + 1));
  }
}

void AddRangeBoundaries(const Table& table, uint32_t index, std::vector<SizeKey>& sizes) {
  const Row row = BoundedRow(table, index);
  sizes.push_back(row.size);
  sizes.push_back(row.upper);
  AddMultiples(row.upper, table.solution(row.solution), sizes);
  for (size_t axis = 0; axis < kAxes; ++axis) {
    sizes.push_back(With(row.size, axis, row.size[axis] - 1));
    sizes.push_back(With(row.upper, axis, row.upper[axis] + 1));
  }
}

// A table without rows has no keys, so it is asked at sizes from the smallest to the large.
void AddLadder(std::vector<SizeKey>& sizes) {
  constexpr std::array<int64_t, 7> kSteps = {1, 16, 64, 256, 1024, 4096, 16384};
  constexpr std::array<int64_t, 3> kDepths = {64, 1024, 8192};
  for (const int64_t m : kSteps) {
    for (const int64_t n : kSteps) {
      for (const int64_t k : kDepths) sizes.push_back({m, n, 1, k});
    }
  }
}

// Visits all rows of a small table. Of a large one it visits the changed rows, and if the sides
// search it differently also one in `stride` of the others.
void ForEachRow(const TablePair& pair, const TablePair::Version& version, uint32_t stride,
                auto visit) {
  const uint32_t rows = version.table.row_count();
  if (rows <= kManyRows) {
    stride = 1;
  } else {
    for (const uint32_t index : version.changed_rows) visit(index);
    if (pair.searched_alike) return;
  }
  for (uint32_t index = 0; index < rows; index += stride) visit(index);
}

void AddBoundaries(const TablePair& pair, const TablePair::Version& version,
                   std::vector<SizeKey>& sizes) {
  const Table& table = version.table;
  const uint32_t stride = table.row_count() / kManyRows + 1;
  switch (Info(table.type()).rows) {
    case RowMeaning::kNoRows:
      AddLadder(sizes);
      break;
    case RowMeaning::kRange:
      ForEachRow(pair, version, stride,
                 [&](uint32_t index) { AddRangeBoundaries(table, index, sizes); });
      break;
    case RowMeaning::kNearSizes:
      ForEachRow(pair, version, stride,
                 [&](uint32_t index) { AddGridBoundaries(table, index, sizes); });
      break;
    case RowMeaning::kExactSize:
      break;  // Its keys are all the sizes that it answers.
  }
}

}  // namespace

SizeKey MultiplesOf(const Solution& solution) {
  const KernelSpec& spec = solution.spec();
  return {spec.multiple_m, spec.multiple_n, 1, spec.multiple_k};
}

std::vector<SizeKey> OwnSizes(const Table& table, uint32_t index) {
  const Row row = BoundedRow(table, index);
  if (Info(table.type()).keyed_by_size()) return {row.size};
  std::vector<SizeKey> sizes = {row.size, row.upper};
  const SizeKey fitting = Fitted(row.upper, table.solution(row.solution));
  if (std::ranges::equal(row.size, fitting, std::less_equal())) sizes.push_back(fitting);
  return sizes;
}

std::vector<SizeKey> KeySizes(const TablePairs& pairs, size_t most_unchanged) {
  std::vector<SizeKey> sizes;
  const auto add = [&](const Table& table, uint32_t index) {
    if (const SizeKey key = table.row(index).size; IsSizeKey(key)) sizes.push_back(key);
  };
  std::vector<Table> unchanged;
  uint64_t unchanged_rows = 0;
  for (const TablePair* pair : pairs) {
    if (!Info(pair->type()).keyed_by_size()) continue;
    if (pair->same()) {
      if (pair->after->table.row_count() > kManyRows) continue;
      unchanged_rows += unchanged.emplace_back(pair->after->table).row_count();
      continue;
    }
    for (const TablePair::Version* version : pair->versions()) {
      ForEachRow(*pair, *version, /*stride=*/1,
                 [&](uint32_t index) { add(version->table, index); });
    }
  }
  const auto stride = static_cast<uint32_t>(CeilDiv(unchanged_rows, most_unchanged));
  for (const Table& table : unchanged) {
    for (uint32_t index = 0; index < table.row_count(); index += stride) add(table, index);
  }
  SortUnique(sizes);
  return sizes;
}

std::vector<SizeKey> BoundarySizes(const TablePairs& pairs, const std::vector<SizeKey>& keys) {
  std::vector<SizeKey> sizes;
  for (const TablePair* pair : pairs) {
    if (pair->same()) continue;
    for (const TablePair::Version* version : pair->versions())
      AddBoundaries(*pair, *version, sizes);
  }
  SortUnique(sizes);
  std::erase_if(sizes, [&](const SizeKey& size) {
    return !IsSizeKey(size) || std::ranges::binary_search(keys, size);
  });
  return sizes;
}

}  // namespace gemmlogic::analysis
