// Logic files to the model. Part of gemmlogic::readers. All of it is thread-safe.
#pragma once

#include <optional>
#include <string>

#include "absl/strings/string_view.h"
#include "gemmlogic/logic/behavior.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

class KernelSources;

struct ReadOptions {
  Behavior behavior;
  Dialect dialect = Dialect::kHipblaslt;
  // Null if custom kernels' sources were not given. Must outlive the files read with it.
  const KernelSources* kernels = nullptr;
};

// Never fails: what is wrong is in LogicFile::faults. The result does not refer to `text`.
LogicFile ReadLogicFile(std::string path, absl::string_view text, const ReadOptions& options);

// The same from a document in either layout.
LogicFile InterpretLogicFile(std::string path, Document document, const ReadOptions& options);

// How much of a file's start PeekHeader wants.
inline constexpr size_t kHeaderBytes = 4096;

// What the start of a file says. Empty if it does not show the architecture. The problem type is
// empty, and the CU count and chip ids are "any", if they stand further down.
std::optional<LogicHeader> PeekHeader(absl::string_view start, const ReadOptions& options);

}  // namespace gemmlogic
