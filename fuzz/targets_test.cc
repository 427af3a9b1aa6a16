#include "fuzz/targets.h"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <set>
#include <string>

#include "gtest/gtest.h"

namespace polyrules::fuzz {
namespace {

void Replay(const std::string& folder, absl::Status (*target)(std::string_view)) {
  int inputs = 0;
  for (const auto& entry : std::filesystem::directory_iterator("fuzz/corpus/" + folder)) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    EXPECT_EQ(target(bytes), absl::OkStatus()) << entry.path();
    ++inputs;
  }
  EXPECT_GT(inputs, 0);
}

TEST(Corpus, Request) { Replay("request", FuzzRequest); }
TEST(Corpus, Json) { Replay("json", FuzzJson); }
TEST(Corpus, Http) { Replay("http", FuzzHttp); }
TEST(Corpus, World) { Replay("world", FuzzWorld); }
TEST(Corpus, Inventory) { Replay("inventory", FuzzInventory); }
TEST(Corpus, Screen) { Replay("screen", FuzzScreen); }

TEST(Corpus, Session) { Replay("session", FuzzSession); }
TEST(Corpus, Environment) { Replay("environment", FuzzEnvironment); }
TEST(Corpus, Plan) { Replay("plan", FuzzPlan); }
TEST(Corpus, Advice) { Replay("advice", FuzzAdvice); }

// Each different fault is reported once. POLYRULES_FUZZ_FACTOR multiplies the runs.
void RunOnRandomBytes(absl::Status (*target)(std::string_view), int runs) {
  if (const char* factor = std::getenv("POLYRULES_FUZZ_FACTOR")) runs *= std::stoi(factor);
  std::mt19937 generator(1);
  std::set<std::string> reported;
  for (int run = 0; run < runs; ++run) {
    std::string bytes(24, 0);
    for (char& byte : bytes) byte = static_cast<char>(generator());
    const absl::Status status = target(bytes);
    const std::string text(status.message());
    if (!status.ok() && reported.insert(text.substr(0, text.find_first_of("(\"\n"))).second) {
      ADD_FAILURE() << "run " << run << ": " << text;
    }
  }
}

TEST(RandomWorlds, KeepEveryInvariant) { RunOnRandomBytes(FuzzWorld, 20'000); }
TEST(RandomSessions, GoOnAlikeFromSnapshots) { RunOnRandomBytes(FuzzSession, 2000); }
TEST(RandomEnvironments, GoOnAlikeFromSnapshots) { RunOnRandomBytes(FuzzEnvironment, 1000); }
TEST(RandomPlans, AreBuildable) { RunOnRandomBytes(FuzzPlan, 400); }
TEST(RandomAdvice, AgreesWithItself) { RunOnRandomBytes(FuzzAdvice, 200); }

}  // namespace
}  // namespace polyrules::fuzz
