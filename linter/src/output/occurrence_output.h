// The formats that write a record for each occurrence.
#pragma once

#include <string>
#include <utility>

#include "gemmlogic/linter/output.h"

namespace gemmlogic::lint {

class OccurrenceOutput : public ReportSink {
 public:
  explicit OccurrenceOutput(Writer write) : write_(std::move(write)) {}

  void Add(const FileReport& report) final;
  void Finish(const Totals& /*totals*/) override {}

 protected:
  // A record is these three, with the line and the column between them.
  struct Template {
    std::string before_line;
    absl::string_view before_column;
    std::string end;
  };

  virtual Template TemplateOf(const std::string& path, const Finding& finding) const = 0;
  // What stands before a record.
  virtual absl::string_view Lead() { return {}; }

  void Write(absl::string_view text) const { write_(text); }

 private:
  Writer write_;
};

}  // namespace gemmlogic::lint
