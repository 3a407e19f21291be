// The part of a text that a reader of lines needs, so that a long log is never held whole.
#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/logic/limits.h"

namespace gemmlogic::analysis {

class TextWindow {
 public:
  // The window reaches at least so far past the place to which it was moved, or else to the end.
  static constexpr size_t kReach = 2 * limits::kLineBytes;

  // Shows all of `text`, which must outlive the window.
  explicit TextWindow(absl::string_view text) : given_(text) {}
  // Shows the start of a file or pipe.
  static absl::StatusOr<TextWindow> Open(const std::string& path);

  // Returns the bytes in the window. Each call that is not const may move them.
  absl::string_view text() const { return path_.empty() ? given_ : buffer_; }
  // These return how many bytes of the whole text stand before the window, and before its end.
  size_t start() const { return start_; }
  size_t end() const { return start_ + text().size(); }
  // Returns whether nothing follows the window.
  bool at_end() const { return file_ == nullptr; }
  // Returns the error that cut the text short, if one did.
  const absl::Status& status() const { return status_; }

  // Lets go of the bytes before `offset`, which must be in the window, if it has to read more.
  void MoveTo(size_t offset);
  // Extends the window to the end. It is an error if that takes more than limits::kFileBytes.
  void ReadRest();

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  void FillTo(size_t bytes);

  absl::string_view given_;
  std::string path_;
  std::unique_ptr<std::FILE, Closer> file_;
  std::string buffer_;
  size_t start_ = 0;
  absl::Status status_;
};

}  // namespace gemmlogic::analysis
