// How the project's libraries put users' text into messages. This header is not installed.
#pragma once

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/string_view.h"

namespace gemmlogic {

// Returns `status` with "context: " before its message. An OK status is returned as it is.
inline absl::Status Annotate(absl::string_view context, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(context, ": ", status.message())};
}

// Returns "1 CU" or, for example, "304 CUs".
inline std::string CountedCus(int64_t count) {
  return absl::StrCat(count, count == 1 ? " CU" : " CUs");
}

// The functions below are part of gemmlogic::readers.

// Returns `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string JsonString(absl::string_view text);

// Returns `text` with U+FFFD in place of bytes that are not UTF-8.
std::string AsUtf8(absl::string_view text);

// Returns `text` as UTF-8 that stays on one line of a terminal. A tab becomes a space, and any
// other control character, or any character of `also`, becomes a question mark.
std::string Printable(absl::string_view text, absl::string_view also = "");

// Returns Printable(text) in a form that may start a line. CI services take a line that starts with
// "::" for a command, so such a text gets "./" before it, which leaves a path the same path.
std::string PrintableLine(absl::string_view text);

// Returns `text` in single quotes, with C escapes and cut short if it is long, to be named in a
// message.
std::string Quoted(absl::string_view text);

// Returns a count with its thousands set apart, as "12,345".
std::string Grouped(uint64_t count);

// The digits of a count are set apart as by Grouped(), or are left plain for programs to read.
enum class Digits : uint8_t { kGrouped, kPlain };

// Returns a count with its noun, as "1 problem" or "12,345 problems".
std::string Counted(uint64_t count, absl::string_view noun, Digits digits = Digits::kGrouped);

}  // namespace gemmlogic
