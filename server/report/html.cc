#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "server/report/report.h"

namespace polyrules::report {
namespace {

constexpr double kLongestBarEms = 10;

std::string Escaped(std::string_view text) {
  return absl::StrReplaceAll(Printable(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string HtmlCells(const char* tag, const Row& row, const std::string& alignment) {
  std::string cells;
  for (size_t i = 0; i < row.size(); ++i) {
    absl::StrAppendFormat(&cells, R"(<%s style="text-align:%s">%s</%s>)", tag,
                          alignment[i] == 'r' ? "right" : "left", Escaped(row[i]), tag);
  }
  return cells;
}

struct HtmlRenderer {
  std::string operator()(const Sentence& sentence) const {
    return absl::StrCat("<p>", Escaped(sentence.text), "</p>");
  }

  std::string operator()(const Table& table) const {
    const RowLimit cut = table.may_be_cut ? limit : RowLimit();
    std::string html = "<table>\n";
    if (!table.header.empty())
      absl::StrAppend(&html, "<thead><tr>", HtmlCells("th", table.header, table.alignment),
                      "</tr></thead>\n");
    for (size_t i = 0; i < cut.Shown(table.rows.size()); ++i) {
      absl::StrAppend(&html, "<tr>", HtmlCells("td", table.rows[i], table.alignment));
      if (!table.bars.empty()) {
        absl::StrAppendFormat(
            &html, R"(<td><div style="background:steelblue;height:1em;width:%.2fem"></div></td>)",
            table.bars[i] * kLongestBarEms);
      }
      html += "</tr>\n";
    }
    const std::string remark = cut.Remark(table.rows.size());
    return html + "</table>" + (remark.empty() ? "" : (*this)(Sentence{remark}));
  }

  std::string operator()(const Outline& outline) const {
    std::string html = absl::StrCat("<table>\n<thead><tr>", HtmlCells("th", {outline.title}, "l"),
                                    "</tr></thead>\n");
    for (const Outline::Entry& entry : outline.entries) {
      absl::StrAppendFormat(&html,
                            "<tr><td style=\"text-align:left;padding-left:%dem\">%s</td></tr>\n",
                            1 + entry.depth, Escaped(entry.text));
    }
    return html + "</table>";
  }

  std::string operator()(const Map& map) const {
    std::string html = "<pre>";
    for (const std::string& line : map.lines) absl::StrAppend(&html, Escaped(line), "\n");
    return html + "</pre>";
  }

  const RowLimit& limit;
};

}  // namespace

std::string ToHtml(const Report& report, const RowLimit& limit) {
  // These classes keep a notebook's MathJax from reading dollar signs.
  std::string html = "<div class=\"tex2jax_ignore mathjax_ignore\">\n";
  if (!report.title.empty())
    absl::StrAppend(&html, "<p><strong>", Escaped(report.title), "</strong></p>\n");
  for (const Block& block : report.blocks)
    absl::StrAppend(&html, std::visit(HtmlRenderer{limit}, block), "\n");
  return html + "</div>";
}

}  // namespace polyrules::report
