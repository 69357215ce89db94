#pragma once

#include <string_view>
#include <vector>

#include "metabenefit/input.hpp"

// The values of options as users type them. Each function throws InputError with the cause.
namespace metabenefit::data::cells {

/// A number or a percentage.
double required_share(std::string_view text);

/// Throws unless the value is strictly between 0 and 1.
void require_share(double value);

/// The same for an option's values, of which there may be only so many.
void check_shares(std::string_view key, const std::vector<double>& values, std::size_t most);

/// Values and ranges, such as "0.2,50%" or "0.05:0.5:0.01". Ranges give exact decimals.
std::vector<double> parse_values(std::string_view text);

/// The same for a marker, on which 6.5% is 6.5 and the usual step is 1.
std::vector<double> parse_cutoffs(std::string_view text);

/// 0.01, 0.02 and so on, up to `last` hundredths.
std::vector<double> hundredths(int last);

Assignment parse_assignment(std::string_view text);

/// "year>=2010". What follows the first equals sign is the value, so "age=>30" asks for ">30".
Condition parse_condition(std::string_view text);

/// The condition as it is typed.
std::string condition_text(const Condition& condition);

}  // namespace metabenefit::data::cells
