#include "values.h"

#include "absl/strings/match.h"
#include "gemmlogic/logic/hash.h"

namespace gemmlogic::lint {
namespace {

uint64_t DigestOf(const SizeKey& size, uint64_t seed) {
  return StableHash({reinterpret_cast<const char*>(size.data()), sizeof size}, seed);
}

}  // namespace

std::string AsYaml(Node node) {
  constexpr size_t kLongest = 120;
  std::string text = node.present() ? node.ToString() : "absent";
  if (text.size() > kLongest) text.replace(kLongest, std::string::npos, "...");
  return text;
}

uint64_t RowIdentity(const LogicFile& file, size_t row) {
  uint64_t seed = 0;
  if (row < file.upper_bounds.size()) {
    seed = DigestOf(file.upper_bounds[row], 0);
  } else if (file.header.problem_type && file.header.problem_type->fused_all_to_all) {
    // The key goes on, with the world's size and the extent.
    seed = StableHash(file.RowNode(file.rows[row]).item(0).ToCanonical());
  }
  return DigestOf(file.rows[row].size, seed);
}

Position RowPosition(const LogicFile& file, size_t row) {
  return file.RowNode(file.rows[row]).item(0).position();
}

Node SpeedNode(const LogicFile& file, size_t row) {
  return file.RowNode(file.rows[row]).item(1).item(1);
}

Position KernelFieldPosition(const LogicSolution& solution, absl::string_view field) {
  const Node block = (*solution.written)["CustomKernel"];
  const Node node = block[field].present() ? block[field] : block["name"];
  return node.present() ? node.position() : solution.PositionOf("CustomKernelName");
}

std::vector<std::string> DeviceNames(const LogicFile& file) {
  std::vector<std::string> names;
  for (const Node name : file.sections.device_names.items()) names.emplace_back(name.text());
  return names;
}

std::optional<uint64_t> ParseUid(absl::string_view text) {
  constexpr absl::string_view kDigits =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  if (text.size() <= 2 || !absl::StartsWithIgnoreCase(text, "0u") || text[2] == '0') {
    return std::nullopt;
  }
  uint64_t value = 0;
  for (const char letter : text.substr(2)) {
    const size_t digit = kDigits.find(letter);
    if (digit == absl::string_view::npos || __builtin_mul_overflow(value, kDigits.size(), &value) ||
        __builtin_add_overflow(value, digit, &value)) {
      return std::nullopt;
    }
  }
  return value;
}

}  // namespace gemmlogic::lint
