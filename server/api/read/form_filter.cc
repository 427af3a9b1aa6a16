#include "server/api/read/form_filter.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/catalog/names.h"

namespace polyrules::api {
namespace {

// So that rounding neither fails a form that is just at a bound nor breaks a tie.
double Rounded(double value) { return std::round(value * 1e9) / 1e9; }

// Higher is better.
double Merit(const v1::FormAdvice& form, v1::FormOrder order) {
  switch (order) {
    case v1::FORM_ORDER_TURNS: return form.turns();
    case v1::FORM_ORDER_SPEED: return form.speed();
    case v1::FORM_ORDER_CAPACITY: return form.capacity();
    case v1::FORM_ORDER_ARMOR: return form.armor_kept();
    case v1::FORM_ORDER_AC: return -form.ac();
    case v1::FORM_ORDER_RESISTANCES: return form.resistances_size();
    case v1::FORM_ORDER_LEVEL: return form.level();
    case v1::FORM_ORDER_COST: return -form.cost();
    case v1::FORM_ORDER_FAILURE: return -form.failure();
    case v1::FORM_ORDER_NAME: return 0;
    case v1::FORM_ORDER_DAMAGE: return form.damage();
    case v1::FORM_ORDER_ARMOR_CLASS: return -form.armor_class();
    default: return form.hp();
  }
}

// In steps of 5%. Control itself fails one time in five, so all that do no worse count as sure.
int64_t Unreliability(const v1::FormAdvice& form) {
  return form.petrifies_hero() ? INT64_MAX
                               : std::max<int64_t>(std::llround(20 * form.failure()), 4);
}

std::vector<std::string_view> ResistancesIn(const Ruleset& ruleset) {
  std::set<std::string_view> names = {"magic"};
  for (const Species& species : ruleset.species)
    names.insert(species.resistance_names.begin(), species.resistance_names.end());
  return {names.begin(), names.end()};
}

bool HasFilter(const v1::FormsRequest& r) {
  return r.features_size() > 0 || r.resistances_size() > 0 || r.has_min_speed() ||
         r.has_min_capacity() || r.has_min_hp() || r.has_min_turns() || r.has_max_cost() ||
         r.has_max_failure();
}

}  // namespace

FormFilter::FormFilter(const v1::FormsRequest& request, const World& start, Checker& check)
    : request_(request) {
  const Path at;
  check.Require(IsBlank(request.name()) || !HasFilter(request), at("name"),
                "can't be given with a filter");
  for (int i = 0; i < request.features_size() && check.ok(); ++i) {
    check.RequiredEnum<int>(request.features(i), at("features", i));
    features_.insert(request.features(i));
  }
  const std::vector<std::string_view> known = ResistancesIn(*start.ruleset);
  for (int i = 0; i < request.resistances_size() && check.ok(); ++i) {
    const std::string& name = *resistances_.insert(Fold(request.resistances(i))).first;
    if (std::ranges::count(known, name) == 0)
      check.NoSuch(request.resistances(i), start.ruleset->name, known, at("resistances", i));
  }
  check.Require(request.max_failure() >= 0 && request.max_failure() <= 1, at("max_failure"),
                "%g is not within 0 to 1", request.max_failure());
  check.Enum<int>(request.order(), at("order"));
  check.Require(start.hero.Is(Nature::kDoppelganger) ||
                    (!request.has_max_cost() && request.order() != v1::FORM_ORDER_COST),
                at(request.has_max_cost() ? "max_cost" : "order"),
                "only a Doppelganger's forms have a cost");
}

bool FormFilter::Passes(const v1::FormAdvice& form) const {
  const auto has_all = [](const auto& had, const auto& wanted) {
    return std::ranges::all_of(wanted, [&](const auto& one) {
      return std::find(had.begin(), had.end(), one) != had.end();
    });
  };
  const auto reaches = [](double value, double bound) { return Rounded(value) >= Rounded(bound); };
  return (IsBlank(request_.eat()) || form.has_meal()) && has_all(form.features(), features_) &&
         has_all(form.resistances(), resistances_) && reaches(form.speed(), request_.min_speed()) &&
         reaches(form.capacity(), request_.min_capacity()) &&
         reaches(form.hp(), request_.min_hp()) && reaches(form.turns(), request_.min_turns()) &&
         (!request_.has_max_cost() ||
          (form.has_cost() && reaches(request_.max_cost(), form.cost()))) &&
         (!request_.has_max_failure() || reaches(request_.max_failure(), form.failure()));
}

bool FormFilter::IsIllAdvised(const v1::FormAdvice& form) const {
  const bool is_for_fight =
      request_.order() == v1::FORM_ORDER_DAMAGE || request_.order() == v1::FORM_ORDER_ARMOR_CLASS;
  return is_for_fight && !request_.has_max_failure() &&
         (form.failure() > 0.5 || form.petrifies_hero() || form.death_in_melee() > 0);
}

bool FormFilter::ComesBefore(const v1::FormAdvice& one, const v1::FormAdvice& other) const {
  const auto rank = [&](const v1::FormAdvice& form) {
    const bool is_default = request_.order() == v1::FORM_ORDER_UNSPECIFIED;
    return std::tuple(is_default ? Rounded(form.meal().death()) : 0,
                      is_default ? Unreliability(form) : 0,
                      is_default ? -Rounded(form.meal().edible()) : 0,
                      -Rounded(Merit(form, request_.order())), Fold(form.name()));
  };
  return rank(one) < rank(other);
}

}  // namespace polyrules::api
