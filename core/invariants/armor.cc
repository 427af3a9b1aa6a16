#include "core/invariants/armor.h"

#include "core/invariants/audit.h"

namespace polyrules::invariants {
namespace {

bool KeepsWrapping(const Ruleset& ruleset, const Species& form, const Item& item) {
  return ruleset.bodies.wrappings_fit_humanoids && ruleset[item.type].name == "mummy wrapping" &&
         form.Is(Trait::kHumanoid) && form.size != Size::kTiny && form.size != Size::kGigantic &&
         !form.Is(Trait::kNoncorporeal) && form.symbol != 'C' &&
         !IsOneOf(form.name, {"winged gargoyle", "marilith"});
}

// What hero and monsters have in common. They differ in what else a helmet needs.
bool Sheds(const Ruleset& ruleset, const Species& form, const Item& item) {
  const bool tiny = form.size == Size::kTiny;
  const bool handless = tiny || form.Is(Trait::kNoHands);
  switch (item.slot) {
    case Slot::kSuit:
    case Slot::kCloak:
    case Slot::kShirt:
      return (form.Is(Trait::kBreaksArmor) || form.Is(Trait::kSlipsArmor)) &&
             !KeepsWrapping(ruleset, form, item);
    case Slot::kHelmet: return tiny || (form.horns > 0 && !IsFlimsy(item.material));
    case Slot::kGloves:
    case Slot::kShield: return handless;
    case Slot::kBoots:
      return handless || form.Is(Trait::kSlithery) || form.symbol == 'C' || form.Is(Trait::kHoofed);
    default: return false;
  }
}

}  // namespace

bool HeroSheds(const Ruleset& ruleset, const Species& form, const Item& item) {
  const FormRules& rules = ruleset.hero.form;
  const bool headless = form.Is(Trait::kNoHead);
  switch (item.slot) {
    case Slot::kWeapon: return form.Is(Trait::kCannotWield);
    case Slot::kEyewear: return rules.headless_drop_eyewear && headless;
    case Slot::kHelmet:
      if (form.Is(Trait::kNoHands)) return true;
      if (rules.heads_decide_helmets &&
          (headless || IsOneOf(form.name, {"mind flayer", "master mind flayer"}))) {
        return true;
      }
      break;
    case Slot::kSuit:
      if (form.name == "hobbit" && ruleset[item.type].name.starts_with("elven ")) return false;
      break;
    default: break;
  }
  return Sheds(ruleset, form, item);
}

bool MonsterSheds(const Ruleset& ruleset, const Species& form, const Item& item) {
  const Trait unfit = ruleset.monsters.helmet_needs_head ? Trait::kNoHead : Trait::kNoHands;
  return (item.slot == Slot::kHelmet && form.Is(unfit)) || Sheds(ruleset, form, item);
}

}  // namespace polyrules::invariants
