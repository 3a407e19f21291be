#include "gemmlogic/logic/reader.h"

#include <algorithm>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "built_in.h"
#include "custom_call_reader.h"
#include "field_reader.h"
#include "fingerprinter.h"
#include "gemmlogic/internal/file_text.h"
#include "gemmlogic/internal/host_name.h"
#include "gemmlogic/logic/kernel_sources.h"
#include "gemmlogic/logic/limits.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/logic/yaml.h"
#include "header_reader.h"
#include "spec_reader.h"
#include "table_reader.h"

namespace gemmlogic {
namespace {

// Returns the key that names the solution's handwritten kernel, and that name, which is empty for a
// generated kernel.
std::pair<Key, absl::string_view> CustomKernelName(const ParameterSet& written) {
  const Node block = written["CustomKernel"];
  if (const absl::string_view name = block["name"].text(); !name.empty()) {
    const bool generated = block["generated"].integer().value_or(0) != 0;
    return {Key("CustomKernel"), generated ? "" : name};
  }
  return {Key("CustomKernelName"), written["CustomKernelName"].text()};
}

void ResolveKernel(const ReadOptions& options, LogicFile& file, LogicSolution& solution) {
  const ParameterSet& written = *solution.written;
  solution.name = written["SolutionNameMin"].text();
  const Target* target = file.header.target;
  if (written["HostKernel"].present() ||
      (target != nullptr && target->has(Target::kHostKernelsOnly))) {
    solution.spec.host = true;
    solution.kernel_name = absl::StripPrefix(written["HostKernel"].text(), kHostNameMark);
    return;
  }
  const auto [key, custom_name] = CustomKernelName(written);
  if (custom_name.empty()) {
    const absl::string_view stored = written["KernelNameMin"].text();
    solution.kernel_name = stored.empty() ? solution.name : stored;
    return;
  }
  solution.kernel_name = custom_name;
  solution.spec.handwritten = true;
  solution.spec.source_missing = true;
  if (options.kernels == nullptr) return;
  const absl::StatusOr<const KernelSource*> source = options.kernels->Find(custom_name);
  if (!source.ok()) {
    file.faults.push_back({Fault::Kind::kKernelMissing, solution.PositionOf(key),
                           std::string(source.status().message())});
    return;
  }
  solution.source = *source;
  solution.spec.source_missing = false;
  solution.effective = &file.parameter_sets.emplace_back(solution.source->config(), &written);
}

void ReadSolution(Node node, const ReadOptions& options, LogicFile& file, LogicSolution& solution) {
  solution.written = solution.effective = &file.parameter_sets.emplace_back(node, file.defaults);
  if (!node.is_mapping() || node.size() > limits::kParameters) {
    file.faults.push_back(
        {Fault::Kind::kValue, node.position(),
         absl::StrCat("the solution is ", Excerpt(node), "; expected a mapping of at most ",
                      limits::kParameters, " parameters")});
    return;
  }
  if (const Node index = solution.written->own("SolutionIndex").value();
      index.kind() == NodeKind::kInteger) {
    solution.index = index.integer();
  }
  ResolveKernel(options, file, solution);
  const ProblemType type = file.header.problem_type.value_or(ProblemType());
  ReadSpec(type, file.header.target, options.behavior, solution, file.faults);
  if (solution.spec.handwritten) solution.custom = ReadCustomCall(solution, file.faults);
}

// Returns how many parameter sets reading `file` can make: one for DefaultSolution, one for each
// solution, and one for the custom.config of each if kernel sources are read.
size_t MostParameterSets(const ReadOptions& options, const LogicFile& file) {
  const size_t solutions = std::min<size_t>(file.sections.solutions.size(), limits::kSolutions);
  return 1 + solutions * (options.kernels == nullptr ? 1 : 2);
}

// Any key of a problem type may be one that upstream tests.
absl::string_view UnknownTypeKey(const LogicFile& file) {
  for (const Member member : file.sections.problem_type.members()) {
    if (!member.key().known()) return member.name();
  }
  return {};
}

void ReadSolutions(const ReadOptions& options, LogicFile& file) {
  const Node list = file.sections.solutions;
  const auto refuse = [&](Node at, uint64_t limit, absl::string_view what) {
    file.faults.push_back({Fault::Kind::kValue, at.position(),
                           absl::StrCat("the file passes the limit of ", limit, " ", what)});
  };
  if (list.size() > limits::kSolutions) {
    refuse(list, limits::kSolutions, "solutions");
    file.sections.solutions = Node();
    return;
  }
  file.solutions.reserve(list.is_sequence() ? list.size() : 0);
  Fingerprinter fingerprinter(file, options.dialect);
  const absl::string_view unknown_type_key = UnknownTypeKey(file);
  bool has_room = true;
  for (Node node : list.items()) {
    const size_t known_faults = file.faults.size();
    LogicSolution& solution = file.solutions.emplace_back();
    solution.unknown_key = unknown_type_key;
    ReadSolution(node, options, file, solution);
    solution.faulty = file.faults.size() != known_faults;
    if (known_faults >= limits::kFaults) file.faults.resize(known_faults);
    if (has_room && node.size() <= limits::kParameters && !fingerprinter.Assign(solution)) {
      refuse(node, limits::kParameters, "distinct parameter settings");
      has_room = false;
    }
  }
}

// A wrong value in DefaultSolution is found again with each solution.
void SortAndMerge(std::vector<Fault>& faults) {
  const auto key = [](const Fault& fault) { return std::tie(fault.position, fault.message); };
  std::ranges::sort(faults, {}, key);
  faults.erase(std::ranges::unique(faults, {}, key).begin(), faults.end());
}

// Returns `start` without its last top-level item, which may be cut short.
absl::string_view WholeItems(absl::string_view start) {
  const size_t first_item = start.find("\n- ");
  const bool is_mapping =
      start.substr(0, first_item).find("ArchitectureName:") != absl::string_view::npos;
  for (size_t end = start.size(); end > 0;) {
    end = start.rfind('\n', end - 1);
    if (end == absl::string_view::npos) break;
    const char first = end + 1 < start.size() ? start[end + 1] : ' ';
    if (is_mapping ? first >= 'A' && first <= 'Z' : first == '-') return start.substr(0, end + 1);
  }
  return {};
}

}  // namespace

LogicFile InterpretLogicFile(std::string path, Document document, const ReadOptions& options) {
  LogicFile file;
  file.path = std::move(path);
  file.document = std::move(document);
  ReadHeader(options, file);
  file.parameter_sets.reserve(MostParameterSets(options, file));
  file.defaults = &file.parameter_sets.emplace_back(file.sections.default_solution,
                                                    &BuiltInDefaults(options.behavior));
  ReadSolutions(options, file);
  ReadTable(file);
  SortAndMerge(file.faults);
  return file;
}

LogicFile InterpretParsed(std::string path, ParsedYaml parsed, const ReadOptions& options) {
  LogicFile file = InterpretLogicFile(std::move(path), std::move(parsed.document), options);
  if (parsed.fault) file.faults = {*std::move(parsed.fault)};
  return file;
}

LogicFile ReadLogicFile(std::string path, absl::string_view text, const ReadOptions& options) {
  return InterpretParsed(std::move(path), ParseYaml(text), options);
}

absl::StatusOr<LogicFile> ReadLogicFrom(const SourceTree& tree, const SourceFile& file,
                                        const ReadOptions& options) {
  GEMMLOGIC_ASSIGN_OR_RETURN(FileText text, FileText::Read(tree, file));
  ParsedYaml parsed = ParseText(text).yaml;
  text = FileText();  // The model does not need it.
  return InterpretParsed(file.path, std::move(parsed), options);
}

std::optional<LogicHeader> PeekHeader(absl::string_view start, const ReadOptions& options) {
  LogicFile file;
  file.document = ParseYaml(WholeItems(start.substr(0, kHeaderBytes))).document;
  ReadHeader(options, file);
  if (file.header.target == nullptr && file.header.architecture != kAnyArchitecture) {
    return std::nullopt;
  }
  // Only the schedule tells a target from its stepping.
  const Target* target = file.header.target;
  if (target != nullptr && FindTarget(target->family) != nullptr &&
      !file.sections.schedule.present()) {
    return std::nullopt;
  }
  return std::move(file.header);
}

}  // namespace gemmlogic
