// A problem type as it is stored: the fields of a solution's `problemType`, or predicates on them.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "readers/installed/logic_writer.h"
#include "readers/installed/packed.h"
#include "readers/installed/stored_predicate.h"

namespace gemmlogic::installed {

inline constexpr absl::string_view kOperationField = "operationIdentifier";
// Where a logic file leaves it out, the build gives its row false and its solutions true. No
// problem is tested for it, but the row's value keeps the shard apart from others.
inline constexpr absl::string_view kUserArgumentsField = "supportDeviceUserArguments";

// Tells `visit` the value that the predicate expects of each field. False if it tests no type.
bool ForEachTestedField(const StoredPredicate& predicate,
                        absl::FunctionRef<void(absl::string_view field, Packed value)> visit);

// A logic file's ProblemType. `operation` has the transposes; `field` gives the other fields.
absl::StatusOr<LogicWriter::Slot> WriteProblemType(
    absl::string_view operation, absl::FunctionRef<Packed(absl::string_view)> field,
    LogicWriter& writer);

}  // namespace gemmlogic::installed
