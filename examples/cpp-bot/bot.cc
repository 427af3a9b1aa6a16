// Plans a polypile from the screen on standard input: bot "magic marker" < ../fodder.txt

#include <polyrules/polyrules.h>

#include <chrono>
#include <iostream>
#include <iterator>
#include <string>

namespace {

namespace v1 = polyrules::v1;

// A bot acts on the reply's fields, and asks again after each move.
void PrintNextMove(const v1::PlanResponse& plan) {
  if (!plan.identify().empty()) {
    std::cout << "identify " << plan.identify(0).letter() << "\n";
  } else if (plan.has_dip()) {
    std::cout << "dip " << plan.dip().units() << plan.dip().letter() << "\n";
  } else if (plan.piles().empty()) {
    std::cout << "stop\n";
  } else {
    for (const v1::PlannedPile& pile : plan.piles()) {
      // They are listed from the top, so the last is dropped first.
      for (auto it = pile.portions().rbegin(); it != pile.portions().rend(); ++it) {
        if (!it->name_apart().empty())
          std::cout << "name " << it->units() << it->letter() << " " << it->name_apart() << "\n";
        std::cout << "drop " << it->units() << it->letter() << " on " << pile.distance() << "\n";
      }
    }
    std::cout << "zap\n";
  }
}

int Fail(const absl::Status& status) {
  std::cerr << "bot: " << status.message() << "\n";
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 2) {
    std::cerr << "usage: bot WANT... < SCREEN\n";
    return 2;
  }
  const std::string screen(std::istreambuf_iterator<char>(std::cin), {});
  const absl::StatusOr<v1::Scenario> scenario = polyrules::ReadScenario(screen);
  if (!scenario.ok()) return Fail(scenario.status());

  v1::PlanRequest request;
  *request.mutable_scenario() = *scenario;
  for (int i = 1; i < argc; ++i) request.add_wants()->set_text(argv[i]);

  const polyrules::Rules rules;
  const absl::StatusOr<v1::PlanResponse> plan =
      rules.Call(request, {.timeout = std::chrono::minutes(1)});
  if (!plan.ok()) return Fail(plan.status());

  std::cout << polyrules::ToText(*plan) << "\nNext move:\n";
  PrintNextMove(*plan);
}
