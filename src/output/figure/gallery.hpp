#pragma once

#include <set>
#include <string>
#include <vector>

#include "metabenefit/figure.hpp"
#include "output/document/outline.hpp"

namespace metabenefit::output::figure {

/// The figures of all findings, each with a name of its own.
class Gallery {
 public:
  explicit Gallery(const Results& results);

  [[nodiscard]] const Results& results() const { return *results_; }
  /// Names the figure by its kind and, as far as they tell figures apart, the table's test and
  /// threshold. The reference is valid until the next is added.
  Figure& add(Figure figure, const document::Topic& topic, std::string_view kind,
              const StudyTable& table);
  std::vector<Figure> figures() && { return std::move(figures_); }

 private:
  const Results* results_;
  bool several_tests_ = false;
  std::set<std::string> names_;
  std::vector<Figure> figures_;
};

}  // namespace metabenefit::output::figure
