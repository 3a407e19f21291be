// A report in each output format.
#pragma once

#include <cstddef>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "diff/report.h"

namespace gemmlogic::tools {

inline constexpr int kDefaultLimit = 50;

// With at most `limit` groups of changes, and as many solutions.
std::string FormatText(const Report& report, size_t limit);

// GitHub's limit on a comment is 65,536 characters.
inline constexpr size_t kCommentBytes = 65'000;
// The same, with fewer if that is needed to stay under kCommentBytes.
std::string FormatMarkdown(const Report& report, size_t limit);

// One page that loads nothing else.
std::string FormatHtml(const Report& report);

// One document that leaves nothing out, handed over in pieces.
void WriteJson(const Report& report, absl::FunctionRef<void(absl::string_view)> write);

}  // namespace gemmlogic::tools
