#include "readers/installed/known_settings.h"

#include <bitset>
#include <vector>

#include "gemmlogic/logic/limits.h"

namespace gemmlogic::installed {
namespace {

// Its last bit stands for every unknown key.
using Keys = std::bitset<Key::kCount + 1>;

Keys KnownKeys(const LogicSolution& solution) {
  Keys keys;
  for (const Member member : solution.written->node().members()) keys.set(member.key().index());
  for (const Member member : solution["InternalSupportParams"].members()) {
    keys.set(member.key().index());
  }
  // Settings have the older of Stream-K's spellings.
  const auto imply = [&](Key written, Key setting) {
    if (keys[written.index()]) keys.set(setting.index());
  };
  imply("TileProcessingStrategy", "StreamK");
  imply("StreamK", "StreamKForceDPOnly");
  imply("PersistentXCCMapping", "StreamKXCCMapping");
  imply("WorkQueueStealing", "StreamKWorkStealing");
  return keys.set(Key::kCount);
}

}  // namespace

absl::Status KeepKnownSettings(LogicFile& file) {
  static const auto& baseline = *new std::vector(BaselineParameters());
  const size_t first_default = file.settings.size();
  if (first_default + baseline.size() > limits::kParameters) {
    return absl::ResourceExhaustedError("too large: it has too many distinct settings");
  }
  file.settings.insert(file.settings.end(), baseline.begin(), baseline.end());
  std::vector<uint16_t> key_of;
  key_of.reserve(file.settings.size());
  for (const Parameter& setting : file.settings) key_of.push_back(Key::Find(setting.name).index());

  for (LogicSolution& solution : file.solutions) {
    Keys wanted = KnownKeys(solution);
    std::erase_if(solution.settings, [&](uint16_t setting) { return !wanted[key_of[setting]]; });
    for (const uint16_t setting : solution.settings) wanted.reset(key_of[setting]);
    for (size_t setting = first_default; setting < key_of.size(); ++setting) {
      if (wanted[key_of[setting]]) solution.settings.push_back(static_cast<uint16_t>(setting));
    }
  }
  return absl::OkStatus();
}

}  // namespace gemmlogic::installed
