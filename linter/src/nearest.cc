#include "nearest.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace gemmlogic::lint {
namespace {

// Returns Levenshtein's distance, in which case does not count. It gives up once that is `bound` or
// more.
size_t Distance(absl::string_view a, absl::string_view b, size_t bound) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const bool same = absl::ascii_tolower(letter) == absl::ascii_tolower(b[j - 1]);
      const size_t best = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (same ? 0 : 1)});
      diagonal = std::exchange(row[j], best);
    }
    if (std::ranges::min(row) >= bound) return bound;
  }
  return row.back();
}

}  // namespace

absl::string_view Nearest(absl::string_view word, const std::vector<absl::string_view>& names,
                          size_t most_edits) {
  absl::string_view nearest;
  size_t bound = most_edits + 1;
  for (const absl::string_view name : names) {
    if (std::max(name.size(), word.size()) - std::min(name.size(), word.size()) >= bound) continue;
    if (const size_t distance = Distance(word, name, bound); distance < bound) {
      bound = distance;
      nearest = name;
    }
  }
  return nearest;
}

std::string Suggestion(absl::string_view word, const std::vector<absl::string_view>& names) {
  const absl::string_view nearest = Nearest(word, names, std::max<size_t>(2, word.size() / 3));
  return nearest.empty() ? "" : absl::StrCat("; did you mean ", nearest, "?");
}

}  // namespace gemmlogic::lint
