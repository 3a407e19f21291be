// Any text that the editor accepts is pruned, converted, merged into itself and merged three ways.
// An edit may be refused, but must not crash, and what passes its proof must be stable.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "conflict_markers.h"
#include "plan.h"
#include "three_way.h"

namespace editor = gemmlogic::editor;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  const editor::SourcePtr source =
      std::make_shared<editor::Source>("a", text, gemmlogic::Behavior());
  if (!source->Check().ok()) return 0;
  if (!editor::SplicesOf(editor::Plan(*source)).empty()) std::abort();
  const auto mapping = editor::ToMapping(source);

  // The size of the input picks the solutions that go and those that change.
  editor::Plan plan(*source);
  std::vector<bool> removed(plan.solutions.size());
  for (size_t i = 0; i < removed.size(); ++i) {
    removed[i] = (size >> i % 4 & 1) != 0;
    if (size % 3 == i % 3) plan.solutions[i].changes = {{"DepthU", "8"}, {"StaggerU", "4"}};
  }
  plan.Remove(removed);
  if (size % 5 == 0) plan.header = {{"CUCount", "80"}};
  const auto fewer = editor::Apply(plan, source);
  if (!fewer.ok()) return 0;

  // Taking the other side's solutions and rows back writes each of them anew.
  const editor::Source& theirs = mapping.ok() ? **mapping : *source;
  std::vector<editor::Conflict> conflicts;
  const auto plans = editor::PlanThreeWay(**fewer, **fewer, theirs, conflicts);
  if (!conflicts.empty()) std::abort();
  const auto restored = editor::Apply(plans[0], *fewer);
  if (restored.ok() && (*restored)->row_count() != source->row_count()) std::abort();
  const std::vector<editor::Splice> splices = editor::SplicesOf(plans[0]);
  if (restored.ok() &&
      editor::WithConflictMarkers((*fewer)->yaml, splices, splices) != (*restored)->text) {
    std::abort();
  }
  return 0;
}
