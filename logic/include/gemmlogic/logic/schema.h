// Every key that a solution or problem type is known to have.
#pragma once

#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"

namespace gemmlogic {

struct KeyInfo {
  enum Scope : uint8_t { kSolution, kProblemType, kBoth, kSupport /* InternalSupportParams */ };
  // As today's upstream wants it.
  enum Type : uint8_t { kAny, kBool, kInteger, kReal, kText, kList, kMapping };
  enum Role : uint8_t {
    kTunable,   // Part of a solution's identity.
    kResolved,  // Part of its identity, but with several spellings that the reader unifies.
    kDerived,   // A cache of what the build works out again.
    kLabel,     // Names, indices and copies of the header.
    kRetired,   // Of classic Tensile. Today's hipBLASLt drops it.
  };

  const char* name;
  Scope scope;
  Type type;
  Role role;
  // YAML, or empty where there is none. With Switch::kTargetDefaults off a few differ.
  const char* built_in;
};

namespace schema_internal {
using enum KeyInfo::Scope;
using enum KeyInfo::Type;
using enum KeyInfo::Role;
inline constexpr KeyInfo kSchema[] = {
#include "gemmlogic/logic/schema_table.inc"
};
}  // namespace schema_internal
using schema_internal::kSchema;

// A row of kSchema, or the unknown key. Made from a literal at compile time, so that
// `solution["MacroTile0"]` costs no search and a misspelling does not compile.
class Key {
 public:
  static constexpr uint16_t kCount = std::size(kSchema);

  constexpr Key() = default;
  consteval Key(const char* name) : index_(IndexOf(name)) {}
  static Key Find(absl::string_view name);
  static constexpr Key At(uint16_t index) {
    Key key;
    key.index_ = index;
    return key;
  }

  constexpr bool known() const { return index_ < kCount; }
  // kCount for the unknown key. Not the same from release to release.
  constexpr uint16_t index() const { return index_; }
  // The key must be known.
  constexpr const KeyInfo& info() const { return kSchema[index_]; }
  constexpr bool operator==(const Key&) const = default;

 private:
  static void NotInSchema();
  static consteval uint16_t IndexOf(const char* name) {
    for (uint16_t low = 0, high = kCount; low < high;) {
      const auto middle = static_cast<uint16_t>((low + high) / 2);
      const int order = __builtin_strcmp(name, kSchema[middle].name);
      if (order == 0) return middle;
      if (order < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    NotInSchema();
    return kCount;
  }

  uint16_t index_ = kCount;
};

}  // namespace gemmlogic
