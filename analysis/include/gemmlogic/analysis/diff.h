// Proves that two libraries answer alike, or finds the problems for which they do not. docs/diff.md
// says what the proof covers and which problems are compared. Part of gemmlogic::analysis.
//
//   absl::StatusOr<DiffReport> report = Diff({.before = {"main:logic"}, .after = {"logic"}});
//   for (const Transition& transition : report->transitions) {
//     for (const ChangedProblem& each : report->ProblemsOf(transition)) { ... }
//   }
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gemmlogic/analysis/open.h"
#include "gemmlogic/analysis/packed_shapes.h"
#include "gemmlogic/analysis/serving.h"
#include "gemmlogic/analysis/shapes.h"
#include "gemmlogic/selector/selector.h"
#include "gemmlogic/selector/trace.h"

namespace gemmlogic::analysis {

// What holds for one side of a diff alone.
struct SideOptions {
  // The library's name, as OpenLibrary() takes it.
  std::string name;
  // The sources of this side's custom kernels. If it is empty, the shared ones are used, and a side
  // in git takes that folder from its own revision.
  std::string kernels;
  // The switches that are turned on or off after the shared ones.
  std::map<Switch, bool> switches;
  // This side's profile, over the shared one. If both are empty, a compiled or installed library
  // has its own, and logic has that of a compiled library on the other side, or else the default.
  std::optional<Behavior> profile;
  // If this is set, it takes the place of the shared folder of kernels for this side.
  std::string shared_kernels;
  // This side's device. If either side has one, every problem is put to the two sides' devices,
  // whichever it names, and a side without one takes DiffOptions::device.
  std::optional<Device> device;
};

// What a diff compares.
struct DiffOptions {
  SideOptions before;
  SideOptions after;
  // How both sides are read and searched.
  LibraryOptions shared;
  // The problems to compare. If there are none, problems are derived from the tables.
  std::vector<Shape> shapes;
  // The device for problems that name none. If it is empty, they are compared on every variant of
  // a device that either side serves. It is an error if neither side serves this one.
  std::optional<Device> device;
  // A sentence for each problem that was meant to be among `shapes` and could not be read.
  Notes unread_shapes;
};

// One side of a diff as it was read.
struct Side {
  std::string name;
  // The shared options with this side's own applied.
  LibraryOptions options;
  // The behaviour that this side selects with.
  Behavior behavior;
  // As much of the library as the comparison needed.
  Library library;
  // The side's own device, which both sides have or neither. The rest of the report then knows the
  // pair by the new side's.
  std::optional<Device> device;
};

// What a diff has established, about all problems or else about the given shapes.
enum class DiffVerdict : uint8_t {
  kSame,      // It is proved that every problem gets the same solution and the same launch.
  kDiffers,   // Some problem does not, and DiffReport::transitions has it.
  kUnproved,  // Neither was shown, and DiffReport::unproved says why.
};

// Returns "same", "differs" or "unproved".
absl::string_view Name(DiffVerdict verdict);

// What became of a problem's answer. A ranked answer is better than a fallback, and that is better
// than none. A step down is a loss, a step up is a gain, and anything else is a change.
enum class ChangeKind : uint8_t { kLost, kChanged, kGained };

// Returns "lost", "changed" or "gained".
absl::string_view Name(ChangeKind kind);

// Problems that differ only in their size, with the devices on which they were compared.
struct Study {
  // A study has no more devices than a Change's mask has bits.
  static constexpr size_t kMaxDevices = 64;

  // Returns the study's problem with the given size.
  Problem At(const SizeKey& size) const;
  // Returns the devices of a mask, in which bit i stands for devices[i].
  std::vector<Device> DevicesOf(uint64_t mask) const;

  Problem problem;
  std::vector<Device> devices;
  // How often the workload makes each of these calls. It is 1 for derived problems.
  uint64_t calls = 1;
  // The variables that are in force for them.
  Environment environment;
};

// One size of a study whose answer changes in the same way on some of its devices. A diff can have
// millions, so this is compact; DiffReport::ProblemsOf() spells them out.
struct Change {
  SizeKey size = {};
  // The devices, as Study::DevicesOf() takes them.
  uint64_t devices = 0;
  // The study's index in DiffReport::studies.
  uint32_t study = 0;
  // The row of each side's table that named its solution, or Choice::kNoRow if none did.
  uint32_t old_row = Choice::kNoRow;
  uint32_t new_row = Choice::kNoRow;
};

// One problem on one device whose answer changes.
struct ChangedProblem {
  Problem problem;
  Device device;
  // How often the workload makes this call.
  uint64_t calls = 1;
  // The row of each side's table that named its solution, or Choice::kNoRow if none did.
  uint32_t old_row = Choice::kNoRow;
  uint32_t new_row = Choice::kNoRow;
  // The variables that are in force for it.
  Environment environment;
};

// One side's answer to a problem.
struct Outcome {
  // The choice is that of Selector::Pick(), so it is empty only if no solution accepts the problem.
  std::optional<Choice> choice;
  // Why the choice cannot be launched. It is empty if nothing is known against it.
  std::string refusal;
};

// All the changes from one solution to another. The outcomes are those of the first change.
struct Transition {
  // Returns whether these problems lose their solution, get another or gain one.
  ChangeKind kind() const;
  // Returns whether the new side cannot launch although the old side had no such fault.
  bool breaks_launch() const { return !after.refusal.empty() && before.refusal.empty(); }
  // Returns whether these problems ran and now cannot launch. Two different fallbacks show no such
  // thing, as each is an arbitrary pick.
  bool stops_running() const;

  Outcome before;
  Outcome after;
  // There is at least one change.
  std::vector<Change> changes;
  // Those of DiffReport::missing_files that could change either outcome.
  std::vector<std::string> missing_files;
};

// A solution that was added, removed or edited, whether or not any problem selects it. A side is
// empty if it lacks the solution.
struct SolutionChange {
  // Returns the new solution, or the old one if it was removed.
  const Solution& latest() const { return after ? *after : *before; }
  // Returns "added", "removed" or "edited".
  absl::string_view verb() const { return !before ? "added" : !after ? "removed" : "edited"; }

  std::optional<Solution> before;
  std::optional<Solution> after;
};

// Counts problems or calls by what became of them. Each counts once for each of its devices.
struct Tally {
  // Returns how many were lost, changed or gained.
  uint64_t differing() const { return lost + changed + gained; }
  // Adds `count` to the figure for `kind`, and leaves `compared` as it is.
  void Add(ChangeKind kind, uint64_t count);
  bool operator==(const Tally&) const = default;

  uint64_t compared = 0;
  uint64_t lost = 0;
  uint64_t changed = 0;
  uint64_t gained = 0;
};

// A device on which the sides were compared, with their selectors and its own count of problems.
struct ComparedDevice {
  Device device;
  Selector before;
  Selector after;
  Tally problems;
};

// How many logic files differ between the sides, and how many had to be parsed on each.
struct FileCounts {
  size_t changed = 0;
  size_t parsed = 0;
};

// What became of the rows of one logic file. A row is retuned if its key now names another
// solution.
struct FileSummary {
  bool operator==(const FileSummary&) const = default;

  std::string path;
  uint64_t rows_added = 0;
  uint64_t rows_retuned = 0;
  uint64_t rows_removed = 0;
  // Each added or retuned row is one of these three. It is picked if it answers its own size on
  // some device, rejected if no device admits its solution for that size, and else shadowed.
  uint64_t picked = 0;
  uint64_t shadowed = 0;
  uint64_t rejected = 0;
};

// What a diff found. Its solutions stay valid for as long as it does.
struct DiffReport {
  // Returns each problem and device of one of `transitions`.
  std::vector<ChangedProblem> ProblemsOf(const Transition& transition) const;
  // Returns the entry of `devices` for a device, or null if the sides were not compared on it.
  const ComparedDevice* On(const Device& device) const;
  // Returns the entry of `devices` or `rebound` whose selectors have these variables, or null.
  const ComparedDevice* On(const Device& device, const Environment& environment) const;
  // Returns the devices on which a given shape is compared.
  std::vector<Device> DevicesFor(const Shape& shape) const;
  // Returns whether a problem is lost or stops running, or a shape that could show so is unread.
  bool may_lose() const { return problems.lost > 0 || cannot_launch > 0 || unread_shapes > 0; }

  Side before;
  Side after;
  // The counts are empty unless the sides were compared file by file.
  std::optional<FileCounts> files;
  // Whether the problems were derived from the tables, as opposed to given.
  bool derived = true;
  // The problems that the changes refer to.
  std::vector<Study> studies;
  // The answers that differ. There are none if no selection changed.
  std::vector<Transition> transitions;
  // The solutions that differ. They are not looked for if either side is an installed library.
  std::vector<SolutionChange> solutions;
  // The totals over all devices, by problem and weighted by calls.
  Tally problems;
  Tally calls;
  std::vector<ComparedDevice> devices;
  // What the comparison left out or could not tell. Show these wherever the report is shown.
  Notes notes;
  // The selectors for shapes with variables of their own, whose problems are counted in `devices`.
  std::vector<ComparedDevice> rebound;
  DiffVerdict verdict = DiffVerdict::kUnproved;
  // What stands in the way of a proof, in sentences. There are none under any other verdict.
  Notes unproved;
  // DiffOptions::device, or the new side's own. If it is set, the verdict says nothing of other
  // devices.
  std::optional<Device> only_device;
  // The number of problems in transitions for which stops_running() holds.
  uint64_t cannot_launch = 0;
  // The number of DiffOptions::unread_shapes.
  uint64_t unread_shapes = 0;
  // The changed files by path. There are none if either side is an installed library.
  std::vector<FileSummary> file_summaries;
  // The unchanged files whose content the clone lacks and which, to judge by their paths, compete
  // with a changed file.
  std::vector<std::string> missing_files;
  // The devices for a problem that names none: `only_device`, or every variant that a side serves.
  std::vector<Device> default_devices;
};

// Compares two libraries. An error in reading says which side it concerns. `notes` gets what there
// is to say about opening them.
absl::StatusOr<DiffReport> Diff(const DiffOptions& options, Notes* notes = nullptr);

// Does the same with `shapes` in place of DiffOptions::shapes.
absl::StatusOr<DiffReport> Diff(const DiffOptions& options, PackedShapes shapes,
                                Notes* notes = nullptr);

// Why a reviewer should look at a transition, the most pressing reason first.
enum class Concern : uint8_t {
  kLost,
  kCannotLaunch,  // Transition::breaks_launch() holds.
  kFall,          // The answer is now from a kind of table that is asked later, or a Fallback.
  kChanged,
  kGained,
};

// How many distinct sizes, problems and calls some changes touch.
struct Weight {
  uint64_t sizes = 0;
  uint64_t problems = 0;
  uint64_t calls = 0;
};

// The transitions of one concern from one file to another. It points into its report.
struct Section {
  struct Entry {
    const Transition* transition;
    Weight weight;
  };

  Concern concern;
  Weight weight;
  // There is at least one entry, and the one with the most calls comes first.
  std::vector<Entry> entries;
};

// Returns a report's transitions in the order in which to read them: by concern, and then by calls.
std::vector<Section> SectionsOf(const DiffReport& report);

// What lies behind the first problem of a transition.
struct TransitionDetails {
  // The solution that one side turned down in the kind of table from which the other side answers.
  // It is empty if both answer from the same kind, or if no predicate made the difference.
  std::optional<Trace::Candidate> rejected;
  // Whether it is the new side that turned it down.
  bool rejected_now = false;
  // The bytes of workspace that each side's solution takes, or 0 if it has no solution.
  uint64_t old_workspace = 0;
  uint64_t new_workspace = 0;
};

// Looks into the first problem of one of the report's transitions.
TransitionDetails DetailsOf(const DiffReport& report, const Transition& transition);

// Returns the speed that `row` of the outcome's table records for exactly its size. It is empty if
// the row also serves other sizes, or holds no positive number.
std::optional<double> RecordedSpeed(const Outcome& outcome, uint32_t row);

// Returns the new recorded speed over the old. It is empty unless both sides recorded one for the
// same architecture and number of CUs.
std::optional<double> SpeedRatio(const Transition& transition, const Change& change);

// What the recorded speeds say about all the changes of a report.
struct SpeedSummary {
  // The number of problems that have a SpeedRatio(), and of those for which it is below 1.
  uint64_t recorded = 0;
  uint64_t slower = 0;
  // The lowest ratio and its problem. They mean something only if some problem is slower.
  double worst_ratio = 1;
  Problem worst;
};

// Adds up the SpeedRatio() of every change.
SpeedSummary SpeedsOf(const DiffReport& report);

// One shape on one device, with what each side gives it.
struct ComparedShape {
  const Shape* shape;
  // The selectors that answered. It points into the report.
  const ComparedDevice* on;
  // What became of the answer. It is empty if no change showed.
  std::optional<ChangeKind> kind;
  Serving before;
  Serving after;
};

// Tells what became of each given shape of a report, changed or not. It is thread-safe, and the
// report must outlive it.
class GivenShapeVisitor {
 public:
  explicit GivenShapeVisitor(const DiffReport& report);

  // Hands `visit` one of the report's shapes, once for each device that it was compared on.
  absl::Status Visit(const Shape& shape, absl::FunctionRef<void(const ComparedShape&)> visit) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// Hands `visit` each problem and device that changed, in the order of SectionsOf(). The shape lives
// only for the call.
absl::Status VisitChangedShapes(const DiffReport& report,
                                absl::FunctionRef<void(const ComparedShape&)> visit);

// Hands `write` a hipblaslt-bench command line for each distinct problem that changed, in the order
// of SectionsOf(). A comment at the end of the line says what became of it, and on which devices.
void WriteDiffBench(const DiffReport& report, absl::FunctionRef<void(absl::string_view)> write);

// Hands the JSON document that `gemmlogic diff` prints to `write`, in pieces, as it can be large.
void WriteDiffJson(const DiffReport& report, absl::FunctionRef<void(absl::string_view)> write);

}  // namespace gemmlogic::analysis
