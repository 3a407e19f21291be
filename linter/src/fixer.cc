#include "fixer.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "source_lines.h"

namespace gemmlogic::lint {
namespace {

constexpr size_t kNone = absl::string_view::npos;

struct Span {
  size_t begin;
  size_t end;
};

// Just past the one-word scalar, or the flow collection without comments, that starts at `begin`.
std::optional<size_t> ValueEnd(absl::string_view text, size_t begin) {
  if (begin >= text.size()) return std::nullopt;
  const char first = text[begin];
  if (first == '[' || first == '{') {
    int depth = 0;
    for (size_t i = begin; i < text.size() && text[i] != '#'; ++i) {
      if (text[i] == '[' || text[i] == '{') ++depth;
      if ((text[i] == ']' || text[i] == '}') && --depth == 0) return i + 1;
    }
    return std::nullopt;
  }
  const size_t end = std::min(text.find_first_of(" \t\r\n,]}", begin), text.size());
  const bool dash = first == '-' && end == begin + 1;
  const bool indicator = absl::string_view("&*!|>#").find(first) != kNone;
  return end == begin || dash || indicator ? std::nullopt : std::optional(end);
}

std::optional<Span> ValueSpan(absl::string_view text, size_t begin) {
  const std::optional<size_t> end = ValueEnd(text, begin);
  if (!end) return std::nullopt;
  return Span{begin, *end};
}

// A member that has its lines to itself goes with them, but leaves its comment. One inside a flow
// mapping goes with the comma before it.
std::optional<Span> MemberSpan(absl::string_view text, size_t begin) {
  const size_t colon = text.find(':', begin);
  if (begin == 0 || colon == kNone) return std::nullopt;
  const std::optional<size_t> end = ValueEnd(text, text.find_first_not_of(" \t", colon + 1));
  const size_t before = text.find_last_not_of(" \t", begin - 1);
  if (!end || before == kNone) return std::nullopt;
  const size_t after = std::min(text.find_first_not_of(" \t\r", *end), text.size());
  const char next = after < text.size() ? text[after] : '\n';
  if (text[before] == '\n' && next == '\n')
    return Span{before + 1, std::min(after + 1, text.size())};
  if (text[before] == '\n' && next == '#') return Span{begin, after};
  const size_t comma = text.find_last_not_of(" \t\r\n", begin - 1);
  const bool closes = next == ',' || next == '}';
  if (closes && comma != kNone && text[comma] == ',') return Span{comma, *end};
  return std::nullopt;
}

// The members that count, by name.
std::vector<Member> Effective(Node mapping) {
  std::vector<Member> members;
  members.reserve(mapping.size());
  for (size_t i = mapping.size(); i-- > 0;) {
    const Member member = mapping.member(i);
    if (member.key() != Key("SolutionIndex") && member.key() != Key("ISA")) {
      members.push_back(member);
    }
  }
  std::ranges::stable_sort(members, {}, &Member::name);
  const auto overridden = std::ranges::unique(members, {}, &Member::name);
  members.erase(overridden.begin(), overridden.end());
  return members;
}

bool SameValue(Node a, Node b) {
  if (a.is_mapping() && b.is_mapping()) {
    return std::ranges::equal(Effective(a), Effective(b), [](Member x, Member y) {
      return x.name() == y.name() && SameValue(x.value(), y.value());
    });
  }
  if (a.is_sequence() && b.is_sequence()) {
    for (size_t i = 0; i < a.size(); ++i) {
      if (!SameValue(a.item(i), b.item(i))) return false;
    }
    return a.size() == b.size();
  }
  if (a.integer()) return a.integer() == b.integer();
  return a.ToCanonical() == b.ToCanonical();
}

}  // namespace

EditedText ApplyEdits(absl::string_view text, const std::vector<Finding>& findings) {
  std::vector<std::pair<Position, const Edit*>> edits;
  for (const Finding& finding : findings) {
    if (finding.edit.kind == Edit::Kind::kNone) continue;
    for (const Occurrence& occurrence : finding.occurrences) {
      edits.emplace_back(occurrence.position, &finding.edit);
    }
  }
  std::ranges::stable_sort(edits, {}, &std::pair<Position, const Edit*>::first);

  EditedText result;
  SourceLines lines(text);
  size_t copied = 0;
  for (const auto& [position, edit] : edits) {
    const size_t offset = lines.OffsetOf(position);
    const std::optional<Span> span = edit->kind == Edit::Kind::kRemoveMember
                                         ? MemberSpan(text, offset)
                                         : ValueSpan(text, offset);
    if (!span || span->begin < copied) continue;
    if (result.edits++ == 0) result.text.reserve(text.size() + text.size() / 16);
    result.text.append(text.data() + copied, span->begin - copied).append(edit->replacement);
    copied = span->end;
  }
  if (result.edits != 0) result.text.append(text.data() + copied, text.size() - copied);
  return result;
}

bool SameMeaning(const LogicFile& a, const LogicFile& b) {
  return b.faults.size() <= a.faults.size() && a.header.problem_type == b.header.problem_type &&
         std::ranges::equal(a.solutions, b.solutions, {}, &LogicSolution::fingerprint,
                            &LogicSolution::fingerprint) &&
         SameValue(a.document.root(), b.document.root());
}

}  // namespace gemmlogic::lint
