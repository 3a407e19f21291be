#include "diff/derived_studies.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "diff/problem_kinds.h"
#include "diff/routes.h"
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

// Both sides' routes on one device, with the types of the affected logic that serves it.
struct Routes {
  Device device;
  Route before;
  Route after;
  std::vector<ProblemType> affected;
  bool equal = false;  // Whether the two routes are.
};

using SideOfPair = std::optional<TablePair::Version> TablePair::*;

// The tables that can answer a kind of problem, in the ranked search or from the pool.
TablePairs Reached(const Route& route, SideOfPair side, const Searches& searches) {
  TablePairs reached;
  for (const TablePair* pair : route.tables) {
    if (searches.ReachAny((pair->*side)->table.problem_types())) reached.push_back(pair);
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
  StudyMaker(const Sides& sides, const std::vector<TablePair>& pairs)
      : sides_(sides), finder_(pairs) {}

  absl::StatusOr<Routes> RoutesOf(const Device& device) const {
    Routes routes = {device};
    for (const LogicHeader& header : sides_.affected) {
      if (Serves(header, DeviceOfSide(sides_.before, device)) || Serves(header, device)) {
        AddNew(routes.affected, *header.problem_type);
      }
    }
    if (routes.affected.empty()) return routes;
    GEMMLOGIC_ASSIGN_OR_RETURN(routes.before, finder_.Find(sides_.before, device));
    GEMMLOGIC_ASSIGN_OR_RETURN(routes.after, finder_.Find(sides_.after, device));
    routes.equal = routes.before == routes.after;
    return routes;
  }

  // The devices are of one target.
  void AddStudies(const std::vector<Routes>& devices, std::vector<DerivedStudy>& studies) const {
    std::vector<ProblemType> affected;
    SideTypes before = {.behavior = sides_.before.behavior};
    SideTypes after = {.behavior = sides_.after.behavior};
    for (const Routes& routes : devices) {
      for (const ProblemType& type : routes.affected) AddNew(affected, type);
      AddTypes(routes.before, &TablePair::before, before.types);
      AddTypes(routes.after, &TablePair::after, after.types);
    }
    for (const Problem& kind : DistinctKinds(affected, before, after, devices.front().device)) {
      DerivedStudy study = StudyOf(kind, devices);
      if (!study.tables.empty()) studies.push_back(std::move(study));
    }
  }

 private:
  static void AddTypes(const Route& route, SideOfPair side, std::vector<ProblemType>& types) {
    for (const TablePair* pair : route.tables) {
      for (const ProblemType& type : (pair->*side)->table.problem_types()) AddNew(types, type);
    }
  }

  DerivedStudy StudyOf(const Problem& kind, const std::vector<Routes>& devices) const {
    DerivedStudy derived = {.study = {kind}};
    bool routes_equal = true;
    for (const Routes& routes : devices) {
      const Searches old_searches(kind, DeviceOfSide(sides_.before, routes.device),
                                  sides_.before.behavior);
      const Searches new_searches(kind, routes.device, sides_.after.behavior);
      if (!old_searches.ReachAny(routes.affected) && !new_searches.ReachAny(routes.affected)) {
        continue;
      }
      const TablePairs before = Reached(routes.before, &TablePair::before, old_searches);
      const TablePairs after = Reached(routes.after, &TablePair::after, new_searches);
      derived.study.devices.push_back(routes.device);
      for (const TablePair* pair : before) AddNew(derived.tables, pair);
      for (const TablePair* pair : after) AddNew(derived.tables, pair);
      derived.differs_between_keys |= DiffersBetweenKeys(before, after);
      derived.pool_may_differ |= TablesDiffer(before, after);
      routes_equal &= routes.equal && before == after;
    }
    if (routes_equal) derived.touched = TouchedSizes(derived.tables);
    return derived;
  }

  const Sides& sides_;
  RouteFinder finder_;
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
