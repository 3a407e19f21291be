#include "query/binding.h"

#include <algorithm>
#include <bit>

namespace gemmlogic {

Binding::Binding(std::shared_ptr<const Image> library, const Device& on, Behavior under,
                 const BindOptions& options)
    : image(std::move(library)),
      device(on),
      behavior(under),
      grid(options.grid),
      environment(options.environment) {
  std::vector<const TypeRowRecord*> serving;
  for (const TypeRowRecord& row : image->type_rows()) {
    if (Serves(image->hardware()[row.hardware], device)) serving.push_back(&row);
  }
  // Under each hardware row, Stream-K logic that is turned on comes before all the rest.
  std::ranges::stable_sort(serving, {}, [this](const TypeRowRecord* row) {
    return std::pair(row->hardware, !(row->other_metric && Asks(*row)));
  });
  rows_.reserve(serving.size());
  buckets_.resize(std::bit_ceil(2 * serving.size() + 1));
  for (const TypeRowRecord* row : serving) {
    uint8_t ranked = 0;
    for (uint32_t i = 0; i < row->sections.count; ++i) {
      if (Info(image->sections()[row->sections.first + i].type).ranked)
        ranked |= static_cast<uint8_t>(1U << i);
    }
    rows_.push_back({row->type, row->sections,
                     static_cast<uint32_t>(row - image->type_rows().data()), ranked, Asks(*row),
                     IsCuFallback(image->hardware()[row->hardware], device, behavior)});
    Bucket& bucket = buckets_[Find(RowKey(row->type))];
    bucket.key = RowKey(row->type);
    ++bucket.rows.count;
  }
  // Each bucket's run is filled from its end, which keeps the order of the search.
  uint32_t end = 0;
  for (Bucket& bucket : buckets_) bucket.rows.first = end += bucket.rows.count;
  by_key_.resize(rows_.size());
  for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
    by_key_[--buckets_[Find(RowKey(row->type))].rows.first] = *row;
  }
}

}  // namespace gemmlogic
