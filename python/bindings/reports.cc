#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "nanobind/stl/optional.h"
#include "nanobind/stl/pair.h"
#include "nanobind/stl/string.h"
#include "nanobind/stl/vector.h"
#include "python/bindings/messages.h"
#include "python/bindings/module.h"
#include "server/api/write/tallies.h"
#include "server/report/replies.h"

namespace polyrules::python {
namespace {

namespace nb = nanobind;
using report::Report;

// A message's full name, and its wire format.
using Packed = std::pair<std::string, nb::bytes>;

constexpr char kRowsHint[] = "print() shows all";

Report ReportOf(const Packed& reply, const std::optional<Packed>& request, size_t most_rows) {
  const auto unpack = [](const Packed& packed) {
    return ParseMessage(TypeNamed(packed.first), packed.second);
  };
  return report::LayOutAny(*unpack(reply), request ? unpack(*request).get() : nullptr, most_rows);
}

Report ReportOfTable(std::string title, report::Row header, std::string alignment,
                     std::vector<report::Row> rows) {
  if (rows.empty()) return {std::move(title)};
  alignment.resize(header.size(), 'l');
  for (report::Row& row : rows) row.resize(header.size());
  return {std::move(title),
          {report::Table{.header = std::move(header),
                         .alignment = std::move(alignment),
                         .rows = std::move(rows),
                         .may_be_cut = true}}};
}

}  // namespace

void BindReports(nb::module_& module) {
  using namespace nb::literals;
  nb::class_<Report>(module, "Report")
      .def_static("of_reply", ReportOf, "reply"_a, "request"_a.none(), "most_rows"_a)
      .def_static("of_table", ReportOfTable)
      .def_ro("title", &Report::title)
      .def(
          "text",
          [](const Report& self, size_t most_rows, const std::string& hint) {
            return report::ToText(self, {most_rows, hint});
          },
          "most_rows"_a, "hint"_a = std::string(kRowsHint))
      .def("html", [](const Report& self, size_t most_rows) {
        return report::ToHtml(self, {most_rows, kRowsHint});
      });
  module.def("printable", [](const std::string& text) { return Printable(text); });

  nb::class_<v1::SimulateResponse>(module, "SimulationSum")
      .def(nb::init<>())
      .def("add",
           [](v1::SimulateResponse& self, const nb::bytes& wire) {
             const auto part = ParseMessage(*v1::SimulateResponse::descriptor(), wire);
             api::AddPart(static_cast<const v1::SimulateResponse&>(*part), self);
           })
      .def("reply",
           [](const v1::SimulateResponse& self) { return Bytes(self.SerializeAsString()); });
  module.def("wilson_interval", [](uint64_t count, uint64_t trials) {
    const Interval interval = WilsonInterval(count, trials);
    return std::pair(interval.low, interval.high);
  });
}

}  // namespace polyrules::python
