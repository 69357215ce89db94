// After Stata's own description of the format, "help dta".
#include <array>
#include <map>

#include "files/xml.hpp"
#include "standins/cursor.hpp"
#include "standins/parsers.hpp"

namespace metabenefit::standins {
namespace {

class StataParser {
 public:
  explicit StataParser(std::string_view bytes) : in_(bytes) {
    read_header();
    read_variables();
    skip_characteristics();
    std::uint64_t row_bytes = 0;
    for (const Type& type : types_) row_bytes += type.size;
    tag("<data>");
    data_ = in_.take(rows_, row_bytes);
    tag("</data>");
    if (is_tagged()) read_long_strings();
    read_labels();
    dictionary.rows = static_cast<std::size_t>(rows_);
    if (release_ >= 118) dictionary.encoding = "UTF-8";
  }

  void send_values(const files::OnDatum& take) const {
    for (Cursor data = in_.over(data_); data.left() > 0;) {
      for (std::size_t i = 0; i < types_.size(); ++i) take(i, value(data, types_[i]));
    }
  }

  files::Dictionary dictionary;

 private:
  enum class Storage { integer, real, text, long_text };
  struct Type {
    Storage storage;
    std::size_t size;
  };

  [[nodiscard]] bool is_tagged() const { return release_ >= 117; }
  [[nodiscard]] std::size_t name_size() const { return release_ < 118 ? 33 : 129; }
  void tag(std::string_view text) {
    if (is_tagged()) in_.expect(text);
  }

  void read_header() {
    const bool has_tags = in_.accept("<stata_dta><header><release>");
    release_ =
        has_tags ? files::whole_number(in_.take(3), 0) : static_cast<std::size_t>(in_.whole(1));
    if (release_ < 110 || release_ > 119 || has_tags != is_tagged()) throw files::Damaged();
    tag("</release><byteorder>");
    const std::string_view order = in_.take(3);
    in_.big_endian = order == "MSF" || order[0] == 1;
    tag("</byteorder><K>");
    columns_ = in_.whole(release_ < 119 ? 2 : 4);
    tag("</K><N>");
    rows_ = in_.whole(release_ < 118 ? 4 : 8);
    tag("</N><label>");
    in_.take(is_tagged() ? in_.whole(release_ < 118 ? 1 : 2) : 81);
    tag("</label><timestamp>");
    in_.take(is_tagged() ? in_.whole(1) : 18);
    tag("</timestamp></header><map>");
    in_.take(is_tagged() ? 14 : 0, 8);
    tag("</map>");
  }

  [[nodiscard]] Type type_of(std::size_t code) const {
    constexpr std::array<Type, 5> kNumbers{{{Storage::integer, 1},
                                            {Storage::integer, 2},
                                            {Storage::integer, 4},
                                            {Storage::real, 4},
                                            {Storage::real, 8}}};
    if (release_ < 111 && code > 127) return {Storage::text, code - 127};
    if (is_tagged() && code == 32768) return {Storage::long_text, 8};
    if (release_ >= 111 && code > 0 && code <= (is_tagged() ? 2045 : 250))
      return {Storage::text, code};
    const std::size_t number = is_tagged()       ? 65530 - code
                               : release_ >= 111 ? code - 251
                                                 : std::string_view("bilfd").find(char(code));
    if (number >= kNumbers.size()) throw files::Damaged();
    return kNumbers[number];
  }

  void read_variables() {
    const auto read_each = [&](std::string files::Variable::*field, std::size_t size) {
      for (files::Variable& variable : dictionary.variables)
        variable.*field = unpadded(in_.take(size));
    };
    tag("<variable_types>");
    if (columns_ > in_.left() / name_size()) throw files::Damaged();
    while (types_.size() < columns_)
      types_.push_back(type_of(static_cast<std::size_t>(in_.whole(is_tagged() ? 2 : 1))));
    dictionary.variables.resize(types_.size());
    tag("</variable_types><varnames>");
    read_each(&files::Variable::name, name_size());
    tag("</varnames><sortlist>");
    in_.take(columns_ + 1, release_ < 119 ? 2 : 4);
    tag("</sortlist><formats>");
    read_each(&files::Variable::format, release_ < 114 ? 12 : release_ < 118 ? 49 : 57);
    tag("</formats><value_label_names>");
    read_each(&files::Variable::label_set, name_size());
    tag("</value_label_names><variable_labels>");
    in_.take(columns_, release_ < 118 ? 81 : 321);
    tag("</variable_labels>");
  }

  void skip_characteristics() {
    tag("<characteristics>");
    for (bool more = true; more;) {
      more = is_tagged() ? in_.accept("<ch>") : in_.whole(1) != 0;
      if (more || !is_tagged()) in_.take(in_.whole(4));
      tag(more ? "</ch>" : "</characteristics>");
    }
  }

  void read_long_strings() {
    in_.expect("<strls>");
    while (in_.accept("GSO")) {
      const std::uint64_t variable = in_.whole(4);
      const std::uint64_t observation = in_.whole(release_ < 118 ? 4 : 8);
      const bool is_text = in_.whole(1) == 130;
      const std::string_view bytes = in_.take(in_.whole(4));
      if (is_text) long_strings_[{variable, observation}] = bytes.substr(0, bytes.find('\0'));
    }
    in_.expect("</strls>");
  }

  void read_labels() {
    constexpr std::int32_t kLargestLong = 2'147'483'620;
    tag("<value_labels>");
    while (is_tagged() ? in_.accept("<lbl>") : in_.left() >= 4) {
      const std::uint64_t size = in_.whole(4);
      const std::string set(unpadded(in_.take(name_size())));
      in_.take(3);
      Cursor table = in_.over(in_.take(size));
      const std::uint64_t count = table.whole(4);
      const std::uint64_t text_size = table.whole(4);
      Cursor offsets = in_.over(table.take(count, 4));
      Cursor codes = in_.over(table.take(count, 4));
      const std::string_view text = table.take(text_size);
      while (codes.left() > 0) {
        Cursor label(text);
        label.take(offsets.whole(4));
        if (const std::int32_t code = codes.int32(); code <= kLargestLong)
          dictionary.labels.push_back(
              {set, code, "", std::string(unpadded(label.take(label.left())))});
      }
      tag("</lbl>");
    }
    tag("</value_labels>");
  }

  // The top of each type's range stands for the missing values ., .a, ... .z.
  [[nodiscard]] files::Datum value(Cursor& data, const Type& type) const {
    if (type.storage == Storage::text)
      return {files::Datum::Kind::text, 0, unpadded(data.take(type.size))};
    if (type.storage == Storage::long_text) {
      const std::size_t first = release_ < 118 ? 4 : 2;
      const std::uint64_t variable = data.whole(first);
      const auto found = long_strings_.find({variable, data.whole(8 - first)});
      return {files::Datum::Kind::text, 0, found == long_strings_.end() ? "" : found->second};
    }
    const std::uint64_t bits = data.whole(type.size);
    if (type.storage == Storage::real) {
      const double number = type.size == 8 ? std::bit_cast<double>(bits)
                                           : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
      return number < (type.size == 8 ? 0x1p1023 : 0x1p127)
                 ? files::Datum{files::Datum::Kind::number, number}
                 : files::Datum{};
    }
    const std::int64_t half = std::int64_t{1} << (8 * type.size - 1);
    const std::int64_t number = (static_cast<std::int64_t>(bits) ^ half) - half;
    const bool is_missing = number >= half - (release_ < 113 ? 1 : 27);
    return is_missing ? files::Datum{}
                      : files::Datum{files::Datum::Kind::number, static_cast<double>(number)};
  }

  Cursor in_;
  std::size_t release_ = 0;
  std::uint64_t columns_ = 0;
  std::uint64_t rows_ = 0;
  std::vector<Type> types_;
  std::string_view data_;
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::string_view> long_strings_;
};

}  // namespace

files::Dictionary parse_stata(std::string_view bytes, const files::OnDatum& take) {
  StataParser parser(bytes);
  if (take) parser.send_values(take);
  return std::move(parser.dictionary);
}

}  // namespace metabenefit::standins
