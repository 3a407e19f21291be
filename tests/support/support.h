// What most tests need: status checks, scratch folders, the shared data and the program.
#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/process.h"
#include "gtest/gtest.h"

namespace gemmlogic::test {

// Ends the test, as a failure, with the status's message.
[[noreturn]] void Fail(const absl::Status& status);

template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) Fail(result.status());
  return *std::move(result);
}
inline void Must(const absl::Status& status) {
  if (!status.ok()) Fail(status);
}

// These are for EXPECT_TRUE, and show the text if they fail.
testing::AssertionResult Contains(absl::string_view text, absl::string_view part);
testing::AssertionResult FailsWith(const absl::Status& status, absl::string_view part);

// A fresh folder that is removed with this object.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  const std::string& path() const { return path_; }
  std::string operator/(absl::string_view relative) const;
  // Makes the folders on the way, and gives the full path.
  std::string Write(absl::string_view relative, absl::string_view content) const;

 private:
  std::string path_;
};

// Returns the path of a file of the checkout, such as "examples/logic".
std::string SourcePath(absl::string_view relative);
// Returns a path below GEMMLOGIC_DATA. Start such a test with GEMMLOGIC_NEEDS_DATA().
std::string DataPath(absl::string_view relative);
#define GEMMLOGIC_NEEDS_DATA() \
  if (std::getenv("GEMMLOGIC_DATA") == nullptr) GTEST_SKIP() << "GEMMLOGIC_DATA is not set"

// The sanitizers take fifty times as long as the optimised build, so long tests shrink or skip
// there.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool kSanitized = true;
#else
inline constexpr bool kSanitized = false;
#endif

// These find and run the built program. A suite that calls them has to depend on that target.
std::string ProgramPath();
ProcessResult RunGemmlogic(std::vector<std::string> arguments, absl::string_view input = {});

// Returns the line, counted from 1, of the `occurrence`th `part` in `text`. The test fails if there
// is none.
uint32_t LineOf(absl::string_view text, absl::string_view part, int occurrence = 1);

}  // namespace gemmlogic::test
