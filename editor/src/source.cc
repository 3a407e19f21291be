#include "source.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "gemmlogic/internal/row_numbers.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/hash.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::editor {
namespace {

struct HeaderField {
  absl::string_view name;
  Node Sections::* node;
};

constexpr HeaderField kHeaderFields[] = {
    {"MinimumRequiredVersion", &Sections::version}, {"ScheduleName", &Sections::schedule},
    {"ArchitectureName", &Sections::architecture},  {"CUCount", &Sections::cu_count},
    {"DeviceNames", &Sections::device_names},       {"UseKdTree", &Sections::use_kd_tree},
    {"IndexOrder", &Sections::index_order},         {"PerfMetric", &Sections::perf_metric},
    {"LibraryType", &Sections::library_type}};

// The top-level keys whose insides are edited part by part.
constexpr absl::string_view kBodyKeys[] = {"ProblemType", "DefaultSolution", "Solutions",
                                           "ExactLogic", "Library"};

// Returns the value of a key in the solution or in DefaultSolution, but no built-in one.
Node WrittenValue(const LogicFile& file, uint32_t position, absl::string_view name) {
  const Key key = Key::Find(name);
  for (const ParameterSet* set : {file.solutions[position].written, file.defaults}) {
    const Member member = key.known() ? set->own(key) : set->node().Find(name);
    if (member.present()) return member.value();
  }
  return {};
}

}  // namespace

std::optional<Node> FindDoubtfulRow(const LogicFile& file) {
  absl::flat_hash_set<int64_t> doubtful;
  const int64_t count = std::ssize(file.solutions);
  for (int64_t position = 0; position < count; ++position) {
    const int64_t index = file.solutions[position].index.value_or(position);
    if (index == position + 1) doubtful.insert(position);
    if (index < 0 || index >= count || file.solutions[index].index.value_or(index) != index) {
      doubtful.insert(index);
    }
  }
  if (doubtful.empty()) return std::nullopt;
  for (const Node row : file.sections.table.items()) {
    const Node number = row.item(1).item(0);
    if (number.integer() && doubtful.contains(*number.integer())) return number;
  }
  return std::nullopt;
}

Source::Source(std::string path, std::string content, Behavior under)
    : behavior(under),
      text(std::move(content)),
      yaml(text),
      logic(ReadLogicFile(std::move(path), text, {.behavior = under})) {}

absl::Status Source::Error(Position at, absl::string_view message) const {
  return ToStatus(logic.path, {Fault::Kind::kValue, at, std::string(message)});
}

absl::Status Source::Check(bool allow_dangling) const {
  for (const Fault& fault : logic.faults) {
    if (fault.kind != Fault::Kind::kDanglingRow) return ToStatus(logic.path, fault);
    if (allow_dangling) continue;
    GEMMLOGIC_RETURN_IF_ERROR(CheckRowNumbers());
    return ToStatus(logic.path, fault);
  }
  if (const auto fault = yaml.FindUneditable(logic.document)) return ToStatus(logic.path, *fault);
  if (!Info(logic.library_type).supported) {
    return Error(logic.sections.library_type.position(),
                 "only these library types can be edited: " + SupportedLibraryTypes());
  }
  const Node root = logic.document.root();
  for (const Node other :
       {root.item(8), root.item(9), root["RangeLogic"], root["TileSelectionIndices"]}) {
    if (other.size() != 0) return Error(other.position(), "range and tile logic cannot be edited");
  }
  return absl::OkStatus();
}

absl::Status Source::CheckRowNumbers() const {
  const std::optional<Node> number = FindDoubtfulRow(logic);
  return number ? Error(number->position(), kRowsByHint) : absl::OkStatus();
}

Node Source::ValueOf(uint32_t position, absl::string_view key) const {
  const Key known = Key::Find(key);
  return known.known() ? logic.solutions[position][known] : WrittenValue(logic, position, key);
}

std::string Source::TextOf(uint32_t position, absl::string_view key) const {
  if (const Node node = WrittenValue(logic, position, key); node.present()) return yaml.Flow(node);
  const Node built_in = ValueOf(position, key);
  return built_in.present() ? built_in.ToString() : "";
}

std::vector<absl::string_view> Source::KeysOf(uint32_t position) const {
  std::vector<absl::string_view> keys;
  for (const ParameterSet* set : {logic.solutions[position].written, logic.defaults}) {
    for (const Member member : set->node().members()) {
      if (member.key() != Key("SolutionIndex") && member.key() != Key("ProblemType")) {
        keys.push_back(member.name());
      }
    }
  }
  return keys;
}

uint32_t Source::row_count() const {
  return HasRows(logic.library_type) ? static_cast<uint32_t>(logic.sections.table.size()) : 0;
}

bool Source::has_short_keys() const {
  return Info(logic.library_type).keyed_by_size() && !logic.header.problem_type->fused_all_to_all;
}

// With FusedGemmA2A a key ends in the size of the world and the extent, which count too.
RowKey Source::KeyOf(uint32_t row) const {
  const Node size = SizeOf(row);
  const size_t more = has_short_keys() ? 0 : Info(logic.library_type).keyed_by_size() ? 2 : 4;
  RowKey key = {};
  for (size_t i = 0; i < 4 + more; ++i) {
    key[i] = size.item(i < 4 ? i : size.size() - more + (i - 4)).integer().value_or(0);
  }
  return key;
}

bool IsHeaderField(absl::string_view name) {
  return std::ranges::count(kHeaderFields, name, &HeaderField::name) != 0;
}

std::vector<std::string> Source::HeaderNames() const {
  std::vector<std::string> names;
  for (const HeaderField& field : kHeaderFields) names.emplace_back(field.name);
  for (const Member member : logic.document.root().members()) {
    if (!IsHeaderField(member.name()) && std::ranges::count(kBodyKeys, member.name()) == 0) {
      names.emplace_back(member.name());
    }
  }
  for (const Member member : logic.sections.problem_type.members()) {
    names.push_back(absl::StrCat(kTypePrefix, member.name()));
  }
  for (const Member member : logic.sections.default_solution.members()) {
    names.push_back(absl::StrCat(kDefaultPrefix, member.name()));
  }
  return names;
}

Node Source::HeaderValue(absl::string_view name) const {
  if (absl::ConsumePrefix(&name, kTypePrefix)) return logic.sections.problem_type[name];
  if (absl::ConsumePrefix(&name, kDefaultPrefix)) return logic.sections.default_solution[name];
  const auto* field = std::ranges::find(kHeaderFields, name, &HeaderField::name);
  return field != std::end(kHeaderFields) ? logic.sections.*field->node
                                          : logic.document.root()[name];
}

RowsBySize::RowsBySize(const Source& source) {
  rows_.reserve(source.row_count());
  for (uint32_t row = 0; row < source.row_count(); ++row) {
    const auto [entry, is_new] = rows_.try_emplace(source.KeyOf(row));
    if (is_new) sizes_.push_back(entry->first);
    entry->second.push_back(row);
  }
}

const std::vector<uint32_t>& RowsBySize::operator[](const RowKey& size) const {
  const auto entry = rows_.find(size);
  return entry == rows_.end() ? none_ : entry->second;
}

absl::StatusOr<SourcePtr> OpenSource(const std::string& path, Behavior behavior) {
  GEMMLOGIC_ASSIGN_OR_RETURN(std::string text, ReadFile(path));
  SourcePtr source = std::make_shared<Source>(path, std::move(text), behavior);
  GEMMLOGIC_RETURN_IF_ERROR(source->Check());
  return source;
}

uint64_t ExactIdentity(const LogicSolution& solution) {
  static_assert(std::has_unique_object_representations_v<KernelSpec>);
  return StableHash({reinterpret_cast<const char*>(&solution.spec), sizeof(KernelSpec)},
                    solution.fingerprint);
}

// The text is searched, not parsed, so that a whole tree costs little. A match in a comment only
// makes a free UID count as taken.
void Uids::AddAll(absl::string_view text) {
  constexpr absl::string_view kKey = "SolutionUID";
  for (size_t at = text.find(kKey); at != absl::string_view::npos; at = text.find(kKey)) {
    text.remove_prefix(at + kKey.size());
    text.remove_prefix(std::min(text.find_first_not_of(":'\" \t\r\n"), text.size()));
    const auto end = std::find_if_not(text.begin(), text.end(), absl::ascii_isalnum);
    if (end - text.begin() > 2) digits_.emplace(text.begin() + 2, end);
  }
}

void Uids::Claim(const Source& source, uint32_t position, Values& changes, absl::string_view salt) {
  constexpr absl::string_view kDigits =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const LogicSolution& solution = source.logic.solutions[position];
  const absl::string_view uid = solution.written->own("SolutionUID").value().text();
  if (!absl::StartsWithIgnoreCase(uid, "0u")) return;
  std::string digits(uid.substr(2));
  while (!digits_.insert(digits).second) {
    uint64_t value = StableHash(absl::StrCat(digits, salt), solution.fingerprint) >> 1 | 1;
    for (digits.clear(); value != 0; value /= kDigits.size()) {
      digits.insert(digits.begin(), kDigits[value % kDigits.size()]);
    }
    changes["SolutionUID"] = "0u" + digits;
  }
}

}  // namespace gemmlogic::editor
