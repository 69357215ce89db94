#include "terminal.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>
#include <string>

#include "metabenefit/front.hpp"

namespace metabenefit::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

extern "C" void on_interrupt(int /*signal*/) { interrupted = true; }

}  // namespace

Interruption::Interruption() { std::signal(SIGINT, on_interrupt); }
Interruption::~Interruption() { std::signal(SIGINT, SIG_DFL); }
bool Interruption::requested() { return interrupted; }

ProgressBar::ProgressBar() : next_(start_ + 700ms) {}

ProgressBar::~ProgressBar() {
  if (shown_) std::cerr << "\r\x1b[K" << std::flush;
}

RunControl ProgressBar::control() {
  RunControl control{.cancelled = Interruption::requested};
  if (isatty(STDERR_FILENO) != 0) control.progress = [this](double fraction) { show(fraction); };
  return control;
}

void ProgressBar::show(double fraction) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_) return;
  next_ = now + 100ms;
  shown_ = true;
  const std::chrono::duration<double> spent = now - start_;
  std::cerr << "\r" + progress_line(fraction, spent.count()) + "\x1b[K" << std::flush;
}

}  // namespace metabenefit::cli
