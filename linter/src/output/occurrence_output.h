// The formats that write a record for each occurrence.
#pragma once

#include <string>
#include <utility>

#include "gemmlogic/linter/output.h"

namespace gemmlogic::lint {

// This sink words each finding once, and then writes that text with the position of each
// occurrence.
class OccurrenceOutput : public ReportSink {
 public:
  explicit OccurrenceOutput(Writer write) : write_(std::move(write)) {}

  void Add(const FileReport& report) final;
  void Finish(const Totals& /*totals*/) override {}

 protected:
  // A record is these three texts, with the line and the column between them.
  struct Template {
    std::string before_line;
    absl::string_view before_column;
    std::string end;
  };

  // Returns the text that the records of `finding` share.
  virtual Template TemplateOf(const std::string& path, const Finding& finding) const = 0;
  // Returns what is written before the next record, which by default is nothing.
  virtual absl::string_view Lead() { return {}; }

  void Write(absl::string_view text) const { write_(text); }

 private:
  Writer write_;
};

}  // namespace gemmlogic::lint
