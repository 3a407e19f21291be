// Reads and writes a baseline. Its paths start at `root`, which is given from the baseline's own
// folder, so that each names one file. A subject is a digest, and after a dash that of its value.
//
//   version: 2
//   root: "Logic/gfx942"
//   files:
//   - path: "Equality/a.yaml"
//     target: "gfx942"
//     findings:
//     - rule: xcc-mapping
//       severity: error
//       topic: "WorkGroupMappingXCC"
//       subjects:
//       - s1f0c22ab-5d41402a
//
// A run that lies apart from the root may be over a copy of the tree. There the start of the paths
// is searched for, and an entry counts only if the folders make the same claims in both places: it
// serves copy/gfx942/Equality/a.yaml, but not Logic/gfx942_80cu/Equality/a.yaml.
//
// Version 1 has no root, targets or values. Its start is always searched for, and its subjects
// accept any value.

#include <algorithm>
#include <set>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gate/baseline.h"
#include "gate/settings_file.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "paths.h"

namespace gemmlogic::lint {
namespace {

constexpr size_t kSubjectsPerLine = 5;

bool ParseSubject(absl::string_view word, std::pair<uint32_t, uint32_t>& identity) {
  if (!absl::ConsumePrefix(&word, "s")) return false;
  const size_t dash = word.find('-');
  return absl::SimpleHexAtoi(word.substr(0, dash), &identity.first) &&
         (dash == absl::string_view::npos ||
          absl::SimpleHexAtoi(word.substr(dash + 1), &identity.second));
}

// YAML takes a quoted number for a number.
std::string TextOrNumber(Node node) {
  return !node.has_value() || node.kind() == NodeKind::kString ? std::string(node.text())
                                                               : node.ToString();
}

bool Overlap(const std::string& a, const std::string& b) {
  const std::string common = CommonFolder(a, b);
  return common == a || common == b;
}

bool SameClaims(const std::string& a, const std::string& b) {
  const Folders first = ReadFolders(a);
  const Folders second = ReadFolders(b);
  return first.SameHardware(second) && first.library_type == second.library_type;
}

}  // namespace

absl::Status Baseline::ReadEntry(const SettingsFile& settings, Node node, File& file) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string rule, settings.Text(node, "rule"));
  const std::optional<Severity> severity = ParseSeverity(node["severity"].text());
  if (!severity) return settings.Error(node.position(), "severity must be error, warning or note");
  GEMMLOGIC_ASSIGN_OR_RETURN(const Node lines, settings.List(node, "subjects"));
  std::vector<Identity> identities;
  for (const Node line : lines.items()) {
    for (const absl::string_view word : absl::StrSplit(line.text(), ' ')) {
      if (ParseSubject(word, identities.emplace_back())) continue;
      return settings.Error(line.position(),
                            "a subject is an s and eight hexadecimal digits, and may go on with a "
                            "dash and eight more");
    }
  }
  Entry& entry = file.entries[{std::move(rule), TextOrNumber(node["topic"]), *severity}];
  entry.position = node.position();
  entry.Add(std::move(identities));
  return absl::OkStatus();
}

absl::Status Baseline::Read(const SettingsFile& settings, const Inputs& inputs,
                            bool to_be_rewritten) {
  const Node root = settings.root();
  if (root.has_value() && !root["files"].present()) {
    return settings.Error(root.position(),
                          "this is no baseline: it has no `files`; --write-baseline makes one");
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(const Node files, settings.List(root, "files"));
  std::map<std::string, File> by_name;
  for (const Node node : files.items()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string path, settings.Text(node, "path"));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Node findings, settings.List(node, "findings"));
    File& file = by_name[path];
    file.target = std::string(node["target"].text());
    file.name = path;
    file.position = node.position();
    for (const Node finding : findings.items()) {
      GEMMLOGIC_RETURN_IF_ERROR(ReadEntry(settings, finding, file));
    }
  }
  // An old revision may have none of the paths.
  if (by_name.empty() || inputs.root.empty()) return absl::OkStatus();
  return Place(std::move(by_name), settings, inputs, to_be_rewritten);
}

absl::Status Baseline::Place(std::map<std::string, File> by_name, const SettingsFile& settings,
                             const Inputs& inputs, bool to_be_rewritten) {
  const std::string way = TextOrNumber(settings.root()["root"]);
  std::string stated;
  if (!way.empty()) {
    stated = Absolute(way.starts_with('/') ? way : Join(Parent(Absolute(settings.path())), way));
  }
  const bool at_home =
      !stated.empty() && (inputs.root == stated ||
                          (IsFolder(stated) && (to_be_rewritten || Overlap(stated, inputs.root))));
  std::vector<std::string> names;
  names.reserve(by_name.size());
  for (const auto& [name, file] : by_name) names.push_back(name);
  root_ = at_home ? stated : FindStart(names, inputs);
  const bool placed = !root_.empty();
  if (!placed && to_be_rewritten) {
    return settings.Error({},
                          "none of its files is found, so their entries cannot be kept; give the "
                          "folder that it was written for, or delete it first");
  }
  if (!placed) root_ = inputs.root;

  std::set<absl::string_view> in_run;
  for (const Input& input : inputs.files) in_run.insert(input.location);
  for (auto& [name, file] : by_name) {
    const std::string location = Join(root_, name);
    if (!at_home && !stated.empty() && !SameClaims(Join(stated, name), location)) continue;
    // Unless a file has shown where the paths start, a missing folder may mean another start.
    file.gone =
        !in_run.contains(location) && !Exists(location) && (placed || Exists(Parent(location)));
    files_[location] = std::move(file);
  }
  return absl::OkStatus();
}

absl::Status Baseline::Write(const std::string& path, const std::string& folder) const {
  const std::string root = root_.empty() ? folder : CommonFolder(root_, folder);
  std::string text = absl::StrCat(
      "# The findings that `gemmlogic lint --baseline` accepts. --write-baseline rewrites it.\n"
      "version: ",
      kVersion, "\nroot: ", JsonString(WayFrom(Parent(Absolute(path)), root)),
      "\nfiles:", files_.empty() ? " []\n" : "\n");
  for (const auto& [location, file] : files_) {
    absl::StrAppend(&text, "- path: ", JsonString(RelativeTo(location, root)), "\n");
    if (!file.target.empty()) absl::StrAppend(&text, "  target: ", JsonString(file.target), "\n");
    text += "  findings:\n";
    for (const auto& [kind, entry] : file.entries) {
      absl::StrAppend(&text, "  - rule: ", kind.rule, "\n    severity: ", Name(kind.severity),
                      "\n    topic: ", JsonString(kind.topic), "\n    subjects:");
      size_t written = 0;
      for (const auto& [subject, value] : entry.Unused()) {
        absl::StrAppend(&text, written++ % kSubjectsPerLine == 0 ? "\n    - s" : " s",
                        absl::Hex(subject, absl::kZeroPad8));
        if (value != 0) absl::StrAppend(&text, "-", absl::Hex(value, absl::kZeroPad8));
      }
      text += '\n';
    }
  }
  return WriteFileAtomically(path, text);
}

}  // namespace gemmlogic::lint
