// How much of the machine this process may use.

#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace polyrules::platform {

// By the affinity mask and the cgroup's quota, rounded up. At least 1.
int UsableCores();

// The machine's memory, or the cgroup's limit if that is less.
uint64_t UsableMemoryBytes();

struct CgroupLimits {
  std::optional<double> cores;
  std::optional<uint64_t> memory_bytes;
};

// The tightest of this process's cgroups and their ancestors, of version 1 or 2. `root` holds
// proc/ and sys/.
CgroupLimits ReadCgroupLimits(const std::filesystem::path& root = "/");

}  // namespace polyrules::platform
