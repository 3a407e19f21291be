#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "gemmlogic/logic/logic_file.h"

namespace gemmlogic {

// Works out the settings and fingerprints of one file's solutions.
//
// A fingerprint is the hash of the problem type plus the hash of each setting, so order does not
// matter; and a parameter at its baseline value is no setting, so neither does spelling it out,
// nor a later release learning of it.
class Fingerprinter {
 public:
  // `file` has its header and defaults.
  Fingerprinter(LogicFile& file, Dialect dialect);

  // `solution` has its spec. False if the file has passed limits::kParameters settings.
  bool Assign(LogicSolution& solution);

 private:
  // An index into LogicFile::settings, or one of these.
  using Id = int32_t;
  static constexpr Id kNoSetting = -1;
  static constexpr Id kNotSeen = -2;

  using Members = decltype(Node().members());
  struct Latest {
    int64_t value = 0;
    Id id = kNotSeen;
  };

  static size_t CollectKnown(Members members, size_t first, const Id* by_entry, uint16_t*& out);
  Id Intern(absl::string_view name, std::string value);
  Id SettingOf(Member member);
  Id SettingOf(Key key, int64_t value);
  void Add(Id id);
  void AddWritten(const LogicSolution& solution);
  void AddResolved(const LogicSolution& solution);

  LogicFile& file_;
  Dialect dialect_;
  uint64_t type_hash_ = 0;
  // The settings that DefaultSolution and the built-in values make.
  std::vector<std::pair<Member, Id>> inherited_;
  std::vector<uint64_t> hashes_;
  std::vector<Id> by_entry_;
  absl::flat_hash_map<uint64_t, Id> by_hash_;
  absl::flat_hash_map<std::pair<uint16_t, int64_t>, Id> by_number_;
  std::array<Latest, Key::kCount> latest_;  // In front of by_number_.
  std::vector<uint16_t> collected_;
  bool overflowed_ = false;
};

}  // namespace gemmlogic
