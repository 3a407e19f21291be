// Turns yaml-cpp's events into a Document, within the limits, for the text that the scanner leaves.

#include "gemmlogic/logic/yaml.h"

#include <algorithm>
#include <istream>
#include <map>
#include <streambuf>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "document_builder.h"
#include "gemmlogic/internal/lfs_pointer.h"
#include "gemmlogic/logic/limits.h"
#include "scanner.h"
#include "yaml-cpp/eventhandler.h"
#include "yaml-cpp/exceptions.h"
#include "yaml-cpp/parser.h"

namespace gemmlogic {
namespace {

using document_internal::Slot;
using document_internal::Value;

Position PositionOf(const YAML::Mark& mark) {
  return {static_cast<uint32_t>(std::max(mark.line, 0)) + 1,
          static_cast<uint32_t>(std::max(mark.column, 0)) + 1};
}

ParsedYaml Refusal(Position position, std::string message) {
  return {Document(), Fault{Fault::Kind::kSyntax, position, std::move(message)}};
}

// Refuses what yaml-cpp would take for something else, or take long to refuse.
std::optional<ParsedYaml> CheckLines(absl::string_view text) {
  for (uint32_t number = 1; !text.empty(); ++number) {
    absl::string_view line = text.substr(0, text.find('\n'));
    const bool ended = line.size() < text.size();
    text.remove_prefix(line.size() + (ended ? 1 : 0));
    if (ended) absl::ConsumeSuffix(&line, "\r");
    const absl::string_view start = line.substr(0, limits::kLineBytes);
    const auto control = std::find_if(start.begin(), start.end(),
                                      [](unsigned char c) { return c < ' ' && c != '\t'; });
    if (control != start.end()) {
      return Refusal({number, static_cast<uint32_t>(control - start.begin()) + 1},
                     *control == '\r'
                         ? "a carriage return without a line feed; save the file with LF or CRLF"
                         : "a control character: the file is binary, damaged or not UTF-8");
    }
    if (line.size() > limits::kLineBytes) {
      return Refusal({number, 1}, absl::StrCat("the line is longer than the limit of ",
                                               limits::kLineBytes, " bytes"));
    }
    for (absl::string_view marker : {"<<<<<<<", "|||||||", "=======", ">>>>>>>"}) {
      if (absl::StartsWith(line, marker)) return Refusal({number, 1}, "a merge conflict marker");
    }
  }
  return std::nullopt;
}

// Hands the text out in pieces. yaml-cpp holds all tokens of a flow collection, at a hundred times
// their size, before its first event: so the input ends early when no event comes for too long.
class RationedInput : public std::streambuf {
 public:
  explicit RationedInput(absl::string_view text) : rest_(text) {}

  void NoteEvent() { since_event_ = 0; }
  bool starved() const { return starved_; }

 protected:
  int_type underflow() override {
    starved_ = starved_ || since_event_ > limits::kFlowBytes;
    if (rest_.empty() || starved_) return traits_type::eof();
    const absl::string_view piece = rest_.substr(0, 16384);
    rest_.remove_prefix(piece.size());
    since_event_ += piece.size();
    char* first = const_cast<char*>(piece.data());  // A get area is never written.
    setg(first, first, first + piece.size());
    return traits_type::to_int_type(*first);
  }

 private:
  absl::string_view rest_;
  size_t since_event_ = 0;
  bool starved_ = false;
};

// Refuses by throwing YAML::ParserException, the only way to stop the parser.
class EventReader : public YAML::EventHandler {
 public:
  explicit EventReader(RationedInput& input) : input_(input) {}

  Document Finish() && { return root_ ? std::move(builder_).Finish(*root_) : Document(); }
  Position last_position() const { return PositionOf(mark_); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { ++documents_; }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    if (documents_ > 1) {  // A stray marker at the end, with nothing after it.
      if (documents_ == 2) return;
      Refuse("unexpected text after the document");
    }
    OnScalar(mark, "?", anchor, "null");
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    Begin(mark);
    if (AtKey()) {
      if (text == "<<") Refuse("merge keys are not supported: write the parameters out");
      open_.back().key = {text, PositionOf(mark)};
    } else {
      Add({builder_.Scalar(text, /*quoted=*/tag != "?", PositionOf(mark))}, anchor);
    }
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Begin(mark);
    const auto found = anchors_.find(anchor);
    if (AtKey() || found == anchors_.end()) Refuse("an alias must stand for a finished value");
    expansion_ += found->second.values;
    if (expansion_ > limits::kAliasExpansion) {
      Refuse(absl::StrCat("aliases expand past the limit of ", limits::kAliasExpansion, " values"));
    }
    CheckNesting(found->second.depth);
    builder_.NoteAlias(PositionOf(mark));
    Add(found->second, YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(mark, anchor, /*is_mapping=*/false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(mark, anchor, /*is_mapping=*/true);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  // A value, with the measures that it has once its aliases are expanded.
  struct Finished {
    Value value = {};
    uint64_t values = 1;
    int depth = 0;
  };
  struct Collection {
    Position position;
    YAML::anchor_t anchor;
    bool is_mapping;
    Finished result;
    std::vector<Value> items;
    std::vector<Slot> members;
    std::optional<std::pair<std::string, Position>> key;
  };

  [[noreturn]] void Refuse(const std::string& message) const {
    throw YAML::ParserException(mark_, message);
  }
  bool AtKey() const { return !open_.empty() && open_.back().is_mapping && !open_.back().key; }

  void Begin(const YAML::Mark& mark) {
    mark_ = mark;
    input_.NoteEvent();
    if (input_.starved()) Refuse("");
    if (documents_ > 1) Refuse("a second YAML document; a file holds one");
  }

  void CheckNesting(int more) const {
    if (std::ssize(open_) + more > limits::kNesting) {
      Refuse(absl::StrCat("nested deeper than the limit of ", limits::kNesting));
    }
  }

  void Open(const YAML::Mark& mark, YAML::anchor_t anchor, bool is_mapping) {
    Begin(mark);
    if (AtKey()) Refuse("a key must be a scalar");
    CheckNesting(1);
    open_.push_back({PositionOf(mark), anchor, is_mapping});
  }

  void Close() {
    Collection closed = std::move(open_.back());
    open_.pop_back();
    closed.result.value = closed.is_mapping ? builder_.Mapping(closed.members, closed.position)
                                            : builder_.Sequence(closed.items, closed.position);
    ++closed.result.depth;
    Add(closed.result, closed.anchor);
  }

  void Add(const Finished& finished, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = finished;
    if (open_.empty()) {
      root_ = finished.value;
      return;
    }
    Collection& parent = open_.back();
    parent.result.values += finished.values;
    parent.result.depth = std::max(parent.result.depth, finished.depth);
    if (parent.is_mapping) {
      parent.members.push_back(
          builder_.Member(parent.key->first, parent.key->second, finished.value));
      parent.key.reset();
    } else {
      parent.items.push_back(finished.value);
    }
    if (builder_.full(parent.items.size() + parent.members.size())) Refuse(builder_.WhyFull());
  }

  RationedInput& input_;
  DocumentBuilder builder_;
  YAML::Mark mark_;
  int documents_ = 0;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Finished> anchors_;
  uint64_t expansion_ = 0;
  std::optional<Value> root_;
};

ParsedText ParseEitherWay(absl::string_view text, const FileText* source) {
  if (const absl::Status pointer = CheckNotLfsPointer(text); !pointer.ok()) {
    return {Refusal({1, 1}, std::string(pointer.message()))};
  }
  std::optional<ParsedText> scanned = TryScanner(text, source);
  return scanned ? *std::move(scanned) : ParsedText{ParseWithYamlCpp(text)};
}

}  // namespace

ParsedYaml ParseWithYamlCpp(absl::string_view text) {
  absl::ConsumePrefix(&text, kByteOrderMark);
  if (std::optional<ParsedYaml> refusal = CheckLines(text)) return *std::move(refusal);
  RationedInput input(text);
  EventReader reader(input);
  std::optional<ParsedYaml> refusal;
  try {
    std::istream stream(&input);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(reader)) {
    }
  } catch (const YAML::Exception& error) {
    refusal = Refusal(PositionOf(error.mark), error.msg);
  }
  if (input.starved()) {
    return Refusal(reader.last_position(),
                   absl::StrCat("a flow collection or scalar from here on passes the limit of ",
                                limits::kFlowBytes >> 20, " MiB"));
  }
  return refusal ? *std::move(refusal) : ParsedYaml{std::move(reader).Finish(), std::nullopt};
}

std::optional<Document> ScanYaml(absl::string_view text) {
  std::optional<ParsedText> scanned = TryScanner(text);
  if (!scanned || !scanned->regular) return std::nullopt;
  return std::move(scanned->yaml.document);
}

ParsedYaml ParseYaml(absl::string_view text) { return ParseEitherWay(text, nullptr).yaml; }

ParsedText ParseText(const FileText& text) { return ParseEitherWay(text.view(), &text); }

}  // namespace gemmlogic
