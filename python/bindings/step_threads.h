#pragma once

#include <functional>
#include <memory>

namespace polyrules::python {

// Threads that are kept between one batch's steps. A forked child, which has none of them, starts
// its own.
class StepThreads {
 public:
  StepThreads();
  ~StepThreads();
  StepThreads(const StepThreads&) = delete;
  StepThreads& operator=(const StepThreads&) = delete;

  // As RunTogether. A helper that comes after this thread has finished `work` doesn't run it.
  void Run(int threads, const std::function<void()>& work);

 private:
  class Team;

  void ForgetIfForked();

  std::unique_ptr<Team> team_;
};

}  // namespace polyrules::python
