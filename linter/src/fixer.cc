#include "fixer.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "gemmlogic/internal/file_batch.h"
#include "gemmlogic/internal/yaml_text.h"
#include "gemmlogic/logic/status_macros.h"
#include "rules/solution_index.h"

namespace gemmlogic::lint {
namespace {

// Walks a document, and makes the edits whose places it meets.
class EditFinder {
 public:
  EditFinder(absl::string_view text, const std::vector<Finding>& findings) : yaml_(text) {
    for (const Finding& finding : findings) {
      if (finding.edit.kind == Edit::Kind::kNone) continue;
      for (const Occurrence& occurrence : finding.occurrences) {
        edits_.try_emplace({occurrence.position, finding.edit.kind}, &finding.edit);
      }
    }
  }

  EditedText Run(const Document& document) && {
    if (yaml_.FindUneditable(document)) return {};
    Visit(document.root());
    if (count_ == 0) return {};
    return {editor::Spliced(yaml_.text(), std::move(edit_).Take()), count_};
  }

 private:
  // A value with a comment inside it is left for its author.
  bool MayChange(Node value) const {
    return !yaml_.IsEmpty(value) && !absl::StrContains(yaml_.Raw(value), '#');
  }

  void Visit(Node node) {
    const auto edit = edits_.find({node.position(), Edit::Kind::kReplaceValue});
    if (edit != edits_.end() && (node.size() == 0 || yaml_.IsFlow(node)) && MayChange(node)) {
      edit_.Replace(node, edit->second->replacement);
      ++count_;
      return;
    }
    for (const Node item : node.items()) Visit(item);
    std::vector<bool> removed;
    for (size_t i = 0; node.is_mapping() && i < node.size(); ++i) {
      const Member member = node.member(i);
      if (edits_.contains({member.position(), Edit::Kind::kRemoveMember}) &&
          MayChange(member.value())) {
        removed.resize(node.size());
        removed[i] = true;
        ++count_;
      } else {
        Visit(member.value());
      }
    }
    if (!removed.empty()) edit_.Rearrange(node, std::move(removed), {});
  }

  const editor::YamlText yaml_;
  editor::TextEdit edit_{yaml_};
  std::map<std::pair<Position, Edit::Kind>, const Edit*> edits_;
  uint64_t count_ = 0;
};

// Returns the members that decide what a mapping means, in the order of their names.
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
  return editor::SameValue(a, b);
}

}  // namespace

EditedText ApplyEdits(absl::string_view text, const Document& document,
                      const std::vector<Finding>& findings) {
  const auto has_edit = [](const Finding& finding) {
    return finding.edit.kind != Edit::Kind::kNone;
  };
  if (std::ranges::none_of(findings, has_edit) || std::ranges::any_of(findings, DoubtsRows))
    return {};
  return EditFinder(text, findings).Run(document);
}

absl::Status WriteFixed(const std::string& path, absl::string_view old_text,
                        absl::string_view text) {
  editor::FileBatch batch;
  GEMMLOGIC_RETURN_IF_ERROR(batch.Add(path, old_text, text));
  return batch.Commit();
}

bool SameMeaning(const LogicFile& a, const LogicFile& b) {
  return b.faults.size() <= a.faults.size() && a.header.problem_type == b.header.problem_type &&
         std::ranges::equal(a.solutions, b.solutions, {}, &LogicSolution::fingerprint,
                            &LogicSolution::fingerprint) &&
         SameValue(a.document.root(), b.document.root());
}

}  // namespace gemmlogic::lint
