// From the fields that a line or the command line names, in any order, to its shapes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/shapes.h"
#include "shapes/field_values.h"
#include "shapes/fields.h"

namespace gemmlogic::analysis {

// What a field that is not given means.
enum class Defaults : uint8_t {
  kBench,     // hipblaslt-bench's default.
  kInferred,  // B is like A, C and D are alike, and the compute type suits A's.
  kRocblas,   // The same from f32, as the routine says. One that is no GEMM has no shapes.
};

// The values that are given for fields, as text.
class Settings {
 public:
  // Takes settings by name. An unknown name is an error.
  static absl::StatusOr<Settings> From(const std::vector<FieldSetting>& settings);

  // A null field is ignored. Of a field that is set twice the last value counts, except that
  // each member of a grouped GEMM has its own extents.
  void Set(const Field* field, absl::string_view value);
  void Set(absl::string_view name, absl::string_view value) { Set(FindField(name), value); }
  // Sets a field in place of every value that it has, be it an extent or not.
  void Replace(const Field* field, absl::string_view value);

  // Returns the field's last value, or null if it has none.
  const std::string* Find(absl::string_view name) const;
  bool Has(absl::string_view name) const { return Find(name) != nullptr; }
  bool empty() const { return settings_.empty(); }
  // Returns the convention that is set, or BLAS's if none is or it cannot be read.
  Convention convention() const;
  // Returns the settings of the fields that are named, without the others.
  Settings Only(std::initializer_list<absl::string_view> names) const;
  // Returns an error unless m, n and k are all there.
  absl::Status RequireSizes() const;

  // Returns one valid shape, or one for each member of a grouped GEMM.
  absl::StatusOr<std::vector<Shape>> ToShapes(Defaults defaults) const;

 private:
  friend class ShapePattern;

  struct Setting {
    const Field* field;
    std::string value;
    size_t occurrence;  // The member that an extent is for.
  };

  // Returns these settings with the precision that the name of a rocBLAS routine implies.
  Settings WithImplied(Defaults defaults) const;
  absl::StatusOr<Shape> Member(size_t member, Defaults defaults) const;
  absl::Status ParseFields(size_t member, Draft& draft) const;
  // Applies the convention and the defaults to a shape whose fields are read, and validates it.
  absl::Status Complete(Defaults defaults, Shape& shape) const;
  absl::Status FromLinear(Problem& problem) const;
  void Infer(Problem& problem) const;

  std::vector<Setting> settings_;  // In the order of ShapeFields().
};

// What the lines of a file have in common that differ only in the values of some numeric fields.
class ShapePattern {
 public:
  // A reader keeps at most so many patterns, each under a key of at most so many bytes.
  static constexpr size_t kMostKept = 4096;
  static constexpr size_t kLongestKey = 4096;

  // Returns whether a field is a number on whose value the reading of no other field depends.
  static bool CanVary(const Field& field);

  // `settings` must have given `shape` and no other.
  ShapePattern(const Settings& settings, Defaults defaults, Shape shape,
               std::vector<const Field*> varying);

  // Returns the shape with a new value for each varying field, or nothing if they give none.
  std::optional<Shape> With(absl::Span<const absl::string_view> values) const;

 private:
  Settings settings_;
  Defaults defaults_;
  Shape shape_;  // Its problem is as the fields give it, and not yet completed.
  std::vector<const Field*> varying_;
};

}  // namespace gemmlogic::analysis
