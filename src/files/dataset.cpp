#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "data/cells/place.hpp"
#include "files/cell_text.hpp"
#include "files/readers.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::files {

using data::cells::Place;

namespace {

/// How a variable's numbers are shown.
struct Display {
  double units_per_day = 0;  ///< 0 unless they are dates.
  double start = 0;          ///< Of their count, in days since 1970.
  bool is_percent = false;
};

Display display_of(std::string format) {
  constexpr double kStataStart = -3'653;
  constexpr double kSpssStart = -141'428;
  std::erase(format, '-');
  if (format.starts_with("%td") || format.starts_with("%d")) return {1, kStataStart};
  if (format.starts_with("%tc") || format.starts_with("%tC")) return {86'400'000, kStataStart};
  if (format.find("DATE") != std::string::npos) return {86'400, kSpssStart};
  return {.is_percent = format.starts_with("PCT")};
}

class DatasetReader {
 public:
  DatasetReader(File& file, DatasetFormat format, std::string name, const std::string& encoding)
      : file_(&file),
        format_(format),
        name_(std::move(name)),
        dictionary_(file.dictionary(format)),
        encoding_(encoding.empty() ? dictionary_.encoding : encoding) {
    if (!encoding.empty()) decoder_ = require_decoder(file, encoding, name_);
  }

  void read(RowSink& sink) {
    check_dictionary();
    for (const Variable& variable : dictionary_.variables)
      columns_.push_back({decoded(variable.name, {name_}), display_of(variable.format)});
    std::vector<std::string_view> cells;
    for (const DatasetColumn& column : columns_) cells.emplace_back(column.name);
    sink.expect_rows(dictionary_.rows);
    sink.begin(name_, DecimalMark::point);
    sink.row(0, cells);
    choose_labels(sink);
    tell_codes_apart(sink);

    std::size_t row = 1;
    file_->values(format_, [&](std::size_t index, const Datum& value) {
      if (index >= cells.size()) throw Damaged();
      cells[index] = text_of(value, row, columns_[index]);
      if (index + 1 == cells.size()) sink.row(row++, cells);
    });
    sink.end();
  }

 private:
  struct DatasetColumn {
    std::string name;
    Display display;
    std::map<std::string, std::string, std::less<>> labels;  ///< By code.
    std::set<std::string, std::less<>> codes_of_bad_labels;
    Digits digits{};
    std::string text;
  };

  void check_dictionary() {
    if (dictionary_.variables.size() > limits::kColumns) {
      throw Place{name_}.error("there are more than the limit of " +
                               text::with_commas(limits::kColumns) + " columns");
    }
    if (dictionary_.weight.empty()) return;
    throw Place{name_}.error(
        "its cases are weighted by " + text::in_quotes(decoded(dictionary_.weight, {name_})) +
        ", but every row would count once; if that is right, save it after WEIGHT OFF");
  }

  std::optional<std::string> decode(std::string_view bytes) {
    if (is_ascii(bytes)) return std::string(bytes);
    if (encoding_.empty()) encoding_ = matched_encoding(*file_, bytes);
    if (!decoder_) decoder_ = require_decoder(*file_, encoding_, name_);
    std::optional<std::string> text = decoder_(bytes, true);
    if (text) return text;
    // SPSS cuts text to its column's width, even within a character.
    decoder_ = nullptr;
    if (format_ == DatasetFormat::spss) text = file_->decoder(encoding_)(bytes, false);
    return text ? std::optional(*text + "\uFFFD") : std::nullopt;
  }

  [[nodiscard]] InputError not_valid(const Place& place) const {
    return place.error("the text is not valid " + encoding_ +
                       fmt::format("; name its encoding with {}, as in {}",
                                   text::option("encoding"),
                                   text::option("encoding", "windows-1252")));
  }

  std::string decoded(std::string_view bytes, const Place& place) {
    if (std::optional<std::string> text = decode(bytes)) return std::move(*text);
    throw not_valid(place);
  }

  void choose_labels(const RowSink& sink) {
    std::multimap<std::string_view, std::size_t> users;
    for (std::size_t i = 0; i < columns_.size(); ++i)
      users.emplace(dictionary_.variables[i].label_set, i);
    for (const Dictionary::Label& entry : dictionary_.labels) {
      const std::string code = entry.number ? number_text(*entry.number) : entry.text;
      const std::optional<std::string> label = decode(entry.label);
      if (code.empty() || (label && text::trim(*label).empty())) continue;
      for (auto [user, end] = users.equal_range(entry.set); user != end; ++user) {
        DatasetColumn& column = columns_[user->second];
        if (!label) column.codes_of_bad_labels.insert(code);
        if (label && sink.wants_label(user->second, *label)) column.labels[code] = *label;
      }
    }
  }

  using CodesByLabel = std::map<std::string, std::set<std::string>>;

  static std::string label_key(std::string_view label) {
    return text::lower_case(text::trim(label));
  }

  static bool repeats_a_label(const DatasetColumn& column) {
    std::set<std::string> seen;
    return !std::all_of(column.labels.begin(), column.labels.end(),
                        [&](auto& entry) { return seen.insert(label_key(entry.second)).second; });
  }

  // Two hospitals of one name are two centres. Two codes for "Yes" are one outcome, which the sink
  // shows by not wanting the longer label.
  void tell_codes_apart(RowSink& sink) {
    std::map<std::size_t, CodesByLabel> used;
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      if (repeats_a_label(columns_[i])) used[i];
    }
    if (used.empty()) return;
    file_->values(format_, [&](std::size_t index, const Datum& value) {
      if (!used.contains(index)) return;
      DatasetColumn& column = columns_[index];
      const auto label = column.labels.find(code_of(value, column));
      if (label != column.labels.end()) used[index][label_key(label->second)].insert(label->first);
    });
    for (const auto& [index, by_label] : used) {
      DatasetColumn& column = columns_[index];
      std::vector<std::string> renamed;
      for (const auto& [key, codes] : by_label) {
        for (const std::string& code : codes) {
          std::string& label = column.labels[code];
          const std::string longer = fmt::format("{} (code {})", label, decoded(code, {name_}));
          if (codes.size() == 1 || !sink.wants_label(index, longer)) continue;
          renamed.push_back(text::in_quotes(label = longer));
        }
      }
      if (renamed.empty()) continue;
      sink.note(Place{name_, 0, column.name}.says(
          "Codes that share a value label are kept apart: " + text::listed(renamed) + "."));
    }
  }

  static std::string_view code_of(const Datum& value, DatasetColumn& column) {
    if (value.kind == Datum::Kind::missing) return {};
    return value.kind == Datum::Kind::text ? value.text : number_text(value.number, column.digits);
  }

  std::string_view text_of(const Datum& value, std::size_t row, DatasetColumn& column) {
    const std::string_view code = code_of(value, column);
    if (code.empty()) return {};
    const Place place{name_, row, column.name};
    if (const auto label = column.labels.find(code); label != column.labels.end())
      return label->second;
    if (column.codes_of_bad_labels.contains(code)) throw not_valid(place);
    if (code.size() > limits::kCellBytes) {
      throw place.error("a cell is longer than the limit of " +
                        text::with_commas(limits::kCellBytes) + " bytes");
    }
    if (value.kind == Datum::Kind::text) return column.text = decoded(code, place);
    const Display& display = column.display;
    if (display.is_percent) return column.text = std::string(code) + "%";
    if (display.units_per_day == 0) return code;
    return column.text =
               date_text(display.start + value.number / display.units_per_day).value_or("#NUM!");
  }

  File* file_;
  DatasetFormat format_;
  std::string name_;
  Dictionary dictionary_;
  std::string encoding_;
  Decoder decoder_;
  std::vector<DatasetColumn> columns_;
};

}  // namespace

void read_dataset(File& file, DatasetFormat format, const std::string& name,
                  const std::string& encoding, RowSink& sink) {
  DatasetReader(file, format, name, encoding).read(sink);
}

}  // namespace metabenefit::files
