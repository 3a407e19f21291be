#include "gemmlogic/logic/library_type.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace gemmlogic {
namespace {

constexpr LibraryTypeInfo kLibraryTypes[] = {
    {.type = LibraryType::kEquality,
     .name = "Equality",
     .rows = RowMeaning::kExactSize,
     .search_order = 0,
     .supported = true,
     .ranked = true,
     .orders_by_speed = true},
    {.type = LibraryType::kRange,
     .name = "Range",
     .rows = RowMeaning::kRange,
     .search_order = 1,
     .supported = true,
     .ranked = true,
     .orders_by_speed = true},
    {.type = LibraryType::kPrediction,
     .name = "Prediction",
     .folder = "Origami",
     .rows = RowMeaning::kNoRows,
     .search_order = 2,
     .supported = true,
     .ranked = true,
     .answers_any_size = true,
     .predicted = true},
    {.type = LibraryType::kGridBased,
     .name = "GridBased",
     .rows = RowMeaning::kNearSizes,
     .search_order = 3,
     .supported = true,
     .ranked = true,
     .answers_any_size = true},
    {.type = LibraryType::kFreeSize,
     .name = "FreeSize",
     .rows = RowMeaning::kNoRows,
     .search_order = 4,
     .supported = true,
     .answers_any_size = true},
    {.type = LibraryType::kOther,
     .name = "Other",
     .rows = RowMeaning::kNearSizes,
     .search_order = 5,
     .ranked = true,
     .answers_any_size = true},
};

}  // namespace

absl::Span<const LibraryTypeInfo> LibraryTypes() { return kLibraryTypes; }

const LibraryTypeInfo& Info(LibraryType type) { return kLibraryTypes[static_cast<int>(type)]; }

absl::string_view Name(LibraryType type) { return Info(type).name; }

LibraryType ParseLibraryType(absl::string_view name) {
  for (const LibraryTypeInfo& info : kLibraryTypes) {
    if (info.name == name) return info.type;
  }
  return LibraryType::kOther;
}

std::string SupportedLibraryTypes() {
  std::vector<absl::string_view> names;
  for (const LibraryTypeInfo& info : kLibraryTypes) {
    if (info.supported) names.push_back(info.name);
  }
  return absl::StrCat(absl::StrJoin(names.begin(), names.end() - 1, ", "), " or ", names.back());
}

}  // namespace gemmlogic
