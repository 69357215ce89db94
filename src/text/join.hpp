#pragma once

// For fmt::join. It moved to a header that the copy of fmt in R's cpp11 does not have.
#include <fmt/format.h>
#if FMT_VERSION >= 110000
#include <fmt/ranges.h>
#endif
