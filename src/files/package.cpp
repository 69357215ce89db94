#include "files/package.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "metabenefit/limits.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

// A target is a URI, so "%20" may stand for a space on either side.
std::string without_escapes(std::string_view path) {
  std::string plain;
  for (std::size_t at = 0; at < path.size(); ++at) {
    auto byte = static_cast<unsigned char>(path[at]);
    if (byte == '%' && at + 2 < path.size() && text::lower_case(path.substr(at + 1, 2)) != "25") {
      const char* const digits = path.data() + at + 1;
      at += static_cast<std::size_t>(std::from_chars(digits, digits + 2, byte, 16).ptr - digits);
    }
    plain += byte == '\\' ? '/' : static_cast<char>(byte);
  }
  return plain;
}

std::string part_key(std::string_view path) {
  const std::string plain = text::lower_case(without_escapes(path));
  std::vector<std::string_view> steps;
  for (const std::string_view step : text::split(plain, '/')) {
    if (step == ".." && !steps.empty()) steps.pop_back();
    if (!step.empty() && step != "." && step != "..") steps.push_back(step);
  }
  std::string key;
  for (const std::string_view step : steps) key.append(key.empty() ? "" : "/") += step;
  return key;
}

}  // namespace

Package::Package(File& file, const std::string& name) : file_(&file) {
  std::uint64_t unpacked = 0;
  for (ZipEntry& entry : file.zip_entries()) {
    unpacked += std::min(entry.size, limits::kUnpackedBytes + 1);
    std::string key = part_key(entry.name);
    entries_.emplace(std::move(key), std::move(entry));
  }
  if (unpacked > limits::kUnpackedBytes) {
    throw InputError(
        fmt::format("{} would unpack to more than the limit of {} MB; save the table as CSV", name,
                    limits::kUnpackedBytes / 1'000'000));
  }
}

bool Package::has(const std::string& part) const { return entries_.contains(part_key(part)); }

std::vector<std::string> Package::ending_in(std::string_view ending) const {
  std::vector<std::string> parts;
  for (const auto& [key, entry] : entries_) {
    if (key.ends_with(ending) && !key.starts_with("__macosx/")) parts.push_back(entry.name);
  }
  return parts;
}

Blocks Package::blocks(const std::string& part) const {
  const auto found = entries_.find(part_key(part));
  if (found == entries_.end()) throw Damaged();
  return [next = file_->unzip(found->second.name), left = found->second.size]() mutable {
    std::string block = next();
    if (block.size() > left || (block.empty() && left > 0)) throw Damaged();
    left -= block.size();
    return block;
  };
}

void Package::parse(const std::string& part, const XmlHandlers& handlers) const {
  read_xml(*file_, blocks(part), handlers);
}

std::vector<Package::Relationship> Package::relationships(const std::string& part) const {
  const std::string folder = part.substr(0, part.rfind('/') + 1);
  const std::string list = folder + "_rels/" + part.substr(folder.size()) + ".rels";
  std::vector<Relationship> links;
  if (!has(list)) return links;
  parse(list, {[&](std::string_view element, Attributes link) {
          if (element != "Relationship") return;
          const std::string target(link["Target"]);
          const std::string_view type = link["Type"];
          std::string key = part_key(target.starts_with('/') ? target : folder + target);
          if (entries_.contains(key) || type.ends_with("/worksheet")) {
            if (links.size() > entries_.size() + limits::kColumns) throw Damaged();
            links.push_back({std::string(link["Id"]), std::string(type.substr(type.rfind('/') + 1)),
                             std::move(key)});
          }
        }});
  return links;
}

std::string Package::main_part() const {
  for (const Relationship& link : relationships("")) {
    if (link.type == "officeDocument") return link.part;
  }
  const std::string usual = "xl/workbook.xml";
  return has(usual) ? usual : "";
}

}  // namespace metabenefit::files
