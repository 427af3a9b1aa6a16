#include "server/report/plan_steps.h"

#include <algorithm>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "server/report/figures.h"

namespace polyrules::report {
namespace {

using absl::StrCat;

// The value of a key, which is added at the end if it is new.
template <typename Value>
Value& InOrder(std::vector<std::pair<std::string, Value>>& entries, const std::string& key) {
  const auto found = std::ranges::find(entries, key, &std::pair<std::string, Value>::first);
  return found != entries.end() ? found->second : entries.emplace_back(key, Value()).second;
}

// Alike stacks, as one line.
class AlikeStacks {
 public:
  void Add(const v1::Portion& portion) {
    if (portion.letter().empty()) return;
    Share& share = InOrder(shares_, portion.letter());
    share.units += portion.units();
    share.stack_units = portion.stack_units();
  }
  void Sort() { std::ranges::sort(shares_, {}, &std::pair<std::string, Share>::first); }
  bool has_letters() const { return !shares_.empty(); }

  // Part of a stack has its count in front, as at the game's prompts.
  std::string Letters(const char* separator) const {
    return absl::StrJoin(shares_, separator, [](std::string* out, const auto& entry) {
      const auto& [letter, share] = entry;
      absl::StrAppend(out, share.units < share.stack_units ? StrCat(share.units) : "", letter);
    });
  }
  std::string Line(const std::string& description) const {
    return has_letters() ? StrCat(Letters(" "), " - ", description) : description;
  }

 private:
  struct Share {
    int64_t units = 0;
    int64_t stack_units = 0;
  };

  std::vector<std::pair<std::string, Share>> shares_;  // By letter.
};

std::string LineOf(const v1::Portion& portion) {
  const std::string split =
      portion.units() < portion.stack_units() ? StrCat(" (of ", portion.stack_units(), ")") : "";
  return StrCat(portion.letter(), portion.letter().empty() ? "" : " - ", portion.description(),
                split);
}

void AddList(std::string title, const std::vector<std::string>& lines, Report& report) {
  Outline outline{std::move(title)};
  for (const std::string& line : lines) outline.Add(line);
  if (!lines.empty()) report.blocks.emplace_back(std::move(outline));
}

void AddBlessings(const v1::PlanResponse& plan, Report& report) {
  std::vector<uint32_t> ids;
  std::vector<std::string> dips;
  bool merges = false;
  const auto add = [&](const v1::Portion& portion) {
    merges |= portion.merges();
    if (portion.holy_water() == 0 || std::ranges::count(ids, portion.id()) > 0) return;
    ids.push_back(portion.id());
    dips.push_back(StrCat(portion.letter().empty() ? portion.group() : portion.letter(),
                          portion.holy_water() > 1 ? " (twice)" : ""));
  };
  for (const v1::PlannedPile& pile : plan.piles()) std::ranges::for_each(pile.portions(), add);
  std::ranges::for_each(plan.kept(), add);
  if (dips.empty()) return;
  report.blocks.emplace_back(
      Sentence{StrCat(merges ? "First merge alike stacks, and dip" : "First dip",
                      " into holy water: ", absl::StrJoin(dips, ", "))});
}

void AddFirstSteps(const v1::PlanResponse& plan, Report& report) {
  std::vector<std::string> lines;
  for (const v1::Portion& portion : plan.identify()) lines.push_back(LineOf(portion));
  AddList(lines.size() > 1 ? "Identify these, best first, and ask again after each:"
                           : "Identify this, and ask again:",
          lines, report);
  if (!plan.has_dip()) return;
  AddList(StrCat(lines.empty() ? "Dip" : "Without identifying, dip",
                 " this into a potion of polymorph until it changes, and ask again:"),
          {LineOf(plan.dip()) + (plan.dip().merges() ? ", merged from alike stacks" : "")}, report);
}

// The hero and the piles as the game's map shows them, with each square's number underneath.
Map MapOf(const v1::PlanResponse& plan) {
  std::string line = "@";
  std::string numbers = "  ";
  for (const v1::PlannedPile& pile : plan.piles()) {
    line += pile.symbol();
    absl::StrAppend(&numbers, pile.distance());
  }
  line += "..";
  const std::string wall(line.size() + 2, '-');
  return {{wall, StrCat("|", line, "|"), wall, numbers}};
}

// "4+4", or "5x1" for many of one size.
std::string PortionsCell(const std::vector<int64_t>& portions) {
  if (portions.size() > 2 && std::ranges::count(portions, portions[0]) == std::ssize(portions))
    return StrCat(portions.size(), "x", portions[0]);
  return absl::StrJoin(portions, "+");
}

// A row for each set of alike items, with its units on each square.
void AddPiles(const v1::PlanResponse& plan, Report& report) {
  struct Laid : AlikeStacks {
    std::vector<std::vector<int64_t>> squares;
  };
  std::vector<std::pair<std::string, Laid>> rows;
  Table table{{"on square"}, "l"};
  bool names_apart = false;
  bool merges = false;
  for (const v1::PlannedPile& pile : plan.piles()) {
    table.header.push_back(StrCat(pile.distance()));
    table.alignment += 'r';
    for (const v1::Portion& portion : pile.portions()) {
      Laid& laid = InOrder(rows, portion.group());
      laid.Add(portion);
      laid.squares.resize(plan.piles_size());
      std::vector<int64_t>& portions = laid.squares[pile.distance() - 1];
      // Items that never stack are just counted.
      if (portions.empty() || (portion.stacks() && !portion.merges())) portions.push_back(0);
      portions.back() += portion.units();
      names_apart |= portions.size() > 1;
      merges |= portion.merges();
    }
  }
  for (auto& [group, laid] : rows) {
    laid.Sort();
    Row& row = table.rows.emplace_back(Row{laid.Line(group)});
    for (const std::vector<int64_t>& portions : laid.squares) row.push_back(PortionsCell(portions));
  }
  const bool comes_later = plan.has_dip() || !plan.identify().empty();
  report.blocks.emplace_back(Sentence{StrCat(comes_later ? "Or else lay" : "Lay",
                                             " these out, zap along the line, and ask again:")});
  report.blocks.emplace_back(MapOf(plan));
  report.blocks.emplace_back(std::move(table));
  if (merges)
    report.blocks.emplace_back(Sentence{"To merge alike stacks, give them the same name."});
  if (names_apart) {
    report.blocks.emplace_back(Sentence{
        "Portions on one square, such as 4+4 or 3x1, stay apart only if their names differ: name "
        "the stack anew before each drop."});
  }
}

void AddFixes(const v1::PlanResponse& plan, Report& report) {
  std::vector<std::string> lines;
  for (const v1::Portion& portion : plan.kept()) {
    if (portion.restore_ability()) lines.push_back(LineOf(portion));
  }
  AddList(plan.stop_reason().empty()
              ? "When you stop, and before they revert, dip into restore ability (as things stand):"
              : "Before they revert, dip into restore ability:",
          lines, report);
}

void AddKept(const v1::PlanResponse& plan, Report& report) {
  using Groups = std::vector<std::pair<std::string, AlikeStacks>>;
  std::vector<std::pair<std::string, Groups>> spendable;
  std::vector<std::pair<std::string, Groups>> others;
  for (const v1::Portion& portion : plan.kept())
    InOrder(InOrder(portion.spendable() ? spendable : others, portion.reason()), portion.group())
        .Add(portion);
  std::vector<std::string> lines;
  for (const auto& [reason, groups] : spendable) {
    for (const auto& [group, stacks] : groups)
      lines.push_back(StrCat(stacks.Line(group), ": ", reason));
  }
  AddList("Keep out, unless you release them with spend:", lines, report);
  lines.clear();
  for (const auto& [reason, groups] : others) {
    std::vector<std::string> labels;
    for (const auto& [group, stacks] : groups)
      labels.push_back(stacks.has_letters() ? stacks.Letters(", ") : group);
    lines.push_back(StrCat(absl::StrJoin(labels, ", "), ": ", reason));
  }
  AddList("Keep out:", lines, report);
}

}  // namespace

void AddSteps(const v1::PlanResponse& plan, Report& report) {
  if (plan.explosion_chance() > 0 && (plan.stop_reason().empty() || plan.max_charges() == 0)) {
    report.blocks.emplace_back(Sentence{
        StrCat("Uncurse the wand first, with holy water or remove curse, and ask again. As it is, ",
               Percentage(plan.explosion_chance()), " of its zaps blow it up in your face.")});
  }
  AddBlessings(plan, report);
  AddFirstSteps(plan, report);
  if (!plan.piles().empty()) {
    AddPiles(plan, report);
  } else if (!plan.has_dip() && plan.identify().empty()) {
    report.blocks.emplace_back(
        Sentence{plan.stop_reason().empty() ? "Stop." : StrCat("Stop: ", plan.stop_reason(), ".")});
  }
  AddFixes(plan, report);
  report.Begin(Section::kKept);
  AddKept(plan, report);
}

}  // namespace polyrules::report
