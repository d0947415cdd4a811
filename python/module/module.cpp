// ferretsim._engine: the library as it is, which the package's Python dresses. Arrays cross as plain buffers,
// so one build serves every version of NumPy.
#include "interpreter_lock.hpp"
#include "whole_run.hpp"

#include <ferretsim/batch.hpp>
#include <pybind11/stl.h>

namespace ferretsim::python {
namespace {

namespace py = pybind11;

using OwnWorld = Exclusive<World>;
using OwnBatch = Exclusive<Batch>;
using Texts = std::vector<std::string>;

/// Memory that an array can take over.
struct Numbers {
    std::vector<double> values;
};

/// From bytes that hold such items end to end.
template <class Item, class Stored = Item>
std::vector<Item> itemsIn(std::string_view bytes) {
    std::vector<Stored> stored(bytes.size() / sizeof(Stored));
    bytes.copy(reinterpret_cast<char*>(stored.data()), stored.size() * sizeof(Stored));
    if constexpr (std::is_same_v<Item, Stored>)
        return stored;
    else
        return {stored.begin(), stored.end()};
}

std::vector<bool> maskIn(std::string_view bytes) {
    return itemsIn<bool, std::uint8_t>(bytes);
}

py::bytearray bytesOf(const std::vector<bool>& flags) {
    return py::bytearray(std::string(flags.begin(), flags.end()));
}

/// The level is a file's name, or its text.
struct Request {
    std::string level;
    bool isText = false;
    WorldOptions options;
};

void bindCommon(py::module_& module) {
    module.attr("version") = FERRETSIM_VERSION;
    module.def("simd_names", simdNames);
    py::register_exception<LevelError>(module, "LevelError", PyExc_ValueError);
    py::register_exception<RunError>(module, "RunError", PyExc_RuntimeError);

    py::class_<Numbers>(module, "Numbers", py::buffer_protocol()).def_buffer([](Numbers& numbers) {
        numbers.values.reserve(1); // a buffer's address may not be null
        return py::buffer_info(numbers.values.data(), std::ssize(numbers.values));
    });
    py::class_<Request>(module, "Request")
        .def(py::init([](std::string level, bool isText, Texts set, int threads, std::string simd,
                         bool keepGoing, bool fixedBase, bool selfCollide,
                         std::map<std::string, std::string> packages) {
            return Request{std::move(level),
                           isText,
                           {std::move(set), threads, std::move(simd), keepGoing, fixedBase, selfCollide,
                            std::move(packages)}};
        }));
}

/// A method that calls one of T's with the lock held.
template <class T, class Result, class... Arguments>
auto exclusively(Result (T::*method)(Arguments...) const) {
    return [method](Exclusive<T>& self, Arguments... arguments) -> std::remove_cvref_t<Result> {
        return (self.use().operator->()->*method)(arguments...);
    };
}

/// Returns how many warnings there are now, which saves a call in every step.
template <class T>
std::size_t stepUnlocked(Exclusive<T>& self, std::int64_t count) {
    const auto stepped = self.use();
    interruptibly([&](const auto& proceed) { stepped->step(count, proceed); });
    return stepped->warnings().size();
}

py::list eventsOf(OwnWorld& self) {
    py::list events;
    for (const WorldEvent& each : self.use()->events())
        events.append(py::make_tuple(each.time, each.event, each.a, each.b, each.value));
    return events;
}

void bindWorld(py::module_& module) {
    using Triple = std::array<double, 3>;
    py::class_<OwnWorld>(module, "World")
        .def(py::init([](const Request& request) {
            const Unlocked unlocked;
            return OwnWorld(request.isText ? World::fromText(request.level, request.options)
                                           : World::fromFile(request.level, request.options));
        }))
        .def(py::pickle(
            [](OwnWorld& self) { return py::bytes(self.use()->save()); },
            [](const py::bytes& saved) { return OwnWorld(World::restore(std::string_view(saved))); }))
        .def("copy", [](OwnWorld& self) { return OwnWorld(self.use()->copy()); })
        .def("step", stepUnlocked<World>)
        .def("set", [](OwnWorld& self, std::string_view path, double value) { self.use()->set(path, value); })
        .def("set_list", [](OwnWorld& self, std::string_view path,
                            const std::vector<double>& values) { self.use()->set(path, values); })
        .def("set_json", [](OwnWorld& self, std::string_view path,
                            std::string_view value) { self.use()->setJson(path, value); })
        .def("impulse", [](OwnWorld& self, std::string_view body, const Triple& impulse,
                           const std::optional<Triple>& point) { self.use()->impulse(body, impulse, point); })
        .def("get", [](OwnWorld& self, std::string_view expression) { return self.use()->get(expression); })
        .def("body",
             [](OwnWorld& self, std::string_view name) {
                 const BodyMotion body = self.use()->body(name);
                 return std::tuple(body.position, body.rotation, body.velocity, body.angularVelocity);
             })
        .def("events", eventsOf)
        .def("warnings", exclusively(&World::warnings))
        .def("body_names", exclusively(&World::bodyNames))
        .def("checksum", exclusively(&World::checksum))
        .def("time", exclusively(&World::time))
        .def("steps", exclusively(&World::steps))
        .def("rate", exclusively(&World::rate))
        .def("duration", exclusively(&World::duration))
        .def("stopped", exclusively(&World::stopped));
}

OwnBatch makeBatch(const Request& request, std::size_t size,
                   const std::vector<std::pair<std::string, Texts>>& varied) {
    const Unlocked unlocked;
    std::vector<Variation> variations;
    variations.reserve(varied.size());
    for (const auto& [path, values] : varied)
        variations.push_back({path, values});
    return OwnBatch(request.isText ? Batch::fromText(request.level, size, request.options, variations)
                                   : Batch::fromFile(request.level, size, request.options, variations));
}

void bindBatch(py::module_& module) {
    py::class_<OwnBatch>(module, "Batch")
        .def(py::init(&makeBatch))
        .def("step", stepUnlocked<Batch>)
        .def("set",
             [](OwnBatch& self, const Texts& paths, std::string_view values, std::string_view mask) {
                 const auto batch = self.use();
                 const Unlocked unlocked;
                 batch->set(paths, itemsIn<double>(values), maskIn(mask));
             })
        .def("get",
             [](OwnBatch& self, const Texts& expressions) {
                 const auto batch = self.use();
                 const Unlocked unlocked;
                 return Numbers{batch->get(expressions)};
             })
        .def("reset",
             [](OwnBatch& self, std::string_view mask) {
                 const auto batch = self.use();
                 const Unlocked unlocked;
                 batch->reset(maskIn(mask));
             })
        .def("stopped", [](OwnBatch& self) { return bytesOf(self.use()->stopped()); })
        .def("failed", [](OwnBatch& self) { return bytesOf(self.use()->failed()); })
        .def("warnings", exclusively(&Batch::warnings))
        .def("body_names", exclusively(&Batch::bodyNames))
        .def("checksums", exclusively(&Batch::checksums))
        .def("rate", exclusively(&Batch::rate));
}

/// As RecordedTable in _engine.pyi.
py::dict dictionaryOf(RecordedTable& table) {
    const TableLayout& layout = table.layout;
    const py::dict keys;
    const py::dict notes;
    for (std::size_t i = 0; i < table.texts.size(); ++i) {
        const bool isKey = i < layout.keys.size();
        (isKey ? keys : notes)[py::cast(isKey ? layout.keys[i] : layout.notes[i - layout.keys.size()])] =
            table.texts[i];
    }
    py::list quantities;
    for (std::size_t i = 0; i < table.quantities.size(); ++i) {
        const Quantity& quantity = layout.quantities[i];
        quantities.append(py::make_tuple(quantity.name, quantity.units, quantity.components.size(),
                                         Numbers{std::move(table.quantities[i])}));
    }
    const char* rows = layout.rowSet == RowSet::One     ? "one"
                       : layout.rowSet == RowSet::Fixed ? "fixed"
                                                        : "varying";
    return py::dict(py::arg("name") = layout.name, py::arg("rows") = rows,
                    py::arg("numbered") = layout.numbered, py::arg("times") = Numbers{std::move(table.times)},
                    py::arg("keys") = keys, py::arg("notes") = notes, py::arg("quantities") = quantities);
}

void bindWholeRun(py::module_& module) {
    py::class_<WholeRun>(module, "WholeRun")
        .def(py::init(
            [](const Request& request, std::optional<double> every, bool final, Texts bodies, Texts columns) {
                const Unlocked unlocked;
                return std::make_unique<WholeRun>(
                    request.isText ? LevelOrigin{.text = request.level} : LevelOrigin{.file = request.level},
                    request.options, RecordingRequest{every, final, std::move(bodies), std::move(columns)});
            }))
        .def("warnings", &WholeRun::warnings)
        .def("record", [](const WholeRun& self, const Texts& names) {
            RecordedRun run;
            interruptibly([&](const auto& proceed) { run = self.record(names, proceed); });
            py::list tables;
            for (RecordedTable& table : run.tables)
                tables.append(dictionaryOf(table));
            return py::make_tuple(Numbers{std::move(run.times)}, tables, run.warnings, run.checksum);
        });
}

} // namespace
} // namespace ferretsim::python

PYBIND11_MODULE(_engine, module) {
    ferretsim::python::bindCommon(module);
    ferretsim::python::bindWorld(module);
    ferretsim::python::bindBatch(module);
    ferretsim::python::bindWholeRun(module);
}
