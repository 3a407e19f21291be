// Plans one problem with one solution, and gives its arguments by name.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "gemmlogic/launch/plan.h"
#include "support/logic_text.h"
#include "support/support.h"

namespace gemmlogic::test {

inline constexpr Operands kOperands = {.a = 0xA0,
                                       .b = 0xB0,
                                       .c = 0xC0,
                                       .d = 0xD0,
                                       .scale_a = 0x5A,
                                       .scale_b = 0x5B,
                                       .workspace = 0x100,
                                       .synchronizer = 0x200,
                                       .beta = 1};

// One 256x256x32 solution, and a problem for it.
struct Case {
  Settings solution;
  Problem problem;
  const char* device = "mi300x";
  Behavior behavior;
  Settings type;
  int logic_cus = 0;
  Environment environment;
};

class Planned {
 public:
  explicit Planned(const Case& c) : selector_(Bind(c)) {
    const Solution solution = Must(selector_.Tables()).front().solution(0);
    status = Plan(selector_, solution, c.problem, kOperands, plan, &fields_);
  }

  // Returns the value of the first argument with this name.
  uint64_t operator[](absl::string_view name) const {
    Must(status);
    for (const ArgumentField& field : fields_) {
      if (field.name != name) continue;
      uint64_t value = 0;
      std::memcpy(&value, &plan.kernels()[field.kernel].argument_bytes[field.offset], field.size);
      return value;
    }
    Fail(absl::NotFoundError(name));
  }

  std::string Names(uint32_t kernel = 0) const {
    Must(status);
    std::string names;
    for (const ArgumentField& field : fields_) {
      if (field.kernel == kernel) absl::StrAppend(&names, names.empty() ? "" : " ", field.name);
    }
    return names;
  }

  std::string Grid() const {
    Must(status);
    return absl::StrJoin(plan.kernels().front().workgroups, "x");
  }

  absl::Status status;
  LaunchPlan plan;

 private:
  static Selector Bind(const Case& c) {
    const Device device = Must(ParseDevice(c.device));
    const LogicText file = {.architecture = std::string(device.target->name),
                            .cu_count = c.logic_cus,
                            .device_names = "[Device 75a0]",
                            .problem_type = c.type,
                            .solutions = {Tile(256, 256, 32, c.solution)}};
    return Must(BuildFrom({file}, c.behavior).Bind(device, {.environment = c.environment}));
  }

  Selector selector_;
  std::vector<ArgumentField> fields_;
};

}  // namespace gemmlogic::test
