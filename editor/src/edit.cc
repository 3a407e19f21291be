// The edits of single files: setting values, and removing solutions by name, as duplicates or as
// unreferenced.

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/file_batch.h"
#include "gemmlogic/internal/row_numbers.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/parallel.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"
#include "plan.h"

namespace gemmlogic::editor {
namespace {

// A file to edit, with the positions that the options name in it.
struct EditedFile {
  std::string path;
  std::string tree_path;
  std::string real_path;
  // Whether it was itself an argument. In a folder, a file that upstream passes over is left out.
  bool named = false;
  std::vector<uint32_t> to_set;
  std::vector<uint32_t> to_remove;
};

std::string RealPath(const std::string& path) {
  char resolved[PATH_MAX];
  return ::realpath(path.c_str(), resolved) != nullptr ? resolved : path;
}

absl::StatusOr<std::vector<EditedFile>> ListFiles(const std::vector<std::string>& paths) {
  std::vector<EditedFile> files;
  std::set<std::string> listed;
  for (const std::string& path : paths) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const auto tree, OpenFolder(path));
    bool has_logic = false;
    for (const SourceFile& file : tree->files()) {
      const std::string name = tree->DisplayPath(file);
      if (name != path && !IsLogicPath(file.path)) continue;
      has_logic = true;
      const auto [real_path, is_new] = listed.insert(RealPath(name));
      if (is_new) files.push_back({name, file.path, *real_path, name == path});
    }
    if (!has_logic) return absl::NotFoundError(path + ": no logic file (*.yaml)");
  }
  return files;
}

absl::Status Assign(const std::vector<SolutionName>& names,
                    std::vector<uint32_t> EditedFile::* positions, std::vector<EditedFile>& files) {
  for (const SolutionName& name : names) {
    const std::string real_path = RealPath(name.file);
    const auto matches = [&](const EditedFile& file) {
      return file.real_path == real_path || file.tree_path == name.file;
    };
    const auto count = std::ranges::count_if(files, matches);
    if (count != 1) {
      return absl::InvalidArgumentError(
          absl::StrCat(name.file, count == 0 ? ": not among the files to edit"
                                             : ": several files have this name"));
    }
    (*std::ranges::find_if(files, matches).*positions).push_back(name.position);
  }
  return absl::OkStatus();
}

// Returns the settings with their values in flow style.
absl::StatusOr<Values> ParseSettings(const EditOptions& options) {
  Values values;
  for (const auto& [name, value] : options.set) {
    const auto refuse = [&key = name](absl::string_view why) {
      return absl::InvalidArgumentError(absl::StrCat("cannot set ", Quoted(key), ": ", why));
    };
    const std::string text = absl::StrCat("[", value, "]");
    const Document document = ParseYaml(text).document;
    const YamlText yaml(text);
    if (document.root().size() != 1 || yaml.FindUneditable(document)) {
      return refuse("the value must be one YAML value, such as 4, '' or [16, 16, 1]");
    }
    absl::string_view key = name;
    const bool of_type = absl::ConsumePrefix(&key, kTypePrefix);
    const Key known = Key::Find(key);
    if (of_type || IsHeaderField(name)) {
      if (of_type && !known.known()) return refuse("no problem type has this key");
      if (!options.solutions.empty()) return refuse("it is a header field, so it has no solution");
    } else if (known == Key("SolutionIndex") || known == Key("ProblemType")) {
      return refuse("it follows from the file");
    } else if (known == Key("SolutionUID") && options.solutions.size() != 1) {
      return refuse("a UID is for one named solution");
    } else if (known.known() && known.info().scope == KeyInfo::kProblemType) {
      return refuse(absl::StrCat("it is a key of the problem type; write ", kTypePrefix, key));
    } else if (known.known() && known.info().scope == KeyInfo::kSupport) {
      return refuse("it stands inside InternalSupportParams, which is set as a whole");
    }
    if (!values.emplace(name, yaml.Flow(document.root().item(0))).second) {
      return refuse("it is given twice");
    }
  }
  return values;
}

class FileEditor {
 public:
  FileEditor(const EditOptions& options, const Values& settings, const EditedFile& file,
             FileReport& report)
      : options_(options), settings_(settings), file_(file), report_(report) {}

  absl::Status Run(FileBatch& batch) {
    GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, ReadFile(file_.path));
    const SourcePtr original = source_ =
        std::make_shared<Source>(file_.path, std::move(text), options_.common.behavior);
    if (!file_.named && file_.to_set.empty() && file_.to_remove.empty() &&
        std::ranges::count(source_->logic.faults, Fault::Kind::kUnknownTarget, &Fault::kind) != 0) {
      report_.notes.emplace_back("left as it is, since its architecture is no known target");
      return absl::OkStatus();
    }
    GEMMLOGIC_RETURN_IF_ERROR(source_->Check(options_.rows_by == RowsBy::kIndex));
    for (const auto* positions : {&file_.to_set, &file_.to_remove}) {
      for (const uint32_t position : *positions) {
        if (position < source_->solution_count()) continue;
        return absl::InvalidArgumentError(absl::StrCat(file_.path, ": there is no solution ",
                                                       position, "; the list has ",
                                                       source_->solution_count()));
      }
    }
    if (options_.rows_by != RowsBy::kNotGiven) GEMMLOGIC_RETURN_IF_ERROR(SettleRows());
    if (!settings_.empty()) GEMMLOGIC_RETURN_IF_ERROR(Set());
    if (options_.dedupe || options_.prune || !file_.to_remove.empty()) {
      GEMMLOGIC_RETURN_IF_ERROR(RemoveSolutions());
    }
    if (options_.to_mapping && !source_->logic.mapping_layout()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(source_, ToMapping(source_));
      report_.notes.emplace_back("it has the mapping layout now");
    }
    report_.changed = source_->text != original->text;
    return report_.changed ? batch.Add(file_.path, original->text, source_->text)
                           : absl::OkStatus();
  }

 private:
  absl::Status Carry(const Plan& plan) {
    plan.Count(report_);
    GEMMLOGIC_ASSIGN_OR_RETURN(source_, Apply(plan, source_));
    return absl::OkStatus();
  }

  absl::Status SettleRows() {
    Plan plan(*source_);
    plan.renumber = true;
    absl::flat_hash_map<int64_t, std::vector<uint32_t>> holders;
    size_t misnumbered = 0;
    for (uint32_t position = 0; position < source_->solution_count(); ++position) {
      const int64_t index = source_->logic.solutions[position].index.value_or(position);
      holders[index].push_back(position);
      misnumbered += index == position ? 0 : 1;
    }
    if (misnumbered != 0)
      report_.notes.push_back(absl::StrCat("indices renumbered: ", misnumbered));
    if (options_.rows_by == RowsBy::kPosition) return Carry(plan);
    plan.rows.clear();
    for (uint32_t row = 0; row < source_->row_count(); ++row) {
      const Node number = source_->NumberOf(row);
      const std::vector<uint32_t>& positions = holders[*number.integer()];
      if (positions.size() > 1) {
        return source_->Error(number.position(),
                              absl::StrCat("solutions ", absl::StrJoin(positions, " and "),
                                           " have this index, so rows cannot go by index"));
      }
      if (!positions.empty()) plan.rows.push_back({source_.get(), row, positions.front(), row});
    }
    return Carry(plan);
  }

  absl::Status Set() {
    Plan plan(*source_);
    for (const auto& [name, value] : settings_) {
      const Document document = ParseYaml("- " + value).document;
      const Node wanted = document.root().item(0);
      if (!IsHeaderField(name) && !absl::StartsWith(name, kTypePrefix)) {
        GEMMLOGIC_RETURN_IF_ERROR(SetParameter(name, wanted, plan));
      } else if (!SameValue(source_->HeaderValue(name), wanted)) {
        plan.header[name] = value;
      }
    }
    // A file is ported from a copy, whose UIDs the original still has.
    Uids uids;
    if (plan.header.contains("ArchitectureName") || plan.header.contains("CUCount")) {
      uids.AddAll(source_->text);
      const std::string salt = absl::StrJoin(plan.header, " ", absl::PairFormatter("="));
      for (auto& [from, position, changes] : plan.solutions)
        uids.Claim(*from, position, changes, salt);
      if (absl::StrContains(source_->text, "SolutionUID")) {
        report_.notes.emplace_back("its solutions are for other hardware now, and have new UIDs");
      }
    }
    return Carry(plan);
  }

  absl::Status SetParameter(const std::string& key, Node wanted, Plan& plan) const {
    const bool for_all = options_.solutions.empty();
    const Node preset = source_->logic.sections.default_solution[key];
    const bool by_default = for_all && preset.present();
    if (by_default && !SameValue(preset, wanted)) {
      plan.header[absl::StrCat(kDefaultPrefix, key)] = settings_.at(key);
    }
    for (auto& [from, position, changes] : plan.solutions) {
      const Node value = from->ValueOf(position, key);
      const Node own = from->logic.solutions[position].written->node()[key];
      if (!for_all && std::ranges::count(file_.to_set, position) == 0) {
        if (key == "SolutionUID" && SameValue(own, wanted)) {
          return from->Error(own.position(), "this solution has that UID already");
        }
        continue;
      }
      if (!value.present() && !Key::Find(key).known()) {
        return from->Error(
            from->logic.solutions[position].position(),
            absl::StrCat("cannot set ", Quoted(key),
                         ": it is no known key, and this solution does not have it"));
      }
      if (!SameValue(value, wanted) && (own.present() || !by_default))
        changes[key] = settings_.at(key);
    }
    return absl::OkStatus();
  }

  absl::Status RemoveSolutions() {
    if (absl::Status doubt = source_->CheckRowNumbers(); !doubt.ok()) {
      if (!file_.to_remove.empty()) return doubt;
      report_.notes.push_back(absl::StrCat("no solution was removed, since ", kRowsByHint));
      return absl::OkStatus();
    }
    Plan plan(*source_);
    std::vector<bool> removed(plan.solutions.size());
    for (const uint32_t position : file_.to_remove) removed[position] = true;
    plan.Remove(removed);
    if (options_.dedupe) Dedupe(plan);
    if (options_.prune) plan.Remove(plan.Unreferenced());
    plan.renumber = plan.solutions.size() != source_->solution_count();
    return Carry(plan);
  }

  void Dedupe(Plan& plan) {
    absl::flat_hash_map<uint64_t, uint32_t> first;
    absl::flat_hash_set<uint64_t> fingerprints;
    std::vector<uint32_t> stand_in(plan.solutions.size());
    std::vector<bool> repeated(plan.solutions.size());
    for (uint32_t i = 0; i < plan.solutions.size(); ++i) {
      const LogicSolution& solution = source_->logic.solutions[plan.solutions[i].position];
      stand_in[i] = first.try_emplace(ExactIdentity(solution), i).first->second;
      repeated[i] = stand_in[i] != i;
      fingerprints.insert(solution.fingerprint);
    }
    for (PlannedRow& row : plan.rows) row.solution = stand_in[row.solution];
    plan.Remove(repeated);
    if (first.size() == fingerprints.size()) return;
    report_.notes.push_back(
        absl::StrCat("duplicates that stay, since a derived value such as LdsNumBytes differs: ",
                     first.size() - fingerprints.size()));
  }

  const EditOptions& options_;
  const Values& settings_;
  const EditedFile& file_;
  FileReport& report_;
  // The file after the steps so far.
  SourcePtr source_;
};

}  // namespace

absl::StatusOr<Report> Edit(const EditOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const Values settings, ParseSettings(options));
  GEMMLOGIC_ASSIGN_OR_RETURN(std::vector<EditedFile> files, ListFiles(options.paths));
  GEMMLOGIC_RETURN_IF_ERROR(Assign(options.solutions, &EditedFile::to_set, files));
  GEMMLOGIC_RETURN_IF_ERROR(Assign(options.remove, &EditedFile::to_remove, files));
  const bool for_all = options.rows_by != RowsBy::kNotGiven || options.dedupe || options.prune ||
                       options.to_mapping || (!settings.empty() && options.solutions.empty());
  std::erase_if(files, [&](const EditedFile& file) {
    return !for_all && file.to_set.empty() && file.to_remove.empty();
  });

  Report report = {options.common.dry_run, std::vector<FileReport>(files.size())};
  FileBatch batch(options.common.dry_run);
  GEMMLOGIC_RETURN_IF_ERROR(TryParallelFor(files.size(), options.common.jobs, [&](size_t i) {
    report.files[i].path = files[i].path;
    return FileEditor(options, settings, files[i], report.files[i]).Run(batch);
  }));
  GEMMLOGIC_RETURN_IF_ERROR(batch.Commit());
  return report;
}

}  // namespace gemmlogic::editor
