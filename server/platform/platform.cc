#include "server/platform/platform.h"

#include <sys/resource.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <ctime>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __linux__
#include <sys/prctl.h>
#include <sys/syscall.h>
#endif

namespace polyrules::platform {

void KeepFreedMemory() {
#ifdef __GLIBC__
  constexpr int kKeptBytes = 4 << 20;
  mallopt(M_MMAP_THRESHOLD, kKeptBytes / 4);
  mallopt(M_TRIM_THRESHOLD, kKeptBytes);
#endif
}

void ReturnFreedMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

void LowerThreadPriority() {
#ifdef __linux__
  constexpr int kNiceness = 10;
  // glibc has gettid() only since 2.30.
  setpriority(PRIO_PROCESS, syscall(SYS_gettid), getpriority(PRIO_PROCESS, getpid()) + kNiceness);
#endif
}

void DieWithParent() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

std::filesystem::path ExecutablePath() {
  std::error_code ignored;
  return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

double CpuSeconds([[maybe_unused]] pid_t process) {
#if defined(_POSIX_CPUTIME) && _POSIX_CPUTIME >= 0
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &time) == 0)
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
#endif
  return NAN;
}

double ResidentBytes(pid_t process) {
  std::ifstream statm("/proc/" + std::to_string(process) + "/statm");
  double mapped = 0;
  double resident = 0;
  if (!(statm >> mapped >> resident) || resident == 0) return NAN;
  return resident * static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace polyrules::platform
