// One of the gate's own YAML files: the configuration, a baseline or the known bugs.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/document.h"

namespace gemmlogic::lint {

class SettingsFile {
 public:
  // It must be empty or a mapping, and its `version`, if it has one, must be 1.
  static absl::StatusOr<SettingsFile> Read(const std::string& path);

  const std::string& path() const { return path_; }
  absl::string_view text() const { return text_; }
  Node root() const { return document_.root(); }

  // "path:line:column: message".
  absl::Status Error(Position position, absl::string_view message) const;
  // The non-empty string under `key`.
  absl::StatusOr<std::string> Text(Node mapping, absl::string_view key) const;
  // A list under `key`, which may be null or absent.
  absl::StatusOr<Node> List(Node mapping, absl::string_view key) const;

 private:
  std::string path_;
  std::string text_;
  Document document_;
};

}  // namespace gemmlogic::lint
