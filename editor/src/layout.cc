// Turns the list layout into the mapping layout. Each item gets its name in place of its dash, and
// the two lists move to the left, as upstream writes them. Comments stay where they are.
//
//   - {Architecture: gfx942, CUCount: 80}        ArchitectureName: gfx942
//   - - DepthU: 32                               CUCount: 80
//       SolutionIndex: 0                         Solutions:
//                                                - SolutionIndex: 0
//                                                  DepthU: 32

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gemmlogic/logic/status_macros.h"
#include "house_style.h"
#include "plan.h"

namespace gemmlogic::editor {
namespace {

constexpr absl::string_view kItemNames[] = {"MinimumRequiredVersion",
                                            "ScheduleName",
                                            "ArchitectureName",
                                            "DeviceNames",
                                            "ProblemType",
                                            "Solutions",
                                            "IndexOrder",
                                            "ExactLogic",
                                            "RangeLogic",
                                            "TileSelectionIndices",
                                            "PerfMetric",
                                            "LibraryType",
                                            "DefaultSolution"};
constexpr size_t kVersionItem = 0;
constexpr size_t kHardwareItem = 2;

// Upstream's check wants kLeadingKeys first in a mapping.
std::string WithLeadingKeys(const Source& source) {
  const YamlText& yaml = source.yaml;
  TextEdit edit(yaml);
  for (const Node solution : source.logic.sections.solutions.items()) {
    std::vector<bool> moved(solution.size());
    std::vector<Insertion> added;
    size_t in_place = 0;
    for (const absl::string_view key : kLeadingKeys) {
      for (size_t i = 0; i < solution.size(); ++i) {
        if (solution.member(i).name() != key) continue;
        if (i == in_place && added.empty()) {
          ++in_place;
          continue;
        }
        moved[i] = true;
        added.push_back({in_place, absl::StrCat(key, ": ", yaml.Flow(solution.member(i).value()))});
      }
    }
    if (!added.empty()) edit.Rearrange(solution, moved, added);
  }
  return Spliced(source.text, std::move(edit).Take());
}

// Returns the members that stand for an item, with "\n" between their lines.
std::string NamedItem(const Source& source, size_t index, absl::string_view separator) {
  const YamlText& yaml = source.yaml;
  const Sections& sections = source.logic.sections;
  const Node root = source.logic.document.root();
  const Node item = root.item(index);
  const std::string key = absl::StrCat(kItemNames[index], ":");
  if (index == kVersionItem) return absl::StrCat(key, " ", yaml.Flow(sections.version));
  if (index == kHardwareItem) {
    std::string text = absl::StrCat(key, " ", yaml.Flow(sections.architecture), separator,
                                    "CUCount: ", yaml.Flow(sections.cu_count));
    if (sections.use_kd_tree.present()) {
      absl::StrAppend(&text, separator, "UseKdTree: ", yaml.Flow(sections.use_kd_tree));
    }
    return text;
  }
  const size_t dash = yaml.ElementStart(root, index);
  const size_t begin = yaml.Offset(item.position());
  // Comments between the dash and the value stay behind the key.
  absl::string_view gap = yaml.IsFlow(root) ? "" : yaml.text().substr(dash + 1, begin - dash - 1);
  const bool has_comment = gap.find('#') != absl::string_view::npos;
  if (item.size() == 0 || yaml.IsFlow(item)) {
    return key + Dedented(absl::StrCat(has_comment ? gap : " ", yaml.Raw(item)), 0);
  }
  gap = has_comment ? gap.substr(0, gap.rfind('\n') + 1) : "\n";
  const size_t column = item.position().column - 1;
  return absl::StrCat(key, Dedented(gap, 0), item.is_sequence() ? "" : std::string(column, ' '),
                      Dedented(yaml.Raw(item), item.is_sequence() ? column : 0));
}

}  // namespace

absl::StatusOr<SourcePtr> ToMapping(const SourcePtr& source) {
  if (source->logic.mapping_layout()) return source;
  const Plan same(*source);
  GEMMLOGIC_ASSIGN_OR_RETURN(const SourcePtr list, Prove(same, WithLeadingKeys(*source)));
  const YamlText& yaml = list->yaml;
  const Node root = list->logic.document.root();
  if (root.size() > std::size(kItemNames)) {
    const Node extra = source->logic.document.root().item(std::size(kItemNames));
    return source->Error(extra.position(), "this item has no name in the mapping layout");
  }
  const bool flow = yaml.IsFlow(root);
  const size_t start = yaml.Offset(root.position());
  const std::string separator = flow ? ", " : "\n" + std::string(root.position().column - 1, ' ');
  std::vector<Splice> splices;
  if (flow) splices.push_back({start, start + 1, "{"});
  for (size_t i = 0; i < root.size(); ++i) {
    splices.push_back(
        {yaml.ElementStart(root, i), yaml.ElementEnd(root, i),
         absl::StrReplaceAll(NamedItem(*list, i, separator), {{"\n", yaml.line_end()}})});
  }
  if (flow) splices.push_back({yaml.End(root) - 1, yaml.End(root), "}"});
  return Prove(same, Spliced(list->text, splices));
}

}  // namespace gemmlogic::editor
