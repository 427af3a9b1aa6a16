#include "bench/measure.h"
#include "server/api/rpc/rpcs.h"
#include "testing/polypilers.h"

namespace polyrules {

void RegisterPlanBenchmarks() {
  const std::vector<SampleInventory> inventories = SampleInventories();
  MeasureCall("plan/horns", api::Plan, inventories[0].request);
  MeasureCall("plan/full_pack", api::Plan, inventories[1].request);
  v1::PlanRequest by_looks = inventories[1].request;
  by_looks.clear_identify();
  MeasureCall("plan/full_pack_by_looks", api::Plan, by_looks);
  by_looks.set_identify("3");
  MeasureCall("plan/full_pack_3_scrolls", api::Plan, by_looks);
  v1::FodderRequest fodder;
  fodder.mutable_want()->set_text("magic marker");
  MeasureCall("plan/fodder", api::Fodder, fodder);
  MeasureCall("plan/four_amulets", api::Plan, inventories.back().request);
}

}  // namespace polyrules
