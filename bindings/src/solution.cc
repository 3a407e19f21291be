#include <optional>

#include "absl/strings/str_cat.h"
#include "boundary.h"
#include "gemmlogic/logic/status_macros.h"
#include "handles.h"

namespace gemmlogic::bindings {
namespace {

uint32_t Flags(const SolutionHandle& held) {
  const Choice& choice = held.choice;
  const KernelSpec& spec = choice.solution.spec();
  return (spec.persistent() || held.stream_k ? GEMMLOGIC_SOLUTION_PERSISTENT : 0) |
         (held.stream_k ? GEMMLOGIC_SOLUTION_STREAM_K : 0) |
         (spec.handwritten ? GEMMLOGIC_SOLUTION_HANDWRITTEN : 0) |
         (spec.host ? GEMMLOGIC_SOLUTION_HOST : 0) |
         (choice.estimate() ? GEMMLOGIC_SOLUTION_ESTIMATE : 0) |
         (choice.unranked ? GEMMLOGIC_SOLUTION_UNRANKED : 0) |
         (choice.cu_fallback ? GEMMLOGIC_SOLUTION_CU_FALLBACK : 0) |
         (choice.xf32_fallback ? GEMMLOGIC_SOLUTION_XF32_FALLBACK : 0);
}

gemmlogic_solution_info SolutionInfo(const SolutionHandle& held) {
  const Solution& solution = held.choice.solution;
  const KernelSpec& spec = solution.spec();
  const absl::string_view file = solution.file();
  const auto [m, n, k, blocks] = spec.matrix_instruction;
  return {.flags = Flags(held),
          .fingerprint = solution.fingerprint(),
          .index = solution.index(),
          .kernel_name = solution.kernel_name().data(),
          .file = file.data(),
          .file_size = static_cast<uint32_t>(file.size()),
          .position = solution.position(),
          .macro_tile_m = spec.macro_tile_m,
          .macro_tile_n = spec.macro_tile_n,
          .depth_u = spec.depth_u,
          .matrix_instruction = {m, n, k, blocks},
          .threads = spec.threads,
          .wavefront_size = spec.wavefront_size,
          .global_split_u = spec.global_split_u,
          .workgroup_mapping = spec.workgroup_mapping,
          .lds_bytes = spec.lds_bytes};
}

}  // namespace

extern "C" {

gemmlogic_status gemmlogic_solution_describe(const gemmlogic_solution* solution,
                                             gemmlogic_solution_info* info,
                                             gemmlogic_error* error) {
  return Guarded({solution, info}, error, [&]() -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(const SolutionHandle held, FromHandle(*solution));
    return CopyOut(SolutionInfo(held), info);
  });
}

gemmlogic_status gemmlogic_solution_parameter(const gemmlogic_solution* solution, const char* name,
                                              const char** value, gemmlogic_error* error) {
  return Guarded({solution, name, value}, error, [&]() -> absl::Status {
    *value = nullptr;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Choice choice, ChoiceOf(*solution));
    const std::optional<absl::string_view> text = choice.solution.parameter(name);
    if (!text) return absl::NotFoundError(absl::StrCat("the solution has no parameter ", name));
    *value = text->data();
    return absl::OkStatus();
  });
}

gemmlogic_status gemmlogic_solution_parameters(const gemmlogic_solution* solution,
                                               void (*visit)(void* context, const char* name,
                                                             const char* value),
                                               void* context, gemmlogic_error* error) {
  return Guarded({solution, visit}, error, [&]() -> absl::Status {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Choice choice, ChoiceOf(*solution));
    for (const auto& [name, value] : choice.solution.parameters()) {
      visit(context, name.c_str(), value.c_str());
    }
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace gemmlogic::bindings
