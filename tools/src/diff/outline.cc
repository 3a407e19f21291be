#include "diff/outline.h"

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>

namespace gemmlogic::tools {
namespace {

using analysis::Concern;

std::vector<SolutionFile> SolutionFilesOf(const analysis::DiffReport& report) {
  std::map<absl::string_view, std::vector<const analysis::SolutionChange*>> by_file;
  for (const absl::string_view verb : {"removed", "edited", "added"}) {
    for (const analysis::SolutionChange& change : report.solutions) {
      if (change.verb() == verb) by_file[change.latest().file()].push_back(&change);
    }
  }
  std::vector<SolutionFile> files;
  files.reserve(by_file.size());
  for (auto& [file, changes] : by_file) files.push_back({file, std::move(changes)});
  return files;
}

struct Claim {
  Concern concern;
  size_t items;
};

std::vector<size_t> ShareOut(const std::vector<Claim>& claims, size_t limit) {
  std::vector<std::tuple<Concern, size_t, size_t>> turns;  // With the round and the claim.
  for (size_t i = 0; i < claims.size(); ++i) {
    for (size_t round = 0; round < std::min(claims[i].items, limit); ++round) {
      turns.emplace_back(claims[i].concern, round, i);
    }
  }
  std::ranges::sort(turns);
  turns.resize(std::min(turns.size(), limit));
  std::vector<size_t> shares(claims.size());
  for (const auto& [concern, round, claim] : turns) ++shares[claim];
  return shares;
}

}  // namespace

Outline OutlineOf(const analysis::DiffReport& report, size_t limit) {
  Outline outline = {.sections = SectionsOf(report), .files = SolutionFilesOf(report)};
  std::vector<Claim> claims(outline.sections.size());
  std::ranges::transform(outline.sections, claims.begin(), [](const analysis::Section& section) {
    return Claim{section.concern, section.entries.size()};
  });
  outline.shown_entries = ShareOut(claims, limit);
  claims.resize(outline.files.size());
  std::ranges::transform(outline.files, claims.begin(), [](const SolutionFile& file) {
    return Claim{Concern::kChanged, file.changes.size()};
  });
  outline.shown_solutions = ShareOut(claims, limit);
  for (const analysis::FileSummary& file : report.file_summaries)
    outline.summaries.push_back(&file);
  std::ranges::stable_sort(
      outline.summaries, std::greater(), [](const analysis::FileSummary* file) {
        return std::pair(file->shadowed + file->rejected, file->picked + file->rows_removed);
      });
  outline.summaries.resize(std::min(outline.summaries.size(), limit));
  outline.hidden_summaries = report.file_summaries.size() - outline.summaries.size();
  return outline;
}

}  // namespace gemmlogic::tools
