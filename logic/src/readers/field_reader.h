// Typed values from a ParameterSet, with a fault for each that cannot be used.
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

// Reads the values of one solution or problem type. An absent value gives the fallback. One that
// cannot be used gives the fallback too, and a Fault of kind kValue. Node::integer() says why some
// of it is forced inline.
class FieldReader {
 public:
  // Reads from `effective`. A fault stands where `written.PositionOf()` puts its key.
  FieldReader(const ParameterSet& effective, const ParameterSet& written,
              std::vector<Fault>& faults)
      : effective_(effective), written_(written), faults_(faults), first_fault_(faults.size()) {}

  // Returns the value in force for `key`, whatever its type.
  Node operator[](Key key) const { return effective_[key]; }

  // Returns whether no fault has been added since the reader was made.
  bool ok() const { return faults_.size() == first_fault_; }

  // Returns the value of `key`, which has to be an integer that fits a T.
  template <typename T = int32_t>
  [[gnu::always_inline]] T Integer(Key key, T fallback = 0) {
    return Integer<T>(key, effective_[key], fallback);
  }

  // Returns `node`, a value inside the parameter `key`, which has to be an integer that fits a T.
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

  // These return the value of `key`, or `node` inside it, as a boolean. Any integer but 0 is true.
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

  // Returns the index among `names` of the value of `key`.
  int OneOf(Key key, std::initializer_list<absl::string_view> names, int fallback = 0);

  // Fills `values` from a list of as many integers. Returns false if `key` has no such list.
  bool Integers(Key key, absl::Span<int32_t> values);

  // Adds the fault "KEY is VALUE; expected EXPECTED", unless that place has one already.
  [[gnu::cold]] void Reject(Key key, absl::string_view expected);

 private:
  [[gnu::cold]] void RejectInteger(Key key, int64_t low, int64_t high);

  const ParameterSet& effective_;
  const ParameterSet& written_;
  std::vector<Fault>& faults_;
  size_t first_fault_;
};

// Returns the node's text, cut to a length that suits a message.
std::string Excerpt(Node node);

}  // namespace gemmlogic
