// Reading a row field by field takes ten times as long as selecting for it. A large table has few
// kinds of problem, though, so only the first row of each kind is read in full. The others take its
// problem and selector and put in their own sizes. Of the rows (64, 8, TN), (64, 16, TN) and
// (32, 8, NN), the first and the third are read.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "binding.h"
#include "columns/row_reader.h"
#include "fallbacks.h"
#include "gemmlogic/analysis/columns.h"
#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

// How one fact is taken from a serving that has a choice.
template <typename Value>
struct AnswerFact {
  absl::string_view name;
  Value (*of)(const Serving& serving);
};

// A count that does not fit is the largest that does.
int64_t AsSigned(uint64_t count) {
  return static_cast<int64_t>(std::min<uint64_t>(count, INT64_MAX));
}

// Each of these depends on the solution alone.
constexpr AnswerFact<std::string> kTextFacts[] = {
    {"kernel", [](const Serving& s) { return AsUtf8(s.choice->solution.kernel_name()); }},
    {"file", [](const Serving& s) { return AsUtf8(s.choice->solution.file()); }},
    {"library_type",
     [](const Serving& s) { return std::string(Name(s.choice->solution.table().type())); }},
    {"fingerprint",
     [](const Serving& s) { return FormatFingerprint(s.choice->solution.fingerprint()); }},
};

constexpr AnswerFact<int64_t> kIntegerFacts[] = {
    {"position", [](const Serving& s) -> int64_t { return s.choice->solution.position(); }},
    {"index", [](const Serving& s) { return s.choice->solution.index(); }},
    {"tile_m", [](const Serving& s) -> int64_t { return s.facts.tile_m; }},
    {"tile_n", [](const Serving& s) -> int64_t { return s.facts.tile_n; }},
    {"depth", [](const Serving& s) -> int64_t { return s.facts.depth; }},
    {"split", [](const Serving& s) { return AsSigned(s.facts.split); }},
    {"workgroups", [](const Serving& s) { return AsSigned(s.facts.workgroups); }},
    {"workspace_bytes", [](const Serving& s) { return AsSigned(s.facts.workspace); }},
};

constexpr AnswerFact<double> kRealFacts[] = {
    {"waves", [](const Serving& s) { return s.facts.waves; }},
    {"padding", [](const Serving& s) { return s.facts.padding; }},
};

constexpr AnswerFact<bool> kFlagFacts[] = {
    {"stream_k", [](const Serving& s) { return s.facts.stream_k; }},
    {"tuned", [](const Serving& s) { return s.tuned(); }},
    {"estimate", [](const Serving& s) { return s.choice->estimate(); }},
    {"fallback", [](const Serving& s) { return s.choice->unranked; }},
    {"cu_fallback", [](const Serving& s) { return s.choice->cu_fallback; }},
    {"xf32_fallback", [](const Serving& s) { return s.choice->xf32_fallback; }},
    {"cannot_launch", [](const Serving& s) { return !s.refusal.empty(); }},
};

// A column of texts that is being filled in. Its rows start without one.
class TextColumn {
 public:
  void Resize(size_t rows) { column_.indices.resize(rows, -1); }
  void Set(size_t row, int32_t index) { column_.indices[row] = index; }
  int32_t IndexOf(const std::string& text) {
    const auto [place, is_new] = indices_.try_emplace(text, column_.texts.size());
    if (is_new) column_.texts.push_back(text);
    return place->second;
  }
  AnswerColumn::Texts& values() { return column_; }

 private:
  AnswerColumn::Texts column_;
  absl::flat_hash_map<std::string, int32_t> indices_;
};

class AnswerWriter {
 public:
  explicit AnswerWriter(size_t rows) : unanswered_(rows, 1) {
    for (TextColumn& column : texts_) column.Resize(rows);
    for (auto& column : integers_) column.resize(rows);
    for (auto& column : reals_) column.resize(rows);
    for (auto& column : flags_) column.resize(rows);
    reasons_.Resize(rows);
  }

  void SetReason(size_t row, absl::string_view reason) {
    if (!reason.empty()) reasons_.Set(row, reasons_.IndexOf(AsUtf8(reason)));
  }

  void Set(size_t row, const Serving& serving) {
    SetReason(row, serving.Trouble());
    if (!serving.choice) return;
    unanswered_[row] = 0;
    const auto [known, is_new] = text_indices_.try_emplace(&serving.choice->solution.spec());
    for (size_t i = 0; i < texts_.size(); ++i) {
      if (is_new) known->second[i] = texts_[i].IndexOf(kTextFacts[i].of(serving));
      texts_[i].Set(row, known->second[i]);
    }
    for (size_t i = 0; i < integers_.size(); ++i) integers_[i][row] = kIntegerFacts[i].of(serving);
    for (size_t i = 0; i < reals_.size(); ++i) reals_[i][row] = kRealFacts[i].of(serving);
    for (size_t i = 0; i < flags_.size(); ++i) flags_[i][row] = kFlagFacts[i].of(serving);
  }

  AnswerColumns Take() {
    AnswerColumns answers = {std::move(unanswered_)};
    const auto add = [&]<typename Values>(absl::string_view name, Values& values) {
      AnswerColumn& column = answers.columns.emplace_back();
      column.name = name;
      column.values.emplace<Values>(std::move(values));
    };
    for (size_t i = 0; i < texts_.size(); ++i) add(kTextFacts[i].name, texts_[i].values());
    for (size_t i = 0; i < integers_.size(); ++i) add(kIntegerFacts[i].name, integers_[i]);
    for (size_t i = 0; i < reals_.size(); ++i) add(kRealFacts[i].name, reals_[i]);
    for (size_t i = 0; i < flags_.size(); ++i) add(kFlagFacts[i].name, flags_[i]);
    add("reason", reasons_.values());
    return answers;
  }

 private:
  AnswerColumn::Flags unanswered_;
  std::array<TextColumn, std::size(kTextFacts)> texts_;
  std::array<AnswerColumn::Integers, std::size(kIntegerFacts)> integers_;
  std::array<AnswerColumn::Reals, std::size(kRealFacts)> reals_;
  std::array<AnswerColumn::Flags, std::size(kFlagFacts)> flags_;
  TextColumn reasons_;
  // Every solution of a library has a KernelSpec of its own.
  absl::flat_hash_map<const KernelSpec*, std::array<int32_t, std::size(kTextFacts)>> text_indices_;
};

class ColumnSelector {
 public:
  ColumnSelector(const OpenedLibrary& library, RowReader reader, size_t rows)
      : library_(library),
        selectors_(library.library(), library.options()),
        reader_(std::move(reader)),
        answers_(rows) {}

  absl::Status Select(size_t row) {
    const bool has_key = reader_.KeyOf(row, key_);
    if (const auto known = has_key ? kinds_.find(key_) : kinds_.end(); known != kinds_.end()) {
      const auto& [kind, fallbacks] = known->second;
      Problem problem = kind.shape.problem;
      for (const auto& [cells, member] : kind.sizes) problem.*member = cells[row];
      if (Validate(problem).ok()) return Answer(row, problem, *fallbacks);
    }
    const absl::StatusOr<Shape> shape = reader_.Read(row, RowReader::Fields::kForSelection);
    if (!shape.ok()) {
      reader_.NoteSkipped(row, shape.status());
      answers_.SetReason(row, shape.status().message());
      return absl::OkStatus();
    }
    GEMMLOGIC_ASSIGN_OR_RETURN(const Device device, library_.DeviceFor(shape->device));
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, selectors_.For(device, *shape));
    Fallbacks& fallbacks = by_device_.try_emplace(DeviceName(device), selector).first->second;
    if (has_key && kinds_.size() < kMostKinds) {
      kinds_.try_emplace(key_, reader_.KindOf(row, *shape), &fallbacks);
    }
    return Answer(row, shape->problem, fallbacks);
  }

  AnswerColumns Take() { return answers_.Take(); }

 private:
  // This bounds the memory for a table whose every row is of a new kind, as by its strides.
  static constexpr size_t kMostKinds = size_t{1} << 16;

  absl::Status Answer(size_t row, const Problem& problem, Fallbacks& fallbacks) {
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::optional<Choice> choice, fallbacks.Pick(problem));
    answers_.Set(row, choice ? ServingOf(fallbacks.selector(), problem, *choice) : Serving());
    return absl::OkStatus();
  }

  const OpenedLibrary& library_;
  Selectors selectors_;
  RowReader reader_;
  AnswerWriter answers_;
  std::vector<int64_t> key_;
  absl::flat_hash_map<std::vector<int64_t>, std::pair<RowReader::Kind, Fallbacks*>> kinds_;
  std::map<std::string, Fallbacks> by_device_;
};

}  // namespace

absl::StatusOr<AnswerColumns> SelectColumns(const OpenedLibrary& library, const ShapeColumns& table,
                                            Notes* notes) {
  GEMMLOGIC_ASSIGN_OR_RETURN(RowReader reader, RowReader::Open(table, notes));
  ColumnSelector selector(library, std::move(reader), table.rows);
  for (size_t row = 0; row < table.rows; ++row) GEMMLOGIC_RETURN_IF_ERROR(selector.Select(row));
  return selector.Take();
}

}  // namespace gemmlogic::analysis
