#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

#include "polyrules/v1/advice.pb.h"
#include "polyrules/v1/events.pb.h"
#include "polyrules/v1/scenario.pb.h"
#include "server/report/report.h"

// The parts of a world, in words.
namespace polyrules::report {

// "an apple", "a pair of speed boots", "3 potions of healing".
std::string Counted(int64_t quantity, std::string_view name);

// "a jackal", "Medusa", "the Oracle", from a species' name as the game spells it.
std::string AMonster(const std::string& species);

// "the jackal", "Medusa".
std::string TheMonster(const std::string& species);

// The fields that are set, as "charges 4, greased". It shows whatever the schema gains.
std::string Details(const google::protobuf::Message& message,
                    std::initializer_list<std::string_view> omitted = {});

// " (text)", or nothing for no text.
std::string Aside(std::string_view text);

// "weapon 1d8, 5 x tentacle 2d1 eat-brain".
std::string Attacks(const v1::FormAdvice& form);

// "the dagger #3", "6 daggers #3".
std::string Describe(const v1::ItemRef& item);

// "a blessed +2 dagger (poisoned)".
std::string Describe(const v1::Item& item);

// "an iron golem (level 18, 80/80 HP)".
std::string Describe(const v1::Monster& monster);

// "a red dragon (90/90 HP, 612 turns left)".
std::string Describe(const v1::Form& form);

// "zap piles (source spell)".
std::string Describe(const v1::Action& action);

// A few lines each for the hero, the piles and the monsters.
Outline Summarize(const v1::Scenario& state);

}  // namespace polyrules::report
