// Merges new files into their partners. It first decides for each size which file's rows win, over
// all the new files, and only then appends the solutions that the winners need. So a kernel that a
// later file beats is never written, and a merge that is done again changes nothing.
//
// A solution whose last row is replaced stays, since removing it would renumber all that follow.

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/file_batch.h"
#include "gemmlogic/internal/row_numbers.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "pairing.h"
#include "plan.h"

namespace gemmlogic::editor {
namespace {

// The rows that one file has for one size.
struct Offer {
  uint64_t Fingerprint(uint32_t row) const {
    return from->logic.solutions[from->SolutionOf(row)].fingerprint;
  }
  bool SameSolutions(const Offer& other) const {
    return std::ranges::equal(rows, other.rows, [&](uint32_t a, uint32_t b) {
      return Fingerprint(a) == other.Fingerprint(b);
    });
  }
  bool SameSpeeds(const Offer& other) const {
    return std::ranges::equal(rows, other.rows, [&](uint32_t a, uint32_t b) {
      return SameValue(from->SpeedOf(a), other.from->SpeedOf(b));
    });
  }
  // Returns the highest recorded speed, or 0 if there is none. Tuners write 0 and .inf for none.
  double Speed() const {
    double best = 0;
    for (const uint32_t row : rows) {
      const double speed = *from->SpeedOf(row).real();
      if (std::isfinite(speed)) best = std::max(best, speed);
    }
    return best;
  }

  const Source* from = nullptr;
  std::vector<uint32_t> rows;
};

absl::StatusOr<bool> Beats(const Offer& offer, const Offer& held, Keep keep) {
  if (held.rows.empty() || keep == Keep::kNew) return true;
  if (keep == Keep::kOld) return false;
  for (const Offer* side : {&offer, &held}) {
    if (side->Speed() > 0 || offer.SameSolutions(held)) continue;
    const uint32_t row = side->rows.front();
    return side->from->Error(
        side->from->SpeedOf(row).position(),
        absl::StrCat("no speed is recorded for ", side->from->SizeOf(row).ToString(),
                     ", so the faster row cannot be told; keep `new` or `old`"));
  }
  return offer.Speed() > held.Speed();
}

class FileMerge {
 public:
  FileMerge(const Pairing& pairing, Uids& uids, FileReport& report)
      : pairing_(pairing), base_(*pairing.base), uids_(uids), report_(report), plan_(base_) {
    for (auto& [from, position, changes] : plan_.solutions) {
      positions_.try_emplace(base_.logic.solutions[position].fingerprint, position);
      if (pairing.created) uids.Claim(base_, position, changes);
    }
  }

  absl::StatusOr<Plan> MakePlan(Keep keep) && {
    const std::vector<bool> unreferenced = plan_.Unreferenced();
    GEMMLOGIC_RETURN_IF_ERROR(TakeRows(keep));
    for (const SourcePtr& addition : pairing_.additions) {
      if (HasRows(base_.logic.library_type)) break;
      for (uint32_t i = 0; i < addition->solution_count(); ++i) PositionFor(*addition, i);
    }
    if (pairing_.created) {
      report_.solutions = {.added = plan_.solutions.size()};
      report_.rows = {.added = plan_.rows.size()};
    } else {
      plan_.Count(report_);
      report_.solutions.kept = reused_.size();
    }
    const auto orphans =
        std::ranges::count(plan_.Unreferenced(), true) - std::ranges::count(unreferenced, true);
    if (orphans > 0) {
      report_.notes.push_back(absl::StrCat("solutions that have lost their last row: ", orphans,
                                           "; `gemmlogic edit --prune` removes them"));
    }
    if (FindDoubtfulRow(base_.logic)) report_.notes.emplace_back(kRowsByHint);
    return std::move(plan_);
  }

 private:
  uint32_t PositionFor(const Source& from, uint32_t position) {
    const auto [entry, is_new] = positions_.try_emplace(
        from.logic.solutions[position].fingerprint, static_cast<uint32_t>(plan_.solutions.size()));
    if (is_new) {
      plan_.solutions.push_back({&from, position});
      uids_.Claim(from, position, plan_.solutions.back().changes);
    }
    if (entry->second < base_.solution_count()) reused_.insert(entry->second);
    return entry->second;
  }

  absl::Status TakeRows(Keep keep) {
    const RowsBySize old_rows(base_);
    std::vector<RowKey> sizes;
    absl::flat_hash_map<RowKey, Offer> winners;
    for (const SourcePtr& addition : pairing_.additions) {
      const RowsBySize new_rows(*addition);
      for (const RowKey& size : new_rows.sizes()) {
        const auto [winner, is_new] = winners.try_emplace(size, Offer{&base_, old_rows[size]});
        if (is_new) sizes.push_back(size);
        Offer offer = {addition.get(), new_rows[size]};
        GEMMLOGIC_ASSIGN_OR_RETURN(const bool wins, Beats(offer, winner->second, keep));
        if (wins) winner->second = std::move(offer);
      }
    }
    std::vector<RowSwap> swaps;
    for (const RowKey& size : sizes) {
      const Offer& winner = winners[size];
      const Offer old = {&base_, old_rows[size]};
      const bool same_solutions = winner.SameSolutions(old);
      if (same_solutions && winner.SameSpeeds(old)) {
        report_.rows.kept += old.rows.size();
        continue;
      }
      RowSwap& swap = swaps.emplace_back(RowSwap{old.rows});
      for (size_t i = 0; i < winner.rows.size(); ++i) {
        const uint32_t row = winner.rows[i];
        const uint32_t solution = PositionFor(*winner.from, winner.from->SolutionOf(row));
        swap.rows.push_back(
            {winner.from, row, same_solutions ? base_.SolutionOf(old.rows[i]) : solution});
      }
    }
    plan_.Swap(swaps);
    return absl::OkStatus();
  }

  const Pairing& pairing_;
  const Source& base_;
  Uids& uids_;
  FileReport& report_;
  Plan plan_;
  // The first position of each fingerprint, and those of the base that new files have too.
  absl::flat_hash_map<uint64_t, uint32_t> positions_;
  absl::flat_hash_set<uint32_t> reused_;
};

// The logic of the base as it is after the merge.
class MergedTree : public SourceTree {
 public:
  MergedTree(const SourceTree& base, std::map<std::string, SourcePtr> merged)
      : base_(base), merged_(std::move(merged)) {
    for (const auto& [path, source] : merged_) files_.push_back({path});
    for (const SourceFile& file : base.files()) {
      if (IsLogicPath(file.path) && !merged_.contains(file.path)) files_.push_back(file);
    }
    std::ranges::sort(files_, {}, &SourceFile::path);
  }

  const std::vector<SourceFile>& files() const override { return files_; }
  absl::StatusOr<std::string> Read(const SourceFile& file) const override {
    const auto merged = merged_.find(file.path);
    if (merged == merged_.end()) return base_.Read(file);
    return merged->second->text;
  }
  absl::StatusOr<std::string> ReadStart(const SourceFile& file, size_t bytes) const override {
    const auto merged = merged_.find(file.path);
    if (merged == merged_.end()) return base_.ReadStart(file, bytes);
    return merged->second->text.substr(0, bytes);
  }
  std::string DisplayPath(const SourceFile& file) const override { return base_.DisplayPath(file); }

 private:
  const SourceTree& base_;
  const std::map<std::string, SourcePtr> merged_;
  std::vector<SourceFile> files_;
};

bool IsFolder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(path, ignored);
}

std::string OutputPath(const MergeOptions& options, const std::string& tree_path) {
  const std::string& root = options.output.empty() ? options.base : options.output;
  if (absl::EndsWith(root, "/")) return root + tree_path;
  return IsFolder(root) || IsFolder(options.base) ? absl::StrCat(root, "/", tree_path) : root;
}

// Stages a file that the merge has not read. Whatever is there now must be logic, or empty.
absl::Status AddOutput(const std::string& path, const std::string& text, FileBatch& batch) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return batch.Add(path, std::nullopt, text);
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string old_text, ReadFile(path));
  if (old_text == text) return absl::OkStatus();
  if (!old_text.empty() && ReadLogicFile(path, old_text, {}).header.architecture.empty()) {
    return absl::FailedPreconditionError(path + ": left as it is, since it is not a logic file");
  }
  return batch.Add(path, old_text, text);
}

// The rest of the tree is read only if a new file has a UID at all.
absl::StatusOr<Uids> UidsInUse(const SourceTree& base, const std::vector<Pairing>& pairings) {
  const auto has_uid = [](const SourcePtr& source) {
    return std::ranges::any_of(source->logic.solutions, [](const LogicSolution& solution) {
      return solution["SolutionUID"].present();
    });
  };
  Uids uids;
  if (std::ranges::none_of(pairings, [&](const Pairing& pairing) {
        return (pairing.created && has_uid(pairing.base)) ||
               std::ranges::any_of(pairing.additions, has_uid);
      })) {
    return uids;
  }
  for (const SourceFile& file : base.files()) {
    if (!IsLogicPath(file.path) && base.files().size() > 1) continue;
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, base.Read(file));
    uids.AddAll(text);
  }
  return uids;
}

void Describe(const Pairing& pairing, const Plan& plan, const Source& result, FileReport& report) {
  report.created = pairing.created;
  report.changed = pairing.created || result.text != pairing.base->text;
  if (pairing.created) report.sources.push_back(pairing.base->logic.path);
  for (const SourcePtr& addition : pairing.additions)
    report.sources.push_back(addition->logic.path);
  for (uint32_t row = 0; row < plan.rows.size(); ++row) {
    if (!pairing.created && plan.rows[row].from == plan.base) continue;
    const Node size = result.SizeOf(row);
    report.new_rows.push_back({row, size.position().line, size.ToString()});
  }
  const auto renamed = std::ranges::count_if(
      plan.solutions, [](const PlannedSolution& solution) { return !solution.changes.empty(); });
  if (renamed != 0) {
    report.notes.push_back(
        absl::StrCat("solutions with a new UID, as theirs was in use: ", renamed));
  }
}

}  // namespace

absl::StatusOr<Report> Merge(const MergeOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const auto base, OpenFolder(options.base));
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Pairing> pairings,
                             PairFiles(*base, IsFolder(options.base), options));
  GEMMLOGIC_ASSIGN_OR_RETURN(Uids uids, UidsInUse(*base, pairings));
  Report report = {options.common.dry_run, std::vector<FileReport>(pairings.size())};
  std::vector<Plan> plans;
  for (size_t i = 0; i < pairings.size(); ++i) {
    report.files[i].tree_path = pairings[i].tree_path;
    report.files[i].path = OutputPath(options, pairings[i].tree_path);
    GEMMLOGIC_ASSIGN_OR_RETURN(
        Plan plan, FileMerge(pairings[i], uids, report.files[i]).MakePlan(options.keep));
    plans.push_back(std::move(plan));
  }
  std::vector<SourcePtr> results(plans.size());
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(plans.size(), options.common.jobs, [&](size_t i) {
    GEMMLOGIC_ASSIGN_OR_RETURN(results[i], Apply(plans[i], pairings[i].base));
    Describe(pairings[i], plans[i], *results[i], report.files[i]);
    return absl::OkStatus();
  }));

  std::map<std::string, SourcePtr> by_path;
  for (size_t i = 0; i < results.size(); ++i) by_path[pairings[i].tree_path] = results[i];
  const MergedTree merged(*base, std::move(by_path));
  if (options.review) GEMMLOGIC_RETURN_IF_ERROR(options.review(merged, report));

  FileBatch batch(options.common.dry_run);
  for (size_t i = 0; options.output.empty() && i < results.size(); ++i) {
    if (!report.files[i].changed) continue;
    std::optional<absl::string_view> old_text;
    if (!pairings[i].created) old_text = pairings[i].base->text;
    GEMMLOGIC_RETURN_IF_ERROR(batch.Add(report.files[i].path, old_text, results[i]->text));
  }
  for (size_t i = 0; !options.output.empty() && i < merged.files().size(); ++i) {
    const SourceFile& file = merged.files()[i];
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string text, merged.Read(file));
    GEMMLOGIC_RETURN_IF_ERROR(AddOutput(OutputPath(options, file.path), text, batch));
  }
  GEMMLOGIC_RETURN_IF_ERROR(batch.Commit());
  return report;
}

}  // namespace gemmlogic::editor
