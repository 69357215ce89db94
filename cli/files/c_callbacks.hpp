#pragma once

#include <exception>

namespace metabenefit::cli {

/// Carries an exception from a callback across a C library, which it must not unwind.
class CallbackGuard {
 public:
  /// False if the action threw, now or before.
  template <class Action>
  bool run(const Action& action) noexcept {
    try {
      if (!failure_) action();
    } catch (...) {
      failure_ = std::current_exception();
    }
    return !failure_;
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  std::exception_ptr failure_;
};

}  // namespace metabenefit::cli
