#include "core/analysis/omissions.h"

#include <algorithm>
#include <array>

#include "core/rules/hero/gift.h"
#include "core/rules/hero/retouch.h"

namespace polyrules {
namespace {

bool MaterialMatters(const Survey& s) {
  const auto unshuffled = [&](const Item& item) { return s.HasUnshuffledLook(item); };
  if (s.Handles<Eat>(unshuffled) || (s.Does<ZapPiles, BreakWand>() && s.Lies(unshuffled)))
    return true;
  if (s.ruleset.hero.form.retouching == Retouching::kOnlyCorpses) return false;
  const bool hates_now =
      s.Does<Wear, BreakWand>() &&
      std::ranges::any_of(std::array{Material::kSilver, Material::kIron, Material::kCopper},
                          [&](Material metal) { return Hates(s.world, metal); });
  if (hates_now && s.Handles<BreakWand>(unshuffled)) return true;
  return (hates_now || s.MayChangeBody()) &&
         (s.Handles<Wear>(unshuffled) ||
          s.Holds([&](const Item& item) { return item.IsEquipped() && unshuffled(item); }));
}

bool MayCrashTheGame(const Survey& s) {
  const Ruleset& ruleset = s.ruleset;
  const Item* const weapon = s.hero.Worn(Slot::kWeapon);
  const bool silver = weapon != nullptr && weapon->material == Material::kSilver &&
                      ruleset.hero.form.retouching != Retouching::kOnlyCorpses;
  const auto dips = [&](Slot slot) {
    return s.Handles<Dip>([slot](const Item& item) { return item.slot == slot; });
  };
  const auto reverts_to_change = [&](const Item& item) {
    return item.slot == Slot::kAmulet && item.original == s.objects.amulet_of_change;
  };
  return (silver && s.hero.IsLycanthropic() && s.MayChangeBody()) ||
         (silver && ruleset.hero.equipment.bared_hands_touch_weapon && dips(Slot::kGloves) &&
          Hates(s.world, Material::kSilver)) ||
         (ruleset.items.changes_are_temporary &&
          (dips(Slot::kAmulet) || (s.Does<Wait>() && s.Holds(reverts_to_change))));
}

bool HasOddAttack(const Survey& s) {
  const auto is_odd = [](const NaturalAttack& attack) {
    return attack.type == DamageType::kLeftOut || attack.type == DamageType::kDigestion ||
           attack.method == AttackMethod::kExplode ||
           (attack.type == DamageType::kHarmless && attack.method != AttackMethod::kOther &&
            attack.method != AttackMethod::kCast);
  };
  return s.Fights() && (s.Does<PolymorphSelf, Youpoly, BreakWand>() ||
                        std::ranges::any_of(s.ruleset[s.hero.form_species()].attacks, is_odd));
}

struct ListedOmission {
  Omission omission;
  bool (*bears)(const Survey&);
};

constexpr int kFirstDepthOfGehennom = 30;
constexpr int kDevoutRecord = 14;

constexpr ListedOmission kOmissions[] = {
    {{"materials",
      "Rings, wands and spellbooks have the tables' materials, which a real game shuffles. That "
      "decides what can be eaten, what burns a new body and which golem rises; give yours in "
      "shuffled_materials."},
     MaterialMatters},
    {{"gehennom",
      "The level is an ordinary one of the main dungeon. Gehennom and the Planes, which draw other "
      "monsters and give some bodies more hit points, are left out."},
     [](const Survey& s) { return s.world.depth >= kFirstDepthOfGehennom; }},
    {{"answers",
      "A hero with polymorph control is asked for a form. Without answers it names none, and "
      "leaves the form to chance."},
     [](const Survey& s) {
       const auto is_silent = [](const auto& action) { return action.replies.answers.empty(); };
       return s.hero.Has(Power::kControl) &&
              (s.Does<PolymorphSelf>(is_silent) || s.Does<Youpoly>(is_silent) ||
               s.Does<BreakWand>(is_silent));
     }},
    {{"spells", "A spell never fails, and costs no energy or nutrition."},
     [](const Survey& s) {
       return s.Uses<ZapPiles, PolymorphSelf, PolymorphMonster>(Source::kSpell) ||
              s.Does<StoneToFlesh>();
     }},
    {{"rest",
      "While the hero waits, nutrition is held still, teleportitis does nothing, and no monster "
      "appears, moves, attacks or grows."},
     [](const Survey& s) { return s.Does<Wait>(); }},
    {{"exercise",
      "A wait without exercise set passes over the check of exercise, which could change an "
      "attribute."},
     [](const Survey& s) {
       return s.Does<Wait>([](const Wait& wait) { return !wait.exercise; }) &&
              s.LastTurn() >= s.hero.next_exercise_check;
     }},
    {{"ageing",
      "Corpses don't rot or revive, eggs don't hatch, figurines don't wake and lights don't burn "
      "down."},
     [](const Survey& s) {
       const auto ages = [&](const Item& item) {
         return item.lit || item.type == s.objects.corpse || item.type == s.objects.egg ||
                item.type == s.objects.figurine;
       };
       return s.Does<Wait>() && (s.Holds(ages) || s.Lies(ages));
     }},
    {{"prayer",
      "A prayer is answered at once, away from any altar, with no timeout left and no earlier "
      "anger."},
     [](const Survey& s) { return s.Does<Pray>(); }},
    {{"wrath",
      "With negative Luck or a negative record, or in Gehennom, a prayer fixes nothing. The god's "
      "punishment, which can kill, is left out."},
     [](const Survey& s) {
       return s.Does<Pray>([&](const Pray& pray) {
         return pray.in_gehennom || s.FollowsOtherActions(pray) || s.MayAngerGod();
       });
     }},
    {{"favours",
      "A god's favours beyond fixing troubles, such as a gift or a minion, are left out."},
     [](const Survey& s) {
       return s.Does<Pray>() && (s.hero.alignment_record >= kDevoutRecord ||
                                 s.ruleset.hero.prayer.low_energy_is_trouble);
     }},
    {{"meals",
      "A meal takes no time, gives no nutrition and never chokes a satiated hero. A corpse is "
      "fresh."},
     [](const Survey& s) { return s.Does<Eat>(); }},
    {{"after-effects",
      "What is peculiar to this meal, such as a wraith's level, a werecreature's lycanthropy or a "
      "bad tin or egg, is left out."},
     MealHasOtherEffects},
    {{"eaten bonuses",
      "Eaten rings of protection, accuracy and damage count in full, though later games shrink the "
      "gains from a total of 10."},
     [](const Survey& s) {
       return s.Handles<Eat>([&](const Item& item) {
         return item.type == s.objects.ring_of_protection ||
                item.type == s.objects.ring_of_increase_accuracy ||
                item.type == s.objects.ring_of_increase_damage;
       });
     }},
    {{"cursed horn",
      "A cursed unicorn horn does nothing, though in the games it makes the hero ill, blind or "
      "worse."},
     [](const Survey& s) {
       return s.Handles<UseHorn>([](const Item& item) { return item.IsCursed(); });
     }},
    {{"attack", "In an attack, unlike a strike, everything hits and deals no damage."},
     [](const Survey& s) { return s.Does<Attack>(); }},
    {{"melee",
      "Every skill is Basic. The foe doesn't hit back or flee, and has no passive attack but "
      "petrifying, nor any weakness or immunity of its own kind, as golems and shades have."},
     [](const Survey& s) { return s.Fights() || s.Does<Attack>(); }},
    {{"odd weapons",
      "An artifact strikes as its plain type would, poison on a weapon does nothing, and what is "
      "no weapon hurts by its weight alone."},
     [](const Survey& s) {
       return s.Fights() && s.Holds([&](const Item& item) {
         return item.IsHeld() &&
                (item.IsArtifact() || item.poisoned || !s.ruleset[item.type].IsWeapon());
       });
     }},
    {{"odd attacks",
      "An attack that slimes, teleports, polymorphs or brings death deals only its dice. Theft "
      "takes nothing, digesting takes no time, and an explosion hits only the foe."},
     HasOddAttack},
    {{"steed",
      "A steed lends the hero neither its speed nor its blows, and a fall from it wounds no legs."},
     [](const Survey& s) {
       return SteedOf(s.world) &&
              (s.MayChangeBody() || s.Fights() || s.Does<PolymorphMonster, ZapPiles>());
     }},
    {{"broken wand",
      "A broken wand's blast destroys no items, and its magic reaches no pile but those at "
      "distances 0 and 1."},
     [](const Survey& s) { return s.Does<BreakWand>(); }},
    {{"dooms",
      "A touch of death never fails by the caster's chance, and a blade that can't behead or "
      "bisect does no ordinary damage either."},
     [](const Survey& s) {
       return s.Does<KillHero>(
           [](const KillHero& doom) { return doom.cause >= Doom::kTouchOfDeath; });
     }},
    {{"ritual", "A mage becomes its dragon at once, though in the games that takes two turns."},
     [](const Survey& s) { return s.Does<Youpoly>() && s.hero.role->dragon != SpeciesId::kNone; }},
    {{"erinys", "A helm of opposite alignment that goes on summons no erinys."},
     [](const Survey& s) {
       return s.ruleset.hero.equipment.helm_confuses &&
              s.Handles<Dip>([](const Item& item) { return item.slot == Slot::kHelmet; });
     }},
    {{"mixing", "A potion that is dipped in restore ability doesn't mix with it."},
     [](const Survey& s) {
       return s.Does<Dip>([&](const Dip& dip) {
         return dip.potion == Potion::kRestoreAbility && s.Holds([&](const Item& item) {
           return item.id == dip.item && s.ruleset[item.type].Is(ObjectClass::kPotion);
         });
       });
     }},
    {{"engineer",
      "The genetic engineer survives any damage from a counterattack, and a form that splits "
      "leaves no twin."},
     [](const Survey& s) { return s.Uses<PolymorphSelf>(Source::kGeneticEngineer); }},
    {{"kills", "A kill gives the hero no experience, and leaves no corpse."},
     [](const Survey& s) { return s.HeroMayKill(); }},
    {{"notables",
      "What it costs to anger or kill a quest figure, priest or shopkeeper, beyond any peaceful "
      "monster, is left out."},
     [](const Survey& s) {
       return s.HeroMayKill() && s.Meets([&](const Species& species) {
         return species.traits.HasAny(
                    {Trait::kQuestLeader, Trait::kQuestNemesis, Trait::kQuestGuardian}) ||
                (species.Is(Trait::kHuman) && species.Is(Trait::kPeaceful));
       });
     }},
    {{"explosions", "A monster that explodes hurts only the hero, and destroys no items."},
     [](const Survey& s) {
       return (s.Does<HurtMonster, Strike, BreakWand>() ||
               s.Uses<PolymorphMonster>(Source::kGeneticEngineer)) &&
              (s.Does<PolymorphMonster>() || s.Meets([](const Species& species) {
                return std::ranges::count(species.attacks, "death-blast", &NaturalAttack::kind) > 0;
              }));
     }},
    {{"dressing",
      "A monster that has changed doesn't put on what it carries, though in this game it would on "
      "its next move."},
     [](const Survey& s) {
       const auto wearable = [&](const Item& item) {
         return item.slot == Slot::kNone && !item.dropped &&
                s.ruleset[item.type].slot != Slot::kNone;
       };
       return !s.ruleset.monsters.dressing.follows_changes &&
              s.Does<PolymorphMonster, ZapPiles, Wait>() &&
              std::ranges::any_of(s.world.monster_items, wearable);
     }},
    {{"glass",
      "A glass golem leaves only worthless glass, though in xNetHack the pieces can be other "
      "things of glass."},
     [](const Survey& s) {
       return s.ruleset.items.have_own_materials && s.Does<HurtMonster, Strike, BreakWand>() &&
              s.Meets([&](const Species& species) {
                return &species == &s.ruleset[s.ruleset.known_species.glass_golem];
              });
     }},
    {{"high scores", "A doppelganger copies no hero from the high scores."},
     [](const Survey& s) {
       return s.ruleset.monsters.nasties_step_down && s.Does<PolymorphMonster, ZapPiles, Wait>() &&
              std::ranges::count(s.world.monsters, s.ruleset.known_species.doppelganger,
                                 &Monster::true_species) > 0;
     }},
    {{"groups", "A monster that rises in place of a genocided golem comes without its group."},
     [](const Survey& s) {
       const auto is_gone = [&](uint16_t golem) {
         return s.world.genocided.Has(static_cast<SpeciesId>(golem));
       };
       return s.Does<ZapPiles>() && !s.world.genocided.empty() &&
              std::ranges::any_of(s.ruleset.lotteries.golems, [&](const Lottery& golems) {
                return std::ranges::any_of(golems.tickets(), is_gone);
              });
     }},
    {{"crashes",
      "The real game can crash here, over a hated silver weapon or a worn amulet that turns into "
      "an amulet of change. The rules go on as it meant to."},
     MayCrashTheGame},
};

}  // namespace

bool MealHasOtherEffects(const Survey& s) {
  const auto is_unmodelled = [&](const Item& item) {
    const ObjectType& type = s.ruleset[item.type];
    const bool jewellery = type.Is(ObjectClass::kRing) || type.Is(ObjectClass::kAmulet);
    return item.type != s.objects.corpse && item.type != s.objects.royal_jelly && !jewellery;
  };
  return s.Handles<Eat>(is_unmodelled) || s.EatsMeat([&](const Species& meat) {
    return meat.traits.HasAny({Trait::kOwnAfterEffect, Trait::kDomestic, Trait::kWere}) ||
           (s.ruleset.hero.meals.magic_conveys_energy && IsSpellcaster(meat));
  });
}

std::vector<Omission> AllOmissions() {
  std::vector<Omission> all;
  for (const ListedOmission& listed : kOmissions) all.push_back(listed.omission);
  return all;
}

std::vector<Omission> OmissionsIn(const Situation& situation) {
  std::vector<Omission> bearing;
  if (situation.actions.empty() || situation.world.hero.dead) return bearing;
  const Survey survey(situation);
  for (const ListedOmission& listed : kOmissions) {
    if (listed.bears(survey)) bearing.push_back(listed.omission);
  }
  return bearing;
}

}  // namespace polyrules
