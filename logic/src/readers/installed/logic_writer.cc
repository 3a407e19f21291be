#include "readers/installed/logic_writer.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace gemmlogic::installed {

LogicWriter::Slot LogicWriter::Setting(absl::string_view name, absl::string_view value) {
  lookup_.clear();
  absl::StrAppend(&lookup_, name, ":", value);
  const auto [entry, is_new] = settings_.try_emplace(lookup_);
  if (!is_new) return entry->second;

  if (!absl::ConsumePrefix(&value, "[")) {
    return entry->second = Member(name, builder_.Scalar(value, /*quoted=*/value.empty(), {}));
  }
  std::vector<Value> items;
  for (const absl::string_view item :
       absl::StrSplit(absl::StripSuffix(value, "]"), ", ", absl::SkipEmpty())) {
    items.push_back(builder_.Scalar(item, /*quoted=*/false, {}));
  }
  return entry->second = Member(name, Sequence(items));
}

LogicWriter::Slot LogicWriter::Text(absl::string_view name, absl::string_view text) {
  return Member(name, builder_.Scalar(text, /*quoted=*/true, {}));
}

LogicWriter::Value LogicWriter::Copy(Packed value) {
  if (value.is_array()) {
    std::vector<Value> items;
    for (const Packed item : value) items.push_back(Copy(item));
    return Sequence(items);
  }
  if (value.is_map()) {
    std::vector<Slot> members;
    value.ForEachMember([&](absl::string_view key, Packed member) {
      members.push_back(Member(key, Copy(member)));
    });
    return Mapping(members);
  }
  if (value.kind() == Packed::Kind::kInteger) return Integer(value.integer().value_or(0));
  return builder_.Scalar(value.ToString(), value.kind() == Packed::Kind::kText, {});
}

LogicFile LogicWriter::Interpret(std::string path, const LogicHeader& hardware,
                                 std::vector<Slot> items, const ReadOptions& options) && {
  std::vector<Value> devices;
  for (const uint16_t id : hardware.chip_ids) {
    const std::string name = absl::StrCat("Device ", absl::Hex(id, absl::kZeroPad4));
    devices.push_back(builder_.Scalar(name, /*quoted=*/true, {}));
  }
  items.push_back(Text("ScheduleName", hardware.architecture));
  items.push_back(Text("ArchitectureName", hardware.architecture));
  items.push_back(Member("DeviceNames", Sequence(devices)));
  if (hardware.cu_count != 0) items.push_back(Member("CUCount", Integer(hardware.cu_count)));
  const Value root = Mapping(items);
  return InterpretLogicFile(std::move(path), std::move(builder_).Finish(root), options);
}

}  // namespace gemmlogic::installed
