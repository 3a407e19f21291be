#include "gate/settings_file.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/git_tree.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

absl::StatusOr<std::string> ReadAsItWas(const std::string& path, const std::string& revision) {
  if (revision.empty()) return ReadFile(path);
  const auto past = OpenPastCheckout(revision, path);
  if (absl::IsNotFound(past.status())) return past.status();
  // Git knows no past of a file outside the repository.
  if (!past.ok() || (*past)->files().size() != 1) return ReadFile(path);
  return (*past)->Read((*past)->files().front());
}

}  // namespace

absl::StatusOr<SettingsFile> SettingsFile::Read(const std::string& path,
                                                const std::string& revision, int last_version) {
  SettingsFile file;
  file.path_ = path;
  GEMMLOGIC_ASSIGN_OR_RETURN(file.text_, ReadAsItWas(path, revision));
  ParsedYaml parsed = ParseYaml(file.text_);
  if (parsed.fault) return file.Error(parsed.fault->position, parsed.fault->message);
  file.document_ = std::move(parsed.document);

  const Node root = file.root();
  if (root.has_value() && !root.is_mapping()) {
    return file.Error(root.position(), "expected a mapping of keys to values");
  }
  const Node version = root["version"];
  if (version.present() && Extent(version).value_or(kLargestExtent) > last_version) {
    return file.Error(version.position(),
                      absl::StrCat("this release reads version 1",
                                   last_version > 1 ? absl::StrCat(" to ", last_version) : "",
                                   ", not ", AsYaml(version)));
  }
  return file;
}

absl::Status SettingsFile::Error(Position position, absl::string_view message) const {
  return At(position, absl::InvalidArgumentError(message));
}

absl::Status SettingsFile::At(Position position, const absl::Status& status) const {
  if (position.line == 0) return Annotate(path_, status);
  return Annotate(absl::StrCat(path_, ":", position.line, ":", position.column), status);
}

absl::StatusOr<std::string> SettingsFile::Text(Node mapping, absl::string_view key) const {
  const Node value = mapping[key];
  if (!value.text().empty()) return std::string(value.text());
  return Error((value.present() ? value : mapping).position(),
               absl::StrCat(key, " must be a string, but is ", AsYaml(value)));
}

absl::StatusOr<Node> SettingsFile::List(Node mapping, absl::string_view key) const {
  const Node value = mapping[key];
  if (!value.has_value() || value.is_sequence()) return value;
  return Error(value.position(), absl::StrCat(key, " must be a list, but is ", AsYaml(value)));
}

}  // namespace gemmlogic::lint
