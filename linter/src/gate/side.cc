#include "gate/side.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "gemmlogic/internal/output_file.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::lint {
namespace {

// Takes upstream's spellings too, such as "all", "gfx942:xnack+" and "gfx950[cu=128]".
absl::StatusOr<std::vector<const Target*>> ParseTargets(const std::vector<std::string>& names) {
  std::vector<const Target*> targets;
  for (const std::string& written : names) {
    const std::string name = absl::AsciiStrToLower(absl::StripAsciiWhitespace(written));
    if (name == "all") return std::vector<const Target*>();
    if (name.empty()) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(targets.emplace_back(), ParseTarget(name.substr(0, name.find('['))));
  }
  return targets;
}

absl::Status OpenKernels(Side& side, const std::string& revision) {
  if (side.options.kernels.empty()) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(auto tree, OpenArgument(side.options.kernels, revision,
                                                     /*with_ids=*/!side.options.since.empty()));
  side.linter.kernels = &side.kernels.emplace(std::move(tree));
  return absl::OkStatus();
}

absl::Status ReadBaseline(Side& side, const std::string& revision) {
  const bool writing = !side.options.write_baseline.empty();
  const std::string& path = writing ? side.options.write_baseline : side.options.baseline;
  if (writing ? !HoldsData(path) : path.empty()) return absl::OkStatus();
  absl::StatusOr<SettingsFile> file = SettingsFile::Read(path, revision, Baseline::kVersion);
  if (writing) {
    GEMMLOGIC_RETURN_IF_ERROR(CheckReplaceable(path, "a baseline that can be read", [&] {
      return file.ok() && file->root()["files"].is_sequence();
    }));
  }
  if (!revision.empty() && absl::IsNotFound(file.status())) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(side.baseline_file, std::move(file));
  return side.baseline.Read(*side.baseline_file, side.inputs, writing);
}

absl::Status ReadKnownBugs(Side& side, const std::string& revision) {
  if (side.options.known_bugs.empty()) return absl::OkStatus();
  absl::StatusOr<SettingsFile> file = SettingsFile::Read(side.options.known_bugs, revision);
  // As upstream has it, a missing file means no known bugs.
  if (absl::IsNotFound(file.status())) return absl::OkStatus();
  GEMMLOGIC_ASSIGN_OR_RETURN(side.known_bugs_file, std::move(file));
  return side.known_bugs.Read(*side.known_bugs_file, side.inputs);
}

bool SameKernels(const std::optional<KernelSources>& a, const std::optional<KernelSources>& b) {
  if (!a || !b) return !a && !b;
  return std::ranges::equal(a->tree().files(), b->tree().files(),
                            [](const SourceFile& x, const SourceFile& y) {
                              return x.path == y.path && SameContent(x, y);
                            });
}

bool SameSettings(const std::optional<SettingsFile>& a, const std::optional<SettingsFile>& b) {
  return a && b ? a->path() == b->path() && a->text() == b->text() : !a && !b;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Side>> Side::Open(LintOptions options, const std::string& revision) {
  GEMMLOGIC_ASSIGN_OR_RETURN(RuleSet rules, RuleSet::Select(options));
  std::unique_ptr<Side> side(new Side{std::move(options), std::move(rules)});
  GEMMLOGIC_ASSIGN_OR_RETURN(side->linter.targets, ParseTargets(side->options.architectures));
  GEMMLOGIC_ASSIGN_OR_RETURN(side->inputs, OpenInputs(side->options, revision));
  for (const auto& [open, what] :
       {std::pair(&OpenKernels, "the kernels' sources"), std::pair(&ReadBaseline, "its baseline"),
        std::pair(&ReadKnownBugs, "its known bugs")}) {
    absl::Status status = open(*side, revision);
    if (status.ok()) continue;
    if (revision.empty()) return status;
    if (side->options.note) {
      side->options.note(absl::StrCat(revision, " is checked without ", what,
                                      ", so old findings may count as new: ", status.message()));
    }
  }
  return side;
}

std::vector<std::vector<Finding>> Side::CheckTree(const Tree::Files& summaries) const {
  std::vector<std::vector<Finding>> all = lint::CheckTree(summaries, rules);
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].empty()) continue;
    const RuleSet own = rules.For(inputs.files[i].location, options);
    std::erase_if(all[i], [&](const Finding& finding) { return !own.Find(finding.rule->name); });
  }
  return all;
}

bool Side::JudgesLike(const Side& other) const {
  return options.dialect == other.options.dialect &&
         options.profile.value_or(Behavior()) == other.options.profile.value_or(Behavior()) &&
         options.custom_kernels_only == other.options.custom_kernels_only &&
         linter.targets == other.linter.targets && SameKernels(kernels, other.kernels) &&
         SameSettings(baseline_file, other.baseline_file) &&
         SameSettings(known_bugs_file, other.known_bugs_file);
}

}  // namespace gemmlogic::lint
