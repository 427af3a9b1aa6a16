#include "bench/measure.h"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  polyrules::RegisterPileBenchmarks();
  polyrules::RegisterBodyBenchmarks();
  polyrules::RegisterOddsBenchmarks();
  polyrules::RegisterPlanBenchmarks();
  polyrules::RegisterAdviserBenchmarks();
  polyrules::RegisterPasteBenchmarks();
  polyrules::RegisterTwinBenchmarks();
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return 0;
}
