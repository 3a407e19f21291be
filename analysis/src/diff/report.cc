#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "gemmlogic/analysis/diff.h"
#include "gemmlogic/logic/arithmetic.h"

namespace gemmlogic::analysis {

absl::string_view Name(DiffVerdict verdict) {
  if (verdict == DiffVerdict::kSame) return "same";
  return verdict == DiffVerdict::kDiffers ? "differs" : "unproved";
}

absl::string_view Name(ChangeKind kind) {
  if (kind == ChangeKind::kLost) return "lost";
  return kind == ChangeKind::kGained ? "gained" : "changed";
}

Problem Study::At(const SizeKey& size) const {
  Problem sized = problem;
  std::tie(sized.m, sized.n, sized.batch, sized.k) = std::tuple_cat(size);
  return sized;
}

std::vector<Device> Study::DevicesOf(uint64_t mask) const {
  std::vector<Device> chosen;
  for (size_t i = 0; i < devices.size(); ++i) {
    if ((mask >> i & 1) != 0) chosen.push_back(devices[i]);
  }
  return chosen;
}

ChangeKind Transition::kind() const {
  const auto standing = [](const Outcome& side) {
    if (!side.choice) return 0;
    return side.choice->unranked ? 1 : 2;
  };
  if (standing(after) == standing(before)) return ChangeKind::kChanged;
  return standing(after) < standing(before) ? ChangeKind::kLost : ChangeKind::kGained;
}

bool Transition::stops_running() const {
  if (!breaks_launch() || !before.choice) return false;
  return !before.choice->unranked || !after.choice->unranked ||
         before.choice->solution.fingerprint() == after.choice->solution.fingerprint();
}

void Tally::Add(ChangeKind kind, uint64_t count) {
  if (kind == ChangeKind::kLost) lost = Sum(lost, count);
  if (kind == ChangeKind::kChanged) changed = Sum(changed, count);
  if (kind == ChangeKind::kGained) gained = Sum(gained, count);
}

std::vector<ChangedProblem> DiffReport::ProblemsOf(const Transition& transition) const {
  std::vector<ChangedProblem> changed;
  for (const Change& change : transition.changes) {
    const Study& study = studies[change.study];
    for (const Device& device : study.DevicesOf(change.devices)) {
      changed.push_back({study.At(change.size), device, study.calls, change.old_row, change.new_row,
                         study.environment});
    }
  }
  return changed;
}

std::vector<Device> DiffReport::DevicesFor(const Shape& shape) const {
  return shape.device && !after.device ? std::vector{*shape.device} : default_devices;
}

const ComparedDevice* DiffReport::On(const Device& device) const {
  const auto found = std::ranges::find(devices, device, &ComparedDevice::device);
  return found == devices.end() ? nullptr : &*found;
}

const ComparedDevice* DiffReport::On(const Device& device, const Environment& environment) const {
  for (const std::vector<ComparedDevice>* list : {&devices, &rebound}) {
    for (const ComparedDevice& each : *list) {
      if (each.device == device && each.after.environment() == environment) return &each;
    }
  }
  return nullptr;
}

std::optional<double> RecordedSpeed(const Outcome& outcome, uint32_t row) {
  if (!outcome.choice || row == Choice::kNoRow) return std::nullopt;
  const Table table = outcome.choice->solution.table();
  if (Info(table.type()).rows != RowMeaning::kExactSize) return std::nullopt;
  const double speed = table.row(row).speed;
  return std::isfinite(speed) && speed > 0 ? std::optional(speed) : std::nullopt;
}

std::optional<double> SpeedRatio(const Transition& transition, const Change& change) {
  const std::optional<double> before = RecordedSpeed(transition.before, change.old_row);
  const std::optional<double> after = RecordedSpeed(transition.after, change.new_row);
  const auto tuned_on = [](const Outcome& outcome) {
    const Hardware hardware = outcome.choice->solution.table().hardware();
    return std::tuple(hardware.architecture, hardware.cu_count);
  };
  if (!before || !after || tuned_on(transition.before) != tuned_on(transition.after)) {
    return std::nullopt;
  }
  return *after / *before;
}

SpeedSummary SpeedsOf(const DiffReport& report) {
  SpeedSummary speeds;
  for (const Transition& transition : report.transitions) {
    for (const Change& change : transition.changes) {
      const std::optional<double> ratio = SpeedRatio(transition, change);
      if (!ratio) continue;
      speeds.recorded += std::popcount(change.devices);
      if (*ratio < 1) speeds.slower += std::popcount(change.devices);
      if (*ratio >= speeds.worst_ratio) continue;
      speeds.worst_ratio = *ratio;
      speeds.worst = report.studies[change.study].At(change.size);
    }
  }
  return speeds;
}

}  // namespace gemmlogic::analysis
