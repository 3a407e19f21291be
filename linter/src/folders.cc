#include "folders.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/logic/source_tree.h"
#include "gemmlogic/logic/target.h"

namespace gemmlogic::lint {
namespace {

bool IsFamily(absl::string_view name) {
  return !name.empty() && std::ranges::any_of(Targets(), [&](const Target& target) {
    return target.family == name;
  });
}

// Returns whether `name` is a target's, or looks like that of a target which gemmlogic lacks.
bool IsArchitecture(absl::string_view name) {
  constexpr size_t kFewestDigits = 3;
  // A folder called "generic" may well hold logic for an AMD target.
  if (const Target* target = FindTarget(name)) return !target->has(Target::kHostKernelsOnly);
  absl::ConsumeSuffix(&name, "-strict");
  return absl::ConsumePrefix(&name, "gfx") && name.size() >= kFewestDigits &&
         std::ranges::all_of(name, absl::ascii_isxdigit);
}

// Returns the count in a name such as "104CU" or "gfx942_80cu", or 0 if it has none.
int CuCountOf(absl::string_view name) {
  constexpr absl::string_view kUnit = "cu";
  name.remove_prefix(name.rfind('_') + 1);
  int count = 0;
  const bool valid = absl::EndsWithIgnoreCase(name, kUnit) &&
                     absl::SimpleAtoi(name.substr(0, name.size() - kUnit.size()), &count);
  return valid ? std::max(count, 0) : 0;
}

// Adds what one folder claims, unless a nearer one has. Returns false for a folder that is no part
// of a logic tree.
bool Add(absl::string_view name, Folders& folders) {
  if (const std::optional<LibraryType> type = TypeOfFolder(name)) {
    if (!folders.any()) {
      folders.library_type = type;
      folders.type_folder = std::string(name);
    }
    return true;
  }
  const int cu_count = CuCountOf(name);
  if (cu_count != 0 && folders.cu_count == 0) {
    folders.cu_count = cu_count;
    folders.cu_folder = std::string(name);
  }
  const absl::string_view stem = name.substr(0, name.find('_'));
  if (IsFamily(stem)) {
    if (folders.family.empty()) folders.family = std::string(stem);
    return true;
  }
  if (!IsArchitecture(stem)) return cu_count != 0 || IsExperimentalPath(name);
  if (folders.architecture.empty()) folders.architecture = std::string(stem);
  if (folders.variant.empty() && stem != name) folders.variant = std::string(name);
  return true;
}

}  // namespace

std::optional<LibraryType> TypeOfFolder(absl::string_view name) {
  for (const LibraryTypeInfo& kind : LibraryTypes()) {
    const bool has_name = name == kind.name || (!kind.folder.empty() && name == kind.folder);
    if (has_name && kind.supported) return kind.type;
  }
  return std::nullopt;
}

Folders ReadFolders(absl::string_view absolute_path) {
  Folders folders;
  std::vector<absl::string_view> names = absl::StrSplit(absolute_path, '/');
  names.pop_back();
  // The file's own folder may have any name, below one of a library type or a CU count.
  if (names.size() >= 2 && !Add(names.back(), folders)) {
    names.pop_back();
    if (!TypeOfFolder(names.back()) && CuCountOf(names.back()) == 0) return folders;
  }
  while (!names.empty() && Add(names.back(), folders)) names.pop_back();
  return folders;
}

}  // namespace gemmlogic::lint
