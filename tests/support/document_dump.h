#pragma once

#include <string>

#include "gemmlogic/logic/document.h"

namespace gemmlogic::test {

// Writes a line for every node, with its kind, value and position. Documents are equal if these
// lines are.
inline void Dump(Node node, std::string& out) {
  const auto place = [&out](Position position) {
    out += std::to_string(position.line) + ':' + std::to_string(position.column) + ' ';
  };
  place(node.position());
  out += std::to_string(static_cast<int>(node.kind())) + ' ';
  out += node.is_sequence() || node.is_mapping() ? std::to_string(node.size()) : node.ToString();
  out += '\n';
  for (Node item : node.items()) Dump(item, out);
  for (Member member : node.members()) {
    place(member.position());
    out += std::string(member.name()) + ' ' + std::to_string(member.key().index()) + '\n';
    Dump(member.value(), out);
  }
}

inline std::string Dump(const Document& document) {
  std::string out;
  Dump(document.root(), out);
  return out;
}

}  // namespace gemmlogic::test
