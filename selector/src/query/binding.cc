#include "query/binding.h"

#include <algorithm>
#include <bit>

#include "matrix_key.h"

namespace gemmlogic {
Binding::Binding(std::shared_ptr<const Image> library, const Device& on, Behavior under,
                 const BindOptions& options)
    : image(std::move(library)),
      device(on),
      behavior(under),
      grid(options.grid),
      environment(options.environment) {
  for (const TypeRowRecord& row : image->type_rows()) {
    if (Serves(image->hardware()[row.hardware], device)) rows_.push_back(&row);
  }
  // Under each hardware row, Stream-K logic that is turned on comes before all the rest.
  std::ranges::stable_sort(rows_, {}, [this](const TypeRowRecord* row) {
    return std::pair(row->hardware, !(row->other_metric && Asks(*row)));
  });
  by_key_ = rows_;
  std::ranges::stable_sort(by_key_, {},
                           [](const TypeRowRecord* row) { return MatrixKey(row->type); });
  buckets_.resize(std::bit_ceil(2 * rows_.size() + 1));
  for (uint32_t i = 0; i < by_key_.size(); ++i) {
    const uint64_t key = MatrixKey(by_key_[i]->type);
    Bucket& bucket = buckets_[Find(key)];
    if (bucket.rows.count == 0) bucket = {key, {i, 0}};
    ++bucket.rows.count;
  }
}

size_t Binding::Find(uint64_t key) const {
  const size_t mask = buckets_.size() - 1;
  size_t at = (key * 0x9e3779b97f4a7c15) >> 48 & mask;
  while (buckets_[at].rows.count != 0 && buckets_[at].key != key) at = (at + 1) & mask;
  return at;
}

absl::Span<const TypeRowRecord* const> Binding::RowsLike(const ProblemType& type) const {
  const Slice rows = buckets_[Find(MatrixKey(type))].rows;
  return {by_key_.data() + rows.first, rows.count};
}

}  // namespace gemmlogic
