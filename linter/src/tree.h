// What the rules that look across files see: a small summary of each.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "rule.h"

namespace gemmlogic::lint {

struct FileSummary {
  struct Written {
    std::string value;
    Position position;
  };
  struct Uid {
    uint64_t value;
    Position position;
  };
  struct Row {
    uint64_t identity;
    uint32_t line;
    uint32_t solution;  // Part of its fingerprint.
  };

  std::string path;      // For messages.
  std::string location;  // Absolute.
  Folders folders;
  // Whether the run took in the folders beside this file's, where its siblings lie.
  bool with_siblings = false;

  LogicHeader header;
  std::string schedule;
  std::vector<std::string> device_names;
  std::string perf_metric;
  LibraryType library_type = LibraryType::kOther;
  // Empty if it merges with nothing: it is experimental, or its problem type has a fault.
  std::optional<MergeKey> merge_key;
  // The problem type as it is written. Only of files in Range and Equality folders.
  std::map<std::string, Written> written_type;

  Position architecture_position;
  Position devices_position;
  Position problem_type_position;
  Position library_type_position;

  std::vector<Uid> uids;
  std::vector<Row> rows;
  uint32_t row_column = 1;

  absl::string_view name() const {
    return absl::string_view(location).substr(location.rfind('/') + 1);
  }
};

// All of it but the paths and `with_siblings`.
FileSummary Summarize(const CheckedFile& file);

class Tree {
 public:
  using Files = std::vector<const FileSummary*>;

  // Those that are YAML, in the order of the run.
  virtual const Files& files() const = 0;
  virtual void Report(const FileSummary& file, Remark remark) = 0;

 protected:
  ~Tree() = default;
};

// The files that feed one group of tables, wherever there are several.
std::vector<Tree::Files> MergeGroups(const Tree& tree);

// Each Range/NAME that has an Equality/NAME beside it.
struct Siblings {
  const FileSummary* range;
  const FileSummary* equality;
};
std::vector<Siblings> RangeSiblings(const Tree& tree);

}  // namespace gemmlogic::lint
