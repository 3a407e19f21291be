// The solutions of a table, grouped by what they ask of a device.
//
// One setting, such as WorkGroupMappingXCC 8 on 228 CUs, can lock a device out of nearly a whole
// table. Every search there would turn down thousands of solutions, one by one and for one reason.
// Solutions that ask the same are all locked out or none is, and a table has few such classes, so a
// search that goes far asks once for each class and passes over the rows of those that fail.
#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "gemmlogic/logic/kernel_spec.h"
#include "gemmlogic/selector/query.h"

namespace gemmlogic {

struct TableData;

// Returns all that CheckDevice() reads of a kernel.
inline auto DeviceNeeds(const KernelSpec& spec) {
  return std::tuple(spec.xcc, spec.xcc_group, spec.schedule == Schedule::kStreamKDynamic);
}

class DeviceClasses {
 public:
  // The classes that one device is not locked out of.
  class Usable {
   public:
    // These return whether nothing is known to be locked out, and whether everything is.
    bool all() const { return classes_ == nullptr; }
    bool none() const { return mask_ == 0; }

    // These return the nearest usable row, of `row` and those after it or of the rows before it, or
    // nothing if there is none. They are for tables that answer any size, where all() is false.
    std::optional<uint32_t> From(uint32_t row) const;
    std::optional<uint32_t> Before(uint32_t row) const;

   private:
    friend class DeviceClasses;

    const DeviceClasses* classes_ = nullptr;
    uint64_t mask_ = ~uint64_t{0};
  };

  DeviceClasses() = default;
  explicit DeviceClasses(const TableData& table);

  // `cu_fallback` is as CheckDevice() takes it.
  Usable On(const Query& query, bool cu_fallback) const;

 private:
  struct Class {
    const KernelSpec* example;
    std::vector<uint32_t> rows;  // They are listed only if there are several classes.
  };

  std::vector<Class> classes_;  // There are none if there would be more than a mask has bits.
};

}  // namespace gemmlogic
