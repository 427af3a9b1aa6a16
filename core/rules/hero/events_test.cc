#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "testing/random_scenario.h"

namespace polyrules {
namespace {

// A client that knows the schema and nothing of the rules. It leaves containers' contents alone.
class Client {
 public:
  explicit Client(const v1::Scenario& start) : hero_(start.hero()), conducts_(start.conducts()) {
    for (const v1::Item& item : hero_.worn()) pack_[item.id()] = {item, Place::kWorn};
    for (const v1::Item& item : hero_.carried()) pack_[item.id()] = {item, Place::kCarried};
    if (hero_.has_wielded()) pack_[hero_.wielded().id()] = {hero_.wielded(), Place::kWielded};
    if (hero_.has_offhand()) pack_[hero_.offhand().id()] = {hero_.offhand(), Place::kOffhand};
    if (!hero_.has_peak_level()) hero_.set_peak_level(hero_.level());
    for (const v1::Countdown& countdown : hero_.countdowns())
      afflictions_[countdown.affliction()] = countdown.turns_left();
    for (const std::string& species : hero_.eaten()) ++eaten_[species];
    intrinsics_.insert(hero_.intrinsics().begin(), hero_.intrinsics().end());
    for (const v1::ArmorBonus& bonus : hero_.armor_bonuses())
      armor_bonuses_[bonus.species()] = bonus.bonus();
    hero_.clear_armor_bonuses();
    hero_.mutable_exercise();
    hero_.clear_worn();
    hero_.clear_carried();
    hero_.clear_wielded();
    hero_.clear_offhand();
    hero_.clear_countdowns();
    hero_.clear_eaten();
    hero_.clear_intrinsics();
  }

  void Follow(const v1::Event& event) {
    using enum v1::Event::KindCase;
    switch (event.kind_case()) {
      case kStatChanged: return Follow(event.stat_changed());
      case kGenderChanged: return Follow(event.gender_changed());
      case kIntrinsicChanged: return Follow(event.intrinsic_changed());
      case kLycanthropyChanged: return Follow(event.lycanthropy_changed());
      case kConductBroken: return Follow(event.conduct_broken());
      case kBondsSlipped: return Follow(event.bonds_slipped());
      case kItemMoved: return Follow(event.item_moved());
      case kTurnsPassed: return Follow(event.turns_passed());
      case kItemTransformed: return Replace(event.item_transformed().result());
      case kItemAltered: return Follow(event.item_altered());
      case kFormTaken: return hero_.mutable_form()->CopyFrom(event.form_taken().form());
      case kCircumstanceChanged: return Follow(event.circumstance_changed());
      case kAlignmentChanged: return Follow(event.alignment_changed());
      case kArmorBonusChanged:
        armor_bonuses_[event.armor_bonus_changed().total().species()] =
            event.armor_bonus_changed().total().bonus();
        break;
      case kFormEnded: return hero_.clear_form();
      case kDueChangeSet: return hero_.set_due_change(event.due_change_set().change());
      case kHeroDied: return hero_.set_dead(true);
      case kAfflictionChanged:
        afflictions_[event.affliction_changed().affliction()] =
            event.affliction_changed().turns_left();
        break;
      case kSpeciesEaten: {
        int& times = eaten_[event.species_eaten().species()];
        times = std::min(times + 1, 255);
        break;
      }
      case kLifeSaved:
        if (event.life_saved().saviour() == v1::CAUSE_REPRIEVE) hero_.set_reprieve_used(true);
        break;
      default: break;
    }
  }

  // All that it knows, a line for each fact.
  std::string Knowledge() const {
    std::string all = hero_.DebugString() + conducts_.DebugString();
    for (auto [id, held] : pack_) {
      held.item.clear_contents();
      absl::StrAppend(&all, "place ", Index(held.place), " ", held.item.ShortDebugString(), "\n");
    }
    for (const auto& [affliction, turns] : afflictions_) {
      if (turns > 0) absl::StrAppend(&all, v1::Affliction_Name(affliction), " ", turns, "\n");
    }
    for (const auto& [species, times] : eaten_) absl::StrAppend(&all, species, " ", times, "\n");
    for (const auto& [body, bonus] : armor_bonuses_) {
      if (bonus != 0) absl::StrAppend(&all, "armour of ", body, " ", bonus, "\n");
    }
    for (const int intrinsic : intrinsics_)
      absl::StrAppend(&all, v1::Intrinsic_Name(intrinsic), "\n");
    return all;
  }

 private:
  enum class Place { kWorn, kWielded, kOffhand, kCarried };
  struct Held {
    v1::Item item;
    Place place;
  };

  static void SetField(google::protobuf::Message& message, const std::string& name, int value) {
    const auto* const field = message.GetDescriptor()->FindFieldByName(name);
    ASSERT_NE(field, nullptr) << name;
    message.GetReflection()->SetInt32(&message, field, value);
  }

  // A stat is named after its field.
  template <typename Message>
  static void SetInBody(Message& body, const std::string& name, const v1::StatChanged& change) {
    if (change.stat() <= v1::STAT_MAX_HP) return SetField(body, name, change.value());
    SetField(
        name.starts_with("peak_") ? *body.mutable_peak_attributes() : *body.mutable_attributes(),
        name.substr(name.size() - 3), change.value());
  }

  void Follow(const v1::StatChanged& change) {
    const std::string name = absl::AsciiStrToLower(v1::Stat_Name(change.stat()).substr(5));
    if (change.stat() == v1::STAT_FORM_TURNS) {
      hero_.mutable_form()->set_turns_left(change.value());
    } else if (change.stat() >= v1::STAT_STR_EXERCISE && change.stat() <= v1::STAT_WIS_EXERCISE) {
      SetField(*hero_.mutable_exercise(), name.substr(0, 3), change.value());
    } else if (change.stat() > v1::STAT_PEAK_CHA) {
      SetField(hero_, name, change.value());
    } else if (change.body() == v1::BODY_FORM) {
      SetInBody(*hero_.mutable_form(), name, change);
    } else {
      SetInBody(hero_, name, change);
    }
  }

  void Follow(const v1::CircumstanceChanged& change) {
    const std::string name =
        absl::AsciiStrToLower(v1::Circumstance_Name(change.circumstance()).substr(13));
    v1::Hero::GetReflection()->SetBool(&hero_, v1::Hero::descriptor()->FindFieldByName(name),
                                       change.holds());
  }

  void Follow(const v1::AlignmentChanged& change) {
    if (hero_.alignment() != v1::ALIGNMENT_NEUTRAL) return;
    hero_.set_helm_alignment(change.alignment() == v1::ALIGNMENT_NEUTRAL ? v1::ALIGNMENT_UNSPECIFIED
                                                                         : change.alignment());
  }

  void Follow(const v1::GenderChanged& change) {
    change.body() == v1::BODY_FORM ? hero_.mutable_form()->set_gender(change.gender())
                                   : hero_.set_gender(change.gender());
  }

  void Follow(const v1::IntrinsicChanged& change) {
    intrinsics_.erase(change.intrinsic());
    if (change.gained()) intrinsics_.insert(change.intrinsic());
  }

  void Follow(const v1::LycanthropyChanged& change) {
    hero_.set_lycanthropy(change.species());
    hero_.set_lycanthropy_from_bite(false);
  }

  void Follow(const v1::ConductBroken& broken) {
    broken.conduct() == v1::CONDUCT_POLYPILELESS ? conducts_.set_polypileless(false)
                                                 : conducts_.set_polyselfless(false);
  }

  void Follow(const v1::BondsSlipped& slip) {
    if (slip.restraint() != v1::RESTRAINT_UNSPECIFIED) hero_.clear_restraint();
    if (!slip.ball_and_chain()) return;
    for (auto& [id, held] : pack_) held.item.set_chained(false);
  }

  void Follow(const v1::ItemMoved& move) {
    const auto found = pack_.find(move.item().id());
    if (found == pack_.end()) return;
    if (move.fate() == v1::FATE_DROPPED || move.fate() == v1::FATE_DESTROYED) {
      pack_.erase(found);
    } else {
      found->second.place = move.fate() == v1::FATE_CARRIED ? Place::kCarried : Place::kWorn;
      found->second.item.set_merged(move.fate() == v1::FATE_MERGED);
      found->second.item.set_hand(move.hand());
    }
  }

  void Follow(const v1::TurnsPassed& passed) {
    for (auto& [id, held] : pack_) {
      if (held.item.has_turns_left())
        held.item.set_turns_left(std::max(0, held.item.turns_left() - passed.turns()));
    }
  }

  // Only TurnsPassed runs a hazy item's timer down, even if the item is altered during the wait.
  void Follow(const v1::ItemAltered& altered) {
    v1::Item item = altered.result();
    if (item.has_turns_left() && pack_.contains(item.id())) {
      item.set_turns_left(pack_[item.id()].item.turns_left());
    }
    Replace(item);
  }

  void Replace(const v1::Item& item) {
    if (const auto found = pack_.find(item.id()); found != pack_.end()) found->second.item = item;
  }

  v1::Hero hero_;
  v1::Conducts conducts_;
  std::map<uint32_t, Held> pack_;
  std::map<v1::Affliction, int> afflictions_;
  std::map<std::string, int> eaten_;
  std::map<std::string, int> armor_bonuses_;
  std::set<int> intrinsics_;
};

TEST(Events, AClientRebuildsTheHeroFromThemAlone) {
  std::set<int> kinds;
  for (int seed = 0; seed < 6000; ++seed) {
    const v1::Scenario start = RandomScenario(seed);
    const v1::ApplyResponse response = Applied(start, seed, /*events=*/true);
    Client client(start);
    for (const v1::Event& event : response.events()) {
      client.Follow(event);
      kinds.insert(event.kind_case());
    }
    ASSERT_EQ(client.Knowledge(), Client(response.end_state()).Knowledge())
        << seed << api::WriteJson(start);
  }
  using enum v1::Event::KindCase;
  for (const int kind :
       {kStatChanged,     kGenderChanged,     kIntrinsicChanged,  kLycanthropyChanged,
        kConductBroken,   kBondsSlipped,      kItemMoved,         kItemTransformed,
        kItemAltered,     kFormTaken,         kFormEnded,         kDueChangeSet,
        kHeroDied,        kAfflictionChanged, kSpeciesEaten,      kLifeSaved,
        kArtifactBlasted, kAlignmentChanged,  kArmorBonusChanged, kCircumstanceChanged})
    EXPECT_TRUE(kinds.contains(kind)) << "no scenario had an event of kind " << kind;
}

}  // namespace
}  // namespace polyrules
