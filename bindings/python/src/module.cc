// gemmlogic._core, which carries values between Python and questions.h. gemmlogic/_core.pyi has its
// types, and users call the Python modules around it.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cmath>
#include <variant>

#include "gemmlogic/internal/text.h"
#include "gemmlogic/logic/status_macros.h"
#include "questions.h"

namespace gemmlogic::python {
namespace {

namespace py = pybind11;
using analysis::AnswerColumn;
using analysis::ShapeColumn;
using analysis::ShapeColumns;
using Names = std::vector<std::string>;
using Text = const std::string&;

// These are gemmlogic.Error and gemmlogic.Note, which live as long as the interpreter.
PyObject* error_class = nullptr;
PyObject* note_class = nullptr;

// Runs `question` without the GIL. Its notes become warnings, and its error an exception.
template <typename Question>
auto Ask(const Question& question) {
  Notes notes;
  auto result = [&] {
    const py::gil_scoped_release release;
    return question(&notes);
  }();
  // A warning names the line that called the package, and not the package's own.
  constexpr int kCallersFrame = 2;
  for (const std::string& note : notes) {
    if (PyErr_WarnEx(note_class, Printable(note).c_str(), kCallersFrame) != 0) {
      throw py::error_already_set();
    }
  }
  if (result.ok()) return *std::move(result);
  PyErr_SetObject(error_class, py::str(AsUtf8(result.status().message())).ptr());
  throw py::error_already_set();
}

// Returns the cell for a value that is a whole number from 0 up, or else -1. A data frame keeps
// whole numbers as floats where one of them is missing.
int64_t WholeCell(PyObject* value) {
  if (PyLong_CheckExact(value)) {
    int overflow = 0;
    return std::max<int64_t>(PyLong_AsLongLongAndOverflow(value, &overflow), -1);
  }
  constexpr double kLastExactFloat = 0x1p53;
  const double real = PyFloat_Check(value) ? PyFloat_AS_DOUBLE(value) : -1;
  return real >= 0 && real <= kLastExactFloat && real == std::floor(real)
             ? static_cast<int64_t>(real)
             : -1;
}

// None and NaN are empty cells, and any other value counts as its str().
ShapeColumn ColumnOf(Text name, const py::list& values) {
  ShapeColumn column = {.name = name, .texts = {""}};
  column.cells.reserve(values.size());
  const py::dict known;
  for (size_t row = 0; row < values.size(); ++row) {
    const py::object value = values[row];
    int64_t cell = WholeCell(value.ptr());
    if (value.is_none() || (PyFloat_Check(value.ptr()) && std::isnan(value.cast<double>()))) {
      cell = ShapeColumn::TextCell(0);
    } else if (cell < 0) {
      const py::str text(value);
      if (PyObject* found = PyDict_GetItem(known.ptr(), text.ptr())) {
        cell = PyLong_AsLongLong(found);
      } else {
        cell = ShapeColumn::TextCell(column.texts.size());
        column.texts.push_back(text);
        known[text] = cell;
      }
    }
    column.cells.push_back(cell);
  }
  return column;
}

ShapeColumns TableOf(size_t rows, const std::vector<std::pair<std::string, py::list>>& columns,
                     const Keywords& common, Text device) {
  ShapeColumns table = {.rows = rows, .common = SettingsOf(common), .device = Ask([&](Notes*) {
                                                                      return OptionalDevice(device);
                                                                    })};
  for (const auto& [name, values] : columns) table.columns.push_back(ColumnOf(name, values));
  return table;
}

// Returns the values as a memoryview, and frees them.
template <typename Value>
py::object ViewOf(std::vector<Value>& values, const char* format) {
  const py::bytearray bytes(reinterpret_cast<const char*>(values.data()),
                            values.size() * sizeof(Value));
  values = std::vector<Value>();
  return py::memoryview(bytes).attr("cast")(format);
}

// Gives a column's values, and its texts or None.
struct ColumnToPython {
  using Pair = std::pair<py::object, std::optional<Names>>;
  Pair operator()(AnswerColumn::Integers& values) const { return {ViewOf(values, "q"), {}}; }
  Pair operator()(AnswerColumn::Reals& values) const { return {ViewOf(values, "d"), {}}; }
  Pair operator()(AnswerColumn::Flags& values) const { return {ViewOf(values, "?"), {}}; }
  Pair operator()(AnswerColumn::Texts& values) const {
    return {ViewOf(values.indices, "i"), values.texts};
  }
};

py::tuple SelectMany(const OpenedLibrary& library, const ShapeColumns& table) {
  analysis::AnswerColumns answers =
      Ask([&](Notes* notes) { return SelectColumns(library, table, notes); });
  const py::dict columns;
  for (AnswerColumn& column : answers.columns) {
    columns[py::str(std::string(column.name))] = std::visit(ColumnToPython(), column.values);
  }
  return py::make_tuple(ViewOf(answers.unanswered, "?"), columns);
}

void DefineShapes(py::module_& module) {
  py::class_<ShapeColumns>(module, "Table").def(py::init(&TableOf));
  module.def("bears_on_selection", [](Text column) { return analysis::BearsOnSelection(column); });
  py::class_<Workload>(module, "Workload")
      .def(py::init<>())
      .def(py::init([](const ShapeColumns& table) {
        return Ask([&](Notes* notes) { return ReadWorkload(table, notes); });
      }))
      .def("rows", [](const Workload& workload) {
        std::string lines;
        for (const analysis::Shape& shape : workload.shapes) lines += ShapeRowJson(shape);
        return lines;
      });
  module.def("read_workload", [](Text path, const Keywords& fields, Text device,
                                 const std::vector<int64_t>& tokens, std::optional<int64_t> gpus) {
    return Ask([&](Notes* notes) {
      return ReadWorkload(path, {SettingsOf(fields), tokens, gpus}, device, notes);
    });
  });
}

void DefineLibrary(py::module_& module) {
  using Opened = const OpenedLibrary&;
  py::class_<Reading>(module, "Reading")
      .def(py::init<std::string, std::string, Names, Keywords, std::string, int>());
  py::class_<OpenedLibrary>(module, "Library")
      .def(py::init([](Text name, Text device, const Reading& reading) {
        return Ask([&](Notes* notes) { return Open(name, device, reading, notes); });
      }))
      .def("select",
           [](Opened library, const Keywords& fields, int top, bool all, bool explain, Text file) {
             const analysis::SelectOptions options = {
                 .top = top, .all = all, .explain = explain, .override_file = file};
             return Ask([&](Notes* notes) { return Select(library, fields, options, notes); });
           })
      .def("select_many", &SelectMany)
      .def("plan",
           [](Opened library, const Keywords& fields, Text solution) {
             return Ask([&](Notes*) { return Plan(library, fields, solution); });
           })
      .def("sweep",
           [](Opened library, const Keywords& fields, const Names& devices) {
             return Ask([&](Notes*) { return Sweep(library, fields, devices); });
           })
      .def("coverage", [](Opened library, const Workload& workload, Text device, Text by) {
        return Ask([&](Notes*) { return Coverage(library, workload, device, by); });
      });
}

void DefineGates(py::module_& module) {
  py::class_<DiffSide>(module, "DiffSide").def(py::init<std::string, std::string, Reading>());
  module.def("diff", [](const DiffSide& before, const DiffSide& after, const Reading& shared,
                        const Workload& workload, Text device) {
    return Ask([&](Notes* notes) { return Diff(before, after, shared, workload, device, notes); });
  });
  module.def("lint", [](const Names& paths, const Names& select, const Names& ignore,
                        const Names& architectures, Text kernels, Text baseline, Text known_bugs,
                        Text since, Text config, Text dialect, Text profile, bool fix, int jobs) {
    const tools::LintRequest request = {.given = {.paths = paths,
                                                  .architectures = architectures,
                                                  .kernels = kernels,
                                                  .select = select,
                                                  .ignore = ignore,
                                                  .baseline = baseline,
                                                  .known_bugs = known_bugs,
                                                  .since = since,
                                                  .fix = fix,
                                                  .jobs = jobs},
                                        .config = config,
                                        .dialect = dialect};
    return Ask([&](Notes* notes) { return Lint(request, profile, notes); });
  });
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  error_class = PyErr_NewExceptionWithDoc(
      "gemmlogic.Error", "Wrong usage or unreadable input, in the words of the program.",
      PyExc_Exception, nullptr);
  note_class = PyErr_NewExceptionWithDoc(
      "gemmlogic.Note", "What the program would print as a note, such as a row that is skipped.",
      PyExc_UserWarning, nullptr);
  module.add_object("Error", error_class);
  module.add_object("Note", note_class);
  module.attr("VERSION") = GEMMLOGIC_VERSION;
  DefineShapes(module);
  DefineLibrary(module);
  DefineGates(module);
}

}  // namespace gemmlogic::python
