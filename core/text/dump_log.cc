#include "core/text/dump_log.h"

#include "core/text/phrase.h"
#include "core/text/remarks.h"
#include "core/text/scan.h"

namespace polyrules {
namespace {

// The log leaves out words that the look has: "mud boots [speed]", "red gem [worthless glass]".
bool IsShortFor(std::string_view key, const ObjectType& type) {
  if (key == "worthlessglass") return type.material == Material::kGlass;
  const std::string name = KeyOf(type.name);
  if (name.ends_with(key)) return true;
  Take(key, "of");
  return name.starts_with(key);
}

}  // namespace

Bracketed SplitBrackets(std::string_view text, ItemLine& line) {
  Bracketed parts;
  for (;;) {
    std::string_view outside = text;
    std::optional<std::string_view> inside = TakeFrom(outside, "[");
    if (!Trimmed(outside).empty()) {
      parts.seen += outside;
      parts.phrase.append(std::exchange(parts.revealed, "")).append(outside);
    }
    if (!inside) return parts;
    text = TakeFrom(*inside, "]").value_or("");
    std::string_view words = Trimmed(*inside);
    const size_t last = words.rfind(' ') + 1;
    if (ReadCharges(words.substr(last), line)) words = words.substr(0, last);
    parts.revealed.append(words).append(" ");
  }
}

bool Reveal(const Lexicon& lexicon, std::string_view revealed, ItemLine& line) {
  const Ruleset& ruleset = lexicon.ruleset();
  revealed = Trimmed(revealed);
  Take(revealed, "the ");
  const std::string key = KeyOf(revealed);
  if (key.empty() || key == "empty") return true;

  const std::string_view class_word =
      kObjectClassNames[Index(line.object_class.value_or(ObjectClass::kTool))];
  for (const std::string_view head : {std::string_view(), class_word, ruleset[line.type].name}) {
    const std::optional<ItemLine> noun = lexicon.Noun(KeyOf(head) + key);
    if (!noun || noun->type == ObjectId::kNone || noun->object_class != line.object_class) continue;
    Identify(*noun, line);
    return true;
  }

  // A name can be a look as well: "Amulet of Yendor [cheap plastic imitation]".
  std::vector<ObjectId> types = line.candidates;
  if (line.type != ObjectId::kNone) {
    types = {line.type};
    for (const ItemLine& look : lexicon.Looks(KeyOf(ruleset[line.type].name))) {
      if (look.object_class != line.object_class) continue;
      types = look.candidates;
      line.appearance = look.appearance;
    }
  }
  std::erase_if(types, [&](ObjectId type) { return !IsShortFor(key, ruleset[type]); });
  if (types.empty()) return false;
  if (types.size() == 1) {
    Identify({.type = types.front(), .object_class = line.object_class}, line);
  } else if (line.type == ObjectId::kNone) {
    line.candidates = std::move(types);
  }
  return true;
}

}  // namespace polyrules
