// The lines that were recorded from upstream, and the libraries that they were recorded on. All of
// them are below GEMMLOGIC_DATA.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/shapes.h"
#include "nlohmann/json.hpp"

namespace gemmlogic::test {

using Json = nlohmann::json;

// One line of a recording, as JSON and as the shape that gemmlogic reads from it.
struct Recorded {
  Json json;
  analysis::Shape shape;
};

// Reads the lines of a file such as "reference/select.jsonl".
std::vector<Recorded> ReadRecorded(absl::string_view path);

// Reads the lines of a file of reference-7, by the folder of the library that they were asked of.
std::map<std::string, std::vector<Recorded>> ReadByLibrary(absl::string_view path);

// Returns the "file#position" of a solution of a recording that was made on logic.
std::string PlaceOf(const Json& solution);

// A tree of logic, or the installed library that upstream's build made of it. A recording that was
// made on the one holds for both.
class Corpus {
 public:
  // `release` is "2024" or "6.4". An installed library has to tell its own.
  Corpus(absl::string_view release, bool installed);

  const std::string& path() const { return path_; }
  const analysis::LibraryOptions& options() const { return options_; }
  bool installed() const { return installed_; }

  // Returns the lines of the recording's file of this name, without those for targets that the
  // corpus lacks.
  std::vector<Recorded> Lines(absl::string_view name) const;

  // Opens the part of the corpus that `scope` asks for.
  Library Open(const Scope& scope) const;

  // Returns the "file#position" that a solution of the corpus has in the logic.
  std::string PlaceOf(const Solution& solution) const;

  // Returns the global index of the solution at a "file#position" of the logic.
  int64_t IndexOf(const std::string& place) const { return indices_.at(place); }

 private:
  std::string recording_;
  std::string path_;
  bool installed_;
  analysis::LibraryOptions options_;
  std::map<std::pair<std::string, int64_t>, std::string> places_;  // By target and global index.
  std::map<std::string, int64_t> indices_;
};

// Returns the targets of these lines, each once.
Scope TargetsOf(const std::vector<Recorded>& lines);

// Returns a selector for the line's device, under the variables that the line sets.
Selector SelectorFor(const Library& library, const Recorded& line,
                     GridSearch grid = GridSearch::kFromHeader);

// Returns the ranked answer to a request for `count` solutions.
std::vector<Choice> Ranked(const Selector& selector, const Problem& problem, size_t count);

}  // namespace gemmlogic::test
