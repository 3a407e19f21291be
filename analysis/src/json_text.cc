#include "json_text.h"

#include <array>
#include <cmath>

#include "gemmlogic/internal/text.h"
#include "nlohmann/json.hpp"

namespace gemmlogic::analysis {

JsonText& JsonText::Member(absl::string_view name) {
  StartItem();
  text_ += '"';
  text_.append(name.data(), name.size()) += '"';
  text_ += ':';
  needs_comma_ = false;
  return *this;
}

JsonText& JsonText::UsersMember(absl::string_view name) {
  Add(name);
  text_ += ':';
  needs_comma_ = false;
  return *this;
}

void JsonText::Add(absl::string_view text) {
  // Without an early way out, the compiler tests many bytes at once.
  unsigned char special = 0;
  for (const unsigned char c : text) special |= (c < ' ') | (c > '~') | (c == '"') | (c == '\\');
  if (special != 0) return AddRaw(JsonString(text));
  StartItem();
  text_ += '"';
  text_.append(text.data(), text.size()) += '"';
}

void JsonText::Add(double number) {
  if (!std::isfinite(number)) return Add(nullptr);
  std::array<char, 64> digits = {};
  // This is what Json::dump() calls. std::to_chars() spells some numbers differently.
  const char* end = nlohmann::detail::to_chars(digits.data(), &digits.back(), number);
  AddRaw({digits.data(), static_cast<size_t>(end - digits.data())});
}

void JsonText::AddRaw(absl::string_view json) {
  StartItem();
  text_.append(json.data(), json.size());
}

}  // namespace gemmlogic::analysis
