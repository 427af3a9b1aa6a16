#include "server/platform/machine.h"

#include <fstream>
#include <map>
#include <string>

#include "gtest/gtest.h"

namespace polyrules::platform {
namespace {

CgroupLimits LimitsWith(const std::string& memberships,
                        const std::map<std::string, std::string>& files) {
  std::string root = testing::TempDir() + "cgroupXXXXXX";
  EXPECT_NE(mkdtemp(root.data()), nullptr);
  const auto write = [&](const std::string& name, const std::string& text) {
    const std::filesystem::path file = root + name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file) << text << '\n';
  };
  write("/proc/self/cgroup", memberships);
  for (const auto& [name, text] : files) write("/sys/fs/cgroup/" + name, text);
  const CgroupLimits limits = ReadCgroupLimits(root);
  std::filesystem::remove_all(root);
  return limits;
}

TEST(CgroupLimits, AreTheTightestOfTheAncestors) {
  const CgroupLimits limits = LimitsWith("0::/system.slice/polyrules.service",
                                         {{"system.slice/memory.max", "1000"},
                                          {"system.slice/cpu.max", "400000 100000"},
                                          {"system.slice/polyrules.service/memory.max", "max"},
                                          {"system.slice/polyrules.service/cpu.max", "75000 50000"},
                                          {"user.slice/memory.max", "5"}});
  EXPECT_EQ(limits.memory_bytes, 1000);
  EXPECT_EQ(limits.cores, 1.5);
}

TEST(CgroupLimits, AreFoundInAContainerOfVersion1) {
  const CgroupLimits limits = LimitsWith("4:memory:/docker/1f\n2:cpu,cpuacct:/docker/1f\n0::/",
                                         {{"memory/memory.limit_in_bytes", "536870912"},
                                          {"cpu,cpuacct/cpu.cfs_quota_us", "200000"},
                                          {"cpu,cpuacct/cpu.cfs_period_us", "100000"}});
  EXPECT_EQ(limits.memory_bytes, 512 << 20);
  EXPECT_EQ(limits.cores, 2);
}

TEST(CgroupLimits, MayBeAbsent) {
  const CgroupLimits limits = LimitsWith("1:cpu:/\n0::/", {{"memory.max", "max"},
                                                           {"cpu.max", "max 100000"},
                                                           {"cpu/cpu.cfs_quota_us", "-1"},
                                                           {"cpu/cpu.cfs_period_us", "100000"}});
  EXPECT_EQ(limits.memory_bytes, std::nullopt);
  EXPECT_EQ(limits.cores, std::nullopt);
}

}  // namespace
}  // namespace polyrules::platform
