// The MessagePack of a metadata note. These are the parts that are read, written as YAML:
//
//   amdhsa.kernels:
//     - {.name: Gemm, .symbol: Gemm.kd, .kernarg_segment_size: 144, .max_flat_workgroup_size: 256,
//        .reqd_workgroup_size: [256, 1, 1], .args: [{.offset: 0, .size: 8, .value_kind: by_value}]}
//
// Values are taken as the parser passes them, so no tree is built.
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <msgpack/null_visitor.hpp>
#include <msgpack/parse.hpp>
#include <msgpack/unpack.hpp>
#include <utility>

#include "absl/strings/match.h"
#include "code_object/layers.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic::code_object {
namespace {

class KernelCollector : public msgpack::null_visitor {
 public:
  std::vector<NotedKernel> TakeKernels() { return std::move(kernels_); }

  bool start_array(uint32_t /*size*/) { return Enter(); }
  bool start_map(uint32_t /*size*/) { return Enter(); }
  bool end_array() {
    --depth_;
    return true;
  }
  bool end_array_item() {
    ++path_[depth_].item;
    return true;
  }
  bool start_map_key() {
    path_[depth_].key = {};
    is_key_ = true;
    return true;
  }
  bool end_map_key() {
    is_key_ = false;
    return true;
  }

  bool end_map() {
    if (InArgument()) {
      if (!absl::StartsWith(argument_.kind, "hidden_")) {
        uint32_t& end = kernel_.metadata.passed_argument_bytes;
        end = std::max(end, argument_.offset + argument_.size);
      }
      argument_ = {};
    } else if (InKernel(kKernelDepth)) {
      if (kernel_.name.empty() || kernel_.descriptor.empty()) return false;
      kernels_.push_back(std::exchange(kernel_, {}));
    }
    return end_array();
  }

  bool visit_str(const char* bytes, uint32_t size) {
    const absl::string_view text(bytes, size);
    absl::string_view& key = path_[depth_].key;
    if (is_key_) {
      key = text;
    } else if (InArgument()) {
      if (key == ".value_kind") argument_.kind = text;
    } else if (InKernel(kKernelDepth)) {
      if (key == ".name") kernel_.name = text;
      if (key == ".symbol") kernel_.descriptor = text;
    }
    return true;
  }

  bool visit_positive_integer(uint64_t value) {
    uint32_t* field = NumberField();
    if (field == nullptr) return true;
    *field = static_cast<uint32_t>(value);
    return value <= std::numeric_limits<int32_t>::max();
  }

 private:
  // How many collections stand around the members of a kernel, and those of an argument.
  static constexpr int kKernelDepth = 3;
  static constexpr int kArgumentDepth = 5;

  bool Enter() {
    if (depth_ == limits::kNesting) return false;
    path_[++depth_] = {};
    return true;
  }
  bool InKernel(int depth) const { return depth_ == depth && path_[1].key == "amdhsa.kernels"; }
  bool InArgument() const { return InKernel(kArgumentDepth) && path_[kKernelDepth].key == ".args"; }

  // Returns where the number at the parser's place is kept, or null if it is not.
  uint32_t* NumberField() {
    const auto& [key, item] = path_[depth_];
    KernelMetadata& metadata = kernel_.metadata;
    if (InArgument()) {
      if (key == ".offset") return &argument_.offset;
      if (key == ".size") return &argument_.size;
    } else if (InKernel(kKernelDepth)) {
      if (key == ".kernarg_segment_size") return &metadata.argument_bytes;
      if (key == ".max_flat_workgroup_size") return &metadata.max_workgroup_size;
    } else if (InKernel(kKernelDepth + 1) && path_[kKernelDepth].key == ".reqd_workgroup_size") {
      if (item < 3) return &metadata.required_workgroup_size[item];
    }
    return nullptr;
  }

  // The parser's place in each collection that is open, from the outermost at index 1.
  struct Step {
    absl::string_view key;
    size_t item;
  };
  std::array<Step, limits::kNesting + 1> path_ = {};
  int depth_ = 0;
  bool is_key_ = false;

  struct {
    uint32_t offset, size;
    absl::string_view kind;
  } argument_ = {};
  NotedKernel kernel_;
  std::vector<NotedKernel> kernels_;
};

}  // namespace

absl::StatusOr<std::vector<NotedKernel>> ReadMetadata(absl::string_view note) {
  KernelCollector collector;
  size_t offset = 0;
  if (!msgpack::parse(note.data(), note.size(), offset, collector)) {
    return absl::DataLossError(
        absl::StrCat("damaged: a note of its kernels' metadata does not read, near byte ", offset));
  }
  return collector.TakeKernels();
}

}  // namespace gemmlogic::code_object
