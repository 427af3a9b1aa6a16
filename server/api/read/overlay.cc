#include "server/api/read/overlay.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "core/catalog/names.h"
#include "server/api/read/attributes.h"
#include "server/api/read/hero.h"
#include "server/api/read/repeated.h"

namespace polyrules::api {
namespace {

template <typename Body>
void MakeRoomInBody(const Body& over, Body& base) {
  if (over.has_hp() && base.has_max_hp()) base.set_max_hp(std::max(base.max_hp(), over.hp()));
  if (over.has_max_hp() && base.has_hp()) base.set_hp(std::min(base.hp(), over.max_hp()));
  const ShownAttributes values = GivenIn(over.attributes());
  const ShownAttributes peaks = GivenIn(base.peak_attributes());
  for (size_t i = 0; i < values.size(); ++i) {
    if (peaks[i] && values[i] > peaks[i])
      Set(static_cast<Attribute>(i), values[i].value_or(0), *base.mutable_peak_attributes());
  }
}

void MakeRoomInHero(const v1::Hero& over, v1::Hero& base) {
  MakeRoomInBody(over, base);
  if (over.has_form() && base.has_form()) MakeRoomInBody(over.form(), *base.mutable_form());
  if (over.has_level() && base.has_peak_level())
    base.set_peak_level(std::max(base.peak_level(), over.level()));
  if (over.has_hp() || over.has_max_hp()) base.clear_hp_before_damage();
  if (over.has_max_hp() && over.max_hp() != base.max_hp()) base.clear_hp_from_levels();
  if (over.has_max_energy() && over.max_energy() != base.max_energy())
    base.clear_energy_from_levels();
  if (over.has_energy() && base.has_max_energy())
    base.set_max_energy(std::max(base.max_energy(), over.energy()));
  if (over.has_max_energy() && base.has_energy())
    base.set_energy(std::min(base.energy(), over.max_energy()));
  if (over.luck() != 0 || over.has_luck_range()) {
    base.clear_luck();
    base.clear_luck_range();
  }
  absl::flat_hash_set<int> timed;
  for (const v1::Countdown& countdown : over.countdowns()) timed.insert(countdown.affliction());
  EraseIf(*base.mutable_afflictions(), [&](int affliction) { return timed.contains(affliction); });
}

}  // namespace

void Overlay(const v1::Scenario& over, v1::Scenario& base) {
  if (over.has_hero()) MakeRoomInHero(over.hero(), *base.mutable_hero());
  absl::flat_hash_set<std::string> shuffled;
  for (const v1::ShuffledMaterial& material : over.shuffled_materials())
    shuffled.insert(Fold(material.name()));
  EraseIf(*base.mutable_shuffled_materials(),
          [&](const v1::ShuffledMaterial& old) { return shuffled.contains(Fold(old.name())); });
  if (!over.actions().empty()) base.clear_actions();
  base.MergeFrom(over);
  // Text that is yet to be read may give the maximum.
  if (!over.has_hero() || (!base.text().empty() && over.text().empty())) return;
  v1::Hero& hero = *base.mutable_hero();
  if (!hero.has_max_hp() && hero.hp() > kDefaultHeroHp) hero.set_max_hp(hero.hp());
  if (!hero.has_max_energy() && hero.energy() > kDefaultEnergy) hero.set_max_energy(hero.energy());
}

}  // namespace polyrules::api
