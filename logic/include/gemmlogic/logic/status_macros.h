// Macros that pass an error on to the caller.
#pragma once

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Returns from the calling function unless `expression` is an OK status.
#define GEMMLOGIC_RETURN_IF_ERROR(expression)                                   \
  do {                                                                          \
    if (absl::Status gemmlogic_status = (expression); !gemmlogic_status.ok()) { \
      return gemmlogic_status;                                                  \
    }                                                                           \
  } while (false)

// Assigns the value of a StatusOr to `target`, which may be a declaration, or returns its error.
#define GEMMLOGIC_ASSIGN_OR_RETURN(target, ...) \
  GEMMLOGIC_ASSIGN_OR_RETURN_AS(GEMMLOGIC_JOIN(gemmlogic_result_, __COUNTER__), target, __VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot stand in parentheses.
#define GEMMLOGIC_ASSIGN_OR_RETURN_AS(result, target, ...) \
  auto result = (__VA_ARGS__);                             \
  if (!result.ok()) return std::move(result).status();     \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)
#define GEMMLOGIC_JOIN(a, b) GEMMLOGIC_JOIN_EXPANDED(a, b)
#define GEMMLOGIC_JOIN_EXPANDED(a, b) a##b
