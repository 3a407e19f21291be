// Small logic files that tests state by their meaning, written in many styles, and the ways to ask
// what a file means after an edit.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gemmlogic/editor/editor.h"
#include "support/support.h"

namespace gemmlogic::test {

// How a file is spelt. None of this changes what it means.
struct Style {
  bool mapping = false;
  // Whether DefaultSolution holds the depth and the mapping, and with which value.
  int default_mapping = 0;
  bool flow_solutions = false;
  bool flow_rows = false;
  bool flow_lists = false;
  bool comments = false;
  bool indented = false;
  bool crlf = false;
  bool byte_order_mark = false;
  bool final_line_end = true;
};

// A file by its meaning. Kernel k has a tile that is 16 * k high, and a row is known by its M.
struct Tuning {
  struct Row {
    int64_t m = 0;
    size_t solution = 0;
    int speed = 100;
  };

  std::string ToString(const Style& style = {}) const;
  // Returns the kernel of each size.
  std::map<int64_t, int> Kernels() const;

  std::vector<int> kernels;
  std::vector<Row> rows;
  std::string library_type = "Equality";
};

// Returns the kernel that the selector gives for each size that the file at `path` has a row for.
// The test fails if a kernel has lost a parameter, or an index is not its position.
std::map<int64_t, int> SelectedKernels(const std::string& path);

// Returns whether diff proves that no selection differs between two libraries.
testing::AssertionResult SelectsTheSame(const std::string& before, const std::string& after);

// Returns the content of a file.
std::string Text(const std::string& path);

// Returns `text` with `part` replaced where it first occurs. The test fails if it does not occur.
std::string With(std::string text, absl::string_view part, absl::string_view replacement);

// Runs the merge driver on three texts. The result is ours.yaml in `folder`.
absl::StatusOr<editor::FileReport> Drive(const TempDir& folder, const std::string& ancestor,
                                         const std::string& ours, const std::string& theirs);

// Returns a text with markers, with one side taken at every conflict.
std::string Resolved(const std::string& text, bool ours);

}  // namespace gemmlogic::test
