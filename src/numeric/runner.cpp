#include "numeric/runner.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <future>
#include <memory>
#include <vector>

#include "metabenefit/error.hpp"

namespace metabenefit::numeric {

Runner::Runner(RunControl control) : control_(std::move(control)), idle_(workers()) {}

std::size_t Runner::workers() const { return std::max(control_.threads, 1U); }

std::size_t Runner::take_threads(std::size_t wanted) {
  std::size_t idle = idle_;
  while (!idle_.compare_exchange_weak(idle, idle - std::min(idle, wanted))) {
  }
  return std::min(idle, wanted);
}

void Runner::call_back() {
  if (control_.progress) control_.progress(std::min(static_cast<double>(done_) / kWhole, 1.0));
  if (control_.cancelled && control_.cancelled()) stop_ = true;
}

void Runner::checkpoint() {
  if (on_owner()) call_back();
  if (stop_) throw Cancelled();
}

void Runner::for_each(std::size_t count,
                      const std::function<void(std::size_t, std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&](std::size_t worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        checkpoint();
        task(index, worker);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  if (std::min(workers(), count) <= 1) return work(0);

  // The owner only waits, and so stays free to call back.
  checkpoint();
  const std::size_t own = on_owner() ? 0 : 1;
  const std::size_t threads = take_threads(std::min(workers(), count) - own);
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (std::size_t worker = own; worker < own + threads; ++worker) {
    running.push_back(std::async(std::launch::async, [&, worker] {
      const std::unique_ptr<Runner, void (*)(Runner*)> lease(this, [](Runner* x) { ++x->idle_; });
      work(worker);
    }));
  }
  if (own > 0) work(0);
  for (std::future<void>& thread : running) {
    while (own == 0 && thread.wait_for(std::chrono::milliseconds(40)) != std::future_status::ready)
      call_back();
  }
  for (std::future<void>& thread : running) thread.get();
}

void Runner::for_each_job(std::size_t count, const std::function<void(std::size_t, Job&)>& task) {
  for_each(count, [&](std::size_t index, std::size_t /*worker*/) {
    Job job(*this, 1 / static_cast<double>(count));
    task(index, job);
    job.reached(1);
  });
}

void Job::reached(double fraction) {
  if (fraction <= reached_) return;
  runner_->advance(share_ * (fraction - reached_));
  reached_ = fraction;
}

}  // namespace metabenefit::numeric
