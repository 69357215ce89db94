#pragma once

namespace metabenefit::cli {

/// Spares a short run most of its page faults, with glibc. Call it before any thread starts.
void prepare_heap();

}  // namespace metabenefit::cli
