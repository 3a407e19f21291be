#include "gemmlogic/selector/table.h"

#include <map>

#include "absl/strings/str_cat.h"
#include "gemmlogic/internal/text.h"
#include "image/image.h"

namespace gemmlogic {
namespace {

// Calls visit(name, value) for the baseline and then for the settings, which override it.
template <typename Visit>
void VisitParameters(const TableData& table, uint32_t slot, Visit visit) {
  const Image& image = *table.image;
  const SolutionRecord& solution = table.solutions[slot];
  if (!solution.spec.host) {
    for (SettingRecord setting : image.baseline()) {
      visit(image.text(setting.name), image.text(setting.value));
    }
  }
  const Slice settings = table.files[solution.file].settings;
  table.texts->VisitSettings(slot, [&](uint32_t number) {
    if (number >= settings.count) return;  // Only a forged file has such a number.
    const SettingRecord setting = table.settings[settings.first + number];
    visit(table.text(setting.name), table.text(setting.value));
  });
}

const CallRecord* CallOf(const TableData& table, uint32_t slot) {
  const uint32_t call = table.solutions[slot].call;
  return call == SolutionRecord::kNoCall ? nullptr : &table.calls[call];
}

}  // namespace

std::string Describe(const Hardware& hardware) {
  std::string text(hardware.architecture);
  if (hardware.cu_count != 0) absl::StrAppend(&text, ", ", CountedCus(hardware.cu_count));
  const char* separator = ", chip ";
  for (uint16_t id : hardware.chip_ids) {
    absl::StrAppend(&text, separator, absl::Hex(id));
    separator = " or ";
  }
  return text;
}

LibraryType Table::type() const { return data_->type; }
Hardware Table::hardware() const { return data_->hardware; }
bool Table::use_kd_tree() const { return data_->use_kd_tree; }
absl::Span<const ProblemType> Table::problem_types() const { return data_->types; }
uint32_t Table::solution_count() const { return static_cast<uint32_t>(data_->solutions.size()); }
Solution Table::solution(uint32_t index) const { return {data_, index}; }
uint32_t Table::row_count() const { return data_->rows.size(); }
Row Table::row(uint32_t index) const { return data_->rows[index]; }

absl::string_view Solution::file() const {
  return table_->text(table_->files[table_->solutions[slot_].file].path);
}
uint32_t Solution::position() const { return table_->solutions[slot_].position; }
uint32_t Solution::line() const { return table_->solutions[slot_].line; }
int64_t Solution::index() const { return table_->solutions[slot_].index; }
uint64_t Solution::fingerprint() const { return table_->solutions[slot_].fingerprint; }
bool Solution::referenced() const { return table_->solutions[slot_].referenced; }
bool Solution::installed() const { return table_->image->installed(); }
const KernelSpec& Solution::spec() const { return table_->solutions[slot_].spec; }

absl::string_view Solution::kernel_name() const { return table_->texts->kernel_name(slot_); }

absl::string_view Solution::name() const { return table_->texts->name(slot_); }

absl::string_view Solution::unknown_key() const {
  // Each plan asks, and reading the empty string at offset 0 would cost it a cache miss.
  const StringOffset key = table_->solutions[slot_].unknown_key;
  return key == 0 ? absl::string_view("") : table_->text(key);
}

bool Solution::HasName(absl::string_view name) const {
  return !name.empty() && (name == kernel_name() || name == this->name());
}

const ProblemType& Solution::problem_type() const {
  return table_->types[table_->solutions[slot_].type];
}

absl::Span<const SizeCondition> Solution::conditions() const {
  const Slice slice = table_->solutions[slot_].conditions;
  return table_->conditions.subspan(slice.first, slice.count);
}

const CustomCall* Solution::custom_call() const {
  const CallRecord* record = CallOf(*table_, slot_);
  return record == nullptr ? nullptr : &record->call;
}

absl::Span<const CustomArgument> Solution::custom_arguments() const {
  const CallRecord* record = CallOf(*table_, slot_);
  if (record == nullptr) return {};
  return table_->arguments.subspan(record->arguments.first, record->arguments.count);
}

absl::string_view Solution::custom_unsupported() const {
  const CallRecord* record = CallOf(*table_, slot_);
  return record == nullptr ? "" : table_->text(record->unsupported);
}

std::vector<Parameter> Solution::parameters() const {
  std::map<absl::string_view, const char*> values;
  VisitParameters(*table_, slot_,
                  [&](const char* name, const char* value) { values[name] = value; });
  std::vector<Parameter> parameters;
  parameters.reserve(values.size());
  for (const auto& [name, value] : values) parameters.push_back({std::string(name), value});
  return parameters;
}

std::optional<absl::string_view> Solution::parameter(absl::string_view name) const {
  std::optional<absl::string_view> found;
  VisitParameters(*table_, slot_, [&](const char* candidate, const char* value) {
    if (name == candidate) found = value;
  });
  return found;
}

}  // namespace gemmlogic
