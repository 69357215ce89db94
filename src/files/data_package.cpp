// RevMan Web's data package. Its study data have each two-by-two table once; its analysis data
// repeat a table in every analysis that uses it, and are not read.
#include <algorithm>

#include "files/quadas_questions.hpp"
#include "files/ratings.hpp"
#include "files/readers.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

constexpr std::string_view kTestData = "study-test-data.csv";

std::size_t column_named(Cells names, std::string_view key) {
  return static_cast<std::size_t>(
      std::find_if(names.begin(), names.end(),
                   [&](auto name) { return text::name_key(name) == key; }) -
      names.begin());
}

std::string_view cell_or_nothing(Cells cells, std::size_t column) {
  return column < cells.size() ? cells[column] : "";
}

/// A judgement's column is named "Domain (judgement): QUESTION", with ": GROUP" after the question
/// mark where groups of tests are rated. Any other prefix is taken too, but for that of the
/// reviewers' reasons, "Domain (support)".
class RatingRows final : public RowSink {
 public:
  explicit RatingRows(Ratings& ratings) : ratings_(&ratings) {}

  [[nodiscard]] std::size_t header_score(Cells cells) const override {
    return column_named(cells, "study") < cells.size() ? 2 : 0;
  }
  void begin(std::string_view /*source*/, DecimalMark /*decimal*/) override {}
  void end() override {}

  void row(std::size_t number, Cells cells) override {
    if (number == 1) return take_names(cells);
    for (const auto& [column, question, group] : judgements_) {
      ratings_->add(question, group, cell_or_nothing(cells, study_),
                    cell_or_nothing(cells, column));
    }
  }

 private:
  struct Judgement {
    std::size_t column;
    std::string question;
    std::string group;
  };

  void take_names(Cells names) {
    study_ = column_named(names, "study");
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string_view name = names[column];
      const std::string kind = text::name_key(name.substr(0, name.find(':')));
      if (kind.find("support") != std::string::npos) continue;
      const std::string_view question = name.substr(0, name.find('?'));
      if (judged_domain(question) || asks_about_design(question)) {
        judgements_.push_back(
            {column, std::string(question), std::string(name.substr(question.size()))});
      }
    }
  }

  Ratings* ratings_;
  std::size_t study_ = 0;
  std::vector<Judgement> judgements_;
};

/// Adds each study's ratings to its rows, and puts a test's name in place of its number.
class RatedRows final : public RowRelay {
 public:
  RatedRows(RowSink& sink, Ratings& ratings) : RowRelay(sink), ratings_(&ratings) {}

  void row(std::size_t number, Cells given) override {
    std::vector<std::string_view> cells(given.begin(), given.end());
    if (number == 1) {
      width_ = cells.size();
      study_ = column_named(cells, "study");
      test_ = column_named(cells, "test");
      test_number_ = test_ < width_ ? column_named(cells, "testnumber") : width_;
      for (const std::string& column : ratings_->columns()) cells.emplace_back(column);
    } else if (cells.size() > width_) {
      throw Damaged();
    } else if (cells.size() > 1) {
      cells.resize(width_);
      if (test_number_ < width_) cells[test_] = tests_(cells[test_number_], cells[test_]);
      ratings_->append(cell_or_nothing(given, study_), cell_or_nothing(given, test_), cells);
    }
    if (test_number_ < std::min(width_, cells.size()))
      cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(test_number_));
    RowRelay::row(number, cells);
  }

 private:
  Ratings* ratings_;
  TestNames tests_;
  std::size_t width_ = 0;
  std::size_t study_ = 0;
  std::size_t test_ = 0;
  std::size_t test_number_ = 0;
};

}  // namespace

bool is_data_package(const Package& package) {
  return !package.ending_in(kTestData).empty() ||
         !package.ending_in("data-package-info.html").empty();
}

void read_data_package(const Package& package, const std::string& name, RowSink& sink) {
  const std::vector<std::string> tables = package.ending_in(kTestData);
  if (tables.empty()) throw InputError(name + " is a RevMan package with no diagnostic test data");
  if (tables.size() > 1)
    throw InputError(name + " holds the data of several reviews; give each package on its own");
  const auto read_part = [&](const std::string& part, RowSink& into) {
    const std::string source = name + ", " + part.substr(part.find_last_of("/\\") + 1);
    read_text(package.file(), package.blocks(part), source, "", into);
  };
  Ratings ratings(Ratings::Judgements::in_words);
  for (const std::string& part : package.ending_in("risk-of-bias.csv")) {
    RatingRows rows(ratings);
    read_part(part, rows);
  }
  RatedRows rows(sink, ratings);
  read_part(tables[0], rows);
  ratings.leave_notes(name, sink);
}

}  // namespace metabenefit::files
