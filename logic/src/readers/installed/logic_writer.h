// Spells what an installed library stores as a logic file, for the one reader to interpret.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/reader.h"
#include "readers/document_builder.h"
#include "readers/installed/packed.h"

namespace gemmlogic::installed {

// Builds the document of one logic file in the mapping layout. Nothing in it has a position.
class LogicWriter {
 public:
  using Slot = DocumentBuilder::Slot;
  using Value = DocumentBuilder::Value;

  // Returns the member `name: value`, where `value` is a scalar or a flat list as YAML spells it.
  // Equal settings share one entry.
  Slot Setting(absl::string_view name, absl::string_view value);

  // Returns a member whose value is a name, which is never taken for a list and not worth sharing.
  Slot Text(absl::string_view name, absl::string_view text);

  // Returns a member with a value that was made already.
  Slot Member(absl::string_view name, Value value) { return builder_.Member(name, {}, value); }

  // These return a value of that kind.
  Value Integer(int64_t value) { return DocumentBuilder::Integer(value, {}); }
  Value Real(double value) { return DocumentBuilder::Real(value, {}); }
  Value Sequence(absl::Span<const Value> items) { return builder_.Sequence(items, {}); }
  Value Mapping(absl::Span<const Slot> members) { return builder_.Mapping(members, {}); }

  // Returns a MessagePack value, with all that is inside it, as YAML.
  Value Copy(Packed value);

  // Returns whether the document is past its limit, so that the caller has to stop.
  bool full() const { return builder_.full(); }

  // Finishes the document and reads it as a logic file. `items` are the top-level ones that
  // `hardware` does not settle.
  LogicFile Interpret(std::string path, const LogicHeader& hardware, std::vector<Slot> items,
                      const ReadOptions& options) &&;

 private:
  DocumentBuilder builder_;
  absl::flat_hash_map<std::string, Slot> settings_;
  std::string lookup_;
};

}  // namespace gemmlogic::installed
