#include "query/device_classes.h"

#include <algorithm>
#include <bit>

#include "gemmlogic/selector/predicates.h"
#include "image/table_data.h"

namespace gemmlogic {

DeviceClasses::DeviceClasses(const TableData& table) {
  constexpr size_t kMostClasses = 64;
  std::vector<uint8_t> class_of(table.solutions.size());
  for (size_t slot = 0; slot < table.solutions.size(); ++slot) {
    const KernelSpec& spec = table.solutions[slot].spec;
    const auto known = std::ranges::find(
        classes_, DeviceNeeds(spec), [](const Class& each) { return DeviceNeeds(*each.example); });
    class_of[slot] = static_cast<uint8_t>(known - classes_.begin());
    if (known == classes_.end()) classes_.push_back({&spec});
    if (classes_.size() > kMostClasses) {
      classes_.clear();
      return;
    }
  }
  if (classes_.size() < 2 || !Info(table.type).answers_any_size) return;
  for (uint32_t row = 0; row < table.rows.size(); ++row) {
    classes_[class_of[table.rows.solution(row)]].rows.push_back(row);
  }
}

DeviceClasses::Usable DeviceClasses::On(const Query& query, bool cu_fallback) const {
  uint64_t mask = 0;
  size_t count = 0;
  for (size_t i = 0; i < classes_.size(); ++i) {
    if (CheckDevice(*classes_[i].example, query.device, query.behavior, cu_fallback)) continue;
    mask |= uint64_t{1} << i;
    ++count;
  }
  Usable usable;
  if (count != classes_.size()) {
    usable.classes_ = this;
    usable.mask_ = mask;
  }
  return usable;
}

std::optional<uint32_t> DeviceClasses::Usable::From(uint32_t row) const {
  std::optional<uint32_t> nearest;
  for (uint64_t mask = mask_; mask != 0; mask &= mask - 1) {
    const std::vector<uint32_t>& rows = classes_->classes_[std::countr_zero(mask)].rows;
    const auto found = std::ranges::lower_bound(rows, row);
    if (found != rows.end()) nearest = std::min(*found, nearest.value_or(*found));
  }
  return nearest;
}

std::optional<uint32_t> DeviceClasses::Usable::Before(uint32_t row) const {
  std::optional<uint32_t> nearest;
  for (uint64_t mask = mask_; mask != 0; mask &= mask - 1) {
    const std::vector<uint32_t>& rows = classes_->classes_[std::countr_zero(mask)].rows;
    const auto found = std::ranges::lower_bound(rows, row);
    if (found != rows.begin()) nearest = std::max(found[-1], nearest.value_or(0));
  }
  return nearest;
}

}  // namespace gemmlogic
