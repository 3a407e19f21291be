#include "diff/given_shapes.h"

#include <array>
#include <map>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "diff/proof.h"
#include "gemmlogic/launch/plan.h"
#include "gemmlogic/logic/arithmetic.h"
#include "gemmlogic/logic/status_macros.h"
#include "in_blocks.h"
#include "shapes/shape_lists.h"

namespace gemmlogic::analysis {
namespace {

// Given problems that have not changed, and about which there is one thing to say.
class Noteworthy {
 public:
  void Add(const Problem& problem, const Device& device, absl::string_view detail = "") {
    if (count_++ > 0) return;
    first_ = absl::StrCat(DescribeProblem(problem), " on ", DeviceName(device),
                          detail.empty() ? "" : ": ", detail);
  }
  void Append(const Noteworthy& later) {
    if (count_ == 0) first_ = later.first_;
    count_ += later.count_;
  }
  void Mention(absl::string_view what, Notes& notes) const {
    if (count_ == 0) return;
    notes.push_back(absl::StrCat(what, ": ", count_, " of the problems, such as ", first_, "."));
  }

 private:
  uint64_t count_ = 0;
  std::string first_;
};

enum Topic : uint8_t { kUnanswered, kSamePool, kRefused, kRelaunched, kUnmatched, kTopics };
using Topics = std::array<Noteworthy, kTopics>;

// What a block of shapes has shown.
struct GivenBlock {
  struct Changed {
    size_t shape;
    const Comparer* comparer;
    Outcome before;
    Outcome after;
  };

  std::vector<Changed> changed;
  // The problems and calls that each comparer was asked.
  std::map<const Comparer*, std::pair<uint64_t, uint64_t>> compared;
  Topics topics;
};

absl::Status InspectUnchanged(Comparer& comparer, const Problem& problem, const Answers& answers,
                              Topics& topics) {
  const ComparedDevice& on = comparer.on();
  std::optional<Choice> choice = answers.after;
  if (!choice) {
    GEMMLOGIC_ASSIGN_OR_RETURN(choice, comparer.after().Find(problem));
  }
  if (!choice) {
    topics[kUnanswered].Add(problem, on.device);
    return absl::OkStatus();
  }
  if (choice->unranked) topics[kSamePool].Add(problem, on.device);
  const std::string refusal = WhyCannotLaunch(on.after, *choice, problem);
  if (!refusal.empty()) topics[kRefused].Add(problem, on.device, refusal);
  GEMMLOGIC_ASSIGN_OR_RETURN(const Likeness likeness, LikenessOf(on, problem, answers));
  if (likeness == Likeness::kLaunchInDoubt) topics[kRelaunched].Add(problem, on.device);
  if (likeness == Likeness::kKernelInDoubt) topics[kUnmatched].Add(problem, on.device);
  return absl::OkStatus();
}

class GivenComparison {
 public:
  GivenComparison(PackedShapes shapes, Findings& findings)
      : shapes_(std::move(shapes)), findings_(findings) {}

  absl::StatusOr<Topics> Run(int jobs) {
    for (const Shape& kind : shapes_.kinds()) {
      std::vector<Comparer*>& comparers = comparers_.emplace_back();
      for (const Device& device : findings_.report().DevicesFor(kind)) {
        GEMMLOGIC_ASSIGN_OR_RETURN(comparers.emplace_back(), findings_.ComparerFor(device, kind));
      }
    }
    GEMMLOGIC_RETURN_IF_ERROR(InBlocks<GivenBlock>(
        shapes_.size(), jobs, [&](size_t index, GivenBlock& block) { return Ask(index, block); },
        [&](const GivenBlock& block) { Collect(block); }));
    return topics_;
  }

 private:
  absl::Status Ask(size_t index, GivenBlock& block) const {
    const Shape shape = shapes_[index];
    const Problem& problem = shape.problem;
    for (Comparer* comparer : comparers_[shapes_.KindOf(index)]) {
      auto& [problems, calls] = block.compared[comparer];
      ++problems;
      calls = Sum(calls, shape.calls);
      GEMMLOGIC_ASSIGN_OR_RETURN(const Answers answers, comparer->Compare(problem));
      if (answers.changed) {
        block.changed.push_back({index, comparer,
                                 OutcomeOf(answers.before, comparer->on().before, problem),
                                 OutcomeOf(answers.after, comparer->on().after, problem)});
      } else {
        GEMMLOGIC_RETURN_IF_ERROR(InspectUnchanged(*comparer, problem, answers, block.topics));
      }
    }
    return absl::OkStatus();
  }

  void Collect(const GivenBlock& block) {
    for (const auto& [comparer, count] : block.compared) {
      findings_.CountCompared(comparer->on().device, count.first, count.second);
    }
    for (size_t topic = 0; topic < kTopics; ++topic) topics_[topic].Append(block.topics[topic]);
    TransitionSet found;
    for (const auto& [index, comparer, before, after] : block.changed) {
      const Shape shape = shapes_[index];
      found.Between(before, after)
          .changes.push_back({SizeKeyOf(shape.problem),
                              /*devices=*/1, StudyOf(shape, *comparer), RowOf(before.choice),
                              RowOf(after.choice)});
    }
    findings_.Add(std::move(found));
  }

  // Shapes that differ only in their sizes share a study. In a log each has its own strides, and
  // looking among all their studies would double the memory, so only the latest are remembered.
  uint32_t StudyOf(const Shape& shape, const Comparer& comparer) {
    constexpr size_t kMostRemembered = 4096;
    if (recent_studies_.size() == kMostRemembered) recent_studies_.clear();
    std::vector<Study>& studies = findings_.report().studies;
    const auto [place, added] = recent_studies_.try_emplace(
        {&comparer, shape.calls, Study{shape.problem}.At({})}, studies.size());
    if (added) {
      const ComparedDevice& on = comparer.on();
      studies.push_back({shape.problem, {on.device}, shape.calls, on.after.environment()});
    }
    return place->second;
  }

  const PackedShapes shapes_;
  Findings& findings_;
  std::vector<std::vector<Comparer*>> comparers_;  // By the kind of shape.
  std::map<std::tuple<const Comparer*, uint64_t, Problem>, uint32_t> recent_studies_;
  Topics topics_;
};

}  // namespace

absl::StatusOr<UnchangedShapes> CompareGivenShapes(PackedShapes shapes, int jobs,
                                                   Findings& findings) {
  // A shape that names the only device that it could be put to is equal to one that names none.
  shapes.EditKinds([&](Shape& kind) {
    const std::vector<Device> devices = findings.report().DevicesFor(kind);
    if (devices.size() == 1) kind.device = devices.front();
  });
  GivenComparison comparison(shapes.Merged([](const Shape& /*kind*/) { return true; }), findings);
  GEMMLOGIC_ASSIGN_OR_RETURN(const Topics topics, comparison.Run(jobs));
  UnchangedShapes unchanged;
  topics[kUnanswered].Mention("No solution on either side", unchanged.unranked);
  topics[kSamePool].Mention("The same pool on both sides, from which hipBLASLt's pick is arbitrary",
                            unchanged.unranked);
  topics[kRefused].Mention("The same kernel, which cannot launch", unchanged.refused);
  topics[kRelaunched].Mention("The same kernel, with a launch that differs or cannot be compared",
                              unchanged.doubts);
  topics[kUnmatched].Mention("Kernels that can be compared on some of their parameters only",
                             unchanged.doubts);
  return unchanged;
}

}  // namespace gemmlogic::analysis
