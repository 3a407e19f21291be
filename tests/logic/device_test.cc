// How devices and behaviours are read and named.

#include "gemmlogic/logic/device.h"

#include <utility>

#include "gemmlogic/logic/behavior.h"
#include "support/support.h"

namespace gemmlogic::test {
namespace {

TEST(Device, ReadsProductsTargetsAndSettings) {
  const std::pair<const char*, const char*> cases[] = {
      {"MI300A", "mi300a"},
      {"gfx942:sramecc+:xnack-", "mi300x"},
      {"gfx950", "mi350x"},
      {"gfx942,cu=228", "mi300a"},
      {"gfx950,cu=128,chip=75a8", "mi350p"},
      {"mi355x, cu=128", "mi355x-dpx"},
      {"gfx942,cu=64", "gfx942,cu=64"},
      {"gfx1250-strict", "gfx1250-strict"},
      {"gfx950,xcd=3,chip=0x75b8", "gfx950,chip=75b8,xcd=3"}};
  for (const auto& [text, name] : cases) {
    const Device device = Must(ParseDevice(text));
    EXPECT_EQ(DeviceName(device), name);
    EXPECT_EQ(Must(ParseDevice(name)), device);
  }
}

TEST(Device, AWrongOneIsAnsweredWithTheRightOnes) {
  EXPECT_TRUE(FailsWith(ParseDevice("mi999").status(), "mi300a"));
  EXPECT_TRUE(FailsWith(ParseDevice("").status(), "gfx950"));
  EXPECT_TRUE(FailsWith(ParseDevice("gfx942:fast").status(), "xnack+"));
  for (const char* text :
       {"gfx942,cu=0", "gfx942,cu=12x", "gfx942,cus=3", "gfx942,cu=99999999999"}) {
    EXPECT_TRUE(FailsWith(ParseDevice(text).status(), "cu=COUNT"));
  }
}

TEST(Behavior, IsNamedByTheNearestProfile) {
  EXPECT_EQ(Behavior().Name(), "2026");
  EXPECT_EQ(Must(Behavior().With("mi300a-xcc=off")).Name(), "2026 mi300a-xcc=off");
  EXPECT_EQ(Must(Must(Behavior::Profile("2024")).With("chip-ids=on")).Name(), "2024 chip-ids=on");
  EXPECT_TRUE(FailsWith(Behavior().With("mi300a-xcc").status(), "batched-grid"));
  for (size_t i = 0; i < Switches().size(); ++i)
    EXPECT_EQ(static_cast<size_t>(Switches()[i].id), i);
}

}  // namespace
}  // namespace gemmlogic::test
