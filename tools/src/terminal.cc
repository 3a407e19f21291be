#include "terminal.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "absl/strings/string_view.h"

namespace gemmlogic::tools {
namespace {

constexpr std::chrono::milliseconds kDrawInterval(100);
constexpr size_t kBarWidth = 30;

absl::string_view Environment(const char* name) {
  return absl::NullSafeStringView(std::getenv(name));
}

bool IsTerminal(int descriptor) { return isatty(descriptor) != 0 && Environment("TERM") != "dumb"; }

}  // namespace

bool OutputTakesColor() { return IsTerminal(STDOUT_FILENO) && Environment("NO_COLOR").empty(); }

ProgressBar::ProgressBar()
    : enabled_(IsTerminal(STDERR_FILENO)),
      next_draw_(std::chrono::steady_clock::now() + kDrawInterval) {}

void ProgressBar::Show(size_t done, size_t total) {
  if (!enabled_ || std::chrono::steady_clock::now() < next_draw_) return;
  next_draw_ = std::chrono::steady_clock::now() + kDrawInterval;
  std::string bar(kBarWidth * done / total, '=');
  bar.resize(kBarWidth, ' ');
  std::fflush(stdout);
  std::fprintf(stderr, "\r[%s] %zu of %zu files", bar.c_str(), done, total);
  visible_ = true;
}

void ProgressBar::Hide() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

}  // namespace gemmlogic::tools
