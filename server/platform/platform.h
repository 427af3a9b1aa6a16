// Calls on processes that are Linux's or glibc's own, with what happens on other POSIX systems.

#pragma once

#include <sys/types.h>

#include <filesystem>

namespace polyrules::platform {

// Stops the allocator from returning a few MiB to the system after each large call, only to fault
// them in again for the next. Elsewhere it does nothing.
void KeepFreedMemory();

// Gives the system back the pages that are free, wherever they lie. Elsewhere it does nothing.
void ReturnFreedMemory();

// Of the calling thread alone. Elsewhere niceness belongs to the whole process, so it does nothing.
void LowerThreadPriority();

// For a forked child: it is killed when the thread that forked it ends. Elsewhere it lives on.
void DieWithParent();

// Elsewhere it is empty.
std::filesystem::path ExecutablePath();

// Both are NaN if the process has gone, or if the system doesn't tell.
double CpuSeconds(pid_t process);
double ResidentBytes(pid_t process);

}  // namespace polyrules::platform
