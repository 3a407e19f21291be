#include <optional>
#include <string>

#include "gemmlogic/analysis/coverage.h"
#include "gemmlogic/analysis/untuned.h"
#include "json.h"

namespace gemmlogic::analysis {
namespace {

class CoverageWriter {
 public:
  // With `by`, the document also lists the untuned shapes.
  CoverageWriter(const CoverageReport& report, std::optional<Weighing> by,
                 absl::FunctionRef<void(absl::string_view)> write)
      : report_(report), by_(by), write_(write) {}

  void Write() {
    json_.AddObject([&] {
      json_.Member("profile").Add(report_.behavior.Name());
      AddObjects("devices", report_.devices, [&](const DeviceCoverage& each) { AddDevice(each); });
      AddEnvironment(report_.environment, json_);
      if (!report_.shape_environments.empty()) {
        AddObjects("line_envs", report_.shape_environments,
                   [&](const Environment& own) { AddMembers(own, json_); });
      }
      if (!report_.unread_shapes.empty()) {
        json_.Member("unread").AddArray([&] {
          for (const std::string& sentence : report_.unread_shapes) json_.Add(sentence);
        });
      }
      if (by_) json_.Member("untuned_by").Add(Name(*by_));
    });
    write_(text_ + "\n");
  }

 private:
  // Adds an array with an object for each item, and hands on what has been written.
  void AddObjects(absl::string_view name, const auto& items, const auto& add_members) {
    json_.Member(name).AddArray([&] {
      for (const auto& item : items) {
        json_.AddObject([&] { add_members(item); });
        write_(text_);
        text_.clear();
      }
    });
  }

  void AddDevice(const DeviceCoverage& coverage) {
    json_.Member("name").Add(DeviceName(coverage.device));
    AddObject(coverage.device, json_.Member("device"));
    json_.Member("solutions").AddObject([&] { AddAdmission(coverage.solutions); });
    json_.Member("matrix").AddArray([&] {
      for (const TypeRow& row : coverage.matrix) {
        for (size_t transposes = 0; transposes < kTransposeNames.size(); ++transposes) {
          json_.AddObject([&] { AddTypeRow(row, transposes); });
        }
      }
    });
    json_.Member("selections").AddObject([&] { AddSelections(coverage); });
    if (!by_) return;
    AddObjects("untuned", UntunedShapes(coverage, *by_), [&](const UntunedShape& each) {
      AddUntuned(report_.Explain(coverage, coverage.selections.shapes[each.shape]), each.share);
    });
  }

  void AddAdmission(const SolutionCounts& admission) {
    json_.Member("admitted").Add(admission.admitted);
    json_.Member("rejected").Add(admission.rejected());
    AddObjects("rejections", admission.reasons, [&](const SolutionCounts::Reason& reason) {
      json_.Member("predicate").Add(Name(reason.predicate));
      json_.Member("message").Add(reason.message);
      json_.Member("solutions").Add(reason.solutions);
    });
    json_.Member("unreferenced").Add(admission.unreferenced);
    json_.Member("free_size").Add(admission.free_size);
    json_.Member("for_other_parts").Add(admission.for_other_parts);
  }

  void AddTypeRow(const TypeRow& row, size_t transposes) {
    constexpr absl::string_view kReachNames[] = {"none", "free-size", "listed-sizes", "any-size"};
    json_.Member("types").Add(row.types);
    json_.Member("transposes").Add(kTransposeNames[transposes]);
    json_.Member("epilogues").AddObject([&] {
      for (const auto& [epilogue, reach] : row.cells) {
        json_.Member(epilogue).Add(kReachNames[static_cast<size_t>(reach[transposes])]);
      }
    });
  }

  void AddUsage(const Usage& usage, const Usage& all) {
    json_.Member("problems").Add(usage.problems);
    json_.Member("calls").Add(usage.calls);
    json_.Member("share").Add(
        all.calls == 0 ? 0 : static_cast<double>(usage.calls) / static_cast<double>(all.calls));
  }

  void AddSelections(const DeviceCoverage& coverage) {
    const SelectionCounts& selections = coverage.selections;
    const auto add_usage = [&](absl::string_view name, const Usage& usage) {
      json_.Member(name).AddObject([&] { AddUsage(usage, selections.all); });
    };
    json_.Member("source").Add(selections.swept ? "sweep" : "shapes");
    json_.Member("problems").Add(selections.all.problems);
    json_.Member("calls").Add(selections.all.calls);
    for (const SelectionCounts::Hits& hits : selections.hits) add_usage(hits.name, hits.usage);
    add_usage("miss", selections.misses);
    add_usage("fallback", selections.fallbacks);
    add_usage("cu_fallback", selections.cu_fallbacks);
    add_usage("xf32_fallback", selections.xf32_fallbacks);
    add_usage("estimate", selections.estimates);
    add_usage("cannot_launch", selections.unlaunchable);
    json_.Member("distinct_kernels").Add(selections.kernels.size());
    AddObjects("kernels", selections.kernels, [&](const SelectionCounts::Kernel& kernel) {
      AddUsage(kernel.usage, selections.all);
      AddObject(kernel.solution, json_.Member("solution"));
      json_.Member("estimate").Add(kernel.estimate);
    });
    const auto add_trouble = [&](const auto& trouble) { AddTrouble(coverage, trouble); };
    AddObjects("missed", selections.missed, add_trouble);
    AddObjects("unlaunchable", selections.cannot_launch, add_trouble);
  }

  void AddTrouble(const DeviceCoverage& coverage, const SelectionCounts::Trouble& trouble) {
    const Shape shape = coverage.selections.shapes[trouble.shape];
    const Serving serving = coverage.Serve(shape);
    AddUsage(trouble.usage, coverage.selections.all);
    AddObject(shape.problem, json_.Member("problem"));
    if (shape.line != 0) json_.Member("line").Add(shape.line);
    AddEnvironment(shape.environment, json_);
    json_.Member("reason").Add(serving.ranked() ? serving.refusal : serving.Trouble());
    if (serving.choice && !serving.ranked()) {
      AddObject(Fallback{*serving.choice, serving.pool_size}, json_.Member("fallback"));
    }
  }

  void AddUntuned(const ServedShape& served, double share) {
    const Shape& shape = served.shape;
    const std::optional<Choice>& choice = served.serving.choice;
    AddObject(shape.problem, json_.Member("problem"));
    json_.Member("calls").Add(shape.calls);
    json_.Member("flops").Add(FlopsOf(shape));
    json_.Member("share").Add(share);
    json_.Member("solution");
    choice ? AddObject(served.serving, json_) : json_.Add(nullptr);
    json_.Member("distance").Add(choice ? RowDistance(*choice, shape.problem) : std::nullopt);
    if (!served.closest.empty()) json_.Member("closest").Add(served.closest);
    if (shape.line != 0) json_.Member("line").Add(shape.line);
    AddEnvironment(shape.environment, json_);
    if (shape.user_cells.empty()) return;
    json_.Member("columns").AddObject([&] {
      for (const UserCell& cell : shape.user_cells) json_.UsersMember(cell.column).Add(cell.text);
    });
  }

  const CoverageReport& report_;
  std::optional<Weighing> by_;
  absl::FunctionRef<void(absl::string_view)> write_;
  std::string text_;
  JsonText json_{text_};
};

std::string WholeDocument(const CoverageReport& report, std::optional<Weighing> by) {
  std::string text;
  const auto append = [&](absl::string_view piece) { text.append(piece.data(), piece.size()); };
  CoverageWriter(report, by, append).Write();
  return text;
}

}  // namespace

std::string CoverageJson(const CoverageReport& report) {
  return WholeDocument(report, std::nullopt);
}

void WriteCoverageJson(const CoverageReport& report,
                       absl::FunctionRef<void(absl::string_view)> write) {
  CoverageWriter(report, std::nullopt, write).Write();
}

std::string UntunedJson(const CoverageReport& report, Weighing by) {
  return WholeDocument(report, by);
}

void WriteUntunedJson(const CoverageReport& report, Weighing by,
                      absl::FunctionRef<void(absl::string_view)> write) {
  CoverageWriter(report, by, write).Write();
}

}  // namespace gemmlogic::analysis
