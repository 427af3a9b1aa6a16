#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "core/catalog/ruleset.h"
#include "core/chance/dice.h"
#include "polyrules/v1/trainer.pb.h"
#include "server/api/call.h"

namespace polyrules::trainer {

// A drill under way. It is rebuilt for each call, from its seed and the answers so far.
class Drill {
 public:
  virtual ~Drill() = default;

  virtual bool is_over() const = 0;

  // Works out the odds of the position, and of the answer to it, if there is one. That is the dear
  // step, and the rest need it done. A bad answer is an error of the field "answer".
  virtual absl::Status Assess(const std::string* answer) = 0;
  // As in Score.
  virtual double par() const = 0;
  virtual double points() const = 0;
  virtual v1::DrillQuestion Question() const = 0;
  // Plays the answer that was assessed, and moves on. It fills in all of `grade` but the question,
  // the answer and the luck.
  virtual absl::Status Play(v1::GradedAnswer& grade) = 0;

  virtual std::vector<std::string> Assumptions() const = 0;
  virtual std::vector<v1::DrillStack> FinalPack() const { return {}; }
};

// The call must outlive the drill.
absl::StatusOr<std::unique_ptr<Drill>> DealPolypile(const Ruleset& ruleset, uint64_t seed,
                                                    const api::Call& call);
absl::StatusOr<std::unique_ptr<Drill>> DealForms(const Ruleset& ruleset, uint64_t seed,
                                                 const api::Call& call);

// Apart from those that play the answers, which are the seed's first trials.
inline Dice DealingDice(uint64_t seed, uint32_t round = 0) {
  constexpr uint64_t kFirstTrial = uint64_t{1} << 32;
  return {seed, kFirstTrial + round};
}

// Removes a random one.
template <typename T>
T TakeOne(std::vector<T>& choices, Dice& dice) {
  const auto drawn = choices.begin() + dice.Between(0, static_cast<int>(choices.size()) - 1);
  T taken = *drawn;
  choices.erase(drawn);
  return taken;
}

}  // namespace polyrules::trainer
