#include "files/cell_text.hpp"

#include <fmt/format.h>

#include <charconv>
#include <chrono>
#include <cmath>

namespace metabenefit::files {

std::string_view number_text(double number, Digits& room) {
  if (std::isnan(number)) return {};
  char* const start = room.data();
  const bool is_moderate = std::abs(number) < 1e15;
  if (is_moderate && number == static_cast<double>(static_cast<long long>(number)))
    return {start, std::to_chars(start, start + room.size(), static_cast<long long>(number)).ptr};
  if (is_moderate && number == static_cast<double>(static_cast<float>(number)))
    return {start, fmt::format_to(start, "{}", static_cast<float>(number))};
  return {start, fmt::format_to(start, "{}", number)};
}

std::string number_text(double number) {
  Digits room{};
  return std::string(number_text(number, room));
}

std::optional<std::string> date_text(double days) {
  namespace time = std::chrono;
  constexpr double kYear1 = -719'162;
  constexpr double kYear10000 = 2'932'897;
  if (!(days >= kYear1 && days < kYear10000)) return {};
  const time::sys_seconds moment{time::seconds(std::llround(days * 86'400))};
  const time::sys_days day = time::floor<time::days>(moment);
  const time::year_month_day date(day);
  const std::string text =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  const auto second = (moment - day).count();
  if (second == 0) return text;
  return fmt::format("{} {:02}:{:02}:{:02}", text, second / 3600, second / 60 % 60, second % 60);
}

// With no early exit, the loop vectorises.
bool is_ascii(std::string_view bytes) {
  unsigned char others = 0;
  for (const char c : bytes) others |= static_cast<signed char>(c) <= 0 ? 1 : 0;
  return others == 0;
}

}  // namespace metabenefit::files
