#include "hip/assembler.h"

#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/process.h"
#include "gemmlogic/logic/status_macros.h"
#include "hip/runtime.h"

namespace gemmlogic {
namespace {

// Distributions install clang-N for these versions, or will.
constexpr int kNewestClang = 30;
constexpr int kOldestClang = 14;

std::vector<std::string> AssemblerCandidates(const HipOptions& options) {
  if (options.assembler != HipOptions().assembler) return {options.assembler};
  std::vector<std::string> programs;
  for (const std::string& folder : LibFoldersOf(options.code_objects)) {
    programs.push_back(folder + "/llvm/bin/clang");
  }
  programs.insert(programs.end(), {"amdclang", "clang", "/opt/rocm/llvm/bin/clang"});
  for (int version = kNewestClang; version >= kOldestClang; --version) {
    programs.push_back(absl::StrCat("clang-", version));
  }
  return programs;
}

// The source goes through standard input, so that no path can be taken for an option.
absl::StatusOr<ProcessResult> RunAssembler(const std::string& program, absl::string_view source,
                                           absl::string_view gpu_id) {
  return RunProcess({program, "-x", "assembler", "--target=amdgcn-amd-amdhsa",
                     absl::StrCat("-mcpu=", TargetOf(gpu_id)), "-o", "-", "-"},
                    source);
}

// Success alone proves nothing: a clang may pass over a target that it does not know.
absl::StatusOr<CodeObject> OutputOf(ProcessResult result, absl::string_view gpu_id) {
  if (result.exit_status != 0) {
    return absl::FailedPreconditionError(
        absl::StripAsciiWhitespace(absl::string_view(result.err).substr(0, 1000)));
  }
  GEMMLOGIC_ASSIGN_OR_RETURN(CodeObject object, CodeObject::Parse(std::move(result.out)));
  GEMMLOGIC_RETURN_IF_ERROR(object.For(gpu_id).status());
  return object;
}

}  // namespace

absl::StatusOr<std::string> FindAssembler(const HipOptions& options, absl::string_view gpu_id) {
  const std::vector<std::string> programs = AssemblerCandidates(options);
  std::vector<std::string> refusals;
  for (const std::string& program : programs) {
    absl::StatusOr<ProcessResult> result = RunAssembler(program, "", gpu_id);
    if (!result.ok() && programs.size() == 1) return result.status();
    if (!result.ok()) continue;
    const absl::Status status = OutputOf(*std::move(result), gpu_id).status();
    if (status.ok()) return program;
    const absl::string_view why = status.message();
    refusals.push_back(absl::StrCat(program, " (", why.substr(0, why.find('\n')), ")"));
  }
  return absl::FailedPreconditionError(absl::StrCat(
      "found no clang that makes code for ", TargetOf(gpu_id), "; install a newer one with its lld",
      refusals.empty() ? "" : ". These do not: ", absl::StrJoin(refusals, ", ")));
}

absl::StatusOr<std::string> FindKernelSource(const std::string& folder, absl::string_view kernel) {
  const std::string name = absl::StrCat(kernel, ".s");
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().filename() == name) return entry->path().string();
  }
  if (error) return SystemError(folder, error.value());
  return absl::NotFoundError(absl::StrCat(folder, " has no ", name));
}

absl::StatusOr<CodeObject> Assemble(const std::string& assembler, const std::string& path,
                                    absl::string_view kernel, absl::string_view gpu_id) {
  GEMMLOGIC_ASSIGN_OR_RETURN(const std::string source, ReadFile(path));
  GEMMLOGIC_ASSIGN_OR_RETURN(ProcessResult result, RunAssembler(assembler, source, gpu_id));
  absl::StatusOr<CodeObject> object = OutputOf(std::move(result), gpu_id);
  if (!object.ok()) {
    return absl::FailedPreconditionError(
        absl::StrCat(path, ": ", assembler, " cannot assemble it: ", object.status().message()));
  }
  if ((*object->For(gpu_id))->Find(kernel) == nullptr) {
    return absl::FailedPreconditionError(
        absl::StrCat(path, ": it assembles, but does not define ", kernel,
                     ", which takes an .amdhsa_kernel block and an entry in .amdgpu_metadata"));
  }
  return object;
}

}  // namespace gemmlogic
