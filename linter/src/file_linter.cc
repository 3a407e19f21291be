#include "file_linter.h"

#include <algorithm>
#include <utility>

#include "collector.h"
#include "fixer.h"
#include "gate/known_bugs.h"
#include "paths.h"
#include "syntax/strict_yaml.h"

namespace gemmlogic::lint {
namespace {

// One edit can uncover another, as when a repeated key goes and leaves its twin to be respelt.
constexpr int kFixRounds = 4;

// So much is read of a file that is not named as logic. A licence may stand before its header.
constexpr size_t kOtherFileBytes = size_t{64} << 10;

class FileRun {
 public:
  FileRun(const FileLinter& linter, const Input& input)
      : linter_(linter),
        input_(input),
        rules_(linter.rules.For(input.location, linter.options)),
        read_({.behavior = linter.options.profile.value_or(Behavior()),
               .dialect = linter.options.dialect,
               .kernels = linter.kernels}),
        folders_(ReadFolders(input.location)),
        waivers_({.generated_kernels = linter.options.custom_kernels_only}) {
    if (linter.known_bugs != nullptr) waivers_.names = linter.known_bugs->NamesIn(input);
  }

  Outcome Run(FileLinter::Task task) && {
    if (input_.is_logic()) {
      ReadLogic(task);
    } else if (task >= FileLinter::Task::kCheck) {
      // One that cannot be read is still judged by its name.
      outcome_.text = FileText(input_.tree->ReadStart(*input_.file, kOtherFileBytes).value_or(""));
      CheckAsOtherFile();
    }
    return std::move(outcome_);
  }

 private:
  bool Wanted(const LogicHeader& header) const {
    return linter_.targets.empty() || header.target == nullptr ||
           std::ranges::count(linter_.targets, header.target) != 0;
  }

  // Returns whether the start of the file shows all that `task` needs to know.
  bool SettledByPeek(FileLinter::Task task) {
    const bool is_enough = task == FileLinter::Task::kPeek;
    if (linter_.targets.empty() && !is_enough) return false;
    std::optional<LogicHeader> header =
        PeekHeader(input_.tree->ReadStart(*input_.file, kHeaderBytes).value_or(""), read_);
    if (header && !Wanted(*header)) return true;
    if (!is_enough || !header || !header->problem_type) return false;
    outcome_.is_logic = true;
    outcome_.peek = std::move(header);
    return true;
  }

  CheckedFile View(const LogicFile& logic) const {
    return {logic,         BaseName(input_.location),
            folders_,      read_.dialect,
            input_.built,  input_.named,
            read_.behavior};
  }

  void ReadLogic(FileLinter::Task task) {
    if (SettledByPeek(task)) return;
    absl::StatusOr<FileText> text = FileText::Read(*input_.tree, *input_.file);
    if (!text.ok()) return ReportUnreadable(text.status());
    outcome_.text = *std::move(text);
    ParsedText parsed = ParseText(outcome_.text);
    LogicFile logic = InterpretParsed(input_.path, std::move(parsed.yaml), read_);
    if (!Wanted(logic.header)) return;

    outcome_.is_logic = true;
    outcome_.solutions = logic.solutions.size();
    if (logic.sections.architecture.present()) {
      outcome_.target = std::string(HardwareOf(logic.header).architecture);
    }
    if (task >= FileLinter::Task::kCheck) {
      Check(logic, task == FileLinter::Task::kFix);
      if (logic.document.root().present() && parsed.may_have_comments)
        CheckStrictly(parsed.regular);
    }
    if (logic.sections.architecture.present() && !waivers_.generated_kernels) {
      FileSummary& summary = outcome_.summary.emplace(Summarize(View(logic)));
      summary.path = input_.path;
      summary.location = input_.location;
      summary.with_siblings = input_.with_siblings;
    }
  }

  void Check(LogicFile& logic, bool fix) {
    FileFindings result = CheckFile(View(logic), rules_, waivers_);
    if (fix) Fix(logic, result);
    outcome_.findings = std::move(result.findings);
    outcome_.accepted = result.waived;
    if (!waivers_.names.empty() && HasEveryWaivableRule()) {
      linter_.known_bugs->MarkChecked(input_, logic, result.still_failing);
    }
    // A pipe's name says nothing.
    if (!IsLogicPath(input_.file->path) && !IsBelow(input_.location, "/dev")) CheckAsOtherFile();
  }

  void CheckStrictly(bool regular) {
    const absl::string_view text = outcome_.text.view();
    const std::optional<Fault> fault = regular ? StrictFaultOfRegularYaml(text) : StrictFault(text);
    if (fault) outcome_.findings.push_back(SyntaxFinding(*fault));
  }

  bool HasEveryWaivableRule() const {
    return !waivers_.generated_kernels && std::ranges::all_of(Rules(), [&](const RuleInfo* rule) {
      return !rule->waivable || rules_.Find(rule->name) != nullptr;
    });
  }

  // Replaces the file and both arguments, or leaves all three as they are.
  void Fix(LogicFile& logic, FileFindings& result) {
    EditedText edited = ApplyEdits(outcome_.text.view(), logic.document, result.findings);
    if (edited.edits == 0) return;
    LogicFile fixed;
    FileFindings rest;
    for (int round = 1;; ++round) {
      fixed = ReadLogicFile(input_.path, edited.text, read_);
      rest = CheckFile(View(fixed), rules_, waivers_);
      EditedText again = ApplyEdits(edited.text, fixed.document, rest.findings);
      if (again.edits == 0 || round == kFixRounds) break;
      edited = {std::move(again.text), edited.edits + again.edits};
    }
    outcome_.failure =
        SameMeaning(logic, fixed)
            ? WriteFixed(input_.path, outcome_.text.view(), edited.text)
            : absl::FailedPreconditionError(absl::StrCat(
                  input_.path, ": left as it is, since the fixes would change its meaning"));
    if (!outcome_.failure.ok()) return;
    outcome_.text = FileText(std::move(edited.text));
    outcome_.fixed = edited.edits;
    logic = std::move(fixed);
    result = std::move(rest);
  }

  void CheckAsOtherFile() {
    const absl::string_view start = outcome_.text.view().substr(0, kOtherFileBytes);
    for (Finding& finding : CheckOtherFile({start, BaseName(input_.location), folders_}, rules_)) {
      outcome_.findings.push_back(std::move(finding));
    }
  }

  void ReportUnreadable(const absl::Status& status) {
    outcome_.is_logic = true;
    outcome_.failure = status;
    outcome_.findings =
        FindingsOf(rules_, kUnreadableFile, {{.message = std::string(status.message())}});
  }

  const FileLinter& linter_;
  const Input& input_;
  const RuleSet rules_;
  const ReadOptions read_;
  const Folders folders_;
  Waivers waivers_;
  Outcome outcome_;
};

}  // namespace

Outcome FileLinter::Run(const Input& input, Task task) const {
  return FileRun(*this, input).Run(task);
}

}  // namespace gemmlogic::lint
