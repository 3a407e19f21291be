#include "browser.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>
#include <utility>
#include <vector>

namespace gemmlogic::test {

using nlohmann::json;

bool Browser::Installed() { return RunProcess({"chromium", "--version"}).ok(); }

Browser::Browser() {
  std::vector<std::string> arguments = {"chromium",
                                        "--headless",
                                        "--disable-gpu",
                                        "--disable-quic",
                                        "--no-first-run",
                                        "--disable-background-networking",
                                        "--disable-component-update",
                                        "--disable-sync",
                                        "--remote-debugging-pipe",
                                        "--user-data-dir=" + profile_.path(),
                                        "about:blank"};
  if (geteuid() == 0) arguments.emplace_back("--no-sandbox");
  std::vector<char*> pointers(arguments.size() + 1);
  std::ranges::transform(arguments, pointers.begin(),
                         [](std::string& text) { return text.data(); });

  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    Fail(absl::ErrnoToStatus(errno, "socketpair"));
  }
  pipe_ = ends[0];
  const timeval patience = {.tv_sec = 120};
  setsockopt(pipe_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  // Chromium reads commands from descriptor 3 and answers on 4. Each message ends with a NUL.
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], 3);
  posix_spawn_file_actions_adddup2(&actions, ends[1], 4);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  const int error =
      posix_spawnp(&process_, "chromium", &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) Fail(absl::ErrnoToStatus(error, "chromium"));

  const json tab = Call("Target.createTarget", {{"url", "about:blank"}}).at("targetId");
  session_ = Call("Target.attachToTarget", {{"targetId", tab}, {"flatten", true}}).at("sessionId");
  Call("Page.enable", json::object());
  Call("Runtime.enable", json::object());
}

// Chromium quits when its pipe is closed.
Browser::~Browser() {
  close(pipe_);
  waitpid(process_, nullptr, 0);
}

json Browser::Receive() {
  while (unread_.find('\0') == std::string::npos) {
    std::array<char, 4096> buffer = {};
    const ssize_t size = read(pipe_, buffer.data(), buffer.size());
    if (size <= 0) Fail(absl::UnavailableError("chromium has ended or does not answer"));
    unread_.append(buffer.data(), size);
  }
  const size_t end = unread_.find('\0');
  json message = json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  const std::string event = message.value("method", "");
  if (event == "Page.loadEventFired") loaded_ = true;
  EXPECT_NE(event, "Runtime.exceptionThrown") << message.dump();
  return message;
}

json Browser::Call(const std::string& method, const json& parameters) {
  json command = {{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  const std::string text = command.dump() + '\0';
  if (send(pipe_, text.data(), text.size(), MSG_NOSIGNAL) != std::ssize(text)) {
    Fail(absl::ErrnoToStatus(errno, "writing to chromium"));
  }
  json answer = Receive();
  while (answer.value("id", 0) != calls_) answer = Receive();
  if (!answer.contains("result") || answer["result"].contains("exceptionDetails")) {
    Fail(absl::InternalError(command.dump() + " gave " + answer.dump()));
  }
  return answer["result"];
}

void Browser::Open(const std::string& path, int width) {
  Call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
  loaded_ = false;
  Call("Page.navigate", {{"url", "file://" + path}});
  while (!loaded_) Receive();
}

json Browser::Evaluate(const std::string& expression) {
  return Call("Runtime.evaluate",
              {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}})
      .at("result")
      .value("value", json());
}

std::string Browser::Text(const std::string& selector) {
  return Evaluate("[...document.querySelectorAll(" + json(selector).dump() + R"()]
      .filter((each) => each.checkVisibility())
      .map((each) => (each.innerText ?? each.textContent).replace(/\s+/g, " ").trim())
      .join(" | "))");
}

void Browser::Click(const std::string& selector) {
  json event = Evaluate(R"(((element) => {
      element.scrollIntoView({ block: "center" });
      const box = element.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2, button: "left", clickCount: 1 };
    })(document.querySelector()" +
                        json(selector).dump() + "))");
  for (const char* type : {"mousePressed", "mouseReleased"}) {
    event["type"] = type;
    Call("Input.dispatchMouseEvent", event);
  }
}

void Browser::Type(const std::string& text) { Call("Input.insertText", {{"text", text}}); }

void Browser::Press(Key key) {
  const std::map<Key, std::pair<std::string, std::string>> names_and_texts = {
      {Key::kTab, {"Tab", ""}},          {Key::kEnter, {"Enter", "\r"}},
      {Key::kSpace, {" ", " "}},         {Key::kUp, {"ArrowUp", ""}},
      {Key::kRight, {"ArrowRight", ""}}, {Key::kDown, {"ArrowDown", ""}}};
  const auto& [name, text] = names_and_texts.at(key);
  json event = {{"key", name}, {"text", text}, {"windowsVirtualKeyCode", static_cast<int>(key)}};
  for (const char* type : {"keyDown", "keyUp"}) {
    event["type"] = type;
    Call("Input.dispatchKeyEvent", event);
  }
}

void Browser::Back() {
  Evaluate(R"(new Promise((done) => {
      addEventListener("popstate", () => done(), { once: true });
      history.back();
    }))");
}

}  // namespace gemmlogic::test
