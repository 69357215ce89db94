#pragma once

#include <istream>
#include <string>

#include "metabenefit/input.hpp"

namespace metabenefit::cli {

/// Streams a text table into the sink. `head` is what was already read from `in`.
/// With no `encoding`, ICU names it.
void read_text(std::istream& in, std::string head, const std::string& name,
               const std::string& encoding, RowSink& sink);

/// Throws InputError for a file past the limit.
void check_size(std::uint64_t bytes, const std::string& name);

/// The next block of bytes; empty at the end.
std::string read_block(std::istream& in);

}  // namespace metabenefit::cli
