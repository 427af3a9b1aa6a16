#include "server/platform/machine.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_split.h"

namespace polyrules::platform {
namespace {

using std::filesystem::path;

template <typename Number>
void Tighten(std::optional<Number>& limit, Number to) {
  if (to > 0) limit = std::min(limit.value_or(to), to);
}

// No limit is "max", which fails to read, or -1.
void ReadOneCgroup(const path& folder, CgroupLimits& limits) {
  for (const char* file : {"memory.max", "memory.high", "memory.limit_in_bytes"}) {
    if (uint64_t bytes = 0; std::ifstream(folder / file) >> bytes)
      Tighten(limits.memory_bytes, bytes);
  }
  double quota = 0;
  double period = 0;
  if ((std::ifstream(folder / "cpu.max") >> quota >> period) ||
      ((std::ifstream(folder / "cpu.cfs_quota_us") >> quota) &&
       (std::ifstream(folder / "cpu.cfs_period_us") >> period))) {
    Tighten(limits.cores, quota / period);
  }
}

int CoresByAffinity() {
#ifdef __linux__
  if (cpu_set_t mask; sched_getaffinity(0, sizeof(mask), &mask) == 0) return CPU_COUNT(&mask);
#endif
  return static_cast<int>(std::thread::hardware_concurrency());
}

}  // namespace

CgroupLimits ReadCgroupLimits(const path& root) {
  CgroupLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // A number, the controllers (none in version 2), and the group.
    const std::vector<std::string> parts = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (parts.size() != 3) continue;
    // From the top, which in a container is often all that is mounted of its group.
    path folder = root / "sys/fs/cgroup" / parts[1];
    ReadOneCgroup(folder, limits);
    for (const path& name : path(parts[2]).relative_path()) ReadOneCgroup(folder /= name, limits);
  }
  return limits;
}

int UsableCores() {
  const double cores = CoresByAffinity();
  const double allowed = std::min(cores, ReadCgroupLimits().cores.value_or(cores));
  return std::max(static_cast<int>(std::ceil(allowed)), 1);
}

uint64_t UsableMemoryBytes() {
  const uint64_t physical = static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return std::min(physical, ReadCgroupLimits().memory_bytes.value_or(physical));
}

}  // namespace polyrules::platform
