#include "image/texts.h"

#include <algorithm>
#include <mutex>
#include <vector>

#include "image/packing.h"
#include "image/table_data.h"

namespace gemmlogic {
namespace {

class PackedTexts final : public Texts {
 public:
  PackedTexts(const TableData& table, absl::Span<const uint8_t> texts, absl::Span<const Word> words,
              absl::Span<const Slice> file_words)
      : solutions_(table.solutions),
        texts_(texts),
        words_(words),
        file_words_(file_words),
        spellings_(solutions_.size()) {}

  // Sets room aside for every name. The system gives it memory only where a name is spelled.
  bool MakeRoom() {
    size_t letters = 0;
    for (size_t slot = 0; slot < solutions_.size(); ++slot) {
      const SolutionRecord& solution = solutions_[slot];
      if (solution.text > texts_.size()) return false;
      spellings_[slot].offset = letters + 2 * slot;
      letters += size_t{solution.kernel_name} + (solution.named_as_kernel ? 0 : solution.name);
    }
    if (letters > sizeof(Word) * texts_.size()) return false;
    room_ = std::make_unique_for_overwrite<char[]>(letters + 2 * solutions_.size());
    return true;
  }

  absl::string_view kernel_name(uint32_t slot) const override {
    return {Spelled(slot), solutions_[slot].kernel_name};
  }

  absl::string_view name(uint32_t slot) const override {
    const SolutionRecord& solution = solutions_[slot];
    if (solution.named_as_kernel) return kernel_name(slot);
    return {Spelled(slot) + solution.kernel_name + 1, solution.name};
  }

  void VisitSettings(uint32_t slot, absl::FunctionRef<void(uint32_t)> visit) const override {
    ByteReader text(texts_.subspan(solutions_[slot].text));
    for (int i = 0; i < solutions_[slot].setting_count; ++i) visit(text.Varint());
  }

 private:
  struct Spelling {
    size_t offset = 0;
    mutable std::once_flag done;
  };

  // Returns where the kernel's name stands, with the solution's own after it.
  const char* Spelled(uint32_t slot) const {
    char* start = &room_[spellings_[slot].offset];
    std::call_once(spellings_[slot].done, [&] {
      const SolutionRecord& solution = solutions_[slot];
      const Slice words = file_words_[solution.file];
      ByteReader text(texts_.subspan(solution.text));
      for (int i = 0; i < solution.setting_count; ++i) text.Varint();
      char* next = Spell(text, words, solution.kernel_name, start);
      if (!solution.named_as_kernel) Spell(text, words, solution.name, next);
    });
    return start;
  }

  // Writes `length` letters and a NUL, and returns where they end. Only a forged file names a word
  // that it does not have.
  char* Spell(ByteReader& text, Slice words, size_t length, char* out) const {
    for (const char* end = out + length; out != end;) {
      const uint32_t number = text.Varint();
      const Word word = number < words.count ? words_[words.first + number] : Word{'?'};
      const ptrdiff_t letters = std::find(word.begin() + 1, word.end(), '\0') - word.begin();
      out = std::copy_n(word.begin(), std::min(letters, end - out), out);
    }
    *out = '\0';
    return out + 1;
  }

  absl::Span<const SolutionRecord> solutions_;
  absl::Span<const uint8_t> texts_;
  absl::Span<const Word> words_;
  absl::Span<const Slice> file_words_;
  std::vector<Spelling> spellings_;
  std::unique_ptr<char[]> room_;
};

}  // namespace

std::unique_ptr<Texts> ViewPackedTexts(const TableData& table, absl::Span<const uint8_t> texts,
                                       absl::Span<const Word> words,
                                       absl::Span<const Slice> file_words) {
  auto packed = std::make_unique<PackedTexts>(table, texts, words, file_words);
  const auto sound = [&](Slice list) { return list.Within(words.size()); };
  if (file_words.size() != table.files.size() || !std::ranges::all_of(file_words, sound) ||
      !packed->MakeRoom()) {
    return nullptr;
  }
  return packed;
}

}  // namespace gemmlogic
