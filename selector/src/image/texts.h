// The names and settings of a table's solutions. No search reads them, and they are most of what a
// solution is made of, so version 2 packs them and unpacks each when it is asked for.
//
// A name such as "Cijk_Ailk_Bljk_HHS_MT64x32x32_SN" is cut into words: after each underscore, and
// after eight letters without one. A hundred or so words spell all the names of a file, so a word's
// number takes a byte or two. The text of a solution is a sequence of varints:
//
//   - the numbers of its settings among its file's;
//   - the words of its kernel's name, until that has the length that the record gives;
//   - the words of its own name likewise, unless it is the same.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "image/format.h"

namespace gemmlogic {

struct TableData;

// It is thread-safe, and its functions allocate nothing.
class Texts {
 public:
  virtual ~Texts() = default;

  // A NUL follows each name.
  virtual absl::string_view kernel_name(uint32_t slot) const = 0;
  virtual absl::string_view name(uint32_t slot) const = 0;

  // Calls visit(number) for each setting of a solution. The numbers count from its file's first
  // setting, and have not been checked.
  virtual void VisitSettings(uint32_t slot, absl::FunctionRef<void(uint32_t)> visit) const = 0;
};

// Returns the texts of a version 2 section, or null if they do not fit the table. Its solutions and
// files must have been checked, and it must outlive the result.
std::unique_ptr<Texts> ViewPackedTexts(const TableData& table, absl::Span<const uint8_t> texts,
                                       absl::Span<const Word> words,
                                       absl::Span<const Slice> file_words);

}  // namespace gemmlogic
