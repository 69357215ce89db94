#include "standins/parsers.hpp"

namespace metabenefit::files {
namespace {

std::string all_of_blocks(const Blocks& next) {
  std::string whole;
  for (std::string block = next(); !block.empty(); block = next()) whole += block;
  return whole;
}

Dictionary parse_dataset(FileWithStandIns& file, DatasetFormat format, const OnDatum& take) {
  const std::string bytes = all_of_blocks(file.blocks());
  if (format == DatasetFormat::stata) return standins::parse_stata(bytes, take);
  return standins::parse_spss(
      bytes, [&](std::string_view packed, std::size_t size) { return file.inflate(packed, size); },
      take);
}

}  // namespace

void FileWithStandIns::parse_xml(const Blocks& xml, XmlEvents& events) {
  standins::parse_whole_xml(all_of_blocks(xml), *this, events);
}

Dictionary FileWithStandIns::dictionary(DatasetFormat format) {
  return parse_dataset(*this, format, nullptr);
}

void FileWithStandIns::values(DatasetFormat format, const OnDatum& take) {
  parse_dataset(*this, format, take);
}

}  // namespace metabenefit::files
