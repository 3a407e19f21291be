// Lists of shapes that may be millions long. Part of gemmlogic::analysis.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/shapes.h"

namespace gemmlogic::analysis {

// A list of shapes in about 20 bytes each, where a Shape takes over 400. Shapes are of one kind if
// they differ only in their sizes, strides, calls, line, solution index and user's cells, and each
// kind is kept once. Copies share most of their memory, and const calls are thread-safe.
class PackedShapes {
 public:
  PackedShapes() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): a vector is the same list in another form.
  PackedShapes(const std::vector<Shape>& shapes);
  PackedShapes(std::initializer_list<Shape> shapes) : PackedShapes(std::vector(shapes)) {}

  // Adds a shape at the end.
  void Add(const Shape& shape);

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  // Returns the shape at `index`, which must be below size().
  Shape operator[](size_t index) const;
  // Returns all the shapes.
  std::vector<Shape> Unpack() const;

  // Returns the first shape of each kind, in the order of the list. What does not depend on sizes,
  // such as ScopeOf(), can be asked of these few.
  const std::vector<Shape>& kinds() const { return kinds_; }
  // Returns where in kinds() the kind of the shape at `index` stands.
  size_t KindOf(size_t index) const;
  // Has `edit` change each kind, and with it every shape of that kind. It must change nothing in
  // which the shapes of one kind may differ.
  void EditKinds(absl::FunctionRef<void(Shape&)> edit);

  // Returns what MergeEqual() makes of the shapes whose kind is `wanted`.
  PackedShapes Merged(absl::FunctionRef<bool(const Shape&)> wanted) const;

 private:
  struct Block;
  struct Record;

  uint32_t PlaceOfKind(const Shape& shape);
  Record RecordAt(size_t index) const;
  void Append(const Record& record);

  std::vector<Shape> kinds_;
  std::multimap<uint64_t, uint32_t> kind_places_;  // By a hash of the kind.
  std::vector<std::string> columns_;
  std::map<std::string, uint32_t> column_places_;
  std::vector<std::shared_ptr<Block>> blocks_;
  size_t size_ = 0;
};

// A ShapeList whose shapes are packed.
struct PackedShapeList {
  PackedShapes shapes;
  std::vector<UnreadRow> unread;
  std::vector<std::string> user_columns;
};

// Does what ReadShapeList() does for the file or pipe at `path`, which messages call `name`. It
// holds a few megabytes of the text at a time, but all of a logic file or of a log of trace lines.
absl::StatusOr<PackedShapeList> LoadShapes(const std::string& path, absl::string_view name,
                                           const ShapeOptions& options = {},
                                           Notes* notes = nullptr);

// Every part of StreamShapes() but the last has at least so many shapes.
inline constexpr size_t kShapesPerPart = 65'536;

// Does what LoadShapes() does, but gives the shapes to `take` in parts while it reads, so that a
// file of lines may have any number. No part is empty. An error of `take` ends the reading, and one
// in the file may come after parts from the lines before it.
absl::Status StreamShapes(const std::string& path, absl::string_view name,
                          const ShapeOptions& options,
                          absl::FunctionRef<absl::Status(PackedShapes)> take,
                          Notes* notes = nullptr);

// Returns a sentence for each unread row that looks like a shape, in the file called `name`.
Notes DescribeUnread(absl::string_view name, const PackedShapeList& list);

}  // namespace gemmlogic::analysis
