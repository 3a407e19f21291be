#include <utility>

#include "absl/strings/str_split.h"
#include "boundary.h"
#include "gemmlogic/logic/status_macros.h"
#include "handles.h"

namespace gemmlogic::bindings {
namespace {

static_assert(GEMMLOGIC_GRID_KD_TREE == static_cast<int>(GridSearch::kKdTree));

absl::Status Adopt(absl::StatusOr<Library> opened, gemmlogic_library** library) {
  *library = nullptr;
  if (absl::IsNotFound(opened.status())) return opened.status();
  if (!opened.ok()) return absl::DataLossError(opened.status().message());
  *library = new gemmlogic_library{*std::move(opened)};
  return absl::OkStatus();
}

absl::StatusOr<BindOptions> ReadOptions(const gemmlogic_bind_options* given, Behavior behavior) {
  gemmlogic_bind_options known = {};
  if (given != nullptr) GEMMLOGIC_RETURN_IF_ERROR(CopyIn(given, known));
  if (known.grid < 0 || known.grid > GEMMLOGIC_GRID_KD_TREE) {
    return absl::InvalidArgumentError("grid is not a GEMMLOGIC_GRID_* value");
  }
  const auto items = [](const char* list) {
    return absl::StrSplit(absl::NullSafeStringView(list), absl::ByAnyChar(", "), absl::SkipEmpty());
  };
  for (const absl::string_view setting : items(known.behavior)) {
    GEMMLOGIC_ASSIGN_OR_RETURN(behavior, behavior.With(setting));
  }
  BindOptions options = {.grid = static_cast<GridSearch>(known.grid), .behavior = behavior};
  for (const absl::string_view assignment : items(known.environment)) {
    GEMMLOGIC_RETURN_IF_ERROR(options.environment.Set(assignment));
  }
  return options;
}

}  // namespace

extern "C" {

const char* gemmlogic_version() { return GEMMLOGIC_VERSION; }

gemmlogic_status gemmlogic_library_open(const char* path, gemmlogic_library** library,
                                        gemmlogic_error* error) {
  return Guarded({path, library}, error, [&] { return Adopt(Library::Open(path), library); });
}

gemmlogic_status gemmlogic_library_open_buffer(const void* bytes, size_t size,
                                               gemmlogic_library** library,
                                               gemmlogic_error* error) {
  return Guarded({bytes, library}, error, [&] {
    return Adopt(Library::FromBuffer({static_cast<const char*>(bytes), size}), library);
  });
}

void gemmlogic_library_free(gemmlogic_library* library) { delete library; }

gemmlogic_status gemmlogic_target_describe(const char* description, gemmlogic_error* error) {
  return Guarded({description}, error, [&] { return DescribeTarget(description).status(); });
}

gemmlogic_status gemmlogic_bind(const gemmlogic_library* library, const char* device,
                                const gemmlogic_bind_options* options,
                                gemmlogic_selector** selector, gemmlogic_error* error) {
  return Guarded({library, device, selector}, error, [&]() -> absl::Status {
    *selector = nullptr;
    const Library& source = library->library;
    GEMMLOGIC_ASSIGN_OR_RETURN(const Device parsed, ParseDevice(device));
    GEMMLOGIC_ASSIGN_OR_RETURN(const BindOptions chosen, ReadOptions(options, source.behavior()));
    GEMMLOGIC_ASSIGN_OR_RETURN(Selector bound, source.Bind(parsed, chosen));
    *selector = new gemmlogic_selector{source, std::move(bound)};
    return absl::OkStatus();
  });
}

void gemmlogic_selector_free(gemmlogic_selector* selector) { delete selector; }

}  // extern "C"
}  // namespace gemmlogic::bindings
