// Writes JSON straight into a string, byte for byte as JsonLine() would. Building a Json first
// takes five times as long, so this is for output with an object for each of a million shapes.
#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace gemmlogic::analysis {

// Appends values to `text`. The caller says where objects and arrays start and end, and this puts
// the commas between their items.
class JsonText {
 public:
  explicit JsonText(std::string& text) : text_(text) {}

  // Starts an object's member, whose value has to follow. The name must need no escapes.
  JsonText& Member(absl::string_view name);
  // Does the same for any name.
  JsonText& UsersMember(absl::string_view name);

  void Add(absl::string_view text);
  void Add(double number);
  void Add(std::nullptr_t /*null*/) { AddRaw("null"); }
  template <std::integral Integer>
  void Add(Integer number) {
    if constexpr (std::same_as<Integer, bool>) {
      AddRaw(number ? "true" : "false");
    } else {
      AddRaw(absl::AlphaNum(number).Piece());
    }
  }
  // Adds the value, or null if there is none.
  template <typename Value>
  void Add(const std::optional<Value>& value) {
    value ? Add(*value) : Add(nullptr);
  }
  // Adds text that is JSON already.
  void AddRaw(absl::string_view json);

  // These add an object or an array, whose members or items `fill` adds.
  void AddObject(const auto& fill) { Enclose('{', fill, '}'); }
  void AddArray(const auto& fill) { Enclose('[', fill, ']'); }

 private:
  void StartItem() {
    if (needs_comma_) text_ += ',';
    needs_comma_ = true;
  }
  void Enclose(char open, const auto& fill, char close) {
    StartItem();
    text_ += open;
    needs_comma_ = false;
    fill();
    text_ += close;
    needs_comma_ = true;
  }

  std::string& text_;
  bool needs_comma_ = false;
};

}  // namespace gemmlogic::analysis
