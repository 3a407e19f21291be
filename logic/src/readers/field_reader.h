#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "gemmlogic/logic/logic_file.h"
#include "gemmlogic/logic/parameter_set.h"

namespace gemmlogic {

// Typed values from a ParameterSet. An absent value gives the fallback. One that cannot be used
// gives the fallback too, and a Fault of kind kValue.
class FieldReader {
 public:
  // Faults stand at the value in `written`, or in the set below that, or else at its start.
  FieldReader(const ParameterSet& effective, const ParameterSet& written,
              std::vector<Fault>& faults)
      : effective_(effective), written_(written), faults_(faults), first_fault_(faults.size()) {}

  Node operator[](Key key) const { return effective_[key]; }
  bool ok() const { return faults_.size() == first_fault_; }

  template <typename T = int32_t>
  [[gnu::always_inline]] T Integer(Key key, T fallback = 0) {
    return Integer<T>(key, effective_[key], fallback);
  }
  // For a value that lies inside the parameter `key`.
  template <typename T = int32_t>
  [[gnu::always_inline]] T Integer(Key key, Node node, T fallback = 0) {
    constexpr int64_t kLow = std::numeric_limits<T>::min();
    constexpr int64_t kHigh = std::numeric_limits<T>::max();
    const std::optional<int64_t> value = node.integer();
    if (value && *value >= kLow && *value <= kHigh) [[likely]] {
      return static_cast<T>(*value);
    }
    if (node.present()) RejectInteger(key, kLow, kHigh);
    return fallback;
  }

  [[gnu::always_inline]] bool Bool(Key key, bool fallback = false) {
    return Bool(key, effective_[key], fallback);
  }
  [[gnu::always_inline]] bool Bool(Key key, Node node, bool fallback = false) {
    if (const std::optional<int64_t> value = node.integer()) [[likely]] {
      return *value != 0;
    }
    if (node.present()) Reject(key, "true or false");
    return fallback;
  }

  // The index of the value among `names`.
  int OneOf(Key key, std::initializer_list<absl::string_view> names, int fallback = 0);

  // Fills `values` from a list of as many integers. False if there is no such list.
  bool Integers(Key key, absl::Span<int32_t> values);

  // "KEY is VALUE; expected EXPECTED", once for each place.
  [[gnu::cold]] void Reject(Key key, absl::string_view expected);

 private:
  [[gnu::cold]] void RejectInteger(Key key, int64_t low, int64_t high);

  const ParameterSet& effective_;
  const ParameterSet& written_;
  std::vector<Fault>& faults_;
  size_t first_fault_;
};

// The node's text, cut to a length that suits a message.
std::string Excerpt(Node node);

}  // namespace gemmlogic
