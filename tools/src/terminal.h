// What is shown on a terminal only.
#pragma once

#include <chrono>
#include <cstddef>

namespace gemmlogic::tools {

// Whether standard output is a terminal, and NO_COLOR is not set.
bool OutputTakesColor();

// On standard error, if that is a terminal. Work that ends quickly shows none.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { Hide(); }

  void Show(size_t done, size_t total);
  // To be called before anything else is printed.
  void Hide();

 private:
  bool enabled_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point next_draw_;
};

}  // namespace gemmlogic::tools
