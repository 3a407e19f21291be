// The splices that change values and collections. yaml_text.h explains the idea.

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/internal/yaml_text.h"

namespace gemmlogic::editor {
namespace {

// Returns the offset just past the last byte before `offset` that is none of `blanks`.
size_t SkipBack(absl::string_view text, size_t offset, const char* blanks) {
  return text.substr(0, offset).find_last_not_of(blanks) + 1;
}

// Returns where the line end before the line of `offset` starts, if only spaces stand between them.
std::optional<size_t> BreakBefore(absl::string_view text, size_t offset) {
  const absl::string_view before = text.substr(0, SkipBack(text, offset, " "));
  if (!absl::EndsWith(before, "\n")) return std::nullopt;
  return before.size() - (absl::EndsWith(before, "\r\n") ? 2 : 1);
}

bool HasComment(absl::string_view text, size_t begin, size_t end) {
  return absl::StrContains(text.substr(begin, end - begin), '#');
}

std::string Joined(absl::Span<const Insertion> added, absl::string_view separator) {
  return absl::StrJoin(added, separator,
                       [](std::string* out, const Insertion& each) { *out += each.text; });
}

}  // namespace

std::string Indented(absl::string_view text, size_t columns) {
  return absl::StrReplaceAll(text, {{"\n", "\n" + std::string(columns, ' ')}});
}

std::string Spliced(absl::string_view text, absl::Span<const Splice> splices, size_t begin,
                    size_t end) {
  end = std::min(end, text.size());
  size_t most = end - begin;
  for (const Splice& splice : splices) most += splice.text.size();
  std::string result;
  result.reserve(most);
  for (const Splice& splice : splices) {
    if (splice.begin < begin || splice.end < splice.begin || splice.end > end) continue;
    result.append(text.data() + begin, splice.begin - begin).append(splice.text);
    begin = splice.end;
  }
  return std::move(result.append(text.data() + begin, end - begin));
}

void TextEdit::Put(size_t begin, size_t end, absl::string_view text, size_t column) {
  const std::string line_break = absl::StrCat(yaml_.line_end(), std::string(column, ' '));
  splices_.push_back({begin, end, absl::StrReplaceAll(text, {{"\n", line_break}})});
}

void TextEdit::Replace(Node node, absl::string_view value) {
  Put(yaml_.Offset(node.position()), yaml_.End(node), value);
}

void TextEdit::Replace(Member member, absl::string_view value) {
  const Node old = member.value();
  const bool is_block = old.size() != 0 && !yaml_.IsFlow(old);
  if (!is_block && !yaml_.IsEmpty(old)) return Replace(old, value);
  Put(yaml_.ColonEnd(member), yaml_.End(member), absl::StrCat(" ", value));
}

// A block collection cannot be empty, and `[]` may not stand in the column of its key.
void TextEdit::Clear(Node collection) {
  const absl::string_view text = yaml_.text();
  const absl::string_view empty = collection.is_sequence() ? "[]" : "{}";
  const size_t begin = yaml_.Offset(collection.position());
  const size_t end = yaml_.LineEnd(yaml_.End(collection));
  if (!BreakBefore(text, begin)) return Put(begin, end, empty);
  const size_t owner = SkipBack(text, begin, " \r\n");
  if (HasComment(text, yaml_.LineStart(owner), owner)) {
    return Put(begin, end, absl::StrCat("  ", empty));
  }
  Put(owner, end, absl::StrCat(" ", empty));
}

void TextEdit::Fill(Node sequence, absl::Span<const Insertion> added) {
  const absl::string_view text = yaml_.text();
  const size_t begin = yaml_.Offset(sequence.position());
  const size_t end = yaml_.End(sequence);
  const size_t line = yaml_.LineStart(begin);
  const size_t owner = SkipBack(text, begin, " ");
  if (!absl::EndsWith(text.substr(0, owner), ":")) {
    return Put(begin, end, Joined(added, "\n"), begin - line);
  }
  Put(owner, end, "");
  Put(yaml_.LineEnd(end), yaml_.LineEnd(end), "\n" + Joined(added, "\n"),
      text.find_first_not_of(' ', line) - line);
}

// The line end before the element goes with it, so that the last line of a file needs none.
void TextEdit::RemoveLines(Node collection, size_t index) {
  const size_t begin = yaml_.ElementStart(collection, index);
  const size_t end = yaml_.ElementEnd(collection, index);
  if (collection.is_mapping() && HasComment(yaml_.text(), end, yaml_.LineEnd(end))) {
    return Put(begin, yaml_.text().find('#', end), "");
  }
  Put(BreakBefore(yaml_.text(), begin).value_or(begin), yaml_.LineEnd(end), "");
}

void TextEdit::Rearrange(Node collection, std::vector<bool> removed,
                         absl::Span<const Insertion> added) {
  const size_t count = collection.size();
  removed.resize(count);
  if (yaml_.IsFlow(collection)) return RearrangeFlow(collection, removed, added);
  const auto first_kept =
      static_cast<size_t>(std::find(removed.begin(), removed.end(), false) - removed.begin());
  if (first_kept == count && added.empty()) return Clear(collection);

  const absl::string_view text = yaml_.text();
  const size_t start = yaml_.ElementStart(collection, 0);
  const size_t column = start - yaml_.LineStart(start);
  const auto end_of = [&](size_t index) {
    return yaml_.LineEnd(yaml_.ElementEnd(collection, index));
  };
  // If the first element goes, another takes its place, which may be behind an outer dash.
  size_t next = 0;
  if (first_kept > 0 && !added.empty() && added.front().before <= first_kept) {
    Put(start, end_of(first_kept - 1), added.front().text, column);
    added.remove_prefix(1);
    next = first_kept;
  } else if (first_kept > 0 && !BreakBefore(text, start)) {
    Put(start, text.find_first_not_of(" \r\n", end_of(first_kept - 1)), "");
    next = first_kept;
  }
  for (; next < count; ++next) {
    if (removed[next]) RemoveLines(collection, next);
  }
  for (const Insertion& each : added) {
    const size_t before = std::max(each.before, first_kept);
    const size_t at = before == 0 ? start : end_of(before - 1);
    Put(at, at, before == 0 ? each.text + "\n" : "\n" + each.text, column);
  }
}

void TextEdit::RearrangeFlow(Node collection, const std::vector<bool>& removed,
                             absl::Span<const Insertion> added) {
  const size_t count = collection.size();
  const auto start_of = [&](size_t index) { return yaml_.ElementStart(collection, index); };
  const size_t start = count == 0 ? yaml_.Offset(collection.position()) + 1 : start_of(0);
  const size_t end = count == 0 ? start : yaml_.ElementEnd(collection, count - 1);
  // A list with a line for each item goes on in that way.
  const size_t last = count == 0 ? start : start_of(count - 1);
  const bool one_a_line = collection.is_sequence() && BreakBefore(yaml_.text(), last);
  const absl::string_view separator = one_a_line ? ",\n" : ", ";
  const size_t column = last - yaml_.LineStart(last);

  size_t tail = count;  // All elements from this one on are removed.
  while (tail > 0 && removed[tail - 1]) --tail;
  if (tail == 0) return Put(start, end, Joined(added, separator), column);
  const size_t kept_end = yaml_.ElementEnd(collection, tail - 1);
  for (const Insertion& each : added) {
    const size_t at = each.before < tail ? start_of(each.before) : kept_end;
    Put(at, at,
        each.before < tail ? absl::StrCat(each.text, separator)
                           : absl::StrCat(separator, each.text),
        column);
  }
  for (size_t i = 0; i < tail; ++i) {
    if (removed[i]) Put(start_of(i), start_of(i + 1), "");
  }
  if (tail == count) return;
  // A comment keeps the comma before it, and YAML allows one comma before the bracket.
  const bool keeps_comma = HasComment(yaml_.text(), kept_end, start_of(tail));
  const size_t next = yaml_.SkipTrivia(end);
  const bool has_comma = absl::StartsWith(yaml_.text().substr(next), ",");
  Put(keeps_comma ? start_of(tail) : kept_end, keeps_comma && has_comma ? next + 1 : end, "");
}

std::vector<Splice> TextEdit::Take() && {
  std::ranges::stable_sort(
      splices_, {}, [](const Splice& splice) { return std::pair(splice.begin, splice.end); });
  return std::move(splices_);
}

}  // namespace gemmlogic::editor
