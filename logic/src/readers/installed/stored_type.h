// A problem type as it is stored: the fields of a solution's `problemType`, or predicates on them.
#pragma once

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "readers/installed/logic_writer.h"
#include "readers/installed/packed.h"
#include "readers/installed/stored_predicate.h"

namespace gemmlogic::installed {

// The field whose text holds the transposes.
inline constexpr absl::string_view kOperationField = "operationIdentifier";

// The field for SupportUserArgs. Where a logic file leaves that out, the build gives its row false
// and its solutions true. No problem is tested for it, but the row's value keeps the shard apart
// from others.
inline constexpr absl::string_view kUserArgumentsField = "supportDeviceUserArguments";

// Tells `visit` the value that the predicate expects of each field. Returns false if the predicate
// is not about the problem type.
bool ForEachTestedField(const StoredPredicate& predicate,
                        absl::FunctionRef<void(absl::string_view field, Packed value)> visit);

// Returns the ProblemType member of a logic file. `operation` has the transposes, and `field` gives
// the other fields. A value that the model cannot stand for is an error.
absl::StatusOr<LogicWriter::Slot> WriteProblemType(
    absl::string_view operation, absl::FunctionRef<Packed(absl::string_view)> field,
    LogicWriter& writer);

}  // namespace gemmlogic::installed
