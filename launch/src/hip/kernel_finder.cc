#include "hip/kernel_finder.h"

#include <algorithm>
#include <filesystem>
#include <system_error>
#include <tuple>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/stepping.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"
#include "hip/assembler.h"

namespace gemmlogic {
namespace {

namespace fs = std::filesystem;

constexpr absl::string_view kHelpersStem = "Kernels.so-";
constexpr absl::string_view kShardsStem = "TensileLibrary_";

// Returns how the name of the file starts in which an installation keeps the kernel. The result is
// empty for a solution from logic, whose kernel a build may have put in any shard.
std::string HomeStem(const KernelLaunch& kernel) {
  if (kernel.role != KernelLaunch::Role::kMain) return std::string(kHelpersStem);
  if (!kernel.solution.installed()) return "";
  const std::string shard = fs::path(std::string(kernel.solution.file())).filename();
  return shard.substr(0, shard.rfind(".dat"));
}

bool NameAllows(const fs::path& path, absl::string_view gpu_id, absl::string_view home) {
  if (path.extension() != ".co" && path.extension() != ".hsaco") return false;
  const std::string name = path.filename();
  // A shard holds the main kernels of its own solutions, and no others.
  if (absl::StartsWith(name, kShardsStem) && !absl::StartsWith(name, home)) return false;
  for (const absl::string_view feature : {"xnack+", "xnack-"}) {
    if (absl::StrContains(name, feature) && !absl::StrContains(gpu_id, feature)) return false;
  }
  return !absl::StrContains(name, "gfx") || absl::StrContains(name, TargetOf(gpu_id));
}

// Returns those of `tops` and of their subfolders that may hold code for `target`. The files of a
// stepping and of its base have the same names and kernels, so only the folder tells them apart.
std::vector<fs::path> FoldersFor(const Target& target, const std::vector<std::string>& tops) {
  const Target* base = BaseOf(&target);
  const bool is_stepping = base != &target;
  const Target* twin = is_stepping ? base : FindStepping(target.name, target.family);
  std::vector<fs::path> folders;
  for (const fs::path top : tops) {
    std::error_code ignored;
    const fs::path name =
        fs::absolute(top / "", ignored).lexically_normal().parent_path().filename();
    if (twin != nullptr && name == std::string(twin->name)) continue;
    const fs::path own = top / std::string(target.name);
    const bool has_own = fs::is_directory(own, ignored);
    if (!is_stepping || !has_own) folders.push_back(top);
    if (has_own) folders.push_back(own);
  }
  return folders;
}

// Returns the files whose names do not rule the kernel out. Its home comes first, and of that the
// form without an xnack suffix.
absl::StatusOr<std::vector<std::string>> ListCodeObjects(const std::vector<fs::path>& folders,
                                                         absl::string_view gpu_id,
                                                         absl::string_view home) {
  std::vector<std::string> paths;
  for (const fs::path& folder : folders) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      if (NameAllows(entry->path(), gpu_id, home)) paths.push_back(entry->path());
    }
    if (error) return SystemError(folder.native(), error.value());
  }
  std::ranges::sort(paths, {}, [&](const std::string& path) {
    const bool is_home = absl::StartsWith(fs::path(path).filename().native(), home);
    return std::tuple(!is_home, path.size(), absl::string_view(path));
  });
  return paths;
}

absl::Status DefinesBut(absl::string_view path, absl::string_view kernel, const absl::Status& why) {
  return absl::FailedPreconditionError(
      absl::StrCat(path, " defines ", kernel, ", but ", why.message()));
}

}  // namespace

absl::StatusOr<KernelFinder::Found> KernelFinder::Find(const KernelLaunch& kernel) {
  absl::StatusOr<Found> found = Search(kernel);
  if (absl::IsNotFound(found.status()) && kernel.role == KernelLaunch::Role::kMain &&
      kernel.solution.spec().handwritten && !options_.kernel_sources.empty()) {
    found = FromSource(kernel.name());
  }
  if (!found.ok()) return found;
  const absl::Status fit = CheckFit(*found->code->Find(kernel.name()), kernel);
  return fit.ok() ? found : DefinesBut(found->path, kernel.name(), fit);
}

absl::StatusOr<KernelFinder::Found> KernelFinder::Search(const KernelLaunch& kernel) {
  const std::string home = HomeStem(kernel);
  GEMMLOGIC_ASSIGN_OR_RETURN(
      const std::vector<std::string> paths,
      ListCodeObjects(FoldersFor(target_, options_.code_objects), gpu_id_, home));
  absl::Status fault;
  for (const std::string& path : paths) {
    absl::StatusOr<Found> found = LookIn(path, kernel.name());
    if (found.ok()) return found;
    // Another file may have it whole, and for the right target.
    if (!absl::IsNotFound(found.status())) fault.Update(found.status());
  }
  if (!fault.ok()) return fault;
  return absl::NotFoundError(absl::StrCat(
      "none of ", paths.size(), " code objects for ", gpu_id_, " defines ", kernel.name(),
      home.empty() ? "" : absl::StrCat("; it belongs in a file whose name starts with ", home)));
}

absl::StatusOr<KernelFinder::Found> KernelFinder::LookIn(const std::string& path,
                                                         absl::string_view kernel) {
  absl::Status undefined = absl::NotFoundError(path);
  const auto known = names_.find(path);
  if (known != names_.end() && !known->second.contains(std::string(kernel))) return undefined;

  auto kept = kept_.find(path);
  if (kept == kept_.end()) {
    GEMMLOGIC_ASSIGN_OR_RETURN(CodeObject object, CodeObject::Read(path));
    std::set<std::string>& names = names_[path];
    for (const TargetCode& code : object.targets()) {
      for (const auto& [name, metadata] : code.kernels) names.insert(name);
    }
    if (!names.contains(std::string(kernel))) return undefined;
    kept = kept_.emplace(path, std::move(object)).first;
  }
  const absl::StatusOr<const TargetCode*> code = kept->second.For(gpu_id_);
  if (!code.ok()) return DefinesBut(path, kernel, code.status());
  if ((*code)->Find(kernel) == nullptr) return undefined;
  return Found{path, *code};
}

absl::StatusOr<KernelFinder::Found> KernelFinder::FromSource(absl::string_view kernel) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string path,
                             FindKernelSource(options_.kernel_sources, kernel));
  if (!kept_.contains(path)) {
    if (assembler_.empty()) {
      GEMMLOGIC_ASSIGN_OR_RETURN(assembler_, FindAssembler(options_, gpu_id_));
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(CodeObject object, Assemble(assembler_, path, kernel, gpu_id_));
    kept_.emplace(path, std::move(object));
  }
  return LookIn(path, kernel);
}

}  // namespace gemmlogic
