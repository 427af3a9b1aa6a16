#include "server/report/phrases.h"

#include "absl/strings/str_replace.h"
#include "server/api/json/names.h"

namespace polyrules::report {

std::string Phrase(v1::Reason reason) {
  switch (reason) {
    case v1::REASON_NO_SUCH_ITEM: return "there is no such item";
    case v1::REASON_NO_SUCH_MONSTER: return "there is no such monster";
    case v1::REASON_GOLD: return "that can't be done with gold";
    case v1::REASON_COVERED: return "another worn item covers it";
    case v1::REASON_NOTHING_TO_RESTORE: return "there is nothing to restore";
    case v1::REASON_UNCHANGING: return "unchanging prevented it";
    case v1::REASON_MAGIC_RESISTANCE: return "magic resistance prevented it";
    case v1::REASON_MAGIC_CANCELLATION: return "magic cancellation prevented it";
    case v1::REASON_RESISTED: return "it resisted";
    case v1::REASON_IMMUNE: return "it is immune";
    case v1::REASON_IRON_BOOTS: return "iron boots took the effect";
    case v1::REASON_LEVITATING: return "levitation kept the floor out of reach";
    case v1::REASON_NO_EFFECT: return "there was no effect";
    case v1::REASON_DECLINED: return "the hero declined";
    case v1::REASON_GENOCIDED: return "the species is genocided";
    case v1::REASON_UNDEAD_SLAYER: return "an Undead Slayer takes no undead form";
    case v1::REASON_MONSTER_NEARBY: return "a monster is nearby";
    case v1::REASON_NOT_ENOUGH_ENERGY: return "the hero has too little energy";
    case v1::REASON_LEVEL_TOO_LOW: return "the hero's level is too low";
    case v1::REASON_WRONG_FORM: return "this body can't do that";
    case v1::REASON_SLOT_TAKEN: return "something else is worn there";
    case v1::REASON_CURSED: return "the item is cursed";
    case v1::REASON_NOT_GENOCIDABLE: return "the species can't be genocided";
    case v1::REASON_TOO_HUNGRY: return "the hero is too hungry";
    case v1::REASON_NOT_EDIBLE: return "this body can't eat that";
    case v1::REASON_NOT_CHAINED: return "the hero isn't chained";
    case v1::REASON_NO_GOD: return "no god answered";
    case v1::REASON_NO_LYCANTHROPY: return "the hero isn't a lycanthrope";
    case v1::REASON_SAME_FORM: return "the new form is the old one";
    case v1::REASON_NO_ACCEPTABLE_FORM: return "no acceptable form came up";
    case v1::REASON_AVOIDED_TRAP: return "it avoided the trap";
    case v1::REASON_WOULD_NOT_USE: return "it wouldn't use that";
    case v1::REASON_MONSTER_GONE: return "the monster is gone";
    case v1::REASON_NO_STATUE: return "there is no statue";
    case v1::REASON_CANNOT_HOLD: return "the hero can't hold it";
    case v1::REASON_HAND_BLOCKED: return "cursed gloves or a welded weapon block that hand";
    case v1::REASON_GOD_IS_ANGRY: return "the god is angry";
    case v1::REASON_OVERLOADED: return "the hero is carrying too much";
    case v1::REASON_STRANGLING: return "the hero is being strangled";
    case v1::REASON_SQUARE_TAKEN: return "the square is taken";
    case v1::REASON_NO_TRAP: return "the trap is gone";
    case v1::REASON_TOO_WEAK: return "the hero isn't strong enough";
    case v1::REASON_OWN_STEED: return "the hero is riding it";
    case v1::REASON_WORN: return "the item is being worn";
    default: return api::ShortName(reason);
  }
}

std::string Phrase(v1::Verdict verdict) {
  switch (verdict) {
    case v1::VERDICT_ACCEPTED: return "was accepted";
    case v1::VERDICT_REFUSED: return "was refused";
    case v1::VERDICT_NAMES_NOTHING: return "named nothing";
    case v1::VERDICT_GAVE_UP: return "gave up the choice";
    case v1::VERDICT_ATTEMPT_FAILED: return "was tried, and failed";
    default: return api::ShortName(verdict);
  }
}

std::string Phrase(v1::Blow blow) {
  switch (blow) {
    case v1::BLOW_MADE: return "hit";
    case v1::BLOW_MISSED: return "went wide";
    case v1::BLOW_SKIPPED: return "was held back, to avoid the touch";
    case v1::BLOW_STONES_HERO: return "hit, and bared the hero to stoning";
    case v1::BLOW_STONES_TARGET: return "hit, with a petrifying touch";
    default: return api::ShortName(blow);
  }
}

std::string Phrase(v1::Degradation degradation) {
  if (degradation == v1::DEGRADATION_RECHARGED) return "came out as if recharged once more";
  return api::ShortName(degradation);
}

std::string Phrase(v1::Stat stat) {
  return absl::StrReplaceAll(api::ShortName(stat), {{"hp", "HP"},
                                                    {"max", "maximum"},
                                                    {"str", "strength"},
                                                    {"dex", "dexterity"},
                                                    {"con", "constitution"},
                                                    {"int", "intelligence"},
                                                    {"wis", "wisdom"},
                                                    {"cha", "charisma"}});
}

}  // namespace polyrules::report
