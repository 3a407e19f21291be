// One of the gate's own YAML files: the configuration, a baseline or the known bugs.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"

namespace gemmlogic::lint {

// A settings file is a parsed YAML file that can word errors about its own places.
class SettingsFile {
 public:
  // Reads the file at `path`. It must be empty or a mapping, and its `version`, if it has one, must
  // be from 1 to `last_version`. If `revision` is not empty and the file lies in a repository, it
  // is read as it was then. The error is NotFound if there is no such file.
  static absl::StatusOr<SettingsFile> Read(const std::string& path, const std::string& revision,
                                           int last_version = 1);

  const std::string& path() const { return path_; }
  absl::string_view text() const { return text_; }
  Node root() const { return document_.root(); }

  // Returns the error "path:line:column: message", or "path: message" for a position that is not
  // set.
  absl::Status Error(Position position, absl::string_view message) const;
  // Returns `status` with that place before its message. An OK status is returned as it is.
  absl::Status At(Position position, const absl::Status& status) const;
  // Returns the string under `key`. One that is absent or empty is an error.
  absl::StatusOr<std::string> Text(Node mapping, absl::string_view key) const;
  // Returns the list under `key`, which has no items if it is null or absent. Any other value is an
  // error.
  absl::StatusOr<Node> List(Node mapping, absl::string_view key) const;

 private:
  std::string path_;
  std::string text_;
  Document document_;
};

}  // namespace gemmlogic::lint
