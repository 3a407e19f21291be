// Runs the rules' check_member hooks. A large file has thousands of solutions with hundreds of
// members each, but few distinct members, and the document gives equal ones the same Member::id().
// So the hooks judge a member only the first time that its id is seen, and the verdict is kept in
// an array by id: either the member is clean, or it has a list of hits. A hit holds its line
// relative to the member's, so it can be repeated wherever the member stands again.
//
//   line  member            what is done
//   10    - DepthU: 32      It is judged, and is clean.
//   11      NumThraeds: 64  It is judged, and has one hit, 0 lines below its start.
//   12    - DepthU: 32      It is known to be clean, and is passed over.
//   13      NumThraeds: 64  Its hit is repeated at line 13 + 0, for the second solution.
//
// The result is one unknown-key finding with two occurrences.

#include "member_pass.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/types/span.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

class MemberPass final : private Reporter {
 public:
  MemberPass(const CheckedFile& file, const RuleSet& rules, Collector& collector)
      : file_(file), collector_(collector) {
    for (const ActiveRule& active : rules.rules()) {
      if (active.rule->check_member != nullptr) rules_.push_back(&active);
    }
  }

  void Run() {
    if (rules_.empty()) return;
    const LogicFile& logic = file_.logic;
    JudgeAll(Section::kProblemType, logic.sections.problem_type);
    JudgeAll(Section::kDefaultSolution, logic.sections.default_solution);
    verdicts_.resize(logic.document.entry_count(), kUnjudged);
    for (const LogicSolution& solution : logic.solutions) {
      solution_ = &solution;
      subject_ = static_cast<uint32_t>(SubjectOf(solution));
      const auto members = solution.written->node().members();
      for (const uint32_t i : NotClean(members)) {
        const Member member = members[i];
        if (const uint32_t verdict = verdicts_[member.id()]; verdict == kUnjudged) {
          Remember(member);
        } else if (verdict != kClean) {
          Replay(verdict, member);
        }
      }
      if (solution.source != nullptr) JudgeConfig(solution.source->config());
    }
  }

 private:
  // A hit is a remark, placed from the line of its solution's member.
  struct Hit {
    uint32_t finding;
    Position offset;
    uint32_t value;
    bool last;  // This is true for the last hit of a member.
  };

  using Members = decltype(Node().members());

  // Any other verdict is the index of a member's first hit.
  static constexpr uint32_t kUnjudged = UINT32_MAX;
  static constexpr uint32_t kClean = UINT32_MAX - 1;

  // Returns the indices of the members that are not known to be clean. Which those are follows no
  // pattern, and not branching on it saves 1% of a full lint.
  absl::Span<const uint32_t> NotClean(const Members& members) {
    if (pending_.size() < members.size) pending_.resize(members.size);
    const uint32_t* verdicts = verdicts_.data();
    uint32_t* pending = pending_.data();
    size_t count = 0;
    for (uint32_t i = 0; i < members.size; ++i) {
      pending[count] = i;
      count += verdicts[members[i].id()] == kClean ? 0 : 1;
    }
    return {pending, count};
  }

  void Report(Remark remark) override {
    remark.solution = solution_;
    remark.value = member_.value().ToCanonical();
    if (in_config_) {
      // The place is in another file, which --fix leaves alone and the build checks in its own way.
      remark.at = KernelFieldPosition(*solution_, "name");
      remark.message =
          absl::StrCat("in the custom.config of ", solution_->source->path, ", ", remark.message);
      remark.at_most = std::min(remark.at_most, Severity::kWarning);
      remark.edit = {};
      collector_.Add(*rule_, std::move(remark));
      return;
    }
    const Position offset = {remark.at.line - line_, remark.at.column};
    const uint32_t value = DigestOfValue(remark.value);
    hits_.push_back({collector_.Add(*rule_, std::move(remark)), offset, value, false});
  }

  // A custom.config also describes its kernel, with keys that are no parameters.
  void JudgeConfig(Node config) {
    constexpr absl::string_view kDescriptions[] = {"Features", "ProblemType", "Source", "Version"};
    in_config_ = true;
    for (const Member member : config.members()) {
      if (std::ranges::count(kDescriptions, member.name()) == 0) Judge(Section::kConfig, member);
    }
    in_config_ = false;
  }

  void Judge(Section section, Member member) {
    for (const ActiveRule* active : rules_) {
      rule_ = active;
      member_ = member;
      active->rule->check_member(file_, section, member, *this);
    }
    if (section == Section::kProblemType || section == Section::kSupport) return;
    if (member.key() == Key("ProblemType")) JudgeAll(Section::kProblemType, member.value());
    if (member.key() == Key("InternalSupportParams")) JudgeAll(Section::kSupport, member.value());
  }

  void JudgeAll(Section section, Node mapping) {
    for (const Member member : mapping.members()) Judge(section, member);
  }

  void Remember(Member member) {
    const size_t first = hits_.size();
    line_ = member.position().line;
    Judge(Section::kSolution, member);
    const bool clean = hits_.size() == first;
    if (!clean) hits_.back().last = true;
    verdicts_[member.id()] = clean ? kClean : static_cast<uint32_t>(first);
  }

  void Replay(uint32_t first, Member member) {
    for (const Hit* hit = &hits_[first];; ++hit) {
      const Position position = {member.position().line + hit->offset.line, hit->offset.column};
      collector_.Repeat(hit->finding, {position, subject_, hit->value});
      if (hit->last) return;
    }
  }

  const CheckedFile& file_;
  Collector& collector_;
  std::vector<const ActiveRule*> rules_;
  std::vector<uint32_t> verdicts_;  // By Member::id().
  std::vector<Hit> hits_;
  std::vector<uint32_t> pending_;

  // What is being judged.
  const ActiveRule* rule_ = nullptr;
  const LogicSolution* solution_ = nullptr;
  Member member_;
  bool in_config_ = false;
  uint32_t subject_ = 0;
  uint32_t line_ = 0;
};

}  // namespace

void CheckMembers(const CheckedFile& file, const RuleSet& rules, Collector& collector) {
  MemberPass(file, rules, collector).Run();
}

}  // namespace gemmlogic::lint
