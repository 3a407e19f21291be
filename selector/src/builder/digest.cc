#include "builder/digest.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "absl/container/flat_hash_map.h"

namespace gemmlogic {
namespace {

// Returns the length of the word that starts `letters`, which are eight bytes as one number. This
// takes a tenth off the time of `compile` on the generated corpus, against searching and hashing
// strings.
size_t WordLength(uint64_t letters) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  const uint64_t others = letters ^ kOnes * '_';
  const uint64_t underscores = (others - kOnes) & ~others & kOnes << 7;
  return std::countr_zero(underscores | uint64_t{1} << 63) / 8 + 1;
}

// Writes the texts of one file's solutions.
class TextWriter {
 public:
  explicit TextWriter(Digest& digest) : digest_(digest) {}

  void Add(const LogicSolution& solution, SolutionRecord& record) {
    numbers_.assign(solution.settings.begin(), solution.settings.end());
    record.setting_count = static_cast<uint16_t>(numbers_.size());
    record.kernel_name = AddName(solution.kernel_name);
    record.named_as_kernel = solution.name == solution.kernel_name;
    record.name = record.named_as_kernel ? record.kernel_name : AddName(solution.name);

    ByteString& texts = digest_.texts;
    record.text = static_cast<uint32_t>(texts.size());
    texts.resize(texts.size() + kVarintBytes<uint32_t> * numbers_.size());
    uint8_t* end = texts.data() + record.text;
    for (uint32_t number : numbers_) end = WriteVarint(number, end);
    texts.resize(end - texts.data());
  }

 private:
  // Returns the length of the name, which ends at a NUL as it does for the C interface.
  uint32_t AddName(absl::string_view name) {
    name = name.substr(0, name.find('\0'));
    padded_.assign(name.data(), name.size()).append(sizeof(Word), '\0');
    for (size_t at = 0; at < name.size();) {
      uint64_t word = 0;
      std::memcpy(&word, &padded_[at], sizeof(word));
      const size_t length = WordLength(word);
      word &= ~uint64_t{0} >> 8 * (sizeof(word) - length);
      const auto [known, is_new] = words_.try_emplace(word, static_cast<uint32_t>(words_.size()));
      if (is_new) digest_.words.push_back(std::bit_cast<Word>(word));
      numbers_.push_back(known->second);
      at += length;
    }
    return static_cast<uint32_t>(name.size());
  }

  Digest& digest_;
  absl::flat_hash_map<uint64_t, uint32_t> words_;
  std::vector<uint32_t> numbers_;
  std::string padded_;
};

}  // namespace

Digest::Digest(const LogicFile& file, Behavior behavior)
    : path(file.path),
      key(MergeKeyOf(file, behavior)),
      type(*file.header.problem_type),
      library_type(file.library_type),
      use_kd_tree(file.use_kd_tree),
      settings(file.settings),
      row_count(file.rows.size()),
      upper_bounds(file.upper_bounds) {
  const auto phrase = [this](absl::string_view text) -> StringOffset {
    if (text.empty()) return 0;
    if (phrases.back() != text) phrases.emplace_back(text);
    return static_cast<StringOffset>(phrases.size() - 1);
  };
  TextWriter text_writer(*this);
  solutions.reserve(file.solutions.size());
  uint32_t position = file.first_position;
  for (const LogicSolution& solution : file.solutions) {
    SolutionRecord record = {.conditions = Append(conditions, solution.conditions),
                             .spec = solution.spec,
                             .fingerprint = solution.fingerprint,
                             .index = solution.index.value_or(position),
                             .position = position,
                             .line = solution.position().line,
                             .referenced = !HasRows(library_type),
                             .unknown_key = phrase(solution.unknown_key)};
    if (const std::optional<CustomKernel>& custom = solution.custom) {
      record.call = static_cast<uint32_t>(calls.size());
      calls.push_back(
          {custom->call, Append(arguments, custom->arguments), phrase(custom->unsupported)});
    }
    text_writer.Add(solution, record);
    solutions.push_back(record);
    ++position;
  }
  DeltaCoder<RowRecord> row_coder;
  for (const TableRow& row : file.rows) {
    solutions[row.solution].referenced = true;
    row_coder.Write({row.size, row.solution, file.RowNode(row).position().line,
                     std::bit_cast<uint32_t>(row.speed), row.precedence},
                    rows);
  }
  texts.shrink_to_fit();
  rows.shrink_to_fit();
}

}  // namespace gemmlogic
