// Reads and parses the text of a logic file with as little time and memory as its size allows. Part
// of gemmlogic::readers, and not installed.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/reader.h"
#include "gemmlogic/logic/source_tree.h"
#include "gemmlogic/logic/yaml.h"

namespace gemmlogic {

// The content of one file. A large file on the disk is mapped, and only the part that is being
// parsed is in memory. Such a file may be replaced meanwhile, but must not be rewritten in place.
class FileText {
 public:
  FileText() = default;
  explicit FileText(std::string text);

  // Returns what `tree.Read(file)` does.
  static absl::StatusOr<FileText> Read(const SourceTree& tree, const SourceFile& file);

  absl::string_view view() const { return content_.bytes; }

  // Gives the memory of a mapped file back. The text stays valid, and is read again where it is
  // next looked at.
  void Trim() const;

 private:
  MappedFile content_;
  bool mapped_ = false;
};

// What ParseYaml() gives, and what it has learnt of the text on the way.
struct ParsedText {
  ParsedYaml yaml;
  // This is true if the scanner has taken the text, as ScanYaml() would.
  bool regular = false;
  // This is false only for regular text without a comment.
  bool may_have_comments = true;
};

// Parses `text` as ParseYaml() does.
ParsedText ParseText(const FileText& text);

// Returns what ReadLogicFile() does for the text that `parsed` was made from.
LogicFile InterpretParsed(std::string path, ParsedYaml parsed, const ReadOptions& options);

// Reads one of the files of `tree` as logic, under its path in the tree. The error is that of
// SourceTree::Read(), and what is wrong with the content is in LogicFile::faults.
absl::StatusOr<LogicFile> ReadLogicFrom(const SourceTree& tree, const SourceFile& file,
                                        const ReadOptions& options);

}  // namespace gemmlogic
