// The options that say who the hero is, and what is done.

#include "core/text/pattern.h"
#include "server/api/encoding.h"
#include "server/api/json/json.h"
#include "server/api/read/attributes.h"
#include "server/cli/options.h"

namespace polyrules::cli {
namespace {

constexpr char kHeroGroup[] = "Hero";

absl::StatusOr<v1::LuckRange> ReadLuck(const std::string& text) {
  static const Pattern kLuck = {R"( *\+?(-?\d\d?)(?: *(?:\.\.|to) *\+?(-?\d\d?))? *)"};
  std::string low;
  std::string high;
  if (!Matches(text, kLuck, low, high))
    return absl::InvalidArgumentError(Quote(text) +
                                      " is neither a number nor a range such as -2..5");
  v1::LuckRange range;
  range.set_min(NumberIn(low).value_or(0));
  range.set_max(NumberIn(high).value_or(range.min()));
  return range;
}

void AddAttribute(CLI::App& command, Attribute attribute, v1::Scenario& flags) {
  const auto read = [attribute](const std::string& text) -> absl::StatusOr<int> {
    if (const std::optional<int> value = ReadAttribute(attribute, Trimmed(text))) return *value;
    return absl::InvalidArgumentError(Quote(text) + " is not a value that the status line shows");
  };
  const auto store = [attribute, &flags](int value) {
    api::Set(attribute, value, *flags.mutable_hero()->mutable_attributes());
  };
  AddOption(
      command, "--" + std::string(kAttributeNames[Index(attribute)]),
      attribute == Attribute::kStr ? "Such as 16 or 18/50, without what items add" : "Likewise",
      read, store)
      ->type_name("N")
      ->group(kHeroGroup);
}

void AddHero(CLI::App& command, v1::Scenario& flags) {
  const auto hero = [&flags]() -> v1::Hero& { return *flags.mutable_hero(); };
  const auto add_text = [&](const char* name, const char* help,
                            const std::function<void(const std::string&)>& store) {
    const auto store_valid = [store](const std::string& text) { store(api::ToUtf8(text)); };
    command.add_option_function<std::string>(name, store_valid, help)
        ->type_name("NAME")
        ->group(kHeroGroup);
  };
  const auto add_number = [&](const char* name, const char* help, void (v1::Hero::*set)(int32_t)) {
    const auto store = [hero, set](uint64_t value) { (hero().*set)(static_cast<int32_t>(value)); };
    AddNumber(command, name, help, store, 0, INT32_MAX)->group(kHeroGroup);
  };
  add_text("--role", "Such as valkyrie",
           [hero](const std::string& name) { hero().set_role(name); });
  add_text("--race", "Such as dwarf", [hero](const std::string& name) { hero().set_race(name); });
  AddOption(command, "--gender", "male or female", ReadEnum<v1::Gender>,
            [hero](v1::Gender gender) { hero().set_gender(gender); })
      ->type_name("NAME")
      ->group(kHeroGroup);
  AddOption(command, "--alignment", "lawful, neutral or chaotic", ReadEnum<v1::Alignment>,
            [hero](v1::Alignment alignment) { hero().set_alignment(alignment); })
      ->type_name("NAME")
      ->group(kHeroGroup);
  add_number("--level", "Experience level", &v1::Hero::set_level);
  add_number("--hp", "Hit points, of the natural body", &v1::Hero::set_hp);
  add_number("--max-hp", "Their maximum", &v1::Hero::set_max_hp);
  add_number("--energy", "Energy", &v1::Hero::set_energy);
  add_number("--max-energy", "Its maximum", &v1::Hero::set_max_energy);
  add_number("--nutrition", "Hunger begins at 150", &v1::Hero::set_nutrition);
  for (size_t i = 0; i < kAttributeNames.size(); ++i)
    AddAttribute(command, static_cast<Attribute>(i), flags);
  AddOption(command, "--luck", "Without luckstones, or a range such as -2..5", ReadLuck,
            [hero](const v1::LuckRange& range) { *hero().mutable_luck_range() = range; })
      ->type_name("N")
      ->group(kHeroGroup);
  AddTexts(command, "--intrinsic", "Such as \"polymorph control\"; may be repeated",
           [hero](const std::string& text) {
             hero().add_intrinsics(OrRefuse(ReadEnum<v1::Intrinsic>(text), "--intrinsic"));
           })
      ->type_name("NAME")
      ->group(kHeroGroup);
  add_text("--form", "The species that the hero now is",
           [hero](const std::string& name) { hero().mutable_form()->set_species(name); });
  AddNumber(
      command, "--depth", "The dungeon level",
      [&flags](uint64_t depth) { flags.set_depth(static_cast<int32_t>(depth)); }, 0, INT32_MAX)
      ->group(kHeroGroup);
}

void AddFlags(CLI::App& command, v1::Scenario& flags) {
  command.add_option_function<std::string>(
      "--ruleset", [&flags](const std::string& name) { flags.set_ruleset(api::ToUtf8(name)); },
      "The game; see `polyrules rulesets`");
  command.add_flag_callback(
      "--ignore-labels", [&flags] { flags.set_ignore_labels(true); },
      "Don't take \"a bag called holding\" for a bag of holding");
  AddHero(command, flags);
}

CLI::Option* AddSituationFile(CLI::App& command, Situation& situation) {
  return command.add_option("FILE", situation.file,
                            "Pasted text or a scenario in JSON, or - for standard input");
}

}  // namespace

CLI::Option* AddSituation(CLI::App& command, Arguments& args) {
  AddFlags(command, args.situation.flags);
  return AddSituationFile(command, args.situation);
}

void AddSituationWithActions(CLI::App& command, Arguments& args) {
  Situation& situation = args.situation;
  CLI::App& either = *command.add_option_group("Scenario")->require_option(1, 2);
  AddSituationFile(either, situation);
  either
      .add_option("--pile", situation.piles,
                  "A pile to zap, as a list of items; repeat it for the next square")
      ->type_name("ITEMS")
      ->allow_extra_args(false);
  CLI::Option* const zaps = AddNumber(
      command, "--zaps", "How many times the piles are zapped, in place of the file's actions",
      [&situation](uint64_t count) { situation.zaps = count; }, 1, api::kMostActions);
  const auto add_action = [&situation](const std::string& json) {
    const absl::Status read = api::ReadJson(json, *situation.flags.add_actions());
    if (!read.ok()) throw CLI::ValidationError("--action", std::string(read.message()));
  };
  AddTexts(command, "--action",
           "Or another action, such as '{\"wait\": {\"turns\": 9}}'; may be repeated", add_action)
      ->type_name("JSON")
      ->excludes(zaps);
  AddFlags(command, situation.flags);
}

}  // namespace polyrules::cli
