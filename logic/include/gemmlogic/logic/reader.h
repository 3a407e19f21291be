// Logic files to the model. Part of gemmlogic::readers. All of it is thread-safe.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

class KernelSources;

// What, beside its text, decides how a logic file is understood.
struct ReadOptions {
  Behavior behavior;
  Dialect dialect = Dialect::kHipblaslt;
  // The sources of custom kernels, or null if none were given. They must outlive the files that are
  // read with them.
  const KernelSources* kernels = nullptr;
};

// Reads the text of a logic file; `path` only names it in messages. This never fails: what is wrong
// is in LogicFile::faults. The result does not refer to `text`.
LogicFile ReadLogicFile(std::string path, absl::string_view text, const ReadOptions& options);

// Reads a logic file, in either layout, from a document that is parsed already. What is wrong is in
// LogicFile::faults.
LogicFile InterpretLogicFile(std::string path, Document document, const ReadOptions& options);

// The number of bytes at the start of a file that PeekHeader() looks at.
inline constexpr size_t kHeaderBytes = 4096;

// Returns what the start of a file says of its header. The result is empty if that does not show a
// known architecture. If they stand further down, the problem type is empty, and the CU count and
// chip ids are those that serve any device.
std::optional<LogicHeader> PeekHeader(absl::string_view start, const ReadOptions& options);

}  // namespace gemmlogic
