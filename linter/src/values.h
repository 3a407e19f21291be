// Small readings of a logic file that several rules share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/selector/predicates.h"
#include "gemmlogic/selector/table.h"

namespace gemmlogic::lint {

// A positive integer small enough for a product of four of them to fit 64 bits.
[[gnu::always_inline]] inline std::optional<int64_t> Extent(Node node) {
  const int64_t value = node.integer().value_or(0);
  if (value < 1 || value > (1 << 15)) return std::nullopt;
  return value;
}

// A list of exactly `count` extents.
template <size_t count>
[[gnu::always_inline]] inline std::optional<std::array<int64_t, count>> Extents(Node node) {
  if (node.size() != count) return std::nullopt;
  std::array<int64_t, count> extents = {};
  for (size_t i = 0; i < count; ++i) {
    const std::optional<int64_t> extent = Extent(node.item(i));
    if (!extent) return std::nullopt;
    extents[i] = *extent;
  }
  return extents;
}

inline bool IsOn(Node node) { return node.integer().value_or(0) != 0; }

// Whether the node is written, and is not `expected`.
inline bool Differs(Node node, int64_t expected) {
  return node.present() && node.integer() != expected;
}

// As ToString(), but cut short for a message.
std::string Quote(Node node);

// The same for all rows that selection cannot tell apart, in any file.
uint64_t RowIdentity(const LogicFile& file, size_t row);
Position RowPosition(const LogicFile& file, size_t row);
Node SpeedNode(const LogicFile& file, size_t row);

// Where a field of a handwritten kernel's CustomKernel block stands, or else the kernel's name.
Position KernelFieldPosition(const LogicSolution& solution, absl::string_view field);

std::vector<std::string> DeviceNames(const LogicFile& file);

// The number in a SolutionUID, if it is well formed.
std::optional<uint64_t> ParseUid(Node uid);

}  // namespace gemmlogic::lint
