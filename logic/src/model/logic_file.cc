#include "gemmlogic/logic/logic_file.h"

#include <charconv>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"

namespace gemmlogic {
namespace {

template <typename T>
std::optional<T> ParseHex(absl::string_view text) {
  T value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, 16);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

}  // namespace

absl::Status LogicFile::status() const {
  return faults.empty() ? absl::OkStatus() : ToStatus(path, faults.front());
}

absl::Status ToStatus(absl::string_view path, const Fault& fault) {
  return absl::InvalidArgumentError(absl::StrCat(path, ":", fault.position.line, ":",
                                                 fault.position.column, ": ", fault.message));
}

// In 2024 an absent SupportUserArgs was true for the solutions, yet false for their group's name.
std::string GroupName(const LogicHeader& header, Behavior behavior) {
  ProblemType type = *header.problem_type;
  if (!header.states_user_args && !behavior.has(Switch::kTargetDefaults)) type.user_args = false;
  return GroupName(type, behavior);
}

MergeKey MergeKeyOf(const LogicFile& file, Behavior behavior) {
  const LogicHeader& header = file.header;
  const ProblemType& type = *header.problem_type;
  return {std::string(header.target != nullptr ? header.target->name : header.architecture),
          header.cu_count,
          header.chip_ids,
          type.transpose_a,
          type.transpose_b,
          file.perf_metric,
          GroupName(header, behavior)};
}

std::optional<uint16_t> ParseChipId(absl::string_view device_name) {
  if (!absl::ConsumePrefix(&device_name, "Device ")) return std::nullopt;
  return ParseHex<uint16_t>(absl::StripAsciiWhitespace(device_name));
}

std::string FormatFingerprint(uint64_t fingerprint) {
  return absl::StrCat(absl::Hex(fingerprint, absl::kZeroPad16));
}

std::optional<uint64_t> ParseFingerprint(absl::string_view text) {
  return text.size() == 16 ? ParseHex<uint64_t>(text) : std::nullopt;
}

}  // namespace gemmlogic
