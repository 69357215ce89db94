#pragma once

#include <nanobind/nanobind.h>

#include <vector>

#include "metabenefit/results.hpp"

// Figures as Python's built-in values, which can be pickled; metabenefit/_shapes.py has their
// shapes.
namespace metabenefit {

nanobind::bytes as_bytes(const std::vector<double>& numbers);

nanobind::list plain_figures(const Results& results);
nanobind::list plain_word_parts(const Results& results);

}  // namespace metabenefit
