#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "files/readers.hpp"
#include "files/workbook.hpp"
#include "metabenefit/files.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

enum class Format { text, workbook, stata, spss, review, data_package, zip, other };

struct Kind {
  Format format;
  std::string_view description;
  std::string_view endings;  ///< The first is the usual one.
};

constexpr std::array<Kind, 7> kKinds{{
    {Format::text, "plain text", "csv tsv txt"},
    {Format::workbook, "an Excel workbook (a zip archive)", "xlsx xlsm zip"},
    {Format::stata, "a Stata file", "dta"},
    {Format::spss, "an SPSS file", "sav zsav"},
    {Format::review, "a RevMan 5 review", "rm5"},
    {Format::data_package, "a RevMan data package (a zip archive)", "zip"},
    {Format::zip, "a workbook or another zip archive", ""},
}};

Kind known(Format format) { return kKinds[static_cast<std::size_t>(format)]; }

Kind kind_of(std::string_view head) {
  using namespace std::string_view_literals;
  const bool old_stata = head.size() > 3 && head[0] >= 104 && head[0] <= 115 &&
                         (head[1] == 1 || head[1] == 2) && head[2] == 1;
  if (head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06")) return known(Format::zip);
  if (old_stata && head[0] < 110) return {Format::other, "a file of Stata 6 or older"};
  if (head.starts_with("<stata_dta>") || old_stata) return known(Format::stata);
  if (head.starts_with("$FL2") || head.starts_with("$FL3")) return known(Format::spss);
  if (head.substr(0, 400).find("<COCHRANE_REVIEW") != std::string::npos)
    return known(Format::review);
  for (const auto& [start, description] :
       {std::pair("\xD0\xCF\x11\xE0"sv, "an old or password-protected Office file (.xls)"),
        {"%PDF-", "a PDF document"},
        {"\x1F\x8B", "a gzip archive, or an R data file"},
        {"\x89PNG", "a PNG picture"},
        {"\xFF\xD8\xFF", "a JPEG picture"},
        {"{\\rtf", "a rich-text document"},
        {"<?xml", "an XML document"},
        {"<!DOCTYPE", "a web page"},
        {"<!doctype", "a web page"},
        {"<html", "a web page"}}) {
    if (head.starts_with(start)) return {Format::other, description};
  }
  return known(Format::text);
}

Kind kind_of(const Package& package) {
  const std::string main = package.main_part();
  if (main.ends_with(".bin")) return {Format::other, "a binary Excel workbook (.xlsb)"};
  if (main.starts_with("word/")) return {Format::other, "a Word document"};
  if (!main.empty()) return known(Format::workbook);
  if (is_data_package(package)) return known(Format::data_package);
  return {Format::other,
          package.has("content.xml") ? "an OpenDocument file (a zip archive)" : "a zip archive"};
}

void check_kind(const Kind& kind, const std::string& name, const FileOptions& options) {
  const std::string is = name + " is " + std::string(kind.description);
  if (kind.format == Format::other) throw InputError(is + "; save the table as CSV or .xlsx");
  const std::size_t point = name.rfind('.');
  const std::string ending =
      point == std::string::npos ? "" : text::lower_case(name.substr(point + 1));
  const auto claims = [&](const Kind& other) { return text::is_one_of(ending, other.endings); };
  if (!claims(kind) && std::any_of(kKinds.begin(), kKinds.end(), claims)) {
    throw InputError(is + ", not what its name says; rename it to end in ." +
                     std::string(kind.endings.substr(0, kind.endings.find(' '))));
  }
  if (!options.sheet.empty() && kind.format != Format::workbook)
    throw InputError(text::option("sheet") + " does not apply: " + is);
  const bool has_encoding =
      kind.format == Format::text || kind.format == Format::stata || kind.format == Format::spss;
  if (!options.encoding.empty() && !has_encoding)
    throw InputError(text::option("encoding") + " does not apply: " + is);
}

void check_size(std::uint64_t bytes, const std::string& name) {
  if (bytes <= limits::kFileBytes) return;
  throw InputError(fmt::format(
      "{} is larger than the limit of {} GB; split it by centre, and make counts of each part",
      name, limits::kFileBytes / 1'000'000'000));
}

// It reads no further than it must.
bool has_more_lines(File& file, std::size_t lines) {
  if (file.size() <= lines) return false;
  const Blocks next = file.blocks();
  std::size_t seen = 0;
  for (std::string block = next(); !block.empty() && seen <= lines; block = next())
    seen += static_cast<std::size_t>(std::count(block.begin(), block.end(), '\n'));
  return seen > lines;
}

}  // namespace

Blocks blocks_of(std::string bytes) {
  return [whole = std::move(bytes), given = std::size_t{0}]() mutable {
    std::string block = whole.substr(given, kBlockBytes);
    given += block.size();
    return block;
  };
}

void read_file(File& file, const std::string& name, const FileOptions& options, RowSink& sink) try {
  check_size(file.size().value_or(0), name);
  const Blocks next = file.blocks();
  std::string head = next();
  if (head.empty()) throw InputError(name + " is empty");
  Kind kind = kind_of(head);
  const bool needs_seeking =
      kind.format == Format::zip || kind.format == Format::stata || kind.format == Format::spss;
  if (needs_seeking && !file.size()) {
    throw InputError(name + " is " + std::string(kind.description) +
                     ", which can be read only from a file");
  }
  std::optional<Package> package;
  if (kind.format == Format::zip) kind = kind_of(package.emplace(file, name));
  check_kind(kind, name, options);

  std::uint64_t seen = 0;
  const Blocks bytes = [&] {
    std::string block = head.empty() ? next() : std::exchange(head, {});
    check_size(seen += block.size(), name);
    return block;
  };
  switch (kind.format) {
    case Format::workbook:
      return read_sheet(*package, name, options.sheet, sink);
    case Format::data_package:
      return read_data_package(*package, name, sink);
    case Format::stata:
      return read_dataset(file, DatasetFormat::stata, name, options.encoding, sink);
    case Format::spss:
      return read_dataset(file, DatasetFormat::spss, name, options.encoding, sink);
    case Format::review:
      return read_review(file, bytes, name, sink);
    default:
      if (file.size()) sink.look_ahead([&](std::size_t n) { return has_more_lines(file, n); });
      return read_text(file, bytes, name, options.encoding, sink);
  }
} catch (const Damaged&) {
  throw InputError(name + " cannot be read: it is damaged or cut short");
}

std::vector<std::string> sheet_names(File& file) try {
  if (kind_of(file.blocks()()).format != Format::zip) return {};
  const Package package(file, "");
  if (kind_of(package).format != Format::workbook) return {};
  const Workbook workbook(package, "");
  std::vector<std::string> names;
  for (const Sheet& sheet : workbook.sheets()) names.push_back(sheet.name);
  return names;
} catch (const Damaged&) {
  return {};
} catch (const InputError&) {
  return {};
}

}  // namespace metabenefit::files
