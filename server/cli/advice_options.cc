#include <functional>
#include <memory>
#include <string>

#include "absl/strings/str_replace.h"
#include "core/analysis/advice/foe.h"
#include "server/api/encoding.h"
#include "server/api/json/names.h"
#include "server/api/rpc/rpcs.h"
#include "server/cli/adviser.h"
#include "server/cli/io.h"
#include "server/cli/options.h"
#include "server/cli/situation.h"

namespace polyrules::cli {
namespace {

// "hands, wields, all-armor", for a help text.
template <typename Enum>
std::string Choices() {
  std::string choices;
  for (int i = 1; i < google::protobuf::GetEnumDescriptor<Enum>()->value_count(); ++i) {
    choices += (i > 1 ? ", " : "") +
               absl::StrReplaceAll(api::ShortName(static_cast<Enum>(i)), {{" ", "-"}});
  }
  return choices;
}

void AddForms(CLI::App& app, Arguments& args) {
  using Request = v1::FormsRequest;
  const auto request = std::make_shared<Request>();
  CLI::App& command = AddAdviser(
      app, args, "forms", "List the forms open to a hero, or describe one", api::Forms, request);
  command
      .add_option_function<std::string>(
          "--name", [request](const std::string& name) { request->set_name(api::ToUtf8(name)); },
          "Describe this species, or say why it is forbidden")
      ->type_name("SPECIES");
  AddTexts(command, "--with", "Only forms with this feature: " + Choices<v1::FormFeature>(),
           [request](const std::string& text) {
             request->add_features(OrRefuse(ReadEnum<v1::FormFeature>(text), "--with"));
           })
      ->type_name("FEATURE");
  AddTexts(command, "--resists", "Only forms with this resistance, such as fire",
           [request](const std::string& text) { request->add_resistances(text); })
      ->type_name("NAME");
  const auto add_bound = [&](const std::string& name, const std::string& help,
                             void (Request::*set)(uint32_t)) {
    AddNumber(
        command, name, help, [request, set](uint64_t bound) { (*request.*set)(bound); }, 0,
        UINT32_MAX);
  };
  add_bound("--min-speed", "Least speed; a human's is 12", &Request::set_min_speed);
  add_bound("--min-capacity", "Least carrying capacity", &Request::set_min_capacity);
  add_bound("--min-hp", "Least expected hit points", &Request::set_min_hp);
  add_bound("--min-turns", "Least expected turns", &Request::set_min_turns);
  add_bound("--max-cost", "Most energy, for a Doppelganger", &Request::set_max_cost);
  AddOption(command, "--max-failure", "Greatest chance of failure, such as 0.25 or 25%", ReadChance,
            [request](double chance) { request->set_max_failure(chance); })
      ->type_name("CHANCE");
  AddOption(command, "--sort", "Best first, by one of: " + Choices<v1::FormOrder>(),
            ReadEnum<v1::FormOrder>, [request](v1::FormOrder order) { request->set_order(order); })
      ->type_name("KEY")
      ->default_str("the surest, by hp");
  command
      .add_option_function<std::string>(
          "--foe", [request](const std::string& name) { request->set_foe(api::ToUtf8(name)); },
          "Reckon damage against this species, instead of a typical one")
      ->type_name("SPECIES");
  AddNumber(
      command, "--foe-hp", "The foe's hit points, which a kill is worth",
      [request](uint64_t hp) { request->set_foe_hp(hp); }, 1, kMostFoeHp);
  command
      .add_option_function<std::string>(
          "--eat", [request](const std::string& item) { request->set_eat(api::ToUtf8(item)); },
          "Only forms that can eat this: a letter in the pack, or such as \"iron ring\"")
      ->type_name("ITEM");
  AddRows(command, args, "Most forms in the table");
}

void AddRisk(CLI::App& app, Arguments& args) {
  const auto request = std::make_shared<v1::RiskRequest>();
  CLI::App& command = AddAdviser(
      app, args, "risk", "Give the chances that a polymorph kills, strips or overloads the hero",
      api::Risk, request);
  const auto set_source = [request](const std::string& text) {
    request->set_youpoly(Fold(text) == "youpoly" || Fold(text) == "#youpoly");
    if (!request->youpoly()) request->set_source(OrRefuse(ReadEnum<v1::Source>(text), "--source"));
  };
  command
      .add_option_function<std::string>(
          "--source", set_source, "Such as potion, wand, spell, trap, sink, corpse or youpoly")
      ->type_name("SOURCE")
      ->required();
  AddOption(command, "--buc", "Of a potion: blessed, uncursed or cursed", ReadEnum<v1::Buc>,
            [request](v1::Buc buc) { request->set_buc(buc); })
      ->type_name("BUC")
      ->default_str("uncursed");
  AddTexts(command, "--answer", "What to type at the prompt, if there is one",
           [request](const std::string& text) { request->add_answers(text); })
      ->type_name("TEXT");
  command.add_flag_callback(
      "--decline", [request] { request->set_decline(true); }, "Say no to any question");
  command.add_flag_callback(
      "--decline-dragon", [request] { request->set_decline_dragon(true); },
      "With --source youpoly, turn down only a mage's dragon");
  AddSeed(command, request);
}

absl::StatusOr<v1::SpeciesValue> ReadSpeciesValue(const std::string& text) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos)
    return absl::InvalidArgumentError(Quote(text) + " is not SPECIES=VALUE");
  const absl::StatusOr<double> value = ReadReal(text.substr(equals + 1));
  if (!value.ok()) return value.status();
  v1::SpeciesValue entry;
  entry.set_species(text.substr(0, equals));
  entry.set_value(*value);
  return entry;
}

// "VALUE" or "ITEM=VALUE".
void SetGearValue(const std::string& text, v1::PetRequest& request) {
  const size_t equals = text.rfind('=');
  if (equals == std::string::npos)
    return request.set_other_gear_value(OrRefuse(ReadReal(text), "--gear"));
  v1::GearValue& entry = *request.add_gear_values();
  entry.set_item(text.substr(0, equals));
  entry.set_value(OrRefuse(ReadReal(text.substr(equals + 1)), "--gear"));
}

void AddPet(CLI::App& app, Arguments& args) {
  const auto request = std::make_shared<v1::PetRequest>();
  const auto species = std::make_shared<std::string>();
  const auto name_pet = [species](v1::Scenario& scenario) {
    if (species->empty()) return;
    scenario.mutable_monster()->set_species(api::ToUtf8(*species));
    scenario.mutable_monster()->set_tame(true);
  };
  CLI::App& command =
      AddAdviser(app, args, "pet", "Say what a pet may become, and when to stop changing it",
                 api::Pet, request, name_pet);
  command.add_option("--species", *species, "The pet's, instead of the file's")
      ->type_name("SPECIES");
  AddOption(command, "--source", "wand, spell or trap", ReadEnum<v1::Source>,
            [request](v1::Source source) { request->set_source(source); })
      ->type_name("SOURCE")
      ->default_str("wand");
  AddNumber(
      command, "--tries", "Most zaps, or steps onto a trap",
      [request](uint64_t tries) { request->set_tries(tries); }, 0, UINT32_MAX)
      ->default_str("5");
  AddTexts(command, "--value", "What a species is worth", [request](const std::string& text) {
    *request->add_values() = OrRefuse(ReadSpeciesValue(text), "--value");
  })->type_name("SPECIES=VALUE");
  AddOption(command, "--others", "What every other species is worth", ReadReal,
            [request](double value) { request->set_other_value(value); })
      ->type_name("VALUE")
      ->default_str("difficulty");
  AddOption(command, "--loss", "What a dead or wild pet is worth", ReadReal,
            [request](double value) { request->set_loss_value(value); })
      ->type_name("VALUE")
      ->default_str("0");
  AddTexts(command, "--gear", "What a piece of the pet's gear is worth, or else every other piece",
           [request](const std::string& text) { SetGearValue(text, *request); })
      ->type_name("[ITEM=]VALUE");
  command.add_flag_callback(
      "--whistle", [request] { request->set_whistle(true); },
      "A magic whistle brings a form that can't move onto the trap");
  AddSeed(command, request);
  AddRows(command, args, "Most forms in the table");
}

}  // namespace

void AddAdvisers(CLI::App& app, Arguments& args) {
  AddForms(app, args);
  AddRisk(app, args);
  AddPet(app, args);
}

}  // namespace polyrules::cli
