// Every key that a solution or problem type is known to have.
#pragma once

#include <cstdint>
#include <iterator>

#include "absl/strings/string_view.h"

namespace gemmlogic {

// What is known about one key.
struct KeyInfo {
  // Which mapping the key belongs in.
  enum Scope : uint8_t { kSolution, kProblemType, kBoth, kSupport /* InternalSupportParams */ };

  // The type of value that upstream's build of 2026 wants for the key.
  enum Type : uint8_t { kAny, kBool, kInteger, kReal, kText, kList, kMapping };

  // What the key means for the identity of a solution.
  enum Role : uint8_t {
    kTunable,   // Part of a solution's identity.
    kResolved,  // Part of its identity, but with several spellings that the reader unifies.
    kDerived,   // A cache of what the build works out again.
    kLabel,     // Names, indices and copies of the header.
    kRetired,   // A key of classic Tensile, which hipBLASLt drops.
  };

  const char* name;
  Scope scope;
  Type type;
  Role role;
  // The value of a solution that leaves the key out, as YAML, or empty if there is none. It is that
  // of the 2026 profile and never changes; the reader lays other profiles' values over it.
  const char* built_in;
  // Whether the key was known when fingerprints were defined. They treat any other key as unknown,
  // as the releases before it did, whatever its role and built-in value.
  bool in_baseline = true;
};

namespace schema_internal {
using enum KeyInfo::Scope;
using enum KeyInfo::Type;
using enum KeyInfo::Role;
// The last column of a row that was added after the baseline was frozen.
inline constexpr bool kAfterBaseline = false;
inline constexpr KeyInfo kSchema[] = {
#include "gemmlogic/logic/schema_table.inc"
};
}  // namespace schema_internal

// Every known key, in the byte order of the names.
using schema_internal::kSchema;

// A row of kSchema, or the unknown key. Made from a literal at compile time, so that
// `solution["MacroTile0"]` costs no search and a misspelling does not compile.
class Key {
 public:
  // The number of known keys.
  static constexpr uint16_t kCount = std::size(kSchema);

  // Makes the unknown key.
  constexpr Key() = default;

  // Makes the key with this name, which must be in the schema.
  consteval Key(const char* name) : index_(IndexOf(name)) {}

  // Returns the key with this name, or the unknown key if the schema has none.
  static Key Find(absl::string_view name);

  // Returns the key whose index() is `index`.
  static constexpr Key At(uint16_t index) {
    Key key;
    key.index_ = index;
    return key;
  }

  // Returns whether the key is in the schema.
  constexpr bool known() const { return index_ < kCount; }

  // Returns the key's place in kSchema, or kCount for the unknown key. It is not the same from
  // release to release, so it must not be stored.
  constexpr uint16_t index() const { return index_; }

  // Returns the key's row of kSchema. The key must be known.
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
