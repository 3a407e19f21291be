#include "checks.h"

#include <algorithm>
#include <map>
#include <utility>

#include "collector.h"
#include "gemmlogic/logic/hash.h"
#include "member_pass.h"

namespace gemmlogic::lint {
namespace {

// Returns the last of `count` things in the file's order that starts at or before `position`.
template <typename Start>
std::optional<size_t> Enclosing(size_t count, Position position, Start start) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    const size_t middle = low + (high - low) / 2;
    if (start(middle) <= position) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low == 0 ? std::nullopt : std::optional(low - 1);
}

// A fault's message may hold an index, so baselines know it by its row or its solution's key.
Remark RemarkOn(const Fault& fault, const LogicFile& file) {
  Remark remark = {.at = fault.position, .message = fault.message};
  if (fault.kind == Fault::Kind::kDanglingRow || fault.kind == Fault::Kind::kRowShape) {
    const Node table = file.sections.table;
    const auto row = Enclosing(table.size(), fault.position,
                               [&](size_t index) { return table.item(index).position(); });
    if (row) remark.subject = StableHash(table.item(*row).item(0).ToCanonical());
    return remark;
  }
  remark.topic = fault.message;
  if (fault.kind != Fault::Kind::kValue && fault.kind != Fault::Kind::kKernelMissing) return remark;
  const auto index = Enclosing(file.solutions.size(), fault.position,
                               [&](size_t i) { return file.solutions[i].position(); });
  if (index && file.solutions[*index].faulty) {
    remark.solution = &file.solutions[*index];
    remark.topic = {};
    for (const Member member : remark.solution->written->node().members()) {
      if (member.position() > fault.position) continue;
      remark.topic = member.name();
      // A fault in what the solution lacks or inherits is placed at its start.
      const bool own = fault.position != remark.solution->position();
      remark.value = own ? member.value().ToCanonical() : "";
    }
  }
  return remark;
}

class RuleReporter final : public Reporter {
 public:
  RuleReporter(const ActiveRule& rule, const Waivers& waivers, Collector& collector,
               FileFindings& result)
      : rule_(rule), waivers_(waivers), collector_(collector), result_(result) {}

  void Report(Remark remark) override {
    const LogicSolution* solution = remark.solution;
    if (waivers_.generated_kernels && (solution == nullptr || !solution->spec.handwritten)) return;
    const RuleInfo& info = rule_.rule->info;
    // The rules that can be waived for one solution are those about Tensile's parameters.
    if (solution != nullptr && solution->spec.host && info.waivable) return;
    if (solution == nullptr || !info.waivable || !waivers_.names.contains(solution->name)) {
      collector_.Add(rule_, std::move(remark));
      return;
    }
    ++result_.waived;
    if (std::min(info.severity, remark.at_most) == Severity::kError) {
      result_.still_failing.emplace(solution->name);
    }
  }

 private:
  const ActiveRule& rule_;
  const Waivers& waivers_;
  Collector& collector_;
  FileFindings& result_;
};

class TreeReporter final : public Tree {
 public:
  explicit TreeReporter(Files files) : files_(std::move(files)) { std::erase(files_, nullptr); }

  const Files& files() const override { return files_; }
  void Report(const FileSummary& file, Remark remark) override {
    collectors_[&file].Add(*rule_, std::move(remark));
  }

  void Run(const ActiveRule& rule) {
    rule_ = &rule;
    rule.rule->check_tree(*this);
  }
  std::vector<Finding> Take(const FileSummary* file) { return std::move(collectors_[file]).Take(); }

 private:
  Files files_;
  const ActiveRule* rule_ = nullptr;
  std::map<const FileSummary*, Collector> collectors_;
};

}  // namespace

FileFindings CheckFile(const CheckedFile& file, const RuleSet& rules, const Waivers& waivers) {
  FileFindings result;
  Collector collector;
  // Of a file that is not YAML, or not a logic file at all, one finding is enough.
  const bool has_content =
      file.logic.sections.solutions.present() || file.logic.sections.architecture.present();
  // No rule could look at such a file, so their silence must not pass it, whichever are selected.
  const bool unread = !file.logic.sections.solutions.is_sequence();
  for (const Fault& fault : file.logic.faults) {
    const Rule* rule = *std::ranges::find(Catalog(), std::optional(fault.kind), &Rule::fault);
    const ActiveRule forced = {rule};
    const ActiveRule* active = unread ? &forced : rules.Find(rule->info.name);
    if (active != nullptr) collector.Add(*active, RemarkOn(fault, file.logic));
  }
  for (const ActiveRule& active : rules.rules()) {
    const Rule& rule = *active.rule;
    RuleReporter reporter(active, waivers, collector, result);
    if (rule.check_file != nullptr && has_content) rule.check_file(file, reporter);
  }
  if (!waivers.generated_kernels) CheckMembers(file, rules, collector);
  result.findings = std::move(collector).Take();
  return result;
}

Finding SyntaxFinding(const Fault& fault) {
  Collector collector;
  collector.Add({&kYamlSyntax},
                {.at = fault.position, .topic = fault.message, .message = fault.message});
  return std::move(std::move(collector).Take().front());
}

std::vector<Finding> CheckOtherFile(const OtherFile& file, const RuleSet& rules) {
  FileFindings result;
  Collector collector;
  const Waivers none;
  for (const ActiveRule& active : rules.rules()) {
    RuleReporter reporter(active, none, collector, result);
    if (active.rule->check_other_file != nullptr) active.rule->check_other_file(file, reporter);
  }
  return std::move(collector).Take();
}

std::vector<std::vector<Finding>> CheckTree(const Tree::Files& files, const RuleSet& rules) {
  TreeReporter reporter(files);
  for (const ActiveRule& active : rules.rules()) {
    if (active.rule->check_tree != nullptr) reporter.Run(active);
  }
  std::vector<std::vector<Finding>> findings;
  findings.reserve(files.size());
  for (const FileSummary* file : files) findings.push_back(reporter.Take(file));
  return findings;
}

}  // namespace gemmlogic::lint
