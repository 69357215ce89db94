#include "heap.hpp"

#include <cstdlib>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace metabenefit::cli {

void prepare_heap() {
#ifdef __GLIBC__
  constexpr int kMegabyte = 1 << 20;
  // Series of draws come and go all the time. By default glibc hands each back to the system,
  // which must then clear its pages for the next.
  mallopt(M_MMAP_THRESHOLD, 8 * kMegabyte);
  mallopt(M_TRIM_THRESHOLD, 96 * kMegabyte);

  // The heap grows once, by address space alone, and asks for that in huge pages.
  char* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TOP_PAD, 64 * kMegabyte);
  void* volatile block = std::malloc(kMegabyte);
  std::free(block);
  mallopt(M_TOP_PAD, kMegabyte / 8);
  madvise(start, static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - start), MADV_HUGEPAGE);
#endif
}

}  // namespace metabenefit::cli
