#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "metabenefit/results.hpp"

// Results in words and small tables, apart from any way of showing them.
namespace metabenefit {

/// Within a section. All text in blocks is plain, and the writers escape it.
struct Heading {
  std::string text;
};

/// One line of running text, which a writer wraps.
struct Paragraph {
  std::string text;
};

/// For reading. Every row is as long as the header, and starts with its label.
struct Table {
  std::string caption;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;

  void drop_column(std::ptrdiff_t place) {
    header.erase(header.begin() + place);
    for (std::vector<std::string>& row : rows) row.erase(row.begin() + place);
  }
};

using Block = std::variant<Heading, Paragraph, Table>;
using Document = std::vector<Block>;

/// A part of the account. It may have figures and no blocks.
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
