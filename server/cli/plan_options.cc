#include <memory>
#include <string>

#include "server/api/encoding.h"
#include "server/api/rpc/rpcs.h"
#include "server/cli/adviser.h"

namespace polyrules::cli {
namespace {

template <typename Request>
CLI::Option* AddCount(CLI::App& command, const std::string& name, const std::string& help,
                      const std::shared_ptr<Request>& request, void (Request::*set)(uint32_t)) {
  return AddNumber(
      command, name, help, [request, set](uint64_t count) { (*request.*set)(count); }, 0,
      UINT32_MAX);
}

// An empty text would be taken for none.
absl::StatusOr<std::string> ReadWords(const std::string& text) {
  if (text.empty()) return absl::InvalidArgumentError("is empty");
  return api::ToUtf8(text);
}

void AddPlan(CLI::App& app, Arguments& args) {
  using Request = v1::PlanRequest;
  const auto request = std::make_shared<Request>();
  CLI::App& command = AddAdviser(app, args, "plan", "Say what to polypile, where and for how long",
                                 api::Plan, request);
  command.get_option("FILE")->required();
  AddTexts(command, "--want",
           "Such as \"magic marker\", or with a cap and a value, \"2 markers=10\"",
           [request](const std::string& text) { request->add_wants()->set_text(text); })
      ->type_name("NAME[=VALUE]")
      ->required();
  AddTexts(command, "--worth", "What fodder is worth if kept, such as \"unicorn horn=0.2\"",
           [request](const std::string& text) { request->add_worths()->set_text(text); })
      ->type_name("NAME=VALUE");
  AddTexts(command, "--keep", "Inventory letters that are never zapped, such as afG",
           [request](const std::string& letters) { *request->mutable_keep() += letters; })
      ->type_name("LETTERS");
  AddTexts(command, "--spend",
           "Letters of treasures, containers or unpaid goods that may be zapped",
           [request](const std::string& letters) { *request->mutable_spend() += letters; })
      ->type_name("LETTERS");
  AddNumber(
      command, "--charges", "How many zaps are left",
      [request](uint64_t charges) {
        request->set_charges(charges);
        request->set_no_charges(charges == 0);
      },
      0, UINT32_MAX)
      ->default_str("the pack's");
  AddCount(command, "--zapped", "Zaps already given by a wand that shows no charges", request,
           &Request::set_zapped)
      ->default_str("0");
  AddCount(command, "--potions", "Potions of polymorph to spare", request, &Request::set_potions)
      ->default_str("the pack's");
  AddCount(command, "--holy-water", "Potions to spare for blessing fodder", request,
           &Request::set_holy_water)
      ->default_str("0");
  AddCount(command, "--restore-ability", "Potions to spare for fixing hazy items", request,
           &Request::set_restore_ability)
      ->default_str("the pack's");
  AddOption(command, "--identify", "How many looks you can identify between zaps, in all",
            ReadWords, [request](const std::string& text) { request->set_identify(text); })
      ->type_name("all|none|N")
      ->default_str("the pack's scrolls");
  AddOption(command, "--golem-price", "What a fight with a golem costs, in the wants' units",
            ReadReal, [request](double price) { request->set_golem_price(price); })
      ->type_name("VALUE")
      ->default_str("by the hero");
  AddOption(command, "--layout", "Grade your own layout for the next zap, such as \"a b; 2c\"",
            ReadWords, [request](const std::string& text) { request->set_layout(text); })
      ->type_name("SQUARES");
  AddNumber(command, "--trials", "Plays of the plan, for its spread and its golems",
            [request](uint64_t trials) { request->set_trials(trials); });
  AddSeed(command, request);
}

void AddFodder(CLI::App& app, Arguments& args) {
  using Request = v1::FodderRequest;
  const auto request = std::make_shared<Request>();
  CLI::App& command = AddAdviser(
      app, args, "fodder", "Say what to collect for a want, and how many", api::Fodder, request);
  AddOption(command, "--want", "Such as \"magic marker\" or \"2 rings of conflict\"", ReadWords,
            [request](const std::string& text) { request->mutable_want()->set_text(text); })
      ->type_name("NAME")
      ->required();
  AddCount(command, "--charges", "How many zaps there will be", request, &Request::set_charges)
      ->default_str("a wand's");
  AddOption(command, "--chance", "Of getting it, such as 0.5 or 50%", ReadChance,
            [request](double chance) { request->set_chance(chance); })
      ->type_name("CHANCE")
      ->default_str("90%");
  AddSeed(command, request);
  AddRows(command, args, "Most rows in the table");
}

}  // namespace

void AddPlanners(CLI::App& app, Arguments& args) {
  AddPlan(app, args);
  AddFodder(app, args);
}

}  // namespace polyrules::cli
