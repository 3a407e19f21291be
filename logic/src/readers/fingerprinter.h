// A fingerprint identifies a solution across files, layouts and revisions. It is a sum of hashes:
// one for each field of the problem type, and one for each parameter in force, that differs from
// the baseline. Such a parameter is called a setting. A sum makes the order of the keys immaterial,
// and leaving out what equals the baseline makes it immaterial whether a default is spelt out:
//
//   LdsPadA: 4          a setting, which adds StableHash("4", StableHash("LdsPadA"))
//   StaggerU: 32        none, as it is the baseline's value
//   SourceSwap: 0       none, as it is another spelling of the baseline's false
//   LdsNumBytes: 8192   none, as the build works it out again
//   Unheard: 0          a setting, as nothing is known of the key
//
// Users store fingerprints, so the baseline is frozen and belongs to no profile. It is the rows of
// the schema that have KeyInfo::in_baseline, and a list of the problem type's fields. A key that
// the schema learns later is still hashed as `Unheard` is here, and a default that upstream changes
// is a layer above the baseline (built_in.h), which acts as if the solution had written it.
//
// Solutions share most of their entries, so each entry of a file is judged and hashed once, and a
// solution then costs one table lookup a line.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// Works out the settings and fingerprints of one file's solutions.
class Fingerprinter {
 public:
  // `file` must have its header and defaults, and outlive this object, which adds to its settings.
  Fingerprinter(LogicFile& file, Dialect dialect);

  // Fills in the settings and fingerprint of a solution that has its spec. Returns false once the
  // file has passed limits::kParameters settings.
  bool Assign(LogicSolution& solution);

 private:
  // An index into LogicFile::settings, or one of these.
  using Id = int32_t;
  static constexpr Id kNoSetting = -1;
  static constexpr Id kNotSeen = -2;

  using Members = decltype(Node().members());

  static size_t CollectKnown(Members members, size_t first, const Id* by_entry, uint16_t*& out);
  Id Intern(absl::string_view name, std::string value);
  Id SettingOf(Member member);
  Id SettingOf(Key key, int64_t value);
  void Add(Id id);
  void AddWritten(const LogicSolution& solution);
  void AddResolved(const LogicSolution& solution);
  void AddHostKernel(const LogicSolution& solution);

  LogicFile& file_;
  Dialect dialect_;
  uint64_t type_hash_ = 0;
  // The settings that DefaultSolution and the built-in values make.
  std::vector<std::pair<Member, Id>> inherited_;
  std::vector<uint64_t> hashes_;
  std::vector<Id> by_entry_;
  absl::flat_hash_map<uint64_t, Id> by_hash_;
  absl::flat_hash_map<std::pair<uint16_t, int64_t>, Id> by_number_;
  std::vector<uint16_t> collected_;
  bool overflowed_ = false;
};

}  // namespace gemmlogic
