// Fills in an HTML report. This folder also holds the style and the script that all of them share.
#pragma once

#include <string>

#include "absl/strings/str_replace.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/internal/json_line.h"

namespace gemmlogic::tools {

// Returns `page` with `data` in place of its @DATA@.
inline std::string PageWithData(absl::string_view page, const nlohmann::ordered_json& data) {
  // Without a '<', no name can end the script element that holds the data.
  const std::string text = absl::StrReplaceAll(JsonLine(data), {{"<", "\\u003c"}});
  return absl::StrReplaceAll(page, {{"@DATA@", text}});
}

}  // namespace gemmlogic::tools
