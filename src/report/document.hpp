#pragma once

#include <string>
#include <variant>
#include <vector>

#include "metabenefit/results.hpp"

// Results in words and small tables, apart from any way of showing them.
namespace metabenefit {

struct Heading {
  std::string text;
};

struct Paragraph {
  std::string text;
};

struct Table {
  std::string caption;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

using Block = std::variant<Heading, Paragraph, Table>;
using Document = std::vector<Block>;

void describe(const BenefitResult& result, Document& document);
void describe(const AccuracyResult& result, Document& document);
void describe(const TailorResult& result, Document& document);

}  // namespace metabenefit
