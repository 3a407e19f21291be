#include "paths.h"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace gemmlogic::lint {

std::string Absolute(const std::string& path) {
  std::error_code error;
  std::string location = std::filesystem::absolute(path, error).lexically_normal();
  if (location.size() > 1 && location.back() == '/') location.pop_back();
  return location;
}

std::string ForDisplay(const std::string& location) {
  const std::string here = Absolute(".");
  if (location == here) return ".";
  return IsBelow(location, here) ? RelativeTo(location, here) : location;
}

bool Exists(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(path, error);
}

bool IsFolder(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_directory(path, error);
}

std::string Parent(absl::string_view location) {
  return std::string(location.substr(0, std::max<size_t>(location.rfind('/'), 1)));
}

absl::string_view BaseName(absl::string_view location) {
  return location.substr(location.rfind('/') + 1);
}

std::string Join(absl::string_view folder, absl::string_view relative) {
  return absl::StrCat(absl::StripSuffix(folder, "/"), "/", relative);
}

bool IsBelow(absl::string_view location, absl::string_view folder) {
  return absl::StartsWith(location, Join(folder, ""));
}

std::string CommonFolder(std::string a, absl::string_view b) {
  while (b != a && !IsBelow(b, a)) a = Parent(a);
  return a;
}

std::string WayFrom(const std::string& folder, const std::string& location) {
  return std::filesystem::path(location).lexically_relative(folder);
}

std::string RelativeTo(absl::string_view location, absl::string_view folder) {
  return std::string(location.substr(Join(folder, "").size()));
}

bool Matches(const PathPatterns& patterns, const std::string& location) {
  if (patterns.patterns.empty()) return false;
  const std::string folder = Absolute(patterns.folder.empty() ? "." : patterns.folder);
  if (!IsBelow(location, folder)) return false;
  const std::string relative = RelativeTo(location, folder);
  const auto matches = [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), relative.c_str(), FNM_LEADING_DIR) == 0;
  };
  return std::ranges::any_of(patterns.patterns, [&](absl::string_view written) {
    const std::string pattern(absl::StripPrefix(absl::StripSuffix(written, "/"), "./"));
    // A star crosses slashes here, but "**/" also stands for no folder at all.
    return matches(pattern) || matches(absl::StrReplaceAll(pattern, {{"**/", ""}})) ||
           (!absl::StrContains(absl::StripSuffix(written, "/"), '/') && matches("*/" + pattern));
  });
}

}  // namespace gemmlogic::lint
