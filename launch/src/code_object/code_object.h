// Reads the files that hold GPU code (.co and .hsaco), with no GPU runtime. Part of
// gemmlogic::code_objects. All of it is thread-safe.
//
// A file has up to three layers: an ELF file for one target, an offload bundle of several ELF
// files, and a compressed form of the bundle. hipBLASLt 7.2 ships each shard's kernels in all
// three, and its helper kernels as a bare ELF file.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/launch/plan.h"

namespace gemmlogic {

// What a code object's metadata says about one kernel.
struct KernelMetadata {
  // The bytes of all arguments, with their padding and those that the runtime adds.
  uint32_t argument_bytes = 0;
  // Where the last argument that the caller passes ends. It is 0 if no argument is listed.
  uint32_t passed_argument_bytes = 0;
  // The most threads that a workgroup may have.
  uint32_t max_workgroup_size = 0;
  // The only workgroup size that the kernel takes, or zeros if it does not insist on one.
  std::array<uint32_t, 3> required_workgroup_size = {};

  bool operator==(const KernelMetadata&) const = default;
};

// The code that a file holds for one target.
struct TargetCode {
  // Returns the kernel with this name, or null if the code does not define it.
  const KernelMetadata* Find(absl::string_view kernel) const;

  // The target, with the features that the code insists on: "gfx90a" or "gfx942:xnack-".
  std::string target_id;
  // The ELF file, as the runtime takes it. It lives as long as any copy of its CodeObject.
  absl::string_view elf;
  // The kernels that have both metadata and a descriptor, by name.
  std::map<std::string, KernelMetadata, std::less<>> kernels;
  // If this is false, the ELF file is an object file, and `kernels` has its symbols' names alone.
  bool linked = true;
};

// Whether an object file counts as a code object. No runtime loads one.
enum class Unlinked : uint8_t { kRefused, kAccepted };

// One file of GPU code that was found to be whole. Copies share its bytes.
class CodeObject {
 public:
  // Reads the content of a file, for all of its targets. The error is DataLoss if it is cut,
  // damaged or no code object, Unimplemented if its format is too old or too new, and
  // ResourceExhausted if it passes limits.h. It does not name the file. Only a compressed bundle
  // has a checksum, so a changed instruction goes unnoticed in the other forms.
  static absl::StatusOr<CodeObject> Parse(std::string bytes,
                                          Unlinked unlinked = Unlinked::kRefused);

  // Does the same for the file at `path`, and names it in any error.
  static absl::StatusOr<CodeObject> Read(const std::string& path,
                                         Unlinked unlinked = Unlinked::kRefused);

  // Returns the code of each target, in the file's order. There is at least one.
  const std::vector<TargetCode>& targets() const { return targets_; }

  // Returns the first code that runs on `gpu_id`, as RunsOn() has it. If there is none, the error
  // is FailedPrecondition and says what the file is built for.
  absl::StatusOr<const TargetCode*> For(absl::string_view gpu_id) const;

 private:
  std::shared_ptr<const void> bytes_;
  std::vector<TargetCode> targets_;
};

// Returns the target of an id without its features: "gfx942" for "gfx942:sramecc+:xnack-".
inline absl::string_view TargetOf(absl::string_view id) { return id.substr(0, id.find(':')); }

// Returns whether `name` is a target that AMD's compiler has a number for, such as "gfx1032".
bool IsAmdTarget(absl::string_view name);

// Returns whether code built for `code_id` runs on `gpu_id`. A feature that either of them leaves
// out may be on or off, so plain "gfx942" stands for every gfx942.
bool RunsOn(absl::string_view code_id, absl::string_view gpu_id);

// Returns OK if `kernel` takes the workgroup and the arguments of `launch`, and else a
// FailedPrecondition error with both numbers. It does not name the kernel.
absl::Status CheckFit(const KernelMetadata& kernel, const KernelLaunch& launch);

}  // namespace gemmlogic
