#pragma once

#include <atomic>
#include <cmath>
#include <cstddef>
#include <functional>
#include <thread>

#include "metabenefit/run.hpp"

namespace metabenefit::numeric {

class Job;

/// Spreads tasks over threads, and keeps the caller's callbacks on the caller's thread.
class Runner {
 public:
  explicit Runner(RunControl control);

  /// Runs task(index, worker) for each index below `count`; `worker` is below `workers()`.
  /// A call from within a task takes the threads that are idle at that moment.
  void for_each(std::size_t count, const std::function<void(std::size_t, std::size_t)>& task);
  /// The same, where each task is a job with an equal share of the progress.
  void for_each_job(std::size_t count, const std::function<void(std::size_t, Job&)>& task);
  [[nodiscard]] std::size_t workers() const;

  /// Throws Cancelled once the run is to stop. Any thread may call this and `advance`.
  void checkpoint();
  void advance(double fraction) { done_ += std::llround(fraction * kWhole); }

 private:
  static constexpr double kWhole = 1e12;

  [[nodiscard]] bool on_owner() const { return std::this_thread::get_id() == owner_; }
  void call_back();
  std::size_t take_threads(std::size_t wanted);

  RunControl control_;
  std::atomic<std::size_t> idle_;
  std::thread::id owner_ = std::this_thread::get_id();
  std::atomic<bool> stop_ = false;
  std::atomic<long long> done_ = 0;
};

/// One job's share of a run's progress.
class Job {
 public:
  Job(Runner& runner, double share) : runner_(&runner), share_(share) {}

  [[nodiscard]] Runner& runner() const { return *runner_; }
  /// Progress never goes back, even when the job turns out longer than planned.
  void reached(double fraction);

 private:
  Runner* runner_;
  double share_;
  double reached_ = 0;
};

}  // namespace metabenefit::numeric
