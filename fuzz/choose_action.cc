#include "fuzz/choose_action.h"

#include <algorithm>

#include "core/rules/hero/equipment.h"
#include "testing/favourites.h"

namespace polyrules::fuzz {
namespace {

class ActionChooser {
 public:
  ActionChooser(const World& world, Input& input)
      : world_(world),
        input_(input),
        hero_(world.hero),
        ruleset_(*world.ruleset),
        favourites_(Favourites::Of(ruleset_)) {}

  Action Choose() {
    switch (input_.Between(0, 21)) {
      case 0:
      case 1: return Zap();
      case 2:
      case 3: return Dip{AnyItem(), input_.OneIn(4) ? Potion::kRestoreAbility : Potion::kPolymorph};
      case 4:
      case 5:
      case 6: return OnHero();
      case 7:
        return ruleset_.hero.has_youpoly ? Action(Youpoly{AnyReplies(), input_.OneIn(4)})
                                         : OnHero();
      case 8:
      case 9:
        return Wait{input_.OneIn(40) ? input_.Between(0, 2100)
                                     : input_.Between(1, input_.Pick({3, 10, 30})),
                    AnyReplies(), input_.OneIn(3)};
      case 10:
      case 11: return world_.monsters.empty() ? OfTheBody() : OnMonster();
      case 12: return AgainstMonster();
      case 13: return AgainstHero();
      case 14: return WithJewellery();
      case 15:
      case 16:
      case 17: return world_.monsters.empty() && !input_.OneIn(8) ? OnHero() : Strike{AnyMonster()};
      case 18: return WithPack();
      default: return OfTheBody();
    }
  }

 private:
  // Now and then it is one that doesn't exist.
  ItemId AnyItem() {
    const size_t index = input_.Between(0, static_cast<int>(hero_.pack.size()));
    return index < hero_.pack.size() ? hero_.pack[index].id
                                     : static_cast<ItemId>(Index(world_.last_id) + 1);
  }

  template <typename Test>
  ItemId ItemWhere(Test test) {
    std::vector<ItemId> ids;
    for (const Item& item : hero_.pack) {
      if (test(ruleset_[item.type])) ids.push_back(item.id);
    }
    return ids.empty() ? static_cast<ItemId>(Index(world_.last_id) + 1) : input_.Pick(ids);
  }

  MonsterIndex AnyMonster() {
    const int count = static_cast<int>(world_.monsters.size());
    return input_.Between(0, count == 0 || input_.OneIn(16) ? count : count - 1);
  }

  // Half the time, one that has a part in this world.
  SpeciesId AnySpecies() {
    if (input_.OneIn(2)) return favourites_.AnySpecies(input_);
    const KnownSpecies& known = ruleset_.known_species;
    const Item* suit = hero_.Worn(input_.Pick({Slot::kSuit, Slot::kSuit, Slot::kCloak}));
    const Monster monster = world_.monsters.empty() ? Monster() : input_.Pick(world_.monsters);
    const SpeciesId id = input_.Pick(
        {hero_.role->species, hero_.race->species, hero_.form_species(), hero_.form_species(),
         hero_.form ? hero_.form->vampire_species : known.human, hero_.beast,
         ruleset_[hero_.beast].other_variant,
         hero_.eaten.empty() ? known.human : input_.Pick(hero_.eaten).first,
         suit != nullptr ? DragonOf(ruleset_, *suit) : known.human, monster.species,
         monster.true_species, known.green_slime, known.wolf, known.fog_cloud, known.vampire_bat});
    return id == SpeciesId::kNone ? favourites_.AnySpecies(input_) : id;
  }

  Answer AnyAnswer() {
    using enum Answer::Kind;
    const PromptRules& prompt = ruleset_.hero.prompt;
    const Answer::Kind kind =
        input_.OneIn(4) ? input_.Pick({kNothing, kRandom, kCancel, kClass, kClass}) : kSpecies;
    if (kind == kSpecies) {
      const SpeciesId id = AnySpecies();
      const bool unnameable =
          ruleset_[id].Is(Trait::kHumanVariant) &&
          std::ranges::count(ruleset_.aliases, id, &std::pair<std::string, SpeciesId>::second) == 0;
      return {kSpecies, unnameable ? ruleset_[id].other_variant : id};
    }
    if (!prompt.is_versatile) return {kNothing};
    if (kind != kClass) return {kind};
    return {.kind = kClass,
            .symbol = input_.Pick({input_.Pick(ruleset_.class_descriptions).first, kDragonClass,
                                   kLichClass, '@', '&'})};
  }

  Replies AnyReplies() {
    Replies replies{.decline = input_.OneIn(6)};
    replies.answers.resize(input_.Pick({0, 1, 1, 1, 2, 5}));
    for (Answer& answer : replies.answers) answer = AnyAnswer();
    return replies;
  }

  Source IfGameHas(Source source) const {
    const bool lacked =
        (source == Source::kGeneticEngineer && ruleset_.bodies.engineer == Engineer::kAbsent) ||
        (source == Source::kAttack && !ruleset_.hero.has_polymorph_attacks);
    return lacked ? Source::kWand : source;
  }

  // Around the last hit point.
  int Damage(int hp) {
    return std::clamp(input_.Pick({1, hp - 1, hp, hp, hp + 1, kLargestStat}), 1, kLargestStat);
  }

  Action Zap() {
    return ZapPiles{input_.UpTo(Source::kSpell),
                    input_.OneIn(2) ? Direction::kLine : input_.UpTo(Direction::kUp)};
  }

  Action OnHero() {
    const Source source =
        input_.OneIn(4) ? Source::kPotion : IfGameHas(input_.UpTo(Source::kAttack));
    return PolymorphSelf{source,
                         source == Source::kPotion ? input_.UpTo(Buc::kCursed) : Buc::kUncursed,
                         AnyReplies()};
  }

  Action OnMonster() {
    using enum Source;
    const Source source = IfGameHas(input_.Pick(
        {kWand, kSpell, kPotion, kTrap, kCorpse, kGeneticEngineer, kDigestion, kTrapInPath}));
    return PolymorphMonster{
        .source = source,
        .monster = AnyMonster(),
        .self_use = (source == kWand || source == kPotion || source == kTrap) && input_.OneIn(3),
        .known_to_hero = source == kTrapInPath && input_.OneIn(2),
        .leashed = source == kTrapInPath && input_.OneIn(2)};
  }

  Action AgainstMonster() {
    const MonsterIndex index = AnyMonster();
    const Monster monster = index < world_.monsters.size() ? world_.monsters[index] : Monster();
    if (monster.condition == Condition::kStatue || input_.OneIn(16)) return StoneToFlesh{index};
    return input_.OneIn(2) ? Action(StoneMonster{index}) : HurtMonster{Damage(monster.hp), index};
  }

  Action AgainstHero() {
    switch (input_.Between(0, 4)) {
      case 0: return KillHero{input_.UpTo(Doom::kBisection)};
      case 1:
      case 2: return Genocide{AnySpecies()};
      default: return HurtHero{Damage(hero_.body().hp), input_.UpTo(Harm::kOther)};
    }
  }

  Action WithJewellery() {
    const ItemId item = ItemWhere([](const ObjectType& type) {
      return type.slot == Slot::kAmulet || type.slot == Slot::kRing;
    });
    if (input_.OneIn(2)) return Wear{item, input_.UpTo(Hand::kLeft)};
    return input_.OneIn(2) ? Remove{.item = item}
                           : Remove{input_.Pick({Slot::kAmulet, Slot::kRing})};
  }

  Action WithPack() {
    const auto is_polymorph = [&](const ObjectType& type) {
      return &type == &ruleset_[ruleset_.known_objects.wand_of_polymorph];
    };
    const ItemId wand = ItemWhere(is_polymorph);
    if (wand <= world_.last_id || input_.OneIn(8)) return BreakWand{wand, AnyReplies()};
    return input_.OneIn(2) ? Drop{AnyItem()} : Drop{.excess = true};
  }

  Action Meal() {
    if (input_.OneIn(3)) return Eat{.corpse = AnySpecies(), .replies = AnyReplies()};
    const auto is_meal = [](const ObjectType& type) {
      return type.Is(ObjectClass::kFood) || type.slot == Slot::kAmulet || type.slot == Slot::kRing;
    };
    return Eat{.item = input_.OneIn(4) ? AnyItem() : ItemWhere(is_meal), .replies = AnyReplies()};
  }

  Action OfTheBody() {
    const Species& form = ruleset_[hero_.form_species()];
    if (input_.OneIn(2)) {
      if (form.Is(Trait::kMetallivore)) return Meal();
      if (form.Is(Trait::kUnicorn)) return UseHorn{};
      if (form.symbol == kNymphClass) return ShedBall{};
    }
    switch (input_.Between(0, 8)) {
      case 0: return LayEgg{input_.OneIn(2)};
      case 1: return ShedBall{};
      case 2:
        return UseHorn{input_.OneIn(2) ? ItemId::kNone : ItemWhere([](const ObjectType& type) {
          return type.Is(Tag::kWeaponTool);
        })};
      case 3:
        return Attack{input_.Pick({ruleset_.known_species.cockatrice, ruleset_.known_species.medusa,
                                   AnySpecies(), AnySpecies()})};
      case 4: return CureLycanthropy{{.decline = input_.OneIn(2)}};
      case 5:
      case 6: return Pray{input_.OneIn(4)};
      default: return Meal();
    }
  }

  const World& world_;
  Input& input_;
  const Hero& hero_;
  const Ruleset& ruleset_;
  const Favourites& favourites_;
};

}  // namespace

Action ChooseAction(const World& world, Input& input) {
  return ActionChooser(world, input).Choose();
}

}  // namespace polyrules::fuzz
