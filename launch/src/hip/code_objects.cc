#include "hip/code_objects.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <tuple>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

namespace fs = std::filesystem;

absl::string_view TargetOf(absl::string_view target_id) {
  return target_id.substr(0, target_id.find(':'));
}

bool NameAllows(const fs::path& path, absl::string_view target_id) {
  if (path.extension() != ".co" && path.extension() != ".hsaco") return false;
  const std::string name = path.filename().string();
  for (const absl::string_view feature : {"xnack+", "xnack-"}) {
    if (absl::StrContains(name, feature) && !absl::StrContains(target_id, feature)) return false;
  }
  return !absl::StrContains(name, "gfx") || absl::StrContains(name, TargetOf(target_id));
}

// Code that leaves a feature out runs with it on or off.
bool RunsOn(absl::string_view code_id, absl::string_view target_id) {
  const std::vector<absl::string_view> parts = absl::StrSplit(code_id, ':');
  return parts[0] == TargetOf(target_id) &&
         std::all_of(parts.begin() + 1, parts.end(), [&](absl::string_view feature) {
           return absl::StrContains(target_id, feature);
         });
}

// An ELF file's metadata and a bundle's directory both spell their targets out.
std::vector<absl::string_view> TargetsIn(absl::string_view code) {
  constexpr absl::string_view kTriple = "amdgcn-amd-amdhsa--";
  std::vector<absl::string_view> targets;
  for (size_t at = code.find(kTriple); at != absl::string_view::npos; at = code.find(kTriple)) {
    code.remove_prefix(at + kTriple.size());
    const auto* end = std::find_if_not(code.begin(), code.end(), [](char c) {
      return absl::ascii_isalnum(c) || c == ':' || c == '+' || c == '-';
    });
    const absl::string_view target = code.substr(0, end - code.begin());
    if (std::count(targets.begin(), targets.end(), target) == 0) targets.push_back(target);
  }
  return targets;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ListCodeObjects(const std::vector<std::string>& folders,
                                                         absl::string_view target_id,
                                                         absl::string_view likely_stem) {
  std::vector<std::string> paths;
  for (const std::string& top : folders) {
    for (const fs::path& folder :
         {fs::path(top), fs::path(top) / std::string(TargetOf(target_id))}) {
      std::error_code error;
      for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
           entry.increment(error)) {
        if (NameAllows(entry->path(), target_id)) paths.push_back(entry->path().string());
      }
      if (error && folder == top) return SystemError(top, error.value());
    }
  }
  const auto rank = [&](const std::string& path) {
    const bool likely = absl::StartsWith(fs::path(path).filename().string(), likely_stem);
    return std::tuple(!likely, path.size(), absl::string_view(path));
  };
  std::sort(paths.begin(), paths.end(),
            [&](const std::string& a, const std::string& b) { return rank(a) < rank(b); });
  return paths;
}

bool MayDefine(absl::string_view code, absl::string_view kernel) {
  return absl::StartsWith(code, "CCOB") || absl::StrContains(code, absl::StrCat(kernel, ".kd"));
}

absl::Status CheckTarget(absl::string_view code, absl::string_view target_id) {
  const std::vector<absl::string_view> targets = TargetsIn(code);
  if (targets.empty() || std::any_of(targets.begin(), targets.end(),
                                     [&](absl::string_view id) { return RunsOn(id, target_id); })) {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(absl::StrCat(
      "it is built for ", absl::StrJoin(targets, " and "), ", and the GPU is ", target_id));
}

absl::StatusOr<std::string> Assemble(const std::string& assembler, const std::string& folder,
                                     absl::string_view kernel, absl::string_view target_id) {
  const std::string name = absl::StrCat(kernel, ".s");
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (entry->path().filename() != name) continue;
    // Through standard input, so that no path can be taken for an option.
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::string source, ReadFile(entry->path().string()));
    GEMMLOGIC_ASSIGN_OR_RETURN(
        ProcessResult result,
        RunProcess({assembler, "-x", "assembler", "--target=amdgcn-amd-amdhsa",
                    absl::StrCat("-mcpu=", TargetOf(target_id)), "-o", "-", "-"},
                   source));
    if (result.exit_status == 0) return std::move(result.out);
    return absl::FailedPreconditionError(
        absl::StrCat(entry->path().string(), ": ", assembler, " cannot assemble it: ",
                     absl::StripAsciiWhitespace(absl::string_view(result.err).substr(0, 1000))));
  }
  if (error) return SystemError(folder, error.value());
  return absl::NotFoundError(absl::StrCat(folder, " has no ", name));
}

}  // namespace gemmlogic
