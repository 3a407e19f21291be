// Drives headless Chromium as a user does, with real keys and clicks. It speaks the DevTools
// protocol over the browser's debugging pipe, so it needs no port and no driver program.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "nlohmann/json.hpp"
#include "support/support.h"

namespace gemmlogic::test {

// The keys that tests press, by their virtual key codes.
enum class Key : uint8_t { kTab = 9, kEnter = 13, kSpace = 32, kUp = 38, kRight = 39, kDown = 40 };

// One browser with one tab. Whatever goes wrong with it fails the running test.
class Browser {
 public:
  // Returns whether there is a program called chromium on PATH.
  static bool Installed();

  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  // Loads a file in a window that is `width` pixels wide, and waits for it.
  void Open(const std::string& path, int width);
  // Returns the value of a JavaScript expression, after waiting for it if it is a promise.
  nlohmann::json Evaluate(const std::string& expression);
  // Returns the visible text of each element that a CSS selector finds, joined by " | ".
  std::string Text(const std::string& selector);

  // Scrolls to the first element that a CSS selector finds, and clicks its middle.
  void Click(const std::string& selector);
  // Types into the element that has the focus, in place of what is selected there.
  void Type(const std::string& text);
  void Press(Key key);
  // Goes back one step in the history of the page, and waits for that.
  void Back();

 private:
  nlohmann::json Call(const std::string& method, const nlohmann::json& parameters);
  nlohmann::json Receive();

  TempDir profile_;
  pid_t process_ = 0;
  int pipe_ = -1;
  std::string unread_;
  std::string session_;
  int calls_ = 0;
  bool loaded_ = false;
};

}  // namespace gemmlogic::test
