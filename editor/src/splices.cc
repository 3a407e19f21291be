// Turns a plan into changes to its base's text.

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "house_style.h"
#include "plan.h"

namespace gemmlogic::editor {
namespace {

class PlanWriter {
 public:
  explicit PlanWriter(const Plan& plan)
      : plan_(plan), base_(*plan.base), sections_(base_.logic.sections), style_(base_) {}

  std::vector<Splice> Write() && {
    WriteHeader();
    WriteSolutions();
    WriteRows();
    return std::move(edit_).Take();
  }

 private:
  // A new key goes before the first one that `precedes` puts after it.
  template <typename Order>
  void SetMembers(Node mapping, const Values& values, Order precedes) {
    std::vector<bool> removed(mapping.size());
    std::vector<Insertion> added;
    for (const auto& [key, value] : values) {
      if (value.empty()) {
        for (size_t i = 0; i < mapping.size(); ++i) {
          if (mapping.member(i).name() == key) removed[i] = true;
        }
      } else if (const Member member = mapping.Find(key); member.present()) {
        edit_.Replace(member, value);
      } else {
        size_t before = 0;
        while (before < mapping.size() && !precedes(key, mapping.member(before).name())) ++before;
        added.push_back({before, absl::StrCat(key, ": ", value)});
      }
    }
    std::ranges::stable_sort(added, {}, &Insertion::before);
    if (!added.empty() || std::count(removed.begin(), removed.end(), true) != 0) {
      edit_.Rearrange(mapping, removed, added);
    }
  }

  void SetMembers(Node mapping, const Values& values) {
    SetMembers(mapping, values, std::less<absl::string_view>());
  }

  void WriteHeader() {
    const Node root = base_.logic.document.root();
    Values defaults;
    Values fields;
    for (const auto& [full_name, value] : plan_.header) {
      absl::string_view name = full_name;
      Values& values = absl::ConsumePrefix(&name, kTypePrefix)      ? type_
                       : absl::ConsumePrefix(&name, kDefaultPrefix) ? defaults
                                                                    : fields;
      values[std::string(name)] = value;
    }
    SetMembers(sections_.problem_type, type_);
    SetMembers(sections_.default_solution, defaults);
    if (root.is_sequence()) return WriteListFields(root.item(2), fields);
    SetMembers(root, fields, [](absl::string_view /*key*/, absl::string_view other) {
      return other == "DeviceNames";
    });
  }

  // The third item of a list is an architecture, or a mapping that also has the CU count.
  void WriteListFields(Node hardware, const Values& fields) {
    Values missing;
    for (const auto& [name, value] : fields) {
      const Node node = base_.HeaderValue(name);
      if (!node.present() && IsHeaderField(name)) missing[name] = value;
    }
    const bool grows = !missing.empty() && !hardware.is_mapping();
    for (const auto& [name, value] : fields) {
      const Node node = base_.HeaderValue(name);
      if (node.present() && !(grows && name == "ArchitectureName")) {
        edit_.Replace(node, value.empty() ? "null" : value);
      }
    }
    if (!grows) return SetMembers(hardware, missing);
    const auto architecture = fields.find("ArchitectureName");
    std::string text =
        absl::StrCat("{Architecture: ", architecture != fields.end() ? architecture->second
                                                                     : base_.yaml.Flow(hardware));
    missing.try_emplace("CUCount", "null");
    for (const auto& [name, value] : missing) absl::StrAppend(&text, ", ", name, ": ", value);
    edit_.Replace(hardware, text + "}");
  }

  void EditSolution(const PlannedSolution& planned, uint32_t position) {
    const LogicSolution& solution = base_.logic.solutions[planned.position];
    const ParameterSet& own = *solution.written;
    if (solution.index && *solution.index != position &&
        (plan_.renumber || planned.position != position)) {
      edit_.Replace(own.own("SolutionIndex"), absl::StrCat(position));
    }
    if (const Node copy = own.own("ProblemType").value(); copy.is_mapping())
      SetMembers(copy, type_);
    SetMembers(own.node(), planned.changes,
               [&](absl::string_view a, absl::string_view b) { return style_.Precedes(a, b); });
  }

  void WriteList(Node list, const std::vector<bool>& removed, const std::vector<Insertion>& added) {
    if (list.size() == 0 && added.empty()) return;
    if (list.size() == 0 && style_.TakesBlock(list)) return edit_.Fill(list, added);
    edit_.Rearrange(list, removed, added);
  }

  void WriteSolutions() {
    std::vector<bool> removed(base_.solution_count(), true);
    std::vector<Insertion> added;
    for (uint32_t position = 0; position < plan_.solutions.size(); ++position) {
      const PlannedSolution& solution = plan_.solutions[position];
      if (solution.from == &base_) {
        removed[solution.position] = false;
        EditSolution(solution, position);
      } else {
        added.push_back({removed.size(), style_.Write(solution, position)});
      }
    }
    WriteList(sections_.solutions, removed, added);
  }

  void WriteRows() {
    if (!HasRows(base_.logic.library_type)) return;
    std::vector<bool> removed(base_.row_count(), true);
    std::vector<Insertion> added;
    for (const PlannedRow& row : plan_.rows) {
      if (!row.place) {
        added.push_back({removed.size(), style_.Write(row)});
        continue;
      }
      removed[*row.place] = false;
      if (const Node number = base_.NumberOf(*row.place); number.integer() != row.solution) {
        edit_.Replace(number, absl::StrCat(row.solution));
      }
      const Node speed = row.from->SpeedOf(row.row);
      if (row.from != &base_ && !SameValue(speed, base_.SpeedOf(*row.place))) {
        edit_.Replace(base_.SpeedOf(*row.place), row.from->yaml.Flow(speed));
      }
    }
    WriteList(sections_.table, removed, added);
  }

  const Plan& plan_;
  const Source& base_;
  const Sections& sections_;
  const HouseStyle style_;
  TextEdit edit_{base_.yaml};
  // The changes to the problem type, which the solutions' copies of it get too.
  Values type_;
};

}  // namespace

std::vector<Splice> SplicesOf(const Plan& plan) { return PlanWriter(plan).Write(); }

}  // namespace gemmlogic::editor
