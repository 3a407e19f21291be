// Rows repeat each other's lines, so a diff of the two texts could pair the wrong ones. The splices
// say exactly what belongs together. The text is cut into pieces of whole lines that no splice
// crosses, and each piece is made in both versions.

#include "conflict_markers.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic::editor {
namespace {

// Both texts are whole lines. Those that they start or end with alike stand outside the markers.
std::string Marked(absl::string_view ours, absl::string_view theirs, absl::string_view line_end) {
  if (ours == theirs) return std::string(ours);
  const size_t alike = std::ranges::mismatch(ours, theirs).in1 - ours.begin();
  const absl::string_view head = ours.substr(0, ours.substr(0, alike).rfind('\n') + 1);
  ours.remove_prefix(head.size());
  theirs.remove_prefix(head.size());
  size_t tail = std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend()).first -
                ours.rbegin();
  const auto starts_line = [&](absl::string_view text) {
    return tail == text.size() || text[text.size() - tail - 1] == '\n';
  };
  while (tail > 0 && !(starts_line(ours) && starts_line(theirs))) --tail;
  const auto side = [&](absl::string_view text) {
    text.remove_suffix(tail);
    return absl::StrCat(text, text.empty() || absl::EndsWith(text, "\n") ? "" : line_end);
  };
  return absl::StrCat(head, "<<<<<<< ours", line_end, side(ours), "=======", line_end, side(theirs),
                      ">>>>>>> theirs", line_end, ours.substr(ours.size() - tail));
}

}  // namespace

std::string WithConflictMarkers(const YamlText& yaml, const std::vector<Splice>& ours,
                                const std::vector<Splice>& theirs) {
  const absl::string_view text = yaml.text();
  absl::Span<const Splice> rest[] = {ours, theirs};
  const auto next_begin = [&](size_t side, size_t index) {
    return index < rest[side].size() ? rest[side][index].begin : absl::string_view::npos;
  };
  const auto next_line = [&](size_t offset) {
    return std::min(text.find('\n', offset), text.size()) + 1;
  };
  std::string result;
  size_t done = 0;
  while (!rest[0].empty() || !rest[1].empty()) {
    const size_t first = std::min(next_begin(0, 0), next_begin(1, 0));
    const size_t begin = std::max(yaml.LineStart(first), done);
    size_t end = next_line(first);
    size_t taken[] = {0, 0};
    while (std::min(next_begin(0, taken[0]), next_begin(1, taken[1])) < end) {
      const size_t side = next_begin(0, taken[0]) < end ? 0 : 1;
      end = std::max(end, next_line(rest[side][taken[side]++].end));
    }
    absl::StrAppend(&result, text.substr(done, begin - done),
                    Marked(Spliced(text, rest[0].first(taken[0]), begin, end),
                           Spliced(text, rest[1].first(taken[1]), begin, end), yaml.line_end()));
    for (const size_t side : {0, 1}) rest[side].remove_prefix(taken[side]);
    done = std::min(end, text.size());
  }
  return absl::StrCat(result, text.substr(done));
}

}  // namespace gemmlogic::editor
