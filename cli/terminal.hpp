#pragma once

#include <chrono>

#include "metabenefit/run.hpp"

namespace metabenefit::cli {

/// While one exists, Ctrl-C sets a flag instead of ending the program, so that it can tidy up.
class Interruption {
 public:
  Interruption();
  ~Interruption();
  Interruption(const Interruption&) = delete;
  Interruption& operator=(const Interruption&) = delete;

  static bool requested();
};

/// Appears on standard error only if that is a terminal and the run is long, and leaves no trace.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  RunControl control();

 private:
  void show(double fraction);

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point next_;
  bool shown_ = false;
};

}  // namespace metabenefit::cli
