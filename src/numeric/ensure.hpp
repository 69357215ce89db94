#pragma once

// Checks of what the code assumes, never of what a user gave. They throw std::logic_error, because
// an abort would take R's session with it.
namespace metabenefit::numeric {

[[noreturn]] void throw_broken_assumption(const char* assumption);

/// In every build, so only outside the hot loops.
inline void ensure(bool holds, const char* assumption) {
  if (!holds) throw_broken_assumption(assumption);
}

/// For the hot loops: checks only in code that is compiled for the tests or with a sanitizer.
#ifdef METABENEFIT_ASSERTIONS
#define METABENEFIT_ASSERT(condition) ::metabenefit::numeric::ensure(condition, #condition)
#else
#define METABENEFIT_ASSERT(condition) static_cast<void>(sizeof(condition))
#endif

}  // namespace metabenefit::numeric
