// A tuning file's text after a migration.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "gemmlogic/analysis/tuning.h"
#include "tuning/tuning_file.h"

namespace gemmlogic::analysis {

// New values for version lines, by VersionLine::name.
using Versions = std::map<std::string, std::string>;

// Returns TuningMigration::text, given a migration for each of the file's tuned rows. A version
// that the file has no place for is an error.
absl::StatusOr<std::string> Rewrite(const TuningFile& file,
                                    const std::vector<RowMigration>& migrations,
                                    const Versions& versions);

// Says what the user still has to do for the new file to work, a sentence each.
std::vector<std::string> Reminders(const TuningFile& file, const Versions& versions);

}  // namespace gemmlogic::analysis
