#include "code_object/code_object.h"

#include <algorithm>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "code_object/layers.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic {
namespace {

// Generic code runs on the targets whose names begin with one of its prefixes.
constexpr std::pair<absl::string_view, absl::string_view> kGenericTargets[] = {
    {"gfx9-generic", "gfx900"},   {"gfx9-generic", "gfx906"},    {"gfx9-4-generic", "gfx942"},
    {"gfx9-4-generic", "gfx950"}, {"gfx10-1-generic", "gfx101"}, {"gfx10-3-generic", "gfx103"},
    {"gfx11-generic", "gfx110"},  {"gfx11-generic", "gfx115"},   {"gfx12-generic", "gfx120"},
};

bool Covers(absl::string_view code_target, absl::string_view gpu_target) {
  return code_target == gpu_target || std::ranges::any_of(kGenericTargets, [&](const auto& row) {
           return row.first == code_target && absl::StartsWith(gpu_target, row.second);
         });
}

}  // namespace

const KernelMetadata* TargetCode::Find(absl::string_view kernel) const {
  const auto found = kernels.find(std::string_view(kernel.data(), kernel.size()));
  return found == kernels.end() ? nullptr : &found->second;
}

absl::StatusOr<CodeObject> CodeObject::Parse(std::string bytes, Unlinked unlinked) {
  if (bytes.empty()) return absl::DataLossError("it is empty");
  const auto file = std::make_shared<const std::string>(std::move(bytes));
  code_object::OwnedBytes content = {*file, file};
  if (absl::StartsWith(*file, code_object::kCompressedMagic)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(content, code_object::Decompress(*file));
  }
  CodeObject object;
  object.bytes_ = content.owner;
  if (absl::StartsWith(content.bytes, code_object::kBundleMagic)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(object.targets_, code_object::ReadBundle(content.bytes));
    if (object.targets_.empty()) return absl::DataLossError("its bundle has no AMD GPU's code");
  } else {
    GEMMLOGIC_ASSIGN_OR_RETURN(TargetCode code, code_object::ReadElf(content.bytes));
    object.targets_.push_back(std::move(code));
  }
  if (unlinked == Unlinked::kRefused &&
      !std::ranges::all_of(object.targets_, &TargetCode::linked)) {
    return absl::DataLossError("no code object: it was not linked");
  }
  return object;
}

absl::StatusOr<CodeObject> CodeObject::Read(const std::string& path, Unlinked unlinked) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string bytes, ReadFile(path));
  absl::StatusOr<CodeObject> object = Parse(std::move(bytes), unlinked);
  if (object.ok()) return object;
  return Annotate(path, object.status());
}

absl::StatusOr<const TargetCode*> CodeObject::For(absl::string_view gpu_id) const {
  std::vector<absl::string_view> ids;
  for (const TargetCode& code : targets_) {
    if (RunsOn(code.target_id, gpu_id)) return &code;
    ids.emplace_back(code.target_id);
  }
  return absl::FailedPreconditionError(
      absl::StrCat("it is built for ", absl::StrJoin(ids, " and "), ", and the GPU is ", gpu_id));
}

bool RunsOn(absl::string_view code_id, absl::string_view gpu_id) {
  const std::vector<absl::string_view> parts = absl::StrSplit(code_id, ':');
  const auto is_contradicted = [&](absl::string_view feature) {
    return absl::StrContains(gpu_id, feature.substr(0, feature.size() - 1)) &&
           !absl::StrContains(gpu_id, feature);
  };
  return Covers(parts[0], TargetOf(gpu_id)) &&
         std::none_of(parts.begin() + 1, parts.end(), is_contradicted);
}

absl::Status CheckFit(const KernelMetadata& kernel, const KernelLaunch& launch) {
  const auto misfit = [](const auto&... words) {
    return absl::FailedPreconditionError(absl::StrCat(words...));
  };
  const std::array<uint32_t, 3>& size = launch.workgroup_size;
  const std::array<uint32_t, 3>& required = kernel.required_workgroup_size;
  if (required[0] != 0 && required != size) {
    return misfit("it takes only workgroups of ", absl::StrJoin(required, "x"),
                  " threads, and the plan has ", absl::StrJoin(size, "x"));
  }
  const uint64_t threads = uint64_t{size[0]} * size[1] * size[2];
  if (threads > kernel.max_workgroup_size) {
    return misfit("it takes workgroups of at most ", kernel.max_workgroup_size,
                  " threads, and the plan has ", threads);
  }
  // A plan may pass more than the kernel reads, as upstream does.
  if (launch.argument_size < kernel.passed_argument_bytes) {
    return misfit("it takes ", kernel.passed_argument_bytes,
                  " bytes of arguments, and the plan has ", launch.argument_size);
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic
