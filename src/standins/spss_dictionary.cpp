#include "standins/spss_dictionary.hpp"

#include <algorithm>
#include <map>

#include "files/xml.hpp"
#include "text/text.hpp"

namespace metabenefit::standins {
namespace {

// Only the formats that change a number's meaning need a name.
std::string spss_format(std::uint64_t packed) {
  const std::uint64_t type = packed >> 16U & 0xFFU;
  if (type == 31) return "PCT";
  return type == 20 || (type >= 22 && type <= 24) || type == 38 || type == 39 ? "DATE" : "";
}

std::string encoding_of_code_page(std::int32_t page) {
  if (page == 65001) return "UTF-8";
  if (page == 2 || page == 3) return "WINDOWS-1252";
  if (page == 20127) return "US-ASCII";
  if (page == 932) return "SHIFT-JIS";
  if (page > 28590 && page <= 28605) return "ISO-8859-" + std::to_string(page - 28590);
  return "WINDOWS-" + std::to_string(page);
}

// "A=a" and more such pairs, with tabs between them.
std::map<std::string, std::string_view> spss_pairs(std::string_view text) {
  std::map<std::string, std::string_view> pairs;
  for (const std::string_view pair : text::split(text, '\t')) {
    if (const std::size_t sign = pair.find('='); sign != std::string::npos)
      pairs.emplace(text::lower_case(pair.substr(0, sign)), unpadded(pair.substr(sign + 1)));
  }
  return pairs;
}

}  // namespace

SpssDictionary::SpssDictionary(Cursor& in) {
  in.take(64);
  in.big_endian = in.take(4)[0] == 0;
  in.take(4);
  const std::uint64_t method = in.whole(4);
  if (method > 2) throw files::Damaged();
  compression = static_cast<Compression>(method);
  const std::int32_t weight_slot = in.int32();
  const std::int32_t rows = in.int32();
  states_rows = rows >= 0;
  described.rows = static_cast<std::size_t>(std::max(rows, 0));
  bias = in.float64();
  in.take(84);

  std::map<std::int32_t, std::string_view> extensions;
  for (std::int32_t record = in.int32(); record != 999; record = in.int32()) {
    if (record == 2) {
      read_variable(in);
    } else if (record == 3) {
      read_labels(in);
    } else if (record == 6) {
      in.take(in.whole(4), 80);
    } else if (record == 7) {
      const std::int32_t subtype = in.int32();
      const std::uint64_t size = in.whole(4);
      extensions[subtype] = in.take(in.whole(4), size);
    } else {
      throw files::Damaged();
    }
  }
  in.take(4);
  if (fields.empty()) throw files::Damaged();
  // In rising order, since later ones call variables by the names that earlier ones give.
  for (const auto& [subtype, bytes] : extensions) read_extension(subtype, in.over(bytes));
  if (weight_slot > 0) described.weight = described.variables[variable_at(weight_slot)].name;
}

void SpssDictionary::read_variable(Cursor& in) {
  const std::int32_t width = in.int32();
  const bool has_label = in.int32() != 0;
  const std::int32_t missing = in.int32();
  const std::string format = spss_format(in.whole(4));
  in.take(4);
  SpssField field{unpadded(in.take(8)), slots++, 1, width > 0};
  if (has_label) in.take((in.whole(4) + 3) / 4, 4);
  if (missing < -3 || missing == -1 || missing > 3) throw files::Damaged();
  Cursor values = in.over(in.take(static_cast<std::uint64_t>(std::abs(missing)), 8));
  if (width < 0) {
    if (fields.empty() || !fields.back().is_text) throw files::Damaged();
    ++fields.back().slots;
    return;
  }
  if (missing < 0) {
    const double lowest = values.float64();
    field.missing_range = {lowest, values.float64()};
  }
  while (values.left() > 0 && field.is_text)
    field.missing_texts.push_back(unpadded(values.take(8)));
  while (values.left() > 0) field.missing_numbers.push_back(values.float64());
  described.variables.push_back({std::string(field.short_name), format});
  fields.push_back(std::move(field));
}

void SpssDictionary::read_labels(Cursor& in) {
  const std::string set = std::to_string(in.left());
  std::vector<std::pair<std::string_view, std::string_view>> entries;
  for (std::uint64_t count = in.whole(4); count > 0; --count) {
    const std::string_view code = in.take(8);
    const std::uint64_t size = in.whole(1);
    entries.emplace_back(code, unpadded(in.take(size)));
    in.take(7 - size % 8);
  }
  if (in.int32() != 4) throw files::Damaged();
  bool is_text = false;
  for (std::uint64_t count = in.whole(4); count > 0; --count) {
    const std::size_t index = variable_at(in.int32());
    described.variables[index].label_set = set;
    is_text = fields[index].is_text;
  }
  for (const auto& [code, label] : entries) {
    described.labels.push_back({set,
                                is_text ? std::nullopt : std::optional(in.over(code).float64()),
                                std::string(unpadded(code)), std::string(label)});
  }
}

void SpssDictionary::read_extension(std::int32_t subtype, Cursor in) {
  if (subtype == 3) {
    in.take(7, 4);
    described.encoding = encoding_of_code_page(in.int32());
  } else if (subtype == 13) {
    const auto long_names = spss_pairs(in.take(in.left()));
    for (files::Variable& variable : described.variables) {
      const auto found = long_names.find(text::lower_case(variable.name));
      if (found != long_names.end()) variable.name = found->second;
    }
  } else if (subtype == 14) {
    join_segments(in.take(in.left()));
  } else if (subtype == 21) {
    read_long_string_labels(in);
  } else if (subtype == 22) {
    read_long_string_missing(in);
  }
}

void SpssDictionary::read_long_string_labels(Cursor in) {
  while (in.left() > 0) {
    files::Variable& variable = described.variables[variable_named(in.take(in.whole(4)))];
    variable.label_set = "of " + variable.name;
    in.take(4);
    for (std::uint64_t count = in.whole(4); count > 0; --count) {
      const std::string code(unpadded(in.take(in.whole(4))));
      described.labels.push_back(
          {variable.label_set, {}, code, std::string(unpadded(in.take(in.whole(4))))});
    }
  }
}

void SpssDictionary::read_long_string_missing(Cursor in) {
  while (in.left() > 0) {
    SpssField& field = fields[variable_named(in.take(in.whole(4)))];
    std::uint64_t count = in.whole(1);
    for (const std::uint64_t size = in.whole(4); count > 0; --count)
      field.missing_texts.push_back(unpadded(in.take(size)));
  }
}

// Text of more than 255 bytes is stored as several variables, one for every 252 bytes.
void SpssDictionary::join_segments(std::string_view widths) {
  const auto by_name = spss_pairs(widths);
  std::vector<SpssField> joined;
  std::vector<files::Variable> variables;
  for (std::size_t i = 0, segments_due = 0; i < fields.size(); ++i) {
    if (segments_due > 0) {
      joined.back().slots += fields[i].slots;
      --segments_due;
      continue;
    }
    const auto width = by_name.find(text::lower_case(fields[i].short_name));
    if (width != by_name.end() && fields[i].is_text)
      segments_due = (std::max<std::size_t>(files::whole_number(width->second, 0), 1) - 1) / 252;
    joined.push_back(std::move(fields[i]));
    variables.push_back(std::move(described.variables[i]));
  }
  fields = std::move(joined);
  described.variables = std::move(variables);
}

std::size_t SpssDictionary::variable_at(std::int32_t slot_number) const {
  const auto slot = static_cast<std::size_t>(slot_number) - 1;
  const auto found = std::partition_point(fields.begin(), fields.end(),
                                          [slot](auto& field) { return field.first_slot < slot; });
  if (found == fields.end() || found->first_slot != slot) throw files::Damaged();
  return static_cast<std::size_t>(found - fields.begin());
}

std::size_t SpssDictionary::variable_named(std::string_view name) const {
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (text::same_text(described.variables[i].name, name) ||
        text::same_text(fields[i].short_name, name))
      return i;
  }
  throw files::Damaged();
}

}  // namespace metabenefit::standins
