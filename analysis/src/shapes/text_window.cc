#include "shapes/text_window.h"

#include <algorithm>
#include <cerrno>
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "gemmlogic/logic/file_io.h"
#include "gemmlogic/logic/status_macros.h"

namespace gemmlogic::analysis {
namespace {

constexpr size_t kPieceBytes = size_t{128} << 10;

}  // namespace

absl::StatusOr<TextWindow> TextWindow::Open(const std::string& path) {
  TextWindow window("");
  window.path_ = path;
  window.file_.reset(std::fopen(path.c_str(), "rbe"));
  if (window.file_ == nullptr) return SystemError(path, errno);
  window.MoveTo(0);
  GEMMLOGIC_RETURN_IF_ERROR(window.status_);
  return window;
}

void TextWindow::MoveTo(size_t offset) {
  if (at_end() || offset + kReach <= end()) return;
  buffer_.erase(0, offset - start_);
  start_ = offset;
  FillTo(3 * kReach);
}

void TextWindow::ReadRest() {
  std::error_code unknown;
  const uint64_t size = std::filesystem::file_size(path_, unknown);
  if (!unknown) buffer_.reserve(std::min(size, limits::kFileBytes) + 2 * kPieceBytes);
  FillTo(limits::kFileBytes + 1);
  if (at_end()) return;
  status_ = absl::ResourceExhaustedError(
      absl::StrCat(path_, ": larger than the limit of ", limits::kFileBytes >> 20, " MiB"));
  file_.reset();
}

void TextWindow::FillTo(size_t bytes) {
  while (!at_end() && buffer_.size() < bytes) {
    const size_t filled = buffer_.size();
    buffer_.resize(filled + kPieceBytes);
    const size_t count = std::fread(&buffer_[filled], 1, kPieceBytes, file_.get());
    if (std::ferror(file_.get()) != 0) status_ = SystemError(path_, errno);
    buffer_.resize(filled + count);
    if (count < kPieceBytes) file_.reset();
  }
}

}  // namespace gemmlogic::analysis
