#include "bench/load/workload.h"

#include <stdexcept>
#include <string>

#include "absl/functional/function_ref.h"
#include "polyrules/v1/plan.pb.h"
#include "polyrules/v1/session.pb.h"
#include "server/api/json/json.h"
#include "server/api/rpc/session.h"
#include "server/methods/methods.h"

namespace polyrules::load {
namespace {

// Enough that no server could get by on one answer, and few enough to work out in a moment.
constexpr int kHeavySeeds = 4;
constexpr int kSearchSeeds = 64;
constexpr int kFirstZapSeeds = 8;

constexpr char kPile[] = R"({"piles": [{"items": [
    {"name": "unicorn horn"}, {"name": "scroll of light", "quantity": 3},
    {"name": "potion of healing", "quantity": 2}, {"name": "ring of hunger", "buc": "cursed"},
    {"name": "wand of light"}, {"name": "elven cloak", "buc": "blessed"},
    {"name": "spellbook of light"}, {"name": "dagger", "quantity": 6},
    {"name": "worthless piece of red glass"}, {"name": "apple"}]}]})";

constexpr char kPlan[] = R"({"charges": 3, "trials": 200, "wants": ["1 magic marker"],
    "inventory": "a blessed unicorn horn\na cursed unicorn horn\nan uncursed magic whistle"})";

// The requests are this program's own, so a refusal is a bug in it.
void Require(const absl::Status& status) {
  if (!status.ok()) throw std::logic_error("the engine refuses the workload: " + status.ToString());
}

template <typename Message>
Message FromJson(const char* json) {
  Message message;
  Require(api::ReadJson(json, message));
  return message;
}

const v1::Scenario& Pile() {
  static const auto pile = FromJson<v1::Scenario>(kPile);
  return pile;
}

template <typename Request>
Request ZapOfPile(uint64_t seed) {
  Request request;
  *request.mutable_scenario() = Pile();
  request.mutable_scenario()->add_actions()->mutable_zap_piles();
  request.set_seed(seed);
  return request;
}

template <typename MakeRequest>
CallScript UnaryScript(int seeds, uint64_t first_seed, uint64_t seed_offset, MakeRequest make) {
  using Request = decltype(make(first_seed));
  const google::protobuf::MethodDescriptor& method = *api::MethodTaking(*Request::descriptor());
  CallScript script{
      .path = api::PathOf(method),
      .prototype = google::protobuf::MessageFactory::generated_factory()->GetPrototype(
          method.output_type())};
  for (int i = 0; i < seeds; ++i) {
    Exchange exchange{.request = make(first_seed + i).SerializeAsString()};
    Require(AnswerInProcess(script, make(first_seed + i + seed_offset).SerializeAsString(),
                            exchange.reply));
    script.exchanges.push_back(std::move(exchange));
  }
  return script;
}

// Plays commands in process, and writes them down with their replies.
class Recorder {
 public:
  void Start(const v1::Scenario& scenario, uint64_t seed) {
    v1::SessionRequest request;
    *request.mutable_start()->mutable_scenario() = scenario;
    request.mutable_start()->set_seed(seed);
    Play(0, request);
  }

  void Fork(uint32_t into, uint64_t seed) {
    v1::SessionRequest request;
    request.mutable_fork()->set_into(into);
    request.mutable_fork()->mutable_reseed()->set_seed(seed);
    request.mutable_fork()->mutable_reseed()->set_trial(into);
    Play(0, request);
  }

  void Zap(uint32_t world) {
    v1::SessionRequest request;
    request.mutable_step()->add_actions()->mutable_zap_piles();
    Play(world, request);
  }

  void CopyBySnapshot(uint32_t from, uint32_t into) {
    v1::SessionRequest request;
    request.mutable_snapshot();
    const v1::SessionResponse taken = Play(from, request);
    *request.mutable_restore() = taken.snapshot();
    Play(into, request);
  }

  void Read(uint32_t world) {
    v1::SessionRequest request;
    request.mutable_state();
    Play(world, request);
  }

  const CallScript& script() const { return script_; }

 private:
  v1::SessionResponse Play(uint32_t world, v1::SessionRequest& request) {
    request.set_tag(script_.exchanges.size() + 1);
    request.set_world(world);
    v1::SessionResponse response;
    Require(session_.Answer(request, {}, response));
    script_.exchanges.push_back({request.SerializeAsString(), response.SerializeAsString()});
    return response;
  }

  api::Session session_;
  CallScript script_{.path = api::PathOf(*api::MethodTaking(*v1::SessionRequest::descriptor())),
                     .prototype = &v1::SessionResponse::default_instance()};
};

void Search(const v1::Scenario& scenario, uint64_t seed, Recorder& recorder) {
  recorder.Start(scenario, seed);
  for (uint32_t branch = 1; branch <= 4; ++branch) {
    recorder.Fork(branch, seed);
    for (int depth = 0; depth < 3; ++depth) recorder.Zap(branch);
  }
  recorder.CopyBySnapshot(4, 1);
  recorder.Read(1);
}

std::vector<CallScript> SessionScripts(int seeds, uint64_t first_seed, uint64_t seed_offset,
                                       absl::FunctionRef<void(uint64_t, Recorder&)> play) {
  std::vector<CallScript> scripts;
  for (int i = 0; i < seeds; ++i) {
    Recorder asked;
    Recorder expected;
    play(first_seed + i, asked);
    play(first_seed + i + seed_offset, expected);
    CallScript& script = scripts.emplace_back(asked.script());
    for (size_t at = 0; at < script.exchanges.size(); ++at) {
      script.exchanges[at].reply = expected.script().exchanges[at].reply;
    }
  }
  return scripts;
}

}  // namespace

CallScript ScriptFactory::Applies(bool omit_events) const {
  return UnaryScript(kApplySeeds, seed_, seed_offset_, [&](uint64_t seed) {
    auto request = ZapOfPile<v1::ApplyRequest>(seed);
    request.set_omit_events(omit_events);
    return request;
  });
}

CallScript ScriptFactory::Batches() const {
  return UnaryScript(kHeavySeeds, seed_, seed_offset_, [](uint64_t seed) {
    v1::ApplyBatchRequest batch;
    for (int trial = 0; trial < kBatchSize; ++trial) {
      v1::ApplyRequest& request = *batch.add_requests();
      request = ZapOfPile<v1::ApplyRequest>(seed);
      request.set_trial(trial);
    }
    return batch;
  });
}

CallScript ScriptFactory::Simulations(uint64_t trials, uint32_t threads) const {
  return UnaryScript(kHeavySeeds, seed_, seed_offset_, [&](uint64_t seed) {
    auto request = ZapOfPile<v1::SimulateRequest>(seed);
    request.set_trials(trials);
    request.set_threads(threads);
    request.add_tallies("items.name");
    request.add_tallies("golem");
    return request;
  });
}

CallScript ScriptFactory::Odds() const {
  return UnaryScript(kHeavySeeds, seed_, seed_offset_, [](uint64_t seed) {
    auto request = ZapOfPile<v1::OddsRequest>(seed);
    // Exact odds don't depend on the seed, so something else must tell the answers apart.
    request.mutable_scenario()->mutable_piles(0)->mutable_items()->DeleteSubrange(
        static_cast<int>(seed % kHeavySeeds), 1);
    request.add_tallies("items.name");
    request.add_tallies("golem");
    return request;
  });
}

CallScript ScriptFactory::Plans() const {
  return UnaryScript(kHeavySeeds, seed_, seed_offset_, [](uint64_t seed) {
    auto request = FromJson<v1::PlanRequest>(kPlan);
    request.set_seed(seed);
    return request;
  });
}

std::vector<CallScript> ScriptFactory::Searches() const {
  return SessionScripts(kSearchSeeds, seed_, seed_offset_,
                        [](uint64_t seed, Recorder& recorder) { Search(Pile(), seed, recorder); });
}

CallScript ScriptFactory::LargeSearch() const {
  v1::Scenario large = Pile();
  for (v1::Item& item : *large.mutable_piles(0)->mutable_items()) item.set_copies(100);
  return SessionScripts(1, seed_, seed_offset_, [&](uint64_t seed, Recorder& recorder) {
    Search(large, seed, recorder);
  })[0];
}

std::vector<CallScript> ScriptFactory::FirstZaps(int worlds) const {
  return SessionScripts(kFirstZapSeeds, seed_, seed_offset_,
                        [&](uint64_t seed, Recorder& recorder) {
                          recorder.Start(Pile(), seed);
                          for (int world = 1; world <= worlds; ++world) recorder.Fork(world, seed);
                          for (int world = 1; world <= worlds; ++world) recorder.Zap(world);
                        });
}

absl::Status AnswerInProcess(const CallScript& script, const std::string& request,
                             std::string& reply) {
  for (const api::Method& method : api::Methods()) {
    if (method.descriptor->output_type() != script.prototype->GetDescriptor()) continue;
    return method.answer(request, {}, [&](const google::protobuf::Message& message) {
      (void)message.SerializeToString(&reply);
    });
  }
  return absl::UnimplementedError(script.path);
}

}  // namespace polyrules::load
