// The YAML of hipBLASLt's and rocBLAS's profile logs and of `hipblaslt-bench --yaml`. A log is no
// YAML document, so each entry is cut out of it and parsed alone.
#include <algorithm>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"
#include "shapes/settings.h"
#include "shapes/shape_scan.h"

namespace gemmlogic::analysis {
namespace {

size_t Indent(absl::string_view line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

// Whether `text` starts with a `key:` that is the name of a field.
bool StartsWithField(absl::string_view text) {
  const size_t colon = text.find(':');
  const absl::string_view key = absl::StripAsciiWhitespace(text.substr(0, colon));
  return colon != absl::string_view::npos && !absl::StrContains(key, ' ') &&
         FindField(key) != nullptr;
}

bool HasKey(absl::string_view entry, absl::string_view key) {
  for (absl::string_view before : {" ", "{", ","}) {
    if (absl::StrContains(entry, absl::StrCat(before, key, ":"))) return true;
  }
  return false;
}

// `{ M: 1, ... }` after any prefix, on as many indented lines as it takes.
absl::string_view TakeFlowEntry(ShapeScan& scan, size_t brace) {
  for (absl::string_view last = scan.line().substr(brace); !absl::StrContains(last, '}');) {
    last = scan.Following().value_or("");
    if (absl::StrContains(last, '{') || (Indent(last) == 0 && !absl::StartsWith(last, "}"))) break;
    scan.TakeFollowing();
  }
  const absl::string_view entry = scan.Record().substr(brace);
  const size_t end = entry.find('}');
  return end == absl::string_view::npos ? entry : entry.substr(0, end + 1);
}

// `- M: 1` and the lines that are indented below it, among which may be blank ones and comments.
absl::string_view TakeBlockEntry(ShapeScan& scan) {
  while (const std::optional<absl::string_view> next = scan.Following()) {
    const size_t indent = Indent(*next);
    if (indent <= Indent(scan.line()) && indent < next->size() && (*next)[indent] != '#') break;
    scan.TakeFollowing();
  }
  return scan.Record();
}

absl::StatusOr<std::vector<Shape>> ReadEntry(absl::string_view entry, ShapeScan& scan) {
  // Some builds wrote entries without key or value: `scaleB: 0, : , : , gradient: false`.
  const ParsedYaml parsed =
      ParseYaml(absl::StrReplaceAll(entry, {{", : ", ""}, {"\r\n", "\n"}, {"\r", "\n"}}));
  if (parsed.fault) return absl::InvalidArgumentError(parsed.fault->message);
  const Node root = parsed.document.root();
  Settings settings;
  for (const Member member : (root.is_sequence() ? root.item(0) : root).members()) {
    const Node value = member.value();
    if (!value.has_value()) continue;
    settings.Set(scan.Lookup(member.name()),
                 value.kind() == NodeKind::kString ? std::string(value.text()) : value.ToString());
  }
  GEMMLOGIC_RETURN_IF_ERROR(settings.RequireSizes());
  return settings.ToShapes(settings.Has("rocblas_function") ? Defaults::kRocblas
                                                            : Defaults::kBench);
}

bool LooksLikeGemm(absl::string_view entry) {
  if (HasKey(entry, "rocblas_function")) return absl::StrContains(entry, "gemm");
  return (HasKey(entry, "function") && absl::StrContains(entry, "matmul")) ||
         (HasKey(entry, "M") && HasKey(entry, "N")) || (HasKey(entry, "m") && HasKey(entry, "n"));
}

}  // namespace

bool ReadProfileEntry(ShapeScan& scan) {
  const absl::string_view line = scan.line();
  absl::string_view item = line.substr(Indent(line));
  const bool is_item = absl::ConsumePrefix(&item, "- ");
  const size_t brace = line.find('{');
  absl::string_view entry;
  if (brace != absl::string_view::npos && (is_item || StartsWithField(line.substr(brace + 1)))) {
    entry = TakeFlowEntry(scan, brace);
  } else if (is_item && StartsWithField(item)) {
    entry = TakeBlockEntry(scan);
  } else {
    return false;
  }
  if (LooksLikeGemm(entry)) scan.Add(ReadEntry(entry, scan));
  return true;
}

}  // namespace gemmlogic::analysis
