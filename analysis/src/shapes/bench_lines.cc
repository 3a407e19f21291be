#include "shapes/bench_lines.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "shapes/field_values.h"
#include "shapes/settings.h"

namespace gemmlogic::analysis {
namespace {

using Words = absl::Span<const absl::string_view>;

constexpr absl::string_view kHipblaslt = "hipblaslt-bench";
constexpr absl::string_view kRocblas = "rocblas-bench";

bool IsProgram(absl::string_view word) {
  word = absl::StripSuffix(word, ".exe");
  return absl::EndsWith(word, kHipblaslt) || absl::EndsWith(word, kRocblas);
}

bool IsOption(absl::string_view word) {
  return word.size() > 1 && word[0] == '-' && (word[1] == '-' || absl::ascii_isalpha(word[1]));
}

// Whether the shell would end the command at this word, or a colour code does.
bool EndsCommand(absl::string_view word) {
  return absl::StrContains("|&;<>#\x1b", word[0]) || absl::StartsWith(word, "2>");
}

// Quotes and backslashes part words too: no value that matters holds one.
std::vector<absl::string_view> SplitWords(absl::string_view text) {
  std::vector<absl::string_view> words;
  size_t start = 0;
  for (size_t i = 0; i <= text.size(); ++i) {
    const char c = i < text.size() ? text[i] : ' ';
    const bool parts =
        absl::ascii_isspace(c) || c == '=' || c == '"' || c == '\'' || c == '`' || c == '\\';
    const bool starts_word =
        c == ';' || c == '|' || c == '\x1b' || (c == '>' && text.substr(start, i - start) != "2");
    if (!parts && !starts_word) continue;
    if (i > start) words.push_back(text.substr(start, i - start));
    start = parts ? i + 1 : i;
  }
  return words;
}

// Takes one option and its value off the front of `words`.
absl::Status ReadOption(Words& words, ShapeScan& scan, Settings& settings, LinePatterns& patterns) {
  const absl::string_view word = words.front();
  words.remove_prefix(1);
  if (!IsOption(word)) {
    scan.Report(Remark::Kind::kWarning, absl::StrCat("stray word ", Quoted(word), " is ignored"));
    return absl::OkStatus();
  }
  const Field* field = scan.Lookup(word);
  const bool has_value = !words.empty() && !IsOption(words.front());
  bool unused = false;
  const bool is_flag = field != nullptr && field->access.kind == Field::Kind::kFlag;
  if (has_value && (!is_flag || Parse(words.front(), unused).ok())) {
    settings.Set(field, words.front());
    patterns.NoteValue(field, words.front());
    words.remove_prefix(1);
  } else if (is_flag || word == "--scaleA" || word == "--scaleB") {  // Once flags as well.
    settings.Set(field, "true");
  } else if (field != nullptr && field->access.parse != nullptr) {
    return absl::InvalidArgumentError(absl::StrCat(word, " has no value"));
  }
  return absl::OkStatus();
}

// `alone` says that the line has no other command.
void ReadCommand(absl::string_view program, Words words, bool alone, ShapeScan& scan,
                 LinePatterns& patterns) {
  const auto is_size = [](absl::string_view word) {
    const Field* field = IsOption(word) ? FindField(word) : nullptr;
    return field != nullptr && field->access.kind == Field::Kind::kExtent;
  };
  if (std::none_of(words.begin(), words.end(), is_size)) return;
  const bool rocblas = absl::EndsWith(absl::StripSuffix(program, ".exe"), kRocblas);
  if (rocblas && std::none_of(words.begin(), words.end(), [](absl::string_view word) {
        return absl::StartsWith(word, "gemm");
      })) {
    return;
  }
  const size_t remarks = scan.file().remarks.size();
  Settings settings;
  while (!words.empty()) {
    if (const absl::Status status = ReadOption(words, scan, settings, patterns); !status.ok()) {
      scan.Add(status);
      return;
    }
  }
  // The logger starts with --api_method and always comes to --compute_type.
  if (settings.Has("api_method") && !settings.Has("compute_type") && !settings.Has("precision")) {
    scan.Report(Remark::Kind::kWarning, "the line may be cut short: it has no --compute_type");
  }
  const Defaults defaults = rocblas ? Defaults::kRocblas : Defaults::kBench;
  absl::StatusOr<std::vector<Shape>> shapes = settings.ToShapes(defaults);
  if (alone && shapes.ok() && shapes->size() == 1 && scan.file().remarks.size() == remarks) {
    patterns.Learn(settings, defaults, shapes->front());
  }
  scan.Add(std::move(shapes));
}

// Processes that share a log can leave several commands on one line.
void ReadCommands(absl::string_view text, ShapeScan& scan, LinePatterns& patterns) {
  const std::vector<absl::string_view> words = SplitWords(text);
  auto program = std::find_if(words.begin(), words.end(), IsProgram);
  const bool alone = std::ranges::count_if(words, IsProgram) == 1;
  while (program != words.end()) {
    const auto next = std::find_if(program + 1, words.end(), IsProgram);
    const auto end = std::find_if(program + 1, next, EndsCommand);
    ReadCommand(*program, Words(&*program + 1, end - program - 1), alone, scan, patterns);
    program = next;
  }
}

}  // namespace

bool BenchLines::Read(ShapeScan& scan) {
  absl::string_view last = scan.line();
  const size_t start = std::min(last.find(kHipblaslt), last.find(kRocblas));
  if (start == absl::string_view::npos) return false;
  while (absl::EndsWith(absl::StripTrailingAsciiWhitespace(last), "\\") && scan.Following()) {
    last = *scan.Following();
    scan.TakeFollowing();
  }
  const absl::string_view text = scan.Record().substr(start);
  ShapeFile& file = scan.file();
  const size_t shapes = file.shapes.size();
  if (std::optional<Shape> shape = patterns_.Find(text)) {
    scan.Add(*std::move(shape));
  } else {
    ReadCommands(text, scan, patterns_);
  }
  for (Shape& shape : absl::MakeSpan(file.shapes).subspan(shapes)) {
    shape.calls = scan.RepeatCount();
  }
  return true;
}

}  // namespace gemmlogic::analysis
