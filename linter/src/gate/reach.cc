// The rules that compare files run over the old tree and the present one, and --since reports the
// difference. Both trees may lack the same unchanged files, if each finding is then either right on
// both sides, or wrong on both in the same way. The rules compare three things:
//
//   what has changed   what is read
//   a file's header    Its kin: the files with its name, those with its target and its types of A,
//                      B and D, and so on from each of these. No rule compares other headers.
//   its rows           The files that may merge with it.
//   a UID is added     The files in whose text that UID may stand. Removing one faults no file.
//
// A file that is added, removed or moved counts as a change of all three. So retuning a size reads
// the few files of one table, and a new solution also costs a search through the bytes of the rest.
// A file is known by a peek at its header, and is read at once if that shows too little.

#include "gate/reach.h"

#include <algorithm>
#include <bit>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "gemmlogic/internal/byte_vectors.h"
#include "values.h"

namespace gemmlogic::lint {
namespace {

bool SameRows(const FileSummary& a, const FileSummary& b) {
  return std::ranges::equal(a.rows, b.rows, [](const auto& x, const auto& y) {
    return x.identity == y.identity && x.solution == y.solution;
  });
}

constexpr size_t kSearchStep = 2 * kVectorSize;

// Returns a mask of the places in one step at which "0u" or "0U" starts, or an escape, which could
// spell anything. It reads one byte past the step.
uint64_t UidStartsIn(const char* step) {
  const auto starts = [](const char* at) {
    const auto bytes = LoadFrom<ByteVector>(at);
    return MaskOf(((bytes == '0') & ((LoadFrom<ByteVector>(at + 1) | 0x20) == 'u')) |
                  (bytes == '\\'));
  };
  return starts(step) | starts(step + kVectorSize) << kVectorSize;
}

}  // namespace

Reach::Reach(const std::vector<Change>& changes, const std::vector<Outline>& tree,
             Behavior behavior)
    : behavior_(behavior) {
  for (const Change& change : changes) {
    const auto [then, now] = change;
    AddNewUids(change);
    if (then == nullptr || now == nullptr || !SameHeader(*then, *now)) {
      for (const FileSummary* file : {then, now}) {
        if (file != nullptr) AddKin({file->name(), &file->header});
      }
    } else if (!SameRows(*then, *now)) {
      tables_.insert(*now->merge_key);
    }
  }
  for (bool grown = !names_.empty(); grown;) {
    grown = false;
    for (const Outline& file : tree) grown |= IsKin(file) && AddKin(file);
  }
}

Reach::Kind Reach::KindOf(const LogicHeader& header) {
  const ProblemType& type = *header.problem_type;
  return {{type.a, type.b, type.d}, header.target};
}

bool Reach::IsKin(const Outline& file) const {
  if (names_.contains(file.name)) return true;
  if (!file.header->problem_type) return false;
  const Kind own = KindOf(*file.header);
  return std::ranges::any_of(kinds_, [&](const Kind& kind) {
    return kind.types == own.types &&
           (kind.target == own.target || kind.target == nullptr || own.target == nullptr);
  });
}

bool Reach::AddKin(const Outline& file) {
  const bool new_kind = file.header->problem_type && kinds_.insert(KindOf(*file.header)).second;
  return names_.insert(file.name).second || new_kind;
}

void Reach::AddNewUids(const Change& change) {
  if (change.now == nullptr) return;
  absl::flat_hash_map<uint64_t, int64_t> earlier;
  if (change.then != nullptr) {
    for (const FileSummary::Uid& uid : change.then->uids) ++earlier[uid.value];
  }
  for (const FileSummary::Uid& uid : change.now->uids) {
    if (--earlier[uid.value] < 0) new_uids_.insert(uid.value);
  }
}

// A peek does not show the metric, and may not show the CU count or the chip ids.
bool Reach::Includes(const Outline& file) const {
  const LogicHeader& header = *file.header;
  return IsKin(file) || std::ranges::any_of(tables_, [&](const MergeKey& key) {
           return key.architecture == HardwareOf(header).architecture &&
                  (header.cu_count == 0 || key.cu_count == header.cu_count) &&
                  key.transpose_a == header.problem_type->transpose_a &&
                  key.transpose_b == header.problem_type->transpose_b &&
                  key.group_name == GroupName(header, behavior_);
         });
}

// Without an escape, YAML can only spell a UID as its own letters and digits, all in a row.
bool Reach::MayHoldNewUid(absl::string_view text) const {
  const auto may_hold = [&](absl::string_view part) {
    for (size_t step = 0; step + kSearchStep < part.size(); step += kSearchStep) {
      for (uint64_t mask = UidStartsIn(part.data() + step); mask != 0; mask &= mask - 1) {
        const absl::string_view rest = part.substr(step + std::countr_zero(mask), kLongestUid + 1);
        const size_t size = std::ranges::find_if_not(rest, absl::ascii_isalnum) - rest.begin();
        const std::optional<uint64_t> uid = ParseUid(rest.substr(0, size));
        if (rest.front() == '\\' || (uid && new_uids_.contains(*uid))) return true;
      }
    }
    return false;
  };
  // The steps leave out the end of the text, so that is searched again with blanks behind it.
  std::string end(text.substr(text.size() - std::min(text.size(), kSearchStep)));
  return may_hold(text) || may_hold(end.append(kSearchStep, ' '));
}

}  // namespace gemmlogic::lint
