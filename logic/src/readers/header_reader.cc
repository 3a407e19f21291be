#include "header_reader.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "field_reader.h"
#include "gemmlogic/internal/problem_type_reader.h"
#include "gemmlogic/internal/stepping.h"

namespace gemmlogic {
namespace {

// Library types that upstream knows and we do not select from.
constexpr absl::string_view kOtherTypes[] = {
    "Euclidean",    "Manhattan",         "Ratio",     "JSD",           "Random",
    "DecisionTree", "MLPClassification", "Embedding", "RegressionTree"};

class HeaderReader {
 public:
  HeaderReader(const ReadOptions& options, LogicFile& file)
      : options_(options), file_(file), root_(file.document.root()), sections_(file.sections) {}

  void Read() && {
    if (root_.is_sequence()) {
      FindListSections();
    } else if (root_.is_mapping()) {
      FindMappingSections();
    } else {
      Refuse(root_, root_.has_value() ? "the file is neither a list nor a mapping of library logic"
                                      : "the file is empty");
      return;
    }
    ReadHardware();
    ReadLibraryType();
    if (Expect(sections_.version, sections_.version.has_value() && sections_.version.size() == 0,
               "MinimumRequiredVersion", "a version")) {
      file_.header.version = sections_.version.ToString();
    }
    Expect(sections_.schedule, sections_.schedule.has_value() && sections_.schedule.size() == 0,
           "ScheduleName", "a name");
    if (Expect(sections_.problem_type, sections_.problem_type.is_mapping(), "ProblemType",
               "a mapping")) {
      file_.header.problem_type =
          ReadProblemType(sections_.problem_type, options_.behavior, file_.faults);
      file_.header.states_user_args = sections_.problem_type["SupportUserArgs"].present();
    }
    Expect(sections_.solutions, sections_.solutions.is_sequence(), "Solutions", "a list");
    Expect(sections_.default_solution,
           !sections_.default_solution.has_value() || sections_.default_solution.is_mapping(),
           "DefaultSolution", "a mapping");
  }

 private:
  bool classic() const { return options_.dialect == Dialect::kRocblas; }

  void Refuse(Node at, std::string message, Fault::Kind kind = Fault::Kind::kHeader) {
    const Node place = at.present() ? at : root_;
    file_.faults.push_back(
        {kind, place.present() ? place.position() : Position{1, 1}, std::move(message)});
  }

  // A list that ends early has one fault for all that it lacks.
  bool Expect(Node node, bool holds, absl::string_view name, absl::string_view expected) {
    if (!holds && (node.present() || !short_list_)) {
      Refuse(node, absl::StrCat(name, " is ", Excerpt(node), "; expected ", expected));
    }
    return holds;
  }

  void FindListSections() {
    const size_t least = classic() ? 9 : 12;
    short_list_ = root_.size() < least;
    if (short_list_) {
      Refuse(root_.item(root_.size() - 1),
             absl::StrCat("the list ends after ", root_.size(), " of its ", least,
                          " items: the file is cut off, or lacks its library type"));
    }
    const Node version = root_.item(0);
    sections_.version = version["MinimumRequiredVersion"];
    Expect(version, sections_.version.present(), "the first item", "{MinimumRequiredVersion: V}");
    sections_.schedule = root_.item(1);
    const Node hardware = root_.item(2);
    sections_.architecture = hardware.is_mapping() ? hardware["Architecture"] : hardware;
    sections_.cu_count = hardware["CUCount"];
    sections_.use_kd_tree =
        hardware["UseKdTree"].present() ? hardware["UseKdTree"] : version["UseKdTree"];
    sections_.device_names = root_.item(3);
    sections_.problem_type = root_.item(4);
    sections_.solutions = root_.item(5);
    sections_.index_order = root_.item(6);
    sections_.table = root_.item(7);
    sections_.perf_metric = root_.item(10);
    FindListTail();
  }

  // Classic Tensile has one more item before the library type.
  void FindListTail() {
    const Node eleventh = root_.item(11);
    const Node twelfth = root_.item(12);
    const bool shifted = !eleventh.has_value() && twelfth.kind() == NodeKind::kString;
    sections_.library_type = classic() || shifted ? twelfth : eleventh;
    if (classic()) return;
    if (shifted) {
      Refuse(eleventh, "a null stands where the library type belongs, and pushes it down by one");
    } else if (twelfth.is_mapping()) {
      sections_.default_solution = twelfth;
    } else if (twelfth.has_value() && options_.dialect == Dialect::kHipblaslt) {
      Expect(twelfth, false, "the item after the library type", "DefaultSolution or nothing");
    }
  }

  void FindMappingSections() {
    sections_.version = root_["MinimumRequiredVersion"];
    sections_.schedule = root_["ScheduleName"];
    sections_.architecture = root_["ArchitectureName"];
    sections_.cu_count = root_["CUCount"];
    if (const Node pair = sections_.architecture; pair.is_mapping()) {
      Refuse(pair, "ArchitectureName is a mapping; in this layout CUCount is a key of its own");
      sections_.architecture = pair["Architecture"];
      sections_.cu_count = pair["CUCount"];
    }
    sections_.device_names = root_["DeviceNames"];
    sections_.use_kd_tree = root_["UseKdTree"];
    sections_.problem_type = root_["ProblemType"];
    sections_.default_solution = root_["DefaultSolution"];
    sections_.solutions = root_["Solutions"];
    sections_.perf_metric = root_["PerfMetric"];
    sections_.library_type = root_["LibraryType"];
    const bool matching = sections_.library_type.text() == "Matching";
    const Node library = root_["Library"];
    sections_.index_order = matching ? library["indexOrder"] : root_["IndexOrder"];
    sections_.table = matching ? library["table"] : root_["ExactLogic"];
    if (matching) sections_.library_type = library["distance"];
  }

  void ReadHardware() {
    LogicHeader& header = file_.header;
    const Node architecture = sections_.architecture;
    if (Expect(architecture, !architecture.text().empty(), "the architecture", "a name")) {
      header.architecture = std::string(architecture.text());
      if (const Target* stepping = FindStepping(header.architecture, sections_.schedule.text())) {
        header.architecture = std::string(stepping->name);
      }
      if (const auto target = ParseTarget(header.architecture); target.ok()) {
        header.target = *target;
      } else if (header.architecture != kAnyArchitecture) {
        Refuse(architecture, std::string(target.status().message()), Fault::Kind::kUnknownTarget);
      }
    }
    if (const Node count = sections_.cu_count; count.has_value()) {
      const int64_t value = count.kind() == NodeKind::kBool ? 0 : count.integer().value_or(0);
      if (Expect(count, value > 0 && value <= UINT16_MAX, "CUCount", "a positive count or null")) {
        header.cu_count = static_cast<int>(value);
      }
    }
    if (const Node flag = sections_.use_kd_tree; flag.has_value()) {
      Expect(flag, flag.integer().has_value(), "UseKdTree", "true or false");
      file_.use_kd_tree = flag.integer().value_or(0) != 0;
    }
    Expect(sections_.device_names, sections_.device_names.is_sequence(), "DeviceNames", "a list");
    if (header.target != nullptr && header.target->selects_by_chip_id &&
        options_.behavior.has(Switch::kChipIds)) {
      ReadChipIds(*header.target);
    }
  }

  // Upstream drops the ids that it does not know.
  void ReadChipIds(const Target& target) {
    std::vector<uint16_t>& ids = file_.header.chip_ids;
    for (Node name : sections_.device_names.items()) {
      const std::optional<uint16_t> id = ParseChipId(name.text());
      if (id && std::ranges::count(target.chip_ids, *id) != 0 &&
          std::ranges::count(ids, *id) == 0) {
        ids.push_back(*id);
      }
    }
    std::ranges::sort(ids);
  }

  void ReadLibraryType() {
    if (const Node metric = sections_.perf_metric; metric.has_value()) {
      if (Expect(metric, !metric.text().empty(), "PerfMetric", "a name")) {
        file_.perf_metric = std::string(metric.text());
      }
    }
    const Node type = sections_.library_type;
    file_.library_type_name = std::string(type.text());
    file_.library_type = ParseLibraryType(type.text());
    const LibraryTypeInfo& info = Info(file_.library_type);
    if (!info.supported) {
      const bool known = std::ranges::count(kOtherTypes, type.text()) != 0;
      Expect(type, known || (classic() && !type.has_value()), "the library type",
             SupportedLibraryTypes());
      return;
    }
    if (info.keyed_by_size()) {
      Expect(sections_.index_order, sections_.index_order.ToCanonical() == "[2, 3, 0, 1]",
             "IndexOrder", "[2, 3, 0, 1], which stands for M, N, batch, K");
    }
    if (HasRows(file_.library_type)) {
      Expect(sections_.table, sections_.table.is_sequence(), "the table", "a list of rows");
    }
  }

  const ReadOptions& options_;
  LogicFile& file_;
  const Node root_;
  Sections& sections_;
  bool short_list_ = false;
};

}  // namespace

void ReadHeader(const ReadOptions& options, LogicFile& file) { HeaderReader(options, file).Read(); }

}  // namespace gemmlogic
