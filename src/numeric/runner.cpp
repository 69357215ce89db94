#include "numeric/runner.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <future>
#include <vector>

#include "metabenefit/error.hpp"

namespace metabenefit::numeric {

std::size_t Runner::workers() const { return on_owner() ? std::max(control_.threads, 1U) : 1; }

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
  const std::size_t threads = std::min(workers(), count);
  if (threads <= 1) return work(0);

  checkpoint();
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (std::size_t worker = 0; worker < threads; ++worker) {
    running.push_back(std::async(std::launch::async, work, worker));
  }
  for (std::future<void>& thread : running) {
    while (thread.wait_for(std::chrono::milliseconds(40)) != std::future_status::ready) call_back();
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
