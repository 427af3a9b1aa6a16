#include "absl/strings/str_cat.h"
#include "bench/measure.h"
#include "benchmark/benchmark.h"
#include "server/api/rpc/rpcs.h"
#include "testing/screens.h"

namespace polyrules {
namespace {

void ParseOnce(benchmark::State& state, const v1::ParseRequest& request) {
  for ([[maybe_unused]] const auto iteration : state) {
    if (!api::Parse(request).ok()) state.SkipWithError("refused");
  }
  state.SetItemsProcessed(state.iterations());
}

}  // namespace

void RegisterPasteBenchmarks() {
  const std::string screens = std::string(screens::kMenuOverMap).append(screens::kPileOverStatus);
  for (const auto& [kind, text] :
       {std::pair("screens", screens), std::pair("bags", std::string(screens::kDumpLog)),
        std::pair("terminal", "\x1b[1m" + screens),
        std::pair("prose", std::string("a - a dagger\nWe met, and (as ever) lost a - horse.\n"))}) {
    for (const int copies : {1, 10, 100}) {
      v1::ParseRequest request;
      for (int i = 0; i < copies; ++i) request.mutable_text()->append(text);
      benchmark::RegisterBenchmark(absl::StrCat("paste/", kind, ":", copies).c_str(), ParseOnce,
                                   request);
    }
  }
}

}  // namespace polyrules
