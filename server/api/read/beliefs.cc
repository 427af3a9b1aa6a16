#include "server/api/read/beliefs.h"

#include <algorithm>

#include "core/rules/item/generation.h"
#include "core/rules/item/price.h"
#include "core/text/label.h"
#include "core/text/lexicon.h"

namespace polyrules::api {
namespace {

// Removes those that pass the test, unless all do. Returns whether it removed any.
template <typename Test>
bool LeaveOut(std::vector<ObjectId>& types, Test test) {
  return !std::ranges::all_of(types, test) && std::erase_if(types, test) > 0;
}

}  // namespace

Beliefs::Beliefs(const v1::Scenario& message, const Path& at, Reader& reader)
    : message_(message), reader_(reader), ruleset_(reader.ruleset()) {
  for (int i = 0; i < message.identified_size() && reader.ok(); ++i) {
    const ObjectId type = reader.ObjectNamed(message.identified(i), at("identified", i));
    if (identified_.insert(type).second) reader.notes.knowledge.identified.push_back(type);
  }
  reader.Limit(message.discoveries_size(), at("discoveries"), "stacks", reader.limits.stacks);
  for (int i = 0; i < message.discoveries_size() && reader.ok(); ++i)
    ReadDiscovery(message.discoveries(i), at("discoveries", i));
}

void Beliefs::ReadDiscovery(const v1::Discovery& message, const Path& at) {
  reader_.NoUnknownFields(message, at);
  const ObjectId type = reader_.ObjectOr(message.name(), at("name"));
  const ObjectClass object_class = ruleset_[type].object_class;
  reader_.Require(!IsBlank(message.appearance()), at("appearance"), "is missing");
  if (!reader_.ok()) return;
  const absl::StatusOr<ItemLine> look =
      ReadAppearance(ruleset_, message.appearance(),
                     type == ObjectId::kNone ? std::nullopt : std::optional(object_class));
  if (!look.ok()) return reader_.Fail(at("appearance"), "%s", look.status().message());
  reader_.notes.knowledge.discoveries.push_back(message);
  if (type == ObjectId::kNone) return;
  reader_.Require(std::ranges::count(look->candidates, type) > 0, at, "\"%s\" never looks %s",
                  ruleset_[type].name, Quote(message.appearance()));
  identified_.insert(type);
  if (!look->look_is_shuffled) return;
  const auto [place, is_new] = type_of_look_.try_emplace({object_class, look->appearance}, type);
  reader_.Require(place->second == type, at("appearance"), "\"%s\" has that look already",
                  ruleset_[place->second].name);
}

int Beliefs::Frequency(ObjectId type) const {
  if (!ruleset_[type].Is(ObjectClass::kGem)) return ruleset_[type].frequency;
  return static_cast<int>(
      std::ranges::count(TypesOf(ObjectClass::kGem, reader_.world), Index(type)));
}

std::map<ObjectId, int> Beliefs::FitsOfPrices(std::span<const UnresolvedItem* const> stacks,
                                              Belief& belief) const {
  const v1::Hero& hero = message_.hero();
  const auto is_glass = [&](ObjectId id) {
    return ruleset_[id].Is(ObjectClass::kGem) && ruleset_[id].material == Material::kGlass;
  };
  std::map<ObjectId, int> fits;
  // A shopkeeper asks as much for glass as for a gem.
  if (std::ranges::any_of(belief.types, is_glass)) return fits;
  for (const UnresolvedItem* const stack : stacks) {
    if (stack->price == 0) continue;
    const AskingPrice asked{stack->price, stack->shows_enchantment, hero.attributes().has_cha(),
                            !IsBlank(hero.role())};
    std::map<ObjectId, int> own;
    for (const Item& item : stack->candidates)
      own[item.type] = FitOfPrice(reader_.world, item, asked);
    const auto is_ruled_out = [&](ObjectId id) { return own[id] == 0; };
    if (std::ranges::all_of(belief.types, is_ruled_out)) {
      belief.assumptions.push_back(
          absl::StrFormat("%s has a price, %d, that fits none of its types, and is left out.",
                          stack->subject, stack->price));
      continue;
    }
    if (std::erase_if(belief.types, is_ruled_out) > 0) {
      belief.assumptions.emplace_back(
          asked.knows_charisma ? "A shop's price narrows an item's types. The shopkeeper is calm."
                               : "A shop's price narrows an item's types, less so without Cha. The "
                                 "shopkeeper is calm.");
    }
    if (fits.empty()) fits = std::move(own);
  }
  return fits;
}

void Beliefs::BelieveLabel(const UnresolvedItem& stack, Belief& belief) {
  if (message_.ignore_labels() || belief.types.size() == 1) return;
  const ObjectId type = TypeSpeltBy(ruleset_, stack.called, belief.types);
  // Two labels can't both be right.
  if (type == ObjectId::kNone ||
      label_of_type_.try_emplace(type, stack.subject).first->second != stack.subject)
    return;
  belief.types = {type};
  belief.is_labelled = true;
}

Belief Beliefs::About(std::span<const UnresolvedItem* const> stacks, std::vector<ObjectId> types,
                      const Path& at) {
  const UnresolvedItem& first = *stacks.front();
  Belief belief{std::move(types)};
  std::map<ObjectId, int> fits;
  const auto known = type_of_look_.find({ruleset_[belief.types[0]].object_class, first.appearance});
  if (known != type_of_look_.end() && std::ranges::count(belief.types, known->second) > 0) {
    belief.types = {known->second};
  } else if (first.candidates.size() > 1) {
    std::erase_if(belief.types, [&](ObjectId id) { return identified_.contains(id); });
    reader_.Require(!belief.types.empty(), at, "every type that it could be is in identified");
    if (belief.types.empty()) return belief;
    if (LeaveOut(belief.types, [&](ObjectId id) {
          return named_.contains(id) && !ruleset_[id].appearance.empty();
        })) {
      belief.assumptions.emplace_back(
          "A type that the scenario names is identified, so no unidentified item is of it.");
    }
    fits = FitsOfPrices(stacks, belief);
    BelieveLabel(first, belief);
    LeaveOut(belief.types, [&](ObjectId id) { return Frequency(id) == 0; });
  }
  // Types that the game never makes are left only if there are no others.
  belief.is_ever_made = Frequency(belief.types[0]) > 0;
  for (const ObjectId type : belief.types)
    belief.weights.push_back(std::max(Frequency(type), 1) * (fits.empty() ? 1 : fits[type]));
  return belief;
}

}  // namespace polyrules::api
