#include "builder/digest.h"

#include <algorithm>
#include <bit>
#include <iterator>

#include "absl/container/flat_hash_map.h"

namespace gemmlogic {
namespace {

// Writes the texts of one file's solutions.
class TextWriter {
 public:
  explicit TextWriter(Digest& digest) : digest_(digest) {}

  void Add(const LogicSolution& solution, SolutionRecord& record) {
    record.text = static_cast<uint32_t>(digest_.texts.size());
    record.setting_count = static_cast<uint16_t>(solution.settings.size());
    for (uint16_t number : solution.settings) Write(number);
    record.kernel_name = AddName(solution.kernel_name);
    record.named_as_kernel = solution.name == solution.kernel_name;
    record.name = record.named_as_kernel ? record.kernel_name : AddName(solution.name);
  }

 private:
  struct Word {
    absl::string_view text;
    uint32_t follower = 0;  // The word that last came after this one, which is likely to again.
  };

  void Write(uint32_t number) { WriteVarint(number, std::back_inserter(digest_.texts)); }

  // Returns the length of the name, which ends at a NUL as it does for the C interface.
  uint32_t AddName(absl::string_view name) {
    name = name.substr(0, name.find('\0'));
    uint32_t number = 0;
    for (absl::string_view rest = name; !rest.empty();
         rest.remove_prefix(words_[number].text.size())) {
      const absl::string_view text = rest.substr(0, std::min(rest.find('_'), kWordBytes - 1) + 1);
      if (words_.empty() || words_[words_[number].follower].text != text) {
        const uint32_t follower = NumberOf(text);
        words_[number].follower = follower;
      }
      number = words_[number].follower;
      Write(number);
    }
    return static_cast<uint32_t>(name.size());
  }

  uint32_t NumberOf(absl::string_view text) {
    const auto [place, is_new] = numbers_.try_emplace(text, digest_.word_count);
    if (is_new) {
      words_.push_back({text});
      digest_.words.push_back(static_cast<char>(text.size()));
      Append(digest_.words, text);
      ++digest_.word_count;
    }
    return place->second;
  }

  Digest& digest_;
  std::vector<Word> words_;
  absl::flat_hash_map<absl::string_view, uint32_t> numbers_;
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
