// Small readings of a logic file that several rules share.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::lint {

// These two items of a file in the list layout may be mappings.
inline constexpr size_t kVersionItem = 0;
inline constexpr size_t kHardwareItem = 2;

// The threads in a wave of GCN and CDNA.
inline constexpr int kWave64 = 64;

// A product of four numbers up to this fits 64 bits.
inline constexpr int64_t kLargestExtent = 1 << 15;

// Returns the integer in `node` if it is from 1 to kLargestExtent, and otherwise nothing.
// Node::integer() says why this and Extents() are forced inline.
[[gnu::always_inline]] inline std::optional<int64_t> Extent(Node node) {
  const int64_t value = node.integer().value_or(0);
  if (value < 1 || value > kLargestExtent) return std::nullopt;
  return value;
}

// Returns the items of `node` if it is a list of exactly `count` extents, and otherwise nothing.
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

// Returns whether `node` is true or an integer other than 0. An absent node is off.
inline bool IsOn(Node node) { return node.integer().value_or(0) != 0; }

// Returns whether `node` is present and is not `expected`.
inline bool Differs(Node node, int64_t expected) {
  return node.present() && node.integer() != expected;
}

// Returns whether the value in force for `key` comes from the custom.config of a handwritten
// kernel.
inline bool IsFromConfig(const LogicSolution& solution, Key key) {
  return solution.effective != solution.written && solution.effective->own(key).present();
}

// Returns `node` as YAML for a message, cut short if it is long, or "absent" if it is not there.
std::string AsYaml(Node node);

// Returns a digest that is the same for all rows that selection cannot tell apart, in any file.
// Here and below, `row` is an index into LogicFile::rows.
uint64_t RowIdentity(const LogicFile& file, size_t row);

// Returns where the size of a row stands.
Position RowPosition(const LogicFile& file, size_t row);

// Returns the speed of a row as it is written.
Node SpeedNode(const LogicFile& file, size_t row);

// Returns where `field` stands in a handwritten kernel's CustomKernel block, or where the kernel's
// name stands if there is no such field.
Position KernelFieldPosition(const LogicSolution& solution, absl::string_view field);

// Returns the items of DeviceNames as they are written, or none if that is no list.
std::vector<std::string> DeviceNames(const LogicFile& file);

// A SolutionUID is "0u" and up to eleven digits.
inline constexpr size_t kLongestUid = 13;

// Returns the number in the text of a SolutionUID, or nothing if that is empty or malformed.
std::optional<uint64_t> ParseUid(absl::string_view text);

}  // namespace gemmlogic::lint
