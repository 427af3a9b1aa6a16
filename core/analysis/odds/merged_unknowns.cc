#include "core/analysis/odds/merged_unknowns.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "core/analysis/draw_unknowns.h"

namespace polyrules {

class UnknownMerger {
 public:
  using Case = MergedUnknowns::Case;
  using Factor = MergedUnknowns::Factor;

  UnknownMerger(const Unknowns& unknowns, const World& start, const ImpressionOf& impression_of,
                BudgetedEnumerator& enumerator)
      : unknowns_(unknowns), start_(start), impression_of_(impression_of), enumerator_(enumerator) {
    for (const UnknownBlessing& blessing : unknowns.blessings) {
      forms_[blessing.place].blessing_is_unknown = true;
    }
  }

  std::optional<std::vector<Factor>> Merge() && {
    for (std::span<const UnknownType> left = unknowns_.types; !left.empty();) {
      size_t count = 1;
      while (left[0].shuffle && count < left.size() && left[count].shuffle == left[0].shuffle)
        ++count;
      if (!AddTypes(left.first(count))) return std::nullopt;
      left = left.subspan(count);
    }
    for (const UnknownBlessing& blessing : unknowns_.blessings) AddBlessing(blessing);
    if (const std::optional<Range> luck = unknowns_.luck) {
      Factor& factor = factors_.emplace_back(Factor{.is_luck = true});
      for (int value = luck->low; value <= luck->high; ++value) {
        factor.cases.push_back({{value}, 0, 1.0 / (luck->high - luck->low + 1)});
      }
    }
    Factor& factor = factors_.emplace_back();
    for (const auto& [weight, probability] : weights_)
      factor.cases.push_back({{}, weight, probability});
    return std::move(factors_);
  }

 private:
  static constexpr double kSumsPerStep = 16;
  static constexpr int64_t kStepsPerCase = 16;

  // The candidates of one look, by what can be told of them.
  struct Classes {
    std::vector<int> of_candidate;
    // By class.
    std::vector<int> stand_ins;  // The first candidate that differs from it in weight at most.
    std::vector<int64_t> weights;
  };
  struct Forms {
    bool blessing_is_unknown = false;
    std::span<const Item> candidates;
  };

  // Those of each of the look's stacks, with each blessing that it may have.
  std::vector<Impression> ImpressionsOf(const UnknownType& look, size_t candidate,
                                        int64_t& weight) {
    std::vector<Impression> impressions;
    for (const UnknownType::Stack& stack : look.stacks) {
      Forms& forms = forms_[stack.place];
      forms.candidates = stack.candidates;
      Item item = stack.candidates[candidate];
      for (size_t buc = 0; buc < (forms.blessing_is_unknown ? kBucNames.size() : 1); ++buc) {
        if (forms.blessing_is_unknown) item.buc = static_cast<Buc>(buc);
        impressions.push_back(impression_of_(stack.place, item));
      }
      weight += impressions.back().weight;
    }
    enumerator_.Charge(std::ssize(impressions));
    return impressions;
  }

  Classes Classify(const UnknownType& look) {
    Classes classes;
    std::vector<std::vector<Impression>> of_class;
    for (int candidate = 0; candidate < std::ssize(look.stacks[0].candidates); ++candidate) {
      int64_t weight = 0;
      std::vector<Impression> impressions = ImpressionsOf(look, candidate, weight);
      int stand_in = candidate;
      size_t found = 0;
      for (; found < of_class.size(); ++found) {
        if (!std::ranges::equal(impressions, of_class[found], &Impression::IsLike)) continue;
        stand_in = classes.stand_ins[found];
        if (classes.weights[found] == weight) break;
      }
      classes.of_candidate.push_back(static_cast<int>(found));
      if (found < of_class.size()) continue;
      of_class.push_back(std::move(impressions));
      classes.stand_ins.push_back(stand_in);
      classes.weights.push_back(weight);
    }
    return classes;
  }

  // By an index with a digit for each look's class, the first lowest.
  std::optional<std::vector<double>> JointChances(std::span<const UnknownType> looks,
                                                  const std::vector<Classes>& classes) {
    const DistinctDraw* const shuffle = looks[0].shuffle.get();
    if (shuffle == nullptr) {
      const std::vector<double> chances = looks[0].weights.Chances(classes[0].of_candidate.size());
      std::vector<double> of_class(classes[0].weights.size());
      for (size_t i = 0; i < chances.size(); ++i)
        of_class[classes[0].of_candidate[i]] += chances[i];
      return of_class;
    }
    DistinctDraw::Classes felt(shuffle->size());
    for (size_t i = 0; i < looks.size(); ++i) {
      if (classes[i].weights.size() > 1) felt[looks[i].draw] = classes[i].of_candidate;
    }
    if (std::ranges::all_of(felt, &std::vector<int>::empty)) return std::vector<double>{1};
    const double steps = shuffle->JointSize(felt) *
                         static_cast<double>(shuffle->values() * looks.size()) / kSumsPerStep;
    // Far less than the whole budget, since each of the cases is still to be solved.
    if (!enumerator_.Foresee(kSumsPerStep * steps)) return std::nullopt;
    enumerator_.Charge(static_cast<int64_t>(steps));
    return shuffle->JointChances(felt);
  }

  bool AddTypes(std::span<const UnknownType> looks) {
    std::vector<Classes> classes;
    for (const UnknownType& look : looks) classes.push_back(Classify(look));
    const std::optional<std::vector<double>> chances = JointChances(looks, classes);
    if (!chances) return false;
    std::map<std::pair<std::vector<int>, int64_t>, double> merged;
    for (size_t index = 0; index < chances->size(); ++index) {
      if ((*chances)[index] == 0) continue;
      std::pair<std::vector<int>, int64_t> key;
      size_t digits = index;
      for (const Classes& of_look : classes) {
        const size_t digit = digits % of_look.weights.size();
        digits /= of_look.weights.size();
        key.first.push_back(of_look.stand_ins[digit]);
        key.second += of_look.weights[digit];
      }
      merged[key] += (*chances)[index];
      if (!enumerator_.Charge(kStepsPerCase)) return false;
    }

    Factor& factor = factors_.emplace_back();
    for (const UnknownType& look : looks) factor.types.push_back(&look);
    for (const auto& [key, probability] : merged)
      factor.cases.push_back({key.first, key.second, probability});
    if (factor.cases.front().choices != factor.cases.back().choices) return true;
    // Weights add up, so all the factors that differ in nothing else become one.
    for (const auto& [weight, probability] : std::exchange(weights_, {})) {
      for (const Case& one : factor.cases)
        weights_[weight + one.weight] += probability * one.probability;
    }
    enumerator_.Charge(std::ssize(weights_) * std::ssize(factor.cases));
    factor.cases = {{factor.cases.front().choices, 0, 1}};
    return !enumerator_.is_spent();
  }

  void AddBlessing(const UnknownBlessing& blessing) {
    std::span<const Item> candidates = forms_[blessing.place].candidates;
    if (candidates.empty()) candidates = {&At(blessing.place, start_), 1};
    const auto impression = [&](Item item, int buc) {
      item.buc = static_cast<Buc>(buc);
      return impression_of_(blessing.place, item);
    };
    Factor& factor = factors_.emplace_back(Factor{.blessing = &blessing});
    const std::vector<double> chances = blessing.weights.Chances(kBucNames.size());
    for (int buc = 0; buc < std::ssize(chances); ++buc) {
      if (chances[buc] == 0) continue;
      const auto alike = std::ranges::find_if(factor.cases, [&](const Case& known) {
        return std::ranges::all_of(candidates, [&](const Item& item) {
          return impression(item, buc).IsLike(impression(item, known.choices[0]));
        });
      });
      (alike != factor.cases.end() ? *alike : factor.cases.emplace_back(Case{{buc}})).probability +=
          chances[buc];
    }
    if (factor.cases.size() == 1) factor.cases[0].probability = 1;
    enumerator_.Charge(std::ssize(candidates) * std::ssize(chances));
  }

  const Unknowns& unknowns_;
  const World& start_;
  const ImpressionOf& impression_of_;
  BudgetedEnumerator& enumerator_;
  std::map<Place, Forms> forms_;
  std::vector<Factor> factors_;
  std::map<int64_t, double> weights_ = {{0, 1}};
};

std::optional<MergedUnknowns> MergedUnknowns::Of(const Unknowns& unknowns, const World& start,
                                                 const ImpressionOf& impression_of,
                                                 BudgetedEnumerator& enumerator) {
  std::optional<std::vector<Factor>> factors =
      UnknownMerger(unknowns, start, impression_of, enumerator).Merge();
  if (!factors) return std::nullopt;
  MergedUnknowns merged(start);
  merged.factors_ = *std::move(factors);
  return merged;
}

bool MergedUnknowns::ForEach(BudgetedEnumerator& enumerator, Visit visit) const {
  double count = 1;
  for (const Factor& factor : factors_) count *= static_cast<double>(factor.cases.size());
  const int64_t steps_each =
      1 + (std::ssize(factors_) + std::ssize(start_->hero.pack) + std::ssize(start_->contents)) / 4;
  if (!enumerator.Foresee(count * static_cast<double>(steps_each))) return false;

  const int64_t steps_before = enumerator.steps_taken();
  World world;
  for (uint64_t index = 0; index < static_cast<uint64_t>(count); ++index) {
    world = *start_;
    double probability = 1;
    int64_t weight = 0;
    uint64_t digits = index;
    // Types come first, since a candidate is a whole stack.
    for (const Factor& factor : factors_) {
      const Case& one = factor.cases[digits % factor.cases.size()];
      digits /= factor.cases.size();
      probability *= one.probability;
      weight += one.weight;
      for (size_t i = 0; i < factor.types.size(); ++i)
        TakeCandidate(*factor.types[i], one.choices[i], world);
      if (factor.blessing != nullptr)
        At(factor.blessing->place, world).buc = static_cast<Buc>(one.choices[0]);
      if (factor.is_luck) world.hero.luck = one.choices[0];
    }
    RefreshPowers(world);
    if (!enumerator.Charge(steps_each) || !visit(world, probability, weight)) return false;
    // Starts differ in their cost, so the rate of the first few is only a rough guide.
    const auto done = static_cast<double>(index + 1);
    const double at_this_rate =
        static_cast<double>(enumerator.steps_taken() - steps_before) / done * (count - done);
    if (!enumerator.Foresee(at_this_rate / (1 + 4 / done))) return false;
  }
  return true;
}

}  // namespace polyrules
