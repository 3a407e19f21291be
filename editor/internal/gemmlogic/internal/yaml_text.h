// Finds the bytes of a Document's values in its text, and changes them. This header is not
// installed.
//
// An emitter would lose comments, spelling and line breaks, so an edit is a list of splices into
// the original bytes. A Document knows where each value starts. Where it ends follows from that: a
// scalar is scanned, and a collection ends with its last element, or at the bracket after it.
//
//   - - DepthU: 32  # tuned       Replace() of 32 touches these two bytes.
//       WorkGroup: [16, 16,       Rearrange() removes this member with both of its lines.
//         1]
//     - DepthU: 64                If the first item goes, this one moves up behind the outer dash.
//
// New text is given with "\n" and as if it stood in column 0. It gets the indentation of its place
// and the file's own line ends. Nothing here checks the result: the caller reads it again.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic::editor {

// The text of a Document, which must outlive this object. An element of a collection is an item of
// a sequence, with its dash if it has one, or a member of a mapping.
class YamlText {
 public:
  explicit YamlText(absl::string_view text);

  absl::string_view text() const { return text_; }
  // Returns the line end that the file's first line has.
  absl::string_view line_end() const { return line_end_; }

  // Returns the first anchor, alias, tag or block scalar, around which text cannot be edited, or
  // nothing if the document has none.
  std::optional<Fault> FindUneditable(const Document& document) const;

  // Returns the offset of a position, or the size of the text for one past its end.
  size_t Offset(Position position) const;
  // These return the offset just past a value, past the colon of a member, and past its value.
  size_t End(Node node) const;
  size_t ColonEnd(Member member) const;
  size_t End(Member member) const;
  // These return where an element of a collection starts, and the offset just past it.
  size_t ElementStart(Node collection, size_t index) const;
  size_t ElementEnd(Node collection, size_t index) const;
  // These return where the line of an offset starts, and where its line end does.
  size_t LineStart(size_t offset) const;
  size_t LineEnd(size_t offset) const;
  // Returns the offset of the next byte that is neither white space nor part of a comment.
  size_t SkipTrivia(size_t offset) const;

  // Returns whether a value is a collection in brackets or braces.
  bool IsFlow(Node node) const;
  // Returns whether a value is a null that is written as nothing at all.
  bool IsEmpty(Node node) const;
  // Returns the bytes of a value.
  absl::string_view Raw(Node node) const;
  // Returns a value on one line, fit to stand anywhere. Its scalars keep their spelling.
  std::string Flow(Node node) const;
  // Returns an element of a block collection as new text, with the comments above and behind it.
  std::string Copy(Node collection, size_t index) const;
  // Returns the comment lines above an element of a block collection, each with a "\n".
  std::string CommentsAbove(Node collection, size_t index) const;

 private:
  char At(size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  size_t ScalarEnd(Node node) const;
  std::optional<Fault> FindUneditable(Position position, Node node) const;

  absl::string_view text_;
  absl::string_view line_end_ = "\n";
  std::vector<uint32_t> line_starts_;
};

// Bytes of a text, and what takes their place.
struct Splice {
  size_t begin = 0;
  size_t end = 0;
  std::string text;

  bool operator==(const Splice&) const = default;
};

// Returns the bytes of `text` from `begin` to `end` with `splices`, which are in order and within
// those bounds. One that overlaps the one before it is left out.
std::string Spliced(absl::string_view text, absl::Span<const Splice> splices, size_t begin = 0,
                    size_t end = absl::string_view::npos);

// An element that is to stand before the one at an index, or after the last.
struct Insertion {
  size_t before = 0;
  std::string text;
};

// Collects changes to a text. Where two insert at the same place, the earlier call's comes first,
// so the inside of a collection is edited before the collection itself.
class TextEdit {
 public:
  explicit TextEdit(const YamlText& yaml) : yaml_(yaml) {}

  // These replace a value by one in flow style. Only the second can replace an empty value, or a
  // block collection below a key.
  void Replace(Node node, absl::string_view value);
  void Replace(Member member, absl::string_view value);

  // Removes the elements of a collection whose flag in `removed` is set, and inserts `added`, which
  // are in order and in the collection's style. `removed` may be short. Comment lines between
  // elements stay, and so does a comment behind a removed member.
  void Rearrange(Node collection, std::vector<bool> removed, absl::Span<const Insertion> added);

  // Turns an empty `[]` into a block sequence of `added`.
  void Fill(Node sequence, absl::Span<const Insertion> added);

  // Returns the changes in the order of the text.
  std::vector<Splice> Take() &&;

 private:
  void Put(size_t begin, size_t end, absl::string_view text, size_t column = 0);
  void Clear(Node collection);
  void RearrangeFlow(Node collection, const std::vector<bool>& removed,
                     absl::Span<const Insertion> added);
  void RemoveLines(Node collection, size_t index);

  const YamlText& yaml_;
  std::vector<Splice> splices_;
};

// Returns `text` with `columns` more spaces before each line but the first.
std::string Indented(absl::string_view text, size_t columns);

// Returns `text` with up to `columns` fewer spaces before each line but the first, and "\n" for its
// line ends.
std::string Dedented(absl::string_view text, size_t columns);

// Returns whether two values differ in nothing but spelling. An absent value equals a null.
bool SameValue(Node a, Node b);

}  // namespace gemmlogic::editor
