#pragma once

// A fork copies every lock as it stands, but only one thread; and exit destroys the tables under
// any thread that still runs. So threads at work share a lock, which both of those take for
// themselves.
namespace polyrules::python {

// Makes fork and exit take the lock. Once, when the module loads.
void InstallForkExitLock();

// Shares the lock: while it lives, the process neither forks nor exits. It nests. The thread that
// forks holds the GIL, so a thread that has one of these must never wait for that.
class BlockForkAndExit {
 public:
  BlockForkAndExit();
  ~BlockForkAndExit();
  BlockForkAndExit(const BlockForkAndExit&) = delete;
  BlockForkAndExit& operator=(const BlockForkAndExit&) = delete;
};

// Suspends this thread's BlockForkAndExit, if it has any.
class AllowForkAndExit {
 public:
  AllowForkAndExit();
  ~AllowForkAndExit();
  AllowForkAndExit(const AllowForkAndExit&) = delete;
  AllowForkAndExit& operator=(const AllowForkAndExit&) = delete;

 private:
  int depth_;
};

// Lets a fork or exit that is waiting go ahead. Long work calls it every few milliseconds.
void YieldToForkOrExit();

}  // namespace polyrules::python
