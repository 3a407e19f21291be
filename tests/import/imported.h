// Imports a results file into a scratch folder, and asks the logic that comes of it.
#pragma once

#include <map>
#include <string>

#include "gemmlogic/analysis/import.h"
#include "gemmlogic/logic/source_tree.h"
#include "support/support.h"

namespace gemmlogic::test {

class Imported {
 public:
  explicit Imported(absl::string_view results, absl::string_view device = "generic",
                    analysis::ImportOptions options = {})
      : device_(Must(ParseDevice(device))) {
    options.device = device_;
    options.output = folder.path();
    report = Must(analysis::Import("r.csv", results, options, &notes));
    library_.emplace(Must(analysis::OpenLibrary(folder.path(), {.profile = options.behavior})));
  }

  // Returns the name of the kernel that a problem gets, or "none".
  std::string Kernel(const Problem& problem) const { return KernelOn(device_, problem); }
  std::string KernelOn(const Device& device, const Problem& problem) const {
    const std::optional<Choice> best = Must(Must(library_->Bind(device)).Best(problem));
    return best ? std::string(best->solution.kernel_name()) : "none";
  }

  // Returns the text of each file by its path.
  std::map<std::string, std::string> Files() const {
    const auto tree = Must(OpenFolder(folder.path()));
    std::map<std::string, std::string> texts;
    for (const SourceFile& file : tree->files()) texts[file.path] = Must(tree->Read(file));
    return texts;
  }

  const Library& library() const { return *library_; }

  TempDir folder;
  analysis::Notes notes;
  analysis::ImportReport report;

 private:
  Device device_;
  std::optional<Library> library_;
};

}  // namespace gemmlogic::test
