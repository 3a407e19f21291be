#include "support/support.h"

#include <algorithm>
#include <filesystem>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"

namespace gemmlogic::test {

void Fail(const absl::Status& status) { throw std::runtime_error(status.ToString()); }

testing::AssertionResult Contains(absl::string_view text, absl::string_view part) {
  if (absl::StrContains(text, part)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in:\n" << text.substr(0, 4000);
}

testing::AssertionResult FailsWith(const absl::Status& status, absl::string_view part) {
  if (status.ok()) return testing::AssertionFailure() << "no error, expected '" << part << "'";
  return Contains(status.message(), part);
}

TempDir::TempDir() : path_(testing::TempDir() + "gemmlogic-XXXXXX") {
  if (::mkdtemp(path_.data()) == nullptr) Fail(SystemError(path_, errno));
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::operator/(absl::string_view relative) const {
  return absl::StrCat(path_, "/", relative);
}

std::string TempDir::Write(absl::string_view relative, absl::string_view content) const {
  std::string path = *this / relative;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  Must(WriteFileAtomically(path, content));
  return path;
}

std::string SourcePath(absl::string_view relative) {
  return absl::StrCat(GEMMLOGIC_SOURCE_DIR, "/", relative);
}

std::string DataPath(absl::string_view relative) {
  return absl::StrCat(std::getenv("GEMMLOGIC_DATA"), "/", relative);
}

std::string ProgramPath() { return GEMMLOGIC_PROGRAM; }

ProcessResult RunGemmlogic(std::vector<std::string> arguments, absl::string_view input) {
  arguments.insert(arguments.begin(), ProgramPath());
  return Must(RunProcess(arguments, input));
}

uint32_t LineOf(absl::string_view text, absl::string_view part, int occurrence) {
  size_t at = absl::string_view::npos;
  for (int i = 0; i < occurrence; ++i) {
    at = text.find(part, at + 1);
    if (at == absl::string_view::npos) Fail(absl::NotFoundError(absl::StrCat("no '", part, "'")));
  }
  return 1 + static_cast<uint32_t>(std::count(text.begin(), text.begin() + at, '\n'));
}

}  // namespace gemmlogic::test
