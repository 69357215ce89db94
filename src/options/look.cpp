#include "options/look.hpp"

#include <fmt/format.h>

#include "metabenefit/error.hpp"
#include "options/option.hpp"

namespace metabenefit::options {
namespace {

template <int Least, int Most>
double parse_size(std::string_view text) {
  const double size = parse_decimal(text);
  if (!(size >= Least && size <= Most))
    throw InputError(fmt::format("{} is not from {} to {}", size, Least, Most));
  return size;
}

constexpr Option<parse_size<50, 600>> kWidth{
    {.name = "figure-width",
     .placeholder = "MM",
     .help = "The width of every figure in millimetres, as 85 or 180",
     .label = "Figure width in mm",
     .kind = OptionKind::number}};
constexpr Option<parse_size<5, 24>> kTypeSize{
    {.name = "type-size",
     .placeholder = "PT",
     .help = "The size of the figures' labels in points (default 9)",
     .label = "Type size in points",
     .kind = OptionKind::number}};
constexpr Flag kGreyscale{
    {.name = "greyscale", .help = "Draw figures without colour", .label = "Greyscale"}};

}  // namespace

std::vector<OptionSpec> look_options() { return {kWidth, kTypeSize, kGreyscale}; }

Look look_of(const Request& request) {
  return {kWidth.in(request, 0), kTypeSize.in(request, 0), kGreyscale.is_on(request)};
}

}  // namespace metabenefit::options
