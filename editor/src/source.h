// A logic file that is open for editing: its text beside its meaning.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "gemmlogic/internal/yaml_text.h"
#include "gemmlogic/logic/reader.h"

namespace gemmlogic::editor {

// The numbers of a row's key that selection tells apart. Leading dimensions are not among them.
using RowKey = std::array<int64_t, 8>;

// Names of keys with their values as YAML in flow style. An empty value removes the key.
using Values = std::map<std::string, std::string>;

// The prefixes of the header fields that are keys of these two mappings.
inline constexpr absl::string_view kTypePrefix = "ProblemType.";
inline constexpr absl::string_view kDefaultPrefix = "DefaultSolution.";

// A file's text and its model. Rows are counted as they are written, dangling ones included.
struct Source {
  // Reads `text`, whatever its faults; `path` names it in messages.
  Source(std::string path, std::string content, Behavior under);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  // Returns an error with its line unless the file can be edited. It can if it has no fault and no
  // anchor, and names its solutions in nothing but rows.
  absl::Status Check(bool allow_dangling = false) const;
  // Returns an error about a place in the file.
  absl::Status Error(Position at, absl::string_view message) const;
  // Returns an error if FindDoubtfulRow() finds one.
  absl::Status CheckRowNumbers() const;

  uint32_t solution_count() const { return static_cast<uint32_t>(logic.solutions.size()); }
  // Returns the value that a solution has for a key, which may be a default, or an absent node.
  Node ValueOf(uint32_t position, absl::string_view key) const;
  // Returns that value in flow style, or an empty string if it is absent.
  std::string TextOf(uint32_t position, absl::string_view key) const;
  // Returns the keys of a solution and of DefaultSolution, but for SolutionIndex and the copy of
  // the problem type, which belong to the file. A key may be listed twice.
  std::vector<absl::string_view> KeysOf(uint32_t position) const;

  uint32_t row_count() const;
  // These return the three parts of a row as they are written.
  Node SizeOf(uint32_t row) const { return logic.sections.table.item(row).item(0); }
  Node NumberOf(uint32_t row) const { return logic.sections.table.item(row).item(1).item(0); }
  Node SpeedOf(uint32_t row) const { return logic.sections.table.item(row).item(1).item(1); }
  // Returns the position that a row names, which must not dangle.
  uint32_t SolutionOf(uint32_t row) const {
    return static_cast<uint32_t>(*NumberOf(row).integer());
  }
  RowKey KeyOf(uint32_t row) const;
  // Returns whether only the first four numbers of a row's key count.
  bool has_short_keys() const;

  // Returns the names of the header's fields as the mapping layout has them, "ProblemType.KEY" and
  // "DefaultSolution.KEY" included.
  std::vector<std::string> HeaderNames() const;
  // Returns the value of a header field, or an absent node if the file has none.
  Node HeaderValue(absl::string_view name) const;

  const Behavior behavior;
  const std::string text;
  const YamlText yaml;
  const LogicFile logic;
};

using SourcePtr = std::shared_ptr<const Source>;

// The rows of a file by their size. Nearly every size has one.
class RowsBySize {
 public:
  explicit RowsBySize(const Source& source);

  // Returns the sizes in the order of their first rows.
  const std::vector<RowKey>& sizes() const { return sizes_; }
  // Returns the rows of a size in their order, which are none if the file lacks it.
  const std::vector<uint32_t>& operator[](const RowKey& size) const;

 private:
  std::vector<RowKey> sizes_;
  absl::flat_hash_map<RowKey, std::vector<uint32_t>> rows_;
  std::vector<uint32_t> none_;
};

// Reads the file at `path`. It is an error if it does not pass Source::Check().
absl::StatusOr<SourcePtr> OpenSource(const std::string& path, Behavior behavior);

// Returns whether both layouts have a top-level field of this name that holds a plain value.
bool IsHeaderField(absl::string_view name);

// Returns a digest of all that selection and launch read of a solution, apart from its names.
uint64_t ExactIdentity(const LogicSolution& solution);

// The SolutionUIDs that are in use.
class Uids {
 public:
  // Takes note of every UID in the text of a logic file.
  void AddAll(absl::string_view text);
  // Takes note of a solution's UID. If that is in use already, `changes` gets a new one, which
  // depends on nothing but the old one, the solution and `salt`. A solution without one gets none.
  void Claim(const Source& source, uint32_t position, Values& changes, absl::string_view salt = "");

 private:
  std::set<std::string> digits_;
};

}  // namespace gemmlogic::editor
