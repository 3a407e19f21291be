#include "gemmlogic/linter/rule_info.h"

namespace gemmlogic::lint {

absl::string_view Name(Severity severity) {
  constexpr absl::string_view kNames[] = {"note", "warning", "error"};
  return kNames[static_cast<size_t>(severity)];
}

std::optional<Severity> ParseSeverity(absl::string_view name) {
  for (const Severity severity : {Severity::kNote, Severity::kWarning, Severity::kError}) {
    if (Name(severity) == name) return severity;
  }
  return std::nullopt;
}

}  // namespace gemmlogic::lint
