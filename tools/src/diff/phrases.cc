#include "diff/phrases.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/internal/text.h"

namespace gemmlogic::tools {

std::string DescribeBytes(uint64_t bytes) {
  constexpr uint64_t kKibi = 1024;
  if (bytes < kKibi) return absl::StrCat(bytes, " B");
  const auto kibibytes = static_cast<double>(bytes) / kKibi;
  if (bytes < kKibi * kKibi) return absl::StrFormat("%.1f KiB", kibibytes);
  return absl::StrFormat("%.1f MiB", kibibytes / kKibi);
}

std::string Listed(std::vector<std::string> items, size_t shown, size_t total) {
  items.resize(std::min(items.size(), shown));
  std::string list = absl::StrJoin(items, ", ");
  if (total == items.size()) return list;
  return absl::StrCat(list, " and ", Grouped(total - items.size()), " more");
}

}  // namespace gemmlogic::tools
