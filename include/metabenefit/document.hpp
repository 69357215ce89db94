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

struct Section {
  std::string topic;  ///< Figures of the same topic belong with it.
  std::string title;
  Document blocks;
};

/// The whole account: the answer, each analysis, notes, diagnostics, methods and provenance.
std::vector<Section> sections(const Results& results);

/// One page that needs no other file and no network.
void write_html(const Results& results, std::ostream& out);

}  // namespace metabenefit
