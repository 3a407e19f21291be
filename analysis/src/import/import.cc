// Logic is made six times: from all sizes, and five times without a different fifth of them. Each
// is written as text, read again and put to the real selector, so that the loss which is reported
// is that of the files, with the choice of kernels and of the grid included.

#include "gemmlogic/analysis/import.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/internal/file_batch.h"
#include "gemmlogic/internal/output_file.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "import/grid.h"
#include "import/kernel_set.h"
#include "notes.h"

namespace gemmlogic::analysis {
namespace {

constexpr size_t kFolds = 5;

// A size with the kernel that it got, if it got one.
struct PickedSize {
  const TimedSize* size;
  std::optional<uint32_t> kernel;
};

TimeLost LostBy(const std::vector<PickedSize>& picks) {
  TimeLost lost;
  double fastest = 0;
  for (const auto& [size, kernel] : picks) {
    const bool timed = kernel && size->seconds[*kernel] != 0;
    const double loss = timed ? size->losses[*kernel] : size->untimed_loss;
    lost.untimed += timed ? 0 : 1;
    lost.mean += loss;
    lost.total += size->fastest * std::expm1(loss);
    lost.worst = std::max(lost.worst, std::expm1(loss));
    fastest += size->fastest;
  }
  lost.mean = std::expm1(lost.mean / static_cast<double>(picks.size()));
  lost.total /= fastest;
  return lost;
}

// Returns a name such as "TN_bf16_bf16_bf16_f32_bias".
std::string StemOfType(const ProblemType& type) {
  std::vector<std::string> words =
      absl::StrSplit(Summary(type), absl::ByAnyChar(" ,>/_"), absl::SkipEmpty());
  std::erase_if(words, [](const std::string& word) {
    return word == "x" || word == "r" || word == "compute";
  });
  return absl::StrJoin(words, "_");
}

// Logic, as it is made from some of the sizes.
struct MadeLogic {
  struct File {
    size_t type;
    std::string path;
    std::string text;
  };

  std::vector<File> files;
  std::set<std::string> kernels;
  bool best_set_proved = true;
  // These are the sizes that have a row of their own, with that row's kernel.
  std::vector<PickedSize> exact;
  Notes notes;
};

class Importer {
 public:
  Importer(const Results& results, const std::vector<Timings>& timings,
           const ImportOptions& options)
      : results_(results), timings_(timings), options_(options) {
    std::set<std::string> taken;
    for (const Timings& each : timings) {
      std::string& stem = stems_.emplace_back(StemOfType(each.type));
      while (!taken.insert(stem).second) stem += "_other";
      // The order of a hash deals the sizes out evenly and at random, and alike in every run.
      TimedSizes& sizes = dealt_.emplace_back();
      for (const TimedSize& size : each.sizes) sizes.push_back(&size);
      std::ranges::stable_sort(sizes, {}, [](const TimedSize* size) {
        return StableHash(absl::StrJoin(SizeKeyOf(size->problem), " "));
      });
    }
  }

  absl::StatusOr<ImportReport> Run(Notes* notes) const {
    // The last round leaves nothing out, and is asked about every size.
    std::vector<MadeLogic> made(kFolds + 1);
    std::vector<std::vector<PickedSize>> picks(kFolds + 1);
    GEMMLOGIC_RETURN_IF_ERROR(
        TryParallelFor(kFolds + 1, options_.jobs, [&](size_t fold) -> absl::Status {
          std::vector<TimedSizes> known(dealt_.size());
          TimedSizes asked;
          for (size_t type = 0; type < dealt_.size(); ++type) {
            for (size_t i = 0; i < dealt_[type].size(); ++i) {
              const bool held_out = i % kFolds == fold && dealt_[type].size() > 1;
              if (!held_out) known[type].push_back(dealt_[type][i]);
              if (held_out || fold == kFolds) asked.push_back(dealt_[type][i]);
            }
          }
          made[fold] = Make(known);
          GEMMLOGIC_ASSIGN_OR_RETURN(picks[fold], Ask(made[fold], asked));
          return absl::OkStatus();
        }));
    const MadeLogic& logic = made.back();
    GEMMLOGIC_RETURN_IF_ERROR(Check(logic, picks.back(), notes));
    if (!options_.output.empty()) GEMMLOGIC_RETURN_IF_ERROR(Write(logic, notes));

    ImportReport report = Describe(logic);
    report.measured = LostBy(picks.back());
    std::vector<PickedSize> held_out;
    for (size_t fold = 0; fold < kFolds; ++fold) {
      held_out.insert(held_out.end(), picks[fold].begin(), picks[fold].end());
    }
    if (!held_out.empty()) report.held_out = LostBy(held_out);
    return report;
  }

 private:
  // `known` has some sizes of each type.
  MadeLogic Make(const std::vector<TimedSizes>& known) const {
    TimedSizes all;
    for (const TimedSizes& sizes : known) all.insert(all.end(), sizes.begin(), sizes.end());
    const KernelSet set = ChooseKernels(
        all, options_.max_kernels > 0 ? options_.max_kernels : results_.kernels.size());
    MadeLogic logic = {.best_set_proved = set.proved};
    for (size_t type = 0; type < known.size(); ++type) {
      std::vector<uint32_t> chosen = set.kernels;
      std::erase_if(chosen, [&](uint32_t kernel) {
        return std::ranges::none_of(
            known[type], [&](const TimedSize* size) { return size->seconds[kernel] != 0; });
      });
      if (chosen.empty()) continue;
      AddFile(type, LibraryType::kEquality, ExactRows(known[type], chosen, logic), logic);
      AddFile(type, LibraryType::kGridBased, GridRows(known[type], results_.kernels, chosen),
              logic);
      if (std::ranges::none_of(chosen,
                               [&](uint32_t i) { return TakesAnySize(results_.kernels[i]); })) {
        logic.notes.push_back(absl::StrCat("every kernel for ", Summary(timings_[type].type),
                                           " needs multiples, so other sizes get no answer"));
      }
    }
    return logic;
  }

  std::vector<editor::HostRow> ExactRows(const TimedSizes& sizes,
                                         const std::vector<uint32_t>& chosen,
                                         MadeLogic& logic) const {
    constexpr double kGiga = 1e9;
    std::vector<editor::HostRow> rows;
    for (const TimedSize* size : sizes) {
      // A kernel without a time loses more than any that has one.
      const uint32_t kernel =
          std::ranges::min(chosen, {}, [&](uint32_t i) { return size->losses[i]; });
      if (size->seconds[kernel] == 0) continue;
      const SizeKey key = SizeKeyOf(size->problem);
      rows.push_back(
          {key, &results_.kernels[kernel], OperationsOf(key) / size->seconds[kernel] / kGiga});
      logic.exact.push_back({size, kernel});
    }
    std::ranges::sort(rows, {}, &editor::HostRow::size);
    return rows;
  }

  void AddFile(size_t type, LibraryType kind, std::vector<editor::HostRow> rows,
               MadeLogic& logic) const {
    for (const editor::HostRow& row : rows) logic.kernels.insert(row.kernel->name);
    const editor::HostTable table = {options_.device, timings_[type].type, kind, std::move(rows)};
    logic.files.push_back({type, absl::StrCat(FolderOfTable(table), "/", stems_[type], ".yaml"),
                           TextOfTable(table, options_.behavior)});
  }

  absl::StatusOr<std::vector<PickedSize>> Ask(const MadeLogic& logic,
                                              const TimedSizes& sizes) const {
    LibraryBuilder builder(options_.behavior);
    std::vector<const MadeLogic::File*> by_path;
    by_path.reserve(logic.files.size());
    for (const MadeLogic::File& file : logic.files) by_path.push_back(&file);
    std::ranges::sort(by_path, {}, &MadeLogic::File::path);
    for (size_t i = 0; i < by_path.size(); ++i) {
      GEMMLOGIC_RETURN_IF_ERROR(
          builder.Add(i, ReadLogicFile(by_path[i]->path, by_path[i]->text, {options_.behavior})));
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const Library library, std::move(builder).Build(1));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, library.Bind(options_.device));
    std::vector<PickedSize> picks;
    for (const TimedSize* size : sizes) {
      GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> best, selector.Best(size->problem));
      PickedSize& pick = picks.emplace_back(PickedSize{size});
      if (!best) continue;
      const auto kernel =
          std::ranges::lower_bound(results_.kernels, std::string(best->solution.kernel_name()), {},
                                   &editor::HostKernel::name);
      pick.kernel = static_cast<uint32_t>(kernel - results_.kernels.begin());
    }
    return picks;
  }

  // Holds the selector's answers for the measured sizes against what was meant.
  absl::Status Check(const MadeLogic& logic, const std::vector<PickedSize>& picks,
                     Notes* notes) const {
    std::map<const TimedSize*, std::optional<uint32_t>> got;
    for (const auto& [size, kernel] : picks) {
      got[size] = kernel;
      if (kernel) continue;
      return absl::InvalidArgumentError(absl::StrCat(
          "the logic would have no kernel for ", DescribeProblem(size->problem), " on ",
          DeviceName(options_.device), options_.max_kernels > 0 ? "; allow more kernels" : ""));
    }
    const auto astray = std::ranges::find_if(
        logic.exact, [&](const PickedSize& meant) { return got[meant.size] != meant.kernel; });
    if (astray != logic.exact.end()) {
      AddNote(notes, absl::StrCat("the logic of another problem type answers first for ",
                                  DescribeProblem(astray->size->problem),
                                  ", so not every measured size gets its fastest kernel"));
    }
    for (const std::string& note : logic.notes) AddNote(notes, note);
    return absl::OkStatus();
  }

  absl::Status Write(const MadeLogic& logic, Notes* notes) const {
    editor::FileBatch batch;
    std::set<std::filesystem::path> paths;
    for (const MadeLogic::File& file : logic.files) {
      const std::string path =
          *paths.insert(std::filesystem::path(options_.output) / file.path).first;
      const absl::StatusOr<std::string> old = ReadFile(path);
      if (!old.ok() && !absl::IsNotFound(old.status())) return old.status();
      GEMMLOGIC_RETURN_IF_ERROR(CheckReplaceable(path, "imported logic", [&] {
        return old.ok() && absl::StartsWith(*old, editor::kImportMark);
      }));
      GEMMLOGIC_RETURN_IF_ERROR(batch.Add(
          path, old.ok() ? std::optional<absl::string_view>(*old) : std::nullopt, file.text));
    }
    GEMMLOGIC_RETURN_IF_ERROR(batch.Commit());
    std::set<std::string> others;
    for (const std::filesystem::path& path : paths) {
      for (const auto& entry : std::filesystem::directory_iterator(path.parent_path())) {
        if (!paths.contains(entry.path()) && IsLogicPath(entry.path().native()))
          others.insert(entry.path());
      }
    }
    for (const std::string& path : others) {
      AddNote(notes, absl::StrCat(path, " is not of these results, and is left as it is"));
    }
    return absl::OkStatus();
  }

  ImportReport Describe(const MadeLogic& logic) const {
    ImportReport report = {.device = options_.device,
                           .rows = results_.rows.size(),
                           .kernels = results_.kernels.size(),
                           .kept = {logic.kernels.begin(), logic.kernels.end()},
                           .best_set_proved = logic.best_set_proved};
    std::vector<PickedSize> picks;
    for (size_t type = 0; type < timings_.size(); ++type) {
      const uint32_t single = ChooseKernels(dealt_[type], 1).kernels.front();
      for (const TimedSize* size : dealt_[type]) picks.push_back({size, single});
      report.types.push_back(
          {timings_[type].type, dealt_[type].size(), results_.kernels[single].name});
    }
    for (const MadeLogic::File& file : logic.files)
      report.types[file.type].files.push_back(file.path);
    report.single_kernel = LostBy(picks);
    return report;
  }

  const Results& results_;
  const std::vector<Timings>& timings_;
  const ImportOptions& options_;
  // For each type, the name of its files, and its sizes in the order in which folds take them.
  std::vector<std::string> stems_;
  std::vector<TimedSizes> dealt_;
};

}  // namespace

absl::StatusOr<ImportReport> Import(absl::string_view name, absl::string_view text,
                                    const ImportOptions& options, Notes* notes) {
  if (options.device.target == nullptr) return absl::InvalidArgumentError("a device is needed");
  GEMMLOGIC_ASSIGN_OR_RETURN(const Results results, ReadResults(name, text, options, notes));
  const absl::StatusOr<std::vector<Timings>> timings = Tabulate(results, notes);
  if (!timings.ok()) return Annotate(name, timings.status());
  return Importer(results, *timings, options).Run(notes);
}

}  // namespace gemmlogic::analysis
