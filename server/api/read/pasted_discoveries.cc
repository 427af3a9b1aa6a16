#include "server/api/read/pasted_discoveries.h"

#include <algorithm>
#include <map>

#include "core/text/lexicon.h"
#include "server/api/read/repeated.h"
#include "server/api/schema_enums.h"

namespace polyrules::api {

void AddIdentified(const Ruleset& ruleset, ObjectId type, v1::Scenario& scenario) {
  const std::string name(ruleset[type].name);
  if (std::ranges::count(scenario.identified(), name) == 0) scenario.add_identified(name);
}

void WriteDiscoveries(const Screen& screen, v1::Scenario& scenario) {
  const Ruleset& ruleset = *screen.ruleset;
  // Of two lines on one look or type, the later counts.
  std::map<std::string, v1::Discovery> by_look;
  std::map<std::string, std::string> look_of_name;
  std::map<std::string, Material> materials;
  for (const Discovery& discovery : screen.discoveries) {
    const bool is_identified = discovery.type != ObjectId::kNone;
    if (is_identified) AddIdentified(ruleset, discovery.type, scenario);
    if (discovery.appearance.empty() || (!is_identified && discovery.called.empty())) continue;
    const auto look = ReadAppearance(ruleset, discovery.appearance, discovery.object_class);
    if (!look.ok() || !look->look_is_shuffled ||
        (is_identified && std::ranges::count(look->candidates, discovery.type) == 0))
      continue;
    const std::string phrase = LookPhrase(ruleset, *look);
    const std::string name(ruleset[discovery.type].name);
    if (is_identified) by_look.erase(std::exchange(look_of_name[name], phrase));
    v1::Discovery& written = by_look[phrase];
    written.set_name(name);
    written.set_appearance(is_identified ? look->appearance : phrase);
    written.set_called(discovery.called);
    const ObjectClass object_class = ruleset[discovery.type].object_class;
    if (is_identified && ruleset.shuffled_materials[Index(object_class)].Has(look->look_material))
      materials[name] = look->look_material;
  }

  EraseIf(*scenario.mutable_discoveries(), [&](const v1::Discovery& old) {
    if (old.name().empty()) return by_look.contains(old.appearance());
    const ObjectId type = ruleset.object_names.Find(old.name()).value_or(ObjectId::kNone);
    const auto look = ReadAppearance(ruleset, old.appearance(), ruleset[type].object_class);
    return look_of_name.contains(old.name()) ||
           (look.ok() && by_look.contains(LookPhrase(ruleset, *look)));
  });
  for (auto& [look, discovery] : by_look) *scenario.add_discoveries() = std::move(discovery);
  EraseIf(*scenario.mutable_shuffled_materials(),
          [&](const v1::ShuffledMaterial& old) { return materials.contains(old.name()); });
  for (const auto& [name, material] : materials) {
    v1::ShuffledMaterial& shuffled = *scenario.add_shuffled_materials();
    shuffled.set_name(name);
    shuffled.set_material(ToSchema(material));
  }
}

}  // namespace polyrules::api
