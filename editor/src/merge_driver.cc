// The steps of git's merge driver. A fingerprint depends on the header, so the headers are merged
// first, and all three files get the result. three_way.cc then merges solutions and rows. Both ways
// of resolving the conflicts are proved before they are shown between markers.

#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "conflict_markers.h"
#include "gemmlogic/internal/file_batch.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "three_way.h"

namespace gemmlogic::editor {
namespace {

// Returns null for an empty file, if it may be empty.
absl::StatusOr<SourcePtr> OpenVersion(const ThreeWayOptions& options, const std::string& file,
                                      absl::string_view role, bool may_be_empty = false) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, ReadFile(file));
  if (text.empty() && may_be_empty) return nullptr;
  SourcePtr source = std::make_shared<Source>(
      options.path.empty() ? file : absl::StrCat(options.path, " (", role, ")"), std::move(text),
      options.common.behavior);
  GEMMLOGIC_RETURN_IF_ERROR(source->Check());
  return source;
}

std::string HeaderText(const Source& source, absl::string_view name) {
  const Node value = source.HeaderValue(name);
  return value.present() ? source.yaml.Flow(value) : "";
}

// Returns `source` with the header of `model`, as far as solutions depend on it.
absl::StatusOr<SourcePtr> WithHeaderOf(const Source& model, const SourcePtr& source,
                                       const std::set<std::string>& names) {
  Plan plan(*source);
  for (const std::string& name : names) {
    if (!IsHeaderField(name) && !absl::StartsWith(name, kTypePrefix)) continue;
    if (SameValue(source->HeaderValue(name), model.HeaderValue(name))) continue;
    plan.header[name] = HeaderText(model, name);
  }
  return Apply(plan, source);
}

// The comments at the top of a file, such as its licence.
absl::string_view Preamble(const Source& source) {
  const size_t root = source.yaml.Offset(source.logic.document.root().position());
  const size_t start = source.yaml.LineStart(0);
  return absl::string_view(source.text).substr(start, source.yaml.LineStart(root) - start);
}

std::set<absl::string_view> CommentsOf(absl::string_view text) {
  std::set<absl::string_view> comments;
  for (size_t at = text.find('#'); at != absl::string_view::npos; at = text.find('#')) {
    text.remove_prefix(at);
    const absl::string_view line = text.substr(0, text.find('\n'));
    comments.insert(absl::StripTrailingAsciiWhitespace(line));
    text.remove_prefix(line.size());
  }
  return comments;
}

class Driver {
 public:
  Driver(SourcePtr ancestor, SourcePtr ours, SourcePtr theirs, FileReport& report)
      : ancestor_(std::move(ancestor)),
        ours_(std::move(ours)),
        theirs_(std::move(theirs)),
        report_(report) {}

  absl::StatusOr<std::string> Run() && {
    if (ancestor_ == nullptr || ancestor_->CheckRowNumbers().ok()) {
      GEMMLOGIC_RETURN_IF_ERROR(ours_->CheckRowNumbers());
      GEMMLOGIC_RETURN_IF_ERROR(theirs_->CheckRowNumbers());
    }
    if (ancestor_ != nullptr && !ancestor_->logic.mapping_layout() &&
        theirs_->logic.mapping_layout()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(ours_, ToMapping(ours_));
    }
    GEMMLOGIC_RETURN_IF_ERROR(MergeHeaders());
    std::array<Plan, 2> plans = PlanThreeWay(*ancestor_, *ours_, *theirs_, report_.conflicts);
    plans[0].Count(report_);
    plans[1].header = disputed_;
    std::vector<Splice> splices[2];
    std::string text;
    for (size_t i = 0; i < (report_.conflicts.empty() ? 1 : 2); ++i) {
      splices[i] = SplicesFor(plans[i]);
      text = Spliced(ours_->text, splices[i]);
      GEMMLOGIC_RETURN_IF_ERROR(Prove(plans[i], text).status());
    }
    if (!report_.conflicts.empty()) text = WithConflictMarkers(ours_->yaml, splices[0], splices[1]);
    NoteLostComments(text);
    return text;
  }

 private:
  absl::Status MergeHeaders() {
    std::set<std::string> names;
    for (const SourcePtr& source : {ours_, theirs_}) {
      for (std::string& name : source->HeaderNames()) {
        if (!absl::StartsWith(name, kDefaultPrefix)) names.insert(std::move(name));
      }
    }
    Plan plan(*ours_);
    for (const std::string& name : names) {
      const Pick pick = PickValue(ancestor_ != nullptr ? ancestor_->HeaderValue(name) : Node(),
                                  ours_->HeaderValue(name), theirs_->HeaderValue(name));
      if (pick == Pick::kOurs) continue;
      (pick == Pick::kTheirs ? plan.header : disputed_)[name] = HeaderText(*theirs_, name);
      if (pick == Pick::kTheirs) continue;
      report_.conflicts.push_back(
          {"header", absl::StrCat(name, ": ours has ", ours_->HeaderValue(name).ToString(),
                                  ", and theirs has ", theirs_->HeaderValue(name).ToString())});
    }
    plan.Count(report_);
    GEMMLOGIC_ASSIGN_OR_RETURN(ours_, Apply(plan, ours_));
    GEMMLOGIC_ASSIGN_OR_RETURN(theirs_, WithHeaderOf(*ours_, theirs_, names));
    if (ancestor_ != nullptr) {
      for (std::string& name : ancestor_->HeaderNames()) names.insert(std::move(name));
      GEMMLOGIC_ASSIGN_OR_RETURN(ancestor_, WithHeaderOf(*ours_, ancestor_, names));
      return absl::OkStatus();
    }
    // Both sides added the file, so their ancestor is one without solutions.
    Plan nothing(*ours_);
    nothing.Remove(std::vector<bool>(nothing.solutions.size(), true));
    GEMMLOGIC_ASSIGN_OR_RETURN(ancestor_, Apply(nothing, ours_));
    return absl::OkStatus();
  }

  std::vector<Splice> SplicesFor(const Plan& plan) const {
    std::vector<Splice> splices = SplicesOf(plan);
    const absl::string_view preamble = Preamble(*ours_);
    if (preamble == Preamble(*ancestor_) && preamble != Preamble(*theirs_) &&
        ours_->yaml.line_end() == theirs_->yaml.line_end()) {
      const size_t start = ours_->yaml.LineStart(0);
      splices.insert(splices.begin(),
                     {start, start + preamble.size(), std::string(Preamble(*theirs_))});
    }
    return splices;
  }

  // Their comments come along with the solutions and rows that they added. No other has a place.
  void NoteLostComments(absl::string_view merged) {
    std::set<absl::string_view> known = CommentsOf(ancestor_->text);
    known.merge(CommentsOf(merged));
    for (const absl::string_view comment : CommentsOf(theirs_->text)) {
      if (known.contains(comment)) continue;
      report_.notes.push_back("a comment of theirs is not carried over: " + Printable(comment));
    }
  }

  SourcePtr ancestor_;
  SourcePtr ours_;
  SourcePtr theirs_;
  FileReport& report_;
  // Their values of the header fields that are in conflict.
  Values disputed_;
};

}  // namespace

absl::StatusOr<Report> MergeThreeWay(const ThreeWayOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(SourcePtr ancestor, OpenVersion(options, options.ancestor, "ancestor",
                                                             /*may_be_empty=*/true));
  GEMMLOGIC_ASSIGN_OR_RETURN(const SourcePtr ours, OpenVersion(options, options.ours, "ours"));
  GEMMLOGIC_ASSIGN_OR_RETURN(SourcePtr theirs, OpenVersion(options, options.theirs, "theirs"));
  FileReport report = {.path = options.path.empty() ? options.ours : options.path};
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text,
                             Driver(std::move(ancestor), ours, std::move(theirs), report).Run());
  report.changed = text != ours->text;
  FileBatch batch(options.common.dry_run);
  if (report.changed) GEMMLOGIC_RETURN_IF_ERROR(batch.Add(options.ours, ours->text, text));
  GEMMLOGIC_RETURN_IF_ERROR(batch.Commit());
  return Report{options.common.dry_run, {std::move(report)}};
}

}  // namespace gemmlogic::editor
