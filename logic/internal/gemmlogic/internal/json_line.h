// How the project writes JSON. This header is not installed.
#pragma once

#include <string>

#include "nlohmann/json.hpp"

namespace gemmlogic {

// Returns `value` as one line with its line end. Bytes that are not UTF-8 become U+FFFD.
inline std::string JsonLine(const nlohmann::ordered_json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

}  // namespace gemmlogic
