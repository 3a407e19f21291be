// What a diff found. Every output format is a view of this.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diff/sides.h"
#include "diff/solution_changes.h"
#include "gemmlogic/selector/selector.h"

namespace gemmlogic::tools {

enum class ChangeKind : uint8_t { kLost, kChanged, kGained };

// "lost", "changed" or "gained".
absl::string_view Name(ChangeKind kind);

// Problems that differ only in size, and the devices on which they are compared.
struct Study {
  static constexpr size_t kMaxDevices = 64;

  Problem problem;
  std::vector<Device> devices;
  uint64_t calls = 1;

  Problem At(const SizeKey& size) const;
  // Bit i of `mask` stands for devices[i].
  std::vector<Device> DevicesOf(uint64_t mask) const;
};

// One size of a study, and the devices on which its answer changes in one way.
struct Change {
  SizeKey size = {};
  uint64_t devices = 0;  // A mask.
  uint32_t study = 0;
  uint32_t old_row = Choice::kNoRow;
  uint32_t new_row = Choice::kNoRow;
};

// One side's answer.
struct Outcome {
  std::optional<Choice> choice;
  std::string refusal;  // Why it cannot be launched, or empty.
};

// The changes from one solution to another. The outcomes are those of the first.
struct Transition {
  Outcome before;
  Outcome after;
  std::vector<Change> changes;

  ChangeKind kind() const;
  // Whether the new side cannot launch, and the old side had no such fault.
  bool breaks_launch() const { return !after.refusal.empty() && before.refusal.empty(); }
};

// A problem counts once for each device.
struct Tally {
  uint64_t compared = 0;
  uint64_t lost = 0;
  uint64_t changed = 0;
  uint64_t gained = 0;

  uint64_t differing() const { return lost + changed + gained; }
  void Add(ChangeKind kind, uint64_t count);
  bool operator==(const Tally&) const = default;
};

// A device on which the sides were compared.
struct ComparedDevice {
  Device device;
  Selector before;
  Selector after;
  Tally problems;
};

struct Report {
  Sides sides;  // Keeps the solutions alive.
  // False if the user gave the problems.
  bool derived = true;
  std::vector<Study> studies;
  std::vector<Transition> transitions;
  std::vector<SolutionChange> solutions;
  Tally problems;
  Tally calls;
  std::vector<ComparedDevice> devices;
  std::vector<std::string> notes;

  // It has to be among `devices`.
  const ComparedDevice& On(const Device& device) const;
};

// The speed recorded for exactly this size: that of an Equality row, if it is a positive number.
std::optional<double> RecordedSpeed(const Outcome& outcome, uint32_t row);
// New over old, if both sides recorded a speed for the same hardware.
std::optional<double> SpeedRatio(const Transition& transition, const Change& change);

}  // namespace gemmlogic::tools
