#include "server/api/read/actions.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/str_join.h"
#include "core/text/answer.h"
#include "server/api/json/names.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {
namespace {

// Reading an answer searches the species, so those beyond one prompt's are bounded in all.
constexpr int kFreeAnswers = 5;
constexpr uint64_t kMostAnswers = 1000;
constexpr size_t kLongestAnswer = 255;
constexpr size_t kMostGolemsOfZap = 7;

class ActionReader {
 public:
  ActionReader(std::span<const Item> carried, Reader& reader)
      : carried_(carried),
        reader_(reader),
        ruleset_(reader.ruleset()),
        most_monsters_(reader.world.monsters.size()),
        turn_(reader.world.turn) {}

  Action Read(const v1::Action& action, const Path& at) {
    reader_.NoUnknownFields(action, at);
    const auto read = [&](const auto& message, const char* field) -> Action {
      reader_.NoUnknownFields(message, at(field));
      return Read(message, at(field));
    };
    using enum v1::Action::KindCase;
    switch (action.kind_case()) {
      case kZapPiles: return read(action.zap_piles(), "zap_piles");
      case kDip: return read(action.dip(), "dip");
      case kPolymorphSelf: return read(action.polymorph_self(), "polymorph_self");
      case kYoupoly: return read(action.youpoly(), "youpoly");
      case kPolymorphMonster: return read(action.polymorph_monster(), "polymorph_monster");
      case kWait: return read(action.wait(), "wait");
      case kHurtHero: return read(action.hurt_hero(), "hurt_hero");
      case kKillHero: return read(action.kill_hero(), "kill_hero");
      case kHurtMonster: return read(action.hurt_monster(), "hurt_monster");
      case kStoneMonster: return read(action.stone_monster(), "stone_monster");
      case kStoneToFlesh: return read(action.stone_to_flesh(), "stone_to_flesh");
      case kWear: return read(action.wear(), "wear");
      case kRemove: return read(action.remove(), "remove");
      case kGenocide: return read(action.genocide(), "genocide");
      case kPray: return read(action.pray(), "pray");
      case kEat: return read(action.eat(), "eat");
      case kLayEgg: return read(action.lay_egg(), "lay_egg");
      case kShedBall: return read(action.shed_ball(), "shed_ball");
      case kUseHorn: return read(action.use_horn(), "use_horn");
      case kAttack: return read(action.attack(), "attack");
      case kCureLycanthropy: return read(action.cure_lycanthropy(), "cure_lycanthropy");
      case kStrike: return read(action.strike(), "strike");
      case kBreakWand: return read(action.break_wand(), "break_wand");
      case kDrop: return read(action.drop(), "drop");
      case KIND_NOT_SET: break;
    }
    reader_.Fail(at, "is empty, but needs one kind of action, such as zap_piles");
    return {};
  }

 private:
  Source ReadSource(v1::Source given, const Path& at, std::initializer_list<Source> taken) {
    const auto source = reader_.Enum<Source>(given, at);
    if (std::ranges::count(taken, source) == 0) {
      const auto spell = [](std::string* out, Source one) { *out += ShortName(ToSchema(one)); };
      reader_.Fail(at, "\"%s\" is not one of: %s", ShortName(given),
                   absl::StrJoin(taken, ", ", spell));
    }
    reader_.OnlyIfGameHas(source == Source::kGeneticEngineer,
                          ruleset_.bodies.engineer != Engineer::kAbsent, at, "genetic engineer");
    reader_.OnlyIfGameHas(source == Source::kAttack, ruleset_.hero.has_polymorph_attacks, at,
                          "attack that polymorphs");
    return source;
  }

  template <typename Message>
  Replies ReadReplies(const Message& message, const Path& at) {
    Replies replies{.decline = message.decline()};
    reader_.Limit(answers_ += std::max(message.answers_size() - kFreeAnswers, 0), at("answers"),
                  "answers", kMostAnswers);
    for (int i = 0; i < message.answers_size() && reader_.ok(); ++i) {
      reader_.Require(message.answers(i).size() <= kLongestAnswer, at("answers", i),
                      "is longer than the %d bytes that the prompt takes", kLongestAnswer);
      if (reader_.ok()) replies.answers.push_back(ReadAnswer(ruleset_, message.answers(i)));
    }
    return replies;
  }

  // An id need not exist, since an earlier call may have destroyed its item.
  ItemId ReadTarget(uint32_t index, uint32_t id, const Path& at) {
    reader_.Require(index == 0 || id == 0, at, "has both item and item_id");
    if (id != 0) return static_cast<ItemId>(id);
    reader_.Require(index < carried_.size(), at("item"),
                    "no stack %d in hero.carried, which has %d", index, carried_.size());
    return reader_.ok() ? carried_[index].id : ItemId::kNone;
  }

  void CheckJewellery(ItemId id, const Path& at) {
    const Item* item = reader_.world.hero.Find(id);
    if (item == nullptr) return;
    const ObjectType& type = ruleset_[item->type];
    reader_.Require(type.slot == Slot::kAmulet || type.slot == Slot::kRing, at,
                    "\"%s\" is not an amulet or ring", type.name);
  }

  template <typename Message>
  MonsterIndex ReadMonsterIndex(const Message& message, const Path& at) {
    reader_.Require(message.monster() < most_monsters_, at("monster"),
                    "no monster %d; by then there are at most %d", message.monster(),
                    most_monsters_);
    return message.monster();
  }

  int ReadAmount(int amount, const Path& at) {
    return reader_.Within(amount, 1, kLargestStat, at("amount"));
  }

  ZapPiles Read(const v1::ZapPiles& m, const Path& at) {
    const ZapPiles zap{ReadSource(m.source(), at("source"), {Source::kWand, Source::kSpell}),
                       reader_.Enum<Direction>(m.direction(), at("direction"))};
    const size_t on_line = reader_.world.piles.size() - 1;
    most_monsters_ += zap.direction == Direction::kLine ? std::min(on_line, kMostGolemsOfZap) : 1;
    return zap;
  }

  Dip Read(const v1::Dip& m, const Path& at) {
    return {ReadTarget(m.item(), m.item_id(), at), reader_.Enum<Potion>(m.potion(), at("potion"))};
  }

  PolymorphSelf Read(const v1::PolymorphSelf& m, const Path& at) {
    using enum Source;
    const Source source =
        ReadSource(m.source(), at("source"),
                   {kWand, kSpell, kPotion, kTrap, kSink, kCorpse, kGeneticEngineer, kThrownPotion,
                    kSinkQuaff, kPolymorphitis, kLycanthropy, kAtWill, kAttack});
    const auto buc = reader_.Enum<Buc>(m.buc(), at("buc"));
    reader_.Require(buc == Buc::kUncursed || source == kPotion, at("buc"),
                    "applies only to a quaffed potion");
    return {source, buc, ReadReplies(m, at)};
  }

  Youpoly Read(const v1::Youpoly& m, const Path& at) {
    reader_.OnlyIfGameHas(true, ruleset_.hero.has_youpoly, at, "such command");
    return {ReadReplies(m, at), m.decline_dragon()};
  }

  PolymorphMonster Read(const v1::PolymorphMonster& m, const Path& at) {
    using enum Source;
    const Source source = ReadSource(
        m.source(), at("source"),
        {kWand, kSpell, kPotion, kTrap, kCorpse, kGeneticEngineer, kDigestion, kTrapInPath});
    reader_.Require(!m.self_use() || source == kWand || source == kPotion || source == kTrap,
                    at("self_use"), "applies only to a wand, potion or trap");
    reader_.Require((!m.known_to_hero() && !m.leashed()) || source == kTrapInPath,
                    at(m.leashed() ? "leashed" : "known_to_hero"),
                    "applies only to a trap in path");
    return {source, ReadMonsterIndex(m, at), m.self_use(), m.known_to_hero(), m.leashed()};
  }

  Wait Read(const v1::Wait& m, const Path& at) {
    const int turns = m.has_turns() ? reader_.Within(m.turns(), 0, kLargestStat, at("turns")) : 1;
    turn_ += turns;
    reader_.Require(turn_ <= kLargestStat, at("turns"), "takes the turn counter past %d",
                    kLargestStat);
    return {turns, ReadReplies(m, at), m.exercise()};
  }

  HurtHero Read(const v1::HurtHero& m, const Path& at) {
    return {ReadAmount(m.amount(), at), reader_.Enum<Harm>(m.cause(), at("cause"))};
  }

  KillHero Read(const v1::KillHero& m, const Path& at) {
    return {reader_.Enum<Doom>(m.cause(), at("cause"))};
  }

  HurtMonster Read(const v1::HurtMonster& m, const Path& at) {
    return {ReadAmount(m.amount(), at), ReadMonsterIndex(m, at)};
  }

  StoneMonster Read(const v1::StoneMonster& m, const Path& at) { return {ReadMonsterIndex(m, at)}; }
  StoneToFlesh Read(const v1::StoneToFlesh& m, const Path& at) { return {ReadMonsterIndex(m, at)}; }

  Wear Read(const v1::Wear& m, const Path& at) {
    const ItemId item = ReadTarget(m.item(), m.item_id(), at);
    CheckJewellery(item, at(m.item_id() != 0 ? "item_id" : "item"));
    // It has the schema's own numbers.
    const auto hand = static_cast<Hand>(reader_.Enum(m.hand(), at("hand"), -1) + 1);
    return {item, hand};
  }

  Remove Read(const v1::Remove& m, const Path& at) {
    const Remove remove{reader_.Enum(m.slot(), at("slot"), Slot::kAmulet),
                        static_cast<ItemId>(m.item_id())};
    reader_.Require(m.slot() == v1::SLOT_UNSPECIFIED || m.item_id() == 0, at,
                    "has both slot and item_id");
    reader_.Require(remove.slot == Slot::kAmulet || remove.slot == Slot::kRing, at("slot"),
                    "only an amulet or ring can be removed");
    CheckJewellery(remove.item, at("item_id"));
    return remove;
  }

  Genocide Read(const v1::Genocide& m, const Path& at) {
    return {reader_.SpeciesNamed(m.species(), at("species"))};
  }

  Eat Read(const v1::Eat& m, const Path& at) {
    if (m.has_corpse()) {
      return {{}, reader_.SpeciesNamed(m.corpse(), at("corpse")), ReadReplies(m, at)};
    }
    return {ReadTarget(m.item(), m.item_id(), at), {}, ReadReplies(m, at)};
  }

  UseHorn Read(const v1::UseHorn& m, const Path& at) {
    if (!m.has_item() && m.item_id() == 0) return {};
    const ItemId id = ReadTarget(m.item(), m.item_id(), at);
    if (const Item* const item = reader_.world.hero.Find(id)) {
      reader_.Require(ruleset_[item->type].Is(ObjectClass::kTool),
                      at(m.item_id() != 0 ? "item_id" : "item"), "\"%s\" is not a unicorn horn",
                      ruleset_[item->type].name);
    }
    return {id};
  }

  Attack Read(const v1::Attack& m, const Path& at) {
    return {reader_.SpeciesOr(m.species(), at("species"), ruleset_.known_species.cockatrice)};
  }

  Strike Read(const v1::Strike& m, const Path& at) { return {ReadMonsterIndex(m, at)}; }

  BreakWand Read(const v1::BreakWand& m, const Path& at) {
    const auto first =
        std::ranges::find(carried_, ruleset_.known_objects.wand_of_polymorph, &Item::type);
    const bool is_named = m.has_item() || m.item_id() != 0;
    reader_.Require(is_named || first != carried_.end(), at,
                    "hero.carried has no wand of polymorph");
    const ItemId id = is_named || !reader_.ok() ? ReadTarget(m.item(), m.item_id(), at) : first->id;
    if (const Item* const item = reader_.world.hero.Find(id)) {
      reader_.Require(item->type == ruleset_.known_objects.wand_of_polymorph,
                      at(m.item_id() != 0 ? "item_id" : "item"),
                      "\"%s\" is not a wand of polymorph", ruleset_[item->type].name);
    }
    return {id, ReadReplies(m, at)};
  }

  Drop Read(const v1::Drop& m, const Path& at) {
    if (m.excess()) return {.excess = true};
    reader_.Require(!m.has_excess(), at("excess"), "can only be true");
    return {ReadTarget(m.item(), m.item_id(), at)};
  }

  static Pray Read(const v1::Pray& m, const Path&) { return {m.in_gehennom()}; }
  static LayEgg Read(const v1::LayEgg& m, const Path&) { return {m.under_water()}; }
  static ShedBall Read(const v1::ShedBall&, const Path&) { return {}; }
  static CureLycanthropy Read(const v1::CureLycanthropy& m, const Path&) {
    return {{.decline = m.decline()}};
  }

  std::span<const Item> carried_;
  Reader& reader_;
  const Ruleset& ruleset_;
  size_t most_monsters_;  // With every golem that the zaps so far could raise.
  int64_t turn_;
  uint64_t answers_ = 0;
};

}  // namespace

std::vector<Action> ReadActions(const google::protobuf::RepeatedPtrField<v1::Action>& messages,
                                const Path& at, std::span<const Item> carried, Reader& reader) {
  std::vector<Action> actions;
  actions.reserve(messages.size());
  ActionReader action_reader(carried, reader);
  for (int i = 0; i < messages.size() && reader.ok(); ++i) {
    actions.push_back(action_reader.Read(messages[i], at("actions", i)));
  }
  return actions;
}

}  // namespace polyrules::api
