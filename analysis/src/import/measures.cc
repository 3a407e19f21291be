#include "import/measures.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/text.h"
#include "shapes/field_values.h"

namespace gemmlogic::analysis {
namespace {

constexpr MeasureUnit kMicroseconds = {1e-6};

// These are Folded(), so "GFLOP/s" is among them.
constexpr std::pair<absl::string_view, MeasureUnit> kMeasureUnits[] = {
    {"ns", {1e-9}},
    {"nanoseconds", {1e-9}},
    {"us", kMicroseconds},
    {"microseconds", kMicroseconds},
    {"ms", {1e-3}},
    {"milliseconds", {1e-3}},
    {"s", {1}},
    {"seconds", {1}},
    {"gflops", {1e9, true}},
    {"tflops", {1e12, true}}};

// Folding would drop the micro sign and the letter mu, which leaves seconds.
std::string FoldedUnit(absl::string_view text) {
  return Folded(absl::StrReplaceAll(text, {{"\xC2\xB5", "u"}, {"\xCE\xBC", "u"}}));
}

std::optional<MeasureUnit> FindUnit(absl::string_view folded) {
  for (const auto& [name, unit] : kMeasureUnits) {
    if (name == folded) return unit;
  }
  return std::nullopt;
}

// A cell, taken apart.
struct WrittenMeasure {
  explicit WrittenMeasure(absl::string_view cell) {
    // Blanks of any width and apostrophes only ever part thousands.
    number = absl::StrReplaceAll(
        cell, {{" ", ""}, {"\xC2\xA0", ""}, {"\xE2\x80\xAF", ""}, {"\xE2\x80\x99", ""}, {"'", ""}});
    const size_t end = std::min(number.find_first_not_of("0123456789.,+-eE"), number.size());
    unit = number.substr(end);
    number.resize(end);
    const size_t last = number.find_last_of(".,");
    if (last == std::string::npos) return;
    decimal_mark = number[last];
    const size_t first = number.find_first_of(".,");
    if (first != last && number[first] == decimal_mark) {
      decimal_mark = decimal_mark == '.' ? ',' : '.';
    }
    constexpr size_t kGroup = 3;
    ambiguous = first == last && first >= 1 && first <= kGroup && number[0] != '0' &&
                number.size() == last + 1 + kGroup &&
                number.find_first_of("eE") == std::string::npos;
  }

  std::string number;
  std::string unit;
  char decimal_mark = 0;   // It is 0 in a number without marks.
  bool ambiguous = false;  // Its one mark could also part thousands.
};

// Returns whether each `mark` in `number` has three digits behind it.
bool PartsThousands(absl::string_view number, char mark) {
  for (size_t at = number.find(mark); at != absl::string_view::npos;
       at = number.find(mark, at + 1)) {
    if (std::min(number.find_first_not_of("0123456789", at + 1), number.size()) != at + 4) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::optional<MeasureUnit> UnitOfColumn(absl::string_view name) {
  const std::string folded = FoldedUnit(name);
  absl::string_view unit = folded;
  for (const absl::string_view word : {"time", "latency", "duration"}) {
    if (absl::ConsumePrefix(&unit, word) && unit.empty()) return kMicroseconds;
  }
  absl::ConsumePrefix(&unit, "hipblaslt");
  return FindUnit(unit);
}

void MeasureReader::Observe(absl::string_view cell) {
  const WrittenMeasure written(cell);
  if (written.ambiguous || written.number.empty()) return;
  decimal_point_ |= written.decimal_mark == '.';
  decimal_comma_ |= written.decimal_mark == ',';
  unmarked_ |= written.decimal_mark == 0;
}

absl::StatusOr<double> MeasureReader::Seconds(absl::string_view cell, MeasureUnit unit,
                                              double operations) const {
  // No GEMM is as quick or as slow as these, in seconds.
  constexpr double kShortest = 1e-15;
  constexpr double kLongest = 1e15;
  const auto refuse = [&](absl::string_view why) {
    return absl::InvalidArgumentError(absl::StrCat(Quoted(cell), " ", why));
  };
  WrittenMeasure written(cell);
  if (written.ambiguous && decimal_point_ != decimal_comma_) {
    written.decimal_mark = decimal_point_ ? '.' : ',';
  } else if (written.ambiguous && (decimal_point_ || unmarked_)) {
    // Where every cell is ambiguous, either reading ranks them alike.
    return refuse("may have a decimal or a thousands mark; write it with two or four decimals");
  }
  const char thousands = written.decimal_mark == ',' ? '.' : ',';
  const bool well_grouped = PartsThousands(written.number, thousands);
  std::erase(written.number, thousands);
  std::ranges::replace(written.number, ',', '.');
  const std::optional<MeasureUnit> own =
      written.unit.empty() ? unit : FindUnit(FoldedUnit(written.unit));
  double value = 0;
  if (!own || !well_grouped || !absl::SimpleAtod(written.number, &value)) {
    return refuse("is not a number");
  }
  if (value <= 0) return refuse("is not positive; leave out the rows of runs that failed");
  const double seconds = own->is_rate ? operations / (value * own->scale) : value * own->scale;
  if (!(seconds > kShortest && seconds < kLongest)) return refuse("is out of range");
  return seconds;
}

}  // namespace gemmlogic::analysis
