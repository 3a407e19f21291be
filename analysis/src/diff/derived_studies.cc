#include "diff/derived_studies.h"

#include <algorithm>
#include <map>
#include <utility>

#include "diff/problem_kinds.h"
#include "gemmlogic/logic/status_macros.h"
#include "gemmlogic/selector/predicates.h"

namespace gemmlogic::analysis {
namespace {

bool Serves(const LogicHeader& header, const Device& device) {
  return gemmlogic::Serves(HardwareOf(header), device);
}

template <typename Value>
void AddNew(std::vector<Value>& values, const Value& value) {
  if (std::ranges::find(values, value) == values.end()) values.push_back(value);
}

// A table that serves a device, with its counterpart.
struct Stop {
  Table table;
  const TablePair* pair;
};

// Both sides' tables for one device, in the order of the search.
struct Routes {
  Device device;
  std::vector<Stop> before;
  std::vector<Stop> after;
  std::vector<ProblemType> affected;
};

// The tables that can answer a kind of problem, in the ranked search or from the pool.
TablePairs Reached(const std::vector<Stop>& route, const Searches& searches) {
  TablePairs reached;
  for (const auto& [table, pair] : route) {
    if (searches.ReachAny(table.problem_types())) reached.push_back(pair);
  }
  return reached;
}

bool TablesDiffer(const TablePairs& before, const TablePairs& after) {
  return before != after || !std::ranges::all_of(before, &TablePair::same);
}

bool DiffersBetweenKeys(TablePairs before, TablePairs after) {
  const auto exact = [](const TablePair* pair) { return pair->rows() == RowMeaning::kExactSize; };
  std::erase_if(before, exact);
  std::erase_if(after, exact);
  return TablesDiffer(before, after);
}

class StudyMaker {
 public:
  StudyMaker(const Sides& sides, const std::vector<TablePair>& pairs) : sides_(sides) {
    for (const TablePair& pair : pairs) {
      for (const auto* version : pair.versions()) pair_of_[&version->table.data()] = &pair;
    }
  }

  absl::StatusOr<Routes> RoutesOf(const Device& device) const {
    Routes routes = {device};
    for (const LogicHeader& header : sides_.affected) {
      if (Serves(header, DeviceOfSide(sides_.before, device)) || Serves(header, device)) {
        AddNew(routes.affected, *header.problem_type);
      }
    }
    if (routes.affected.empty()) return routes;
    GEMMLOGIC_ASSIGN_OR_RETURN(routes.before, RouteOf(sides_.before, device));
    GEMMLOGIC_ASSIGN_OR_RETURN(routes.after, RouteOf(sides_.after, device));
    return routes;
  }

  // The devices are of one target.
  void AddStudies(const std::vector<Routes>& devices, std::vector<DerivedStudy>& studies) const {
    std::vector<ProblemType> affected;
    SideTypes before = {.behavior = sides_.before.behavior};
    SideTypes after = {.behavior = sides_.after.behavior};
    for (const Routes& routes : devices) {
      for (const ProblemType& type : routes.affected) AddNew(affected, type);
      AddTypes(routes.before, before.types);
      AddTypes(routes.after, after.types);
    }
    for (const Problem& kind : DistinctKinds(affected, before, after, devices.front().device)) {
      DerivedStudy study = StudyOf(kind, devices);
      if (!study.tables.empty()) studies.push_back(std::move(study));
    }
  }

 private:
  absl::StatusOr<std::vector<Stop>> RouteOf(const Side& side, const Device& device) const {
    GEMMLOGIC_ASSIGN_OR_RETURN(const Selector selector, BindSide(side, device));
    GEMMLOGIC_ASSIGN_OR_RETURN(const std::vector<Table> tables, selector.Tables());
    std::vector<Stop> route;
    route.reserve(tables.size());
    for (const Table& table : tables) route.push_back({table, pair_of_.at(&table.data())});
    return route;
  }

  static void AddTypes(const std::vector<Stop>& route, std::vector<ProblemType>& types) {
    for (const Stop& stop : route) {
      for (const ProblemType& type : stop.table.problem_types()) AddNew(types, type);
    }
  }

  DerivedStudy StudyOf(const Problem& kind, const std::vector<Routes>& devices) const {
    DerivedStudy derived = {.study = {kind}};
    for (const Routes& routes : devices) {
      const Searches old_searches(kind, DeviceOfSide(sides_.before, routes.device),
                                  sides_.before.behavior);
      const Searches new_searches(kind, routes.device, sides_.after.behavior);
      if (!old_searches.ReachAny(routes.affected) && !new_searches.ReachAny(routes.affected)) {
        continue;
      }
      const TablePairs before = Reached(routes.before, old_searches);
      const TablePairs after = Reached(routes.after, new_searches);
      derived.study.devices.push_back(routes.device);
      for (const TablePair* pair : before) AddNew(derived.tables, pair);
      for (const TablePair* pair : after) AddNew(derived.tables, pair);
      derived.differs_between_keys |= DiffersBetweenKeys(before, after);
      derived.pool_may_differ |= TablesDiffer(before, after);
    }
    return derived;
  }

  const Sides& sides_;
  std::map<const TableData*, const TablePair*> pair_of_;
};

}  // namespace

std::vector<Device> DeviceVariants(const std::vector<LogicHeader>& logic) {
  std::vector<Device> devices;
  const auto add = [&](const Device& device) {
    const auto alike = [&](const Device& other) { return ServedAlike(device, other); };
    const auto serves = [&](const LogicHeader& header) { return Serves(header, device); };
    if (std::ranges::none_of(devices, alike) && std::ranges::any_of(logic, serves)) {
      devices.push_back(device);
    }
  };
  for (const Target& target : Targets()) {
    add(MakeDevice(target));
    for (const NamedDevice& named : NamedDevices()) {
      if (named.device.target == &target) add(named.device);
    }
    for (const LogicHeader& header : logic) {
      if (header.target != &target && header.architecture != kAnyArchitecture) continue;
      Device device = MakeDevice(target, header.cu_count);
      add(device);
      for (const uint16_t chip_id : header.chip_ids) {
        device.chip_id = chip_id;
        add(device);
      }
    }
  }
  return devices;
}

absl::StatusOr<std::vector<DerivedStudy>> DeriveStudies(const Sides& sides,
                                                        const std::vector<TablePair>& pairs,
                                                        const std::vector<Device>& devices) {
  const StudyMaker maker(sides, pairs);
  std::vector<std::vector<Routes>> groups;
  for (const Device& device : devices) {
    GEMMLOGIC_ASSIGN_OR_RETURN(Routes routes, maker.RoutesOf(device));
    if (routes.affected.empty()) continue;
    if (groups.empty() || groups.back().front().device.target != device.target ||
        groups.back().size() == Study::kMaxDevices) {
      groups.emplace_back();
    }
    groups.back().push_back(std::move(routes));
  }
  std::vector<DerivedStudy> studies;
  for (const std::vector<Routes>& group : groups) maker.AddStudies(group, studies);
  return studies;
}

}  // namespace gemmlogic::analysis
