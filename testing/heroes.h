#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "core/chance/enumerator.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "testing/scenarios.h"
// Short ways to write a hero's scenario, and exact odds that don't branch on every number.

namespace polyrules {

inline constexpr std::string_view k34 = "nethack-3.4";
inline constexpr std::string_view k36 = "nethack-3.6";
inline constexpr std::string_view k50 = "nethack-5.0";
inline constexpr std::string_view kXNetHack = "xnethack";
inline constexpr std::string_view kSlashEm = "slashem";
inline constexpr std::string_view kSlashThem = "slashthem";

inline constexpr const char* kControl = R"("intrinsics": ["polymorph control"])";
inline constexpr const char* kWerewolf = R"("lycanthropy": "werewolf")";
inline constexpr const char* kZap = R"({"polymorph_self": {}})";

// Fields of an object, or members of a list, in JSON. Empty ones are left out.
template <typename... Parts>
std::string And(const Parts&... parts) {
  std::string all;
  for (const std::string_view part : {std::string_view(parts)...})
    absl::StrAppend(&all, all.empty() || part.empty() ? "" : ", ", std::string(part));
  return all;
}

inline std::string Scene(std::string_view game, const std::string& hero, const std::string& actions,
                         const std::string& setting = "") {
  return "{" +
         And(R"("ruleset": ")" + std::string(game) + '"', R"("hero": {)" + hero + "}",
             R"("actions": [)" + actions + "]", setting) +
         "}";
}

inline std::string As(const std::string& species, const std::string& more = "") {
  return R"("form": {)" + And(R"("species": ")" + species + '"', more) + "}";
}

template <typename... Names>
std::string Wearing(const Names&... names) {
  return R"("worn": [)" + And(R"({"name": ")" + std::string(names) + R"("})" ...) + "]";
}

inline std::string Naming(const std::string& answer, const std::string& more = "") {
  return R"({"polymorph_self": {)" + And(R"("answers": [")" + answer + R"("])", more) + "}}";
}

inline std::string From(const std::string& source, const std::string& more = "") {
  return R"({"polymorph_self": {)" + And(R"("source": ")" + source + '"', more) + "}}";
}

inline std::string Resting(int turns) {
  return absl::StrCat(R"({"wait": {"turns": )", turns, "}}");
}

// The branch in which each chance goes its likelier way, and each number is the highest.
inline Trial After(std::string_view game, const std::string& hero, const std::string& actions,
                   const std::string& setting = "") {
  return PlayScript(Scene(game, hero, actions, setting));
}

// Which rolls an enumeration follows both ways.
struct Forks {
  bool chances = true;   // And draws. Otherwise no chance comes up.
  bool numbers = false;  // Sums of dice, and ranges of up to 100.
  bool lowest = false;   // Whether any other number is its lowest, rather than its highest.
};

class ForkingChooser final : public Chooser {
 public:
  ForkingChooser(Dice& exact, Forks forks) : exact_(exact), forks_(forks) {}

  bool Happens(double probability) override {
    constexpr uint32_t kWays = 4'000'000'000;
    return forks_.chances &&
           exact_.Happens({static_cast<uint32_t>(std::llround(probability * kWays)), kWays});
  }
  int Between(int low, int high) override {
    if (forks_.numbers && high - low < 100) return exact_.Between(low, high);
    return forks_.lowest ? low : high;
  }
  int Sum(int count, int sides) override {
    return forks_.numbers ? exact_.Roll(count, sides) : Between(count, count * sides);
  }
  std::optional<int> Among(Tickets tickets, absl::FunctionRef<bool(int)> accept) override {
    return exact_.PickWhere<int>(tickets, accept);
  }
  Attempt FirstAccepted(int tries, absl::FunctionRef<Attempt()> draw) override {
    const Draw<int> last = exact_.FirstAccepted(tries, [&] {
      const Attempt attempt = draw();
      return Draw<int>{attempt.value, attempt.accepted};
    });
    return {last.value, last.accepted};
  }

 private:
  Dice& exact_;
  Forks forks_;
};

inline void ForEachBranch(const Scenario& scenario, Forks forks,
                          const std::function<void(const Trial&, double)>& visit) {
  Trial trial;
  const auto play = [&](Dice& exact) {
    ForkingChooser chooser(exact, forks);
    Dice dice(chooser);
    trial = PlayWith(scenario, dice);
  };
  EXPECT_TRUE(Enumerator(Details::All(), 1'000'000).Run(play, [&](double probability) {
    visit(trial, probability);
  })) << "too many branches";
}

// As Exact, but over chances and draws alone: a form's timer would multiply the branches by 500.
inline Distribution OddsOf(const std::string& scene, const Observation& observe) {
  Distribution odds;
  ForEachBranch(Given(scene), {},
                [&](const Trial& trial, double chance) { odds[observe(trial)] += chance; });
  return odds;
}

inline Distribution OddsOf(const std::string& scene, const char* tally) {
  return OddsOf(scene, [&](const Trial& trial) { return trial.Read(tally); });
}

template <typename Kind>
double OddsOfEvent(const std::string& scene) {
  return OddsOf(scene, [](const Trial& trial) { return trial.Had<Kind>() ? "yes" : "no"; })["yes"];
}

inline testing::Matcher<double> About(double odds) { return testing::DoubleNear(odds, 1e-8); }

inline testing::Matcher<Distribution> Are(const Distribution& expected) {
  std::vector<testing::Matcher<Distribution::value_type>> entries;
  for (const auto& [value, odds] : expected) entries.push_back(testing::Pair(value, About(odds)));
  return testing::ElementsAreArray(entries);
}

}  // namespace polyrules
