// A solution or problem type as YAML text, its keys in the order in which Tensile writes them.
#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/schema.h"

namespace gemmlogic::corpus {

class Settings {
 public:
  // Every solution key that has a built-in value, as a file's DefaultSolution lists them.
  static Settings BuiltIn();

  const std::string& operator[](Key key) const { return values_[key.index()]; }

  void Set(Key key, const absl::AlphaNum& value) {
    values_[key.index()].assign(value.data(), value.size());
  }
  void SetAll(std::initializer_list<Key> keys, const absl::AlphaNum& value) {
    for (const Key key : keys) Set(key, value);
  }
  void SetFlag(Key key, bool value) { Set(key, value ? "true" : "false"); }
  void SetList(Key key, std::initializer_list<int> values);

  // A line, indented by two, for each key that is set and differs from `defaults`.
  void AppendLines(std::string& out, const Settings& defaults) const;
  // The part of a kernel's name that spells its tunable parameters: "_GSU1_MIWT4_4_NTn1".
  void AppendNameTokens(std::string& out) const;

 private:
  std::vector<std::string> values_ = std::vector<std::string>(Key::kCount);
};

}  // namespace gemmlogic::corpus
