#include "table_reader.h"

#include "absl/strings/str_cat.h"
#include "field_reader.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic {
namespace {

class TableReader {
 public:
  explicit TableReader(LogicFile& file)
      : file_(file), is_range_(Info(file.library_type).rows == RowMeaning::kRange) {}

  void ReadRow(uint32_t item) {
    const Node node = file_.sections.table.item(item);
    const Node key = node.item(0);
    const Node value = node.item(1);
    if (node.size() != 2 || !key.is_sequence() || !value.is_sequence() || value.size() != 2) {
      return Refuse(node, "the row", "[size, [solution, speed]]");
    }
    TableRow row = {.item = item};
    SizeKey upper = {};
    if (!ReadKey(key, row.size, upper)) {
      return Refuse(key, "the size",
                    is_range_ ? "a low and a high bound for M, N, batch and K, or -1 for none"
                              : "M, N, batch and K, none negative or above 2^40");
    }
    const Node solution = value.item(0);
    const std::optional<double> speed = value.item(1).real();
    if (solution.kind() != NodeKind::kInteger || !speed) {
      return Refuse(value, "the row's value", "a solution's position and a speed");
    }
    const int64_t position = *solution.integer();
    if (position < 0 || position >= std::ssize(file_.solutions)) {
      if (!file_.sections.solutions.is_sequence()) return;  // That is the fault.
      file_.faults.push_back({Fault::Kind::kDanglingRow, solution.position(),
                              absl::StrCat("the row names solution ", position,
                                           ", but the list has ", file_.solutions.size())});
      return;
    }
    row.solution = static_cast<uint32_t>(position);
    row.speed = static_cast<float>(*speed);
    file_.rows.push_back(row);
    if (is_range_) file_.upper_bounds.push_back(upper);
  }

 private:
  // Leading dimensions may follow the sizes; they play no part.
  bool ReadKey(Node key, SizeKey& size, SizeKey& upper) const {
    if (is_range_ ? key.size() != 8 : key.size() < 4) return false;
    const auto read = [&](size_t index, int64_t& out) {
      const Node node = key.item(index);
      out = node.integer().value_or(INT64_MIN);
      return node.kind() != NodeKind::kBool && (is_range_ ? out >= kUnbounded : IsTableSize(out));
    };
    for (size_t i = 0; i < size.size(); ++i) {
      if (!(is_range_ ? read(2 * i, size[i]) && read(2 * i + 1, upper[i]) : read(i, size[i]))) {
        return false;
      }
    }
    return true;
  }

  void Refuse(Node node, absl::string_view what, absl::string_view expected) {
    file_.faults.push_back({Fault::Kind::kRowShape, node.position(),
                            absl::StrCat(what, " is ", Excerpt(node), "; expected ", expected)});
  }

  LogicFile& file_;
  bool is_range_;
};

}  // namespace

void ReadTable(LogicFile& file) {
  if (!HasRows(file.library_type) || !file.sections.table.is_sequence()) return;
  const auto count = static_cast<uint32_t>(file.sections.table.size());
  file.rows.reserve(count);
  TableReader reader(file);
  for (uint32_t item = 0; item < count && file.faults.size() < limits::kFaults; ++item) {
    reader.ReadRow(item);
  }
}

}  // namespace gemmlogic
