#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "metabenefit/drawing.hpp"
#include "metabenefit/results.hpp"

// Results in words and small tables, apart from any way of showing them.
namespace metabenefit {

/// Within a section. All text in blocks is plain, and the writers escape it.
struct Heading {
  std::string text;
};

/// One line of running text, which a writer wraps.
struct Paragraph {
  /// A page folds away a detail of the answer. A report has a table in place of diagnostics.
  enum class Kind { plain, detail, diagnostics };

  std::string text;
  Kind kind = Kind::plain;
  std::size_t caveat_from = std::string::npos;  ///< Where the text turns to what qualifies it.
};

/// A cell that is the user's to fill in.
inline constexpr std::string_view kBlankCell = "[to be judged]";

/// For reading. Every row is as long as the header, and starts with its label. A row with nothing
/// but its label heads the rows below it.
struct Table {
  std::string caption;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::string title;  ///< For a manuscript, which numbers its tables.
  std::vector<std::string> notes;

  void add_heading(std::string text) { rows.emplace_back(header.size()).front() = std::move(text); }
  [[nodiscard]] static bool is_heading(const std::vector<std::string>& row) {
    return row.size() > 1 &&
           std::all_of(row.begin() + 1, row.end(), [](auto& x) { return x.empty(); });
  }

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
  bool is_supplement = false;  ///< A manuscript has it in the appendix.
};

/// The whole account: the answer, each analysis, notes, diagnostics, methods and provenance.
std::vector<Section> sections(const Results& results);

/// One page that needs no other file and no network.
void write_html(const Results& results, std::ostream& out);

/// A member of a Word file, which is a ZIP archive.
struct WordPart {
  std::string name;
  std::string content;
  /// Set for a figure, as SVG. The archive also needs it as a PNG of this name, so many pixels
  /// wide.
  std::string png_name;
  int png_width = 0;
  Drawing drawing;  ///< The same figure, for a front that cannot paint SVG.
};

/// The same account as a manuscript, for the front to draw and pack.
std::vector<WordPart> word_parts(const Results& results);

/// Takes the next piece of a member of a ZIP archive. A member's pieces follow one another.
using WriteMember = std::function<void(const std::string& name, std::string_view piece)>;

/// The account and the results table as an Excel workbook, for the front to pack.
void write_workbook(const Results& results, const WriteMember& write);

}  // namespace metabenefit
