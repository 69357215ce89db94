#include "input_file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <utility>

#include "archive.hpp"
#include "metabenefit/error.hpp"
#include "revman.hpp"
#include "statistics_file.hpp"
#include "text_file.hpp"
#include "workbook.hpp"

namespace metabenefit::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

enum class Format { text, workbook, stata, spss, revman, other };

struct Kind {
  Format format;
  std::string_view description;
  std::string_view endings;  ///< The first is the usual one.
};

constexpr std::array<Kind, 5> kKinds{{
    {Format::text, "plain text", ".csv .tsv .txt "},
    {Format::workbook, "an Excel workbook (a zip archive)", ".xlsx .xlsm "},
    {Format::stata, "a Stata file", ".dta "},
    {Format::spss, "an SPSS file", ".sav .zsav "},
    {Format::revman, "a RevMan 5 review", ".rm5 "},
}};

Kind kind_of(std::string_view head) {
  const auto known = [](Format format) { return kKinds[static_cast<std::size_t>(format)]; };
  const bool old_stata = head.size() > 3 && head[0] >= 104 && head[0] <= 115 &&
                         (head[1] == 1 || head[1] == 2) && head[2] == 1;
  if (head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06"))
    return known(Format::workbook);
  if (head.starts_with("<stata_dta>") || old_stata) return known(Format::stata);
  if (head.starts_with("$FL2") || head.starts_with("$FL3")) return known(Format::spss);
  if (head.substr(0, 400).find("<COCHRANE_REVIEW") != std::string::npos)
    return known(Format::revman);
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

void check_kind(const Kind& kind, const std::string& path, const std::string& name,
                const FileOptions& options) {
  const std::string is = name + " is " + std::string(kind.description);
  if (kind.format == Format::other) throw InputError(is + "; save the table as CSV or .xlsx");
  std::string ending = fs::path(path).extension().string();
  std::transform(ending.begin(), ending.end(), ending.begin(),
                 [](unsigned char c) { return std::tolower(c); });
  for (const Kind& claimed : kKinds) {
    if (claimed.format == kind.format || ending.empty() ||
        claimed.endings.find(ending + " ") == std::string::npos)
      continue;
    throw InputError(is + ", not what its name says; rename it to end in " +
                     std::string(kind.endings.substr(0, kind.endings.find(' '))));
  }
  if (!options.sheet.empty() && kind.format != Format::workbook)
    throw InputError("--sheet does not apply: " + is);
  if (!options.encoding.empty() && kind.format != Format::text)
    throw InputError("--encoding does not apply: " + is);
}

}  // namespace

void read_file(const std::string& path, const FileOptions& options, RowSink& sink) {
  const bool standard_input = path == "-";
  const std::string name = standard_input ? "standard input" : path;
  std::ifstream file;
  if (!standard_input) {
    file.open(path, std::ios::binary);
    if (!file)
      throw InputError("cannot read " + path + ": " + std::generic_category().message(errno));
    if (fs::is_directory(path)) throw InputError(path + " is a folder, not a file");
  }
  const bool seekable = !standard_input && fs::is_regular_file(path);
  if (seekable) check_size(fs::file_size(path), name);
  std::istream& in = standard_input ? std::cin : file;
  std::string head = read_block(in);
  if (head.empty()) throw InputError(name + " is empty");

  Kind kind = kind_of(head);
  if (!seekable && kind.format >= Format::workbook && kind.format <= Format::spss) {
    throw InputError(name + " is " + std::string(kind.description) +
                     ", which can be read only from a file");
  }
  std::optional<Archive> archive;
  if (kind.format == Format::workbook && !archive.emplace(path).has(kWorkbookPart)) {
    kind = {Format::other,
            archive->has("content.xml") ? "an OpenDocument file (a zip archive)" : "a zip archive"};
  }
  check_kind(kind, path, name, options);
  switch (kind.format) {
    case Format::workbook:
      return read_workbook(std::bind_front(&Archive::parse, &*archive), path, options.sheet, sink);
    case Format::stata:
      return read_stata(path, sink);
    case Format::spss:
      return read_spss(path, sink);
    case Format::revman:
      return read_revman([&] { return head.empty() ? read_block(in) : std::exchange(head, {}); },
                         name, sink);
    default:
      return read_text(in, std::move(head), name, options.encoding, sink);
  }
}

}  // namespace metabenefit::cli
