#pragma once

#include "files/libraries.hpp"
#include "files/memory_file.hpp"

namespace metabenefit::testing {

/// Has the program's library for text, where its base has the stand-in.
class DecodedFile : public MemoryFile {
 public:
  using MemoryFile::MemoryFile;

  std::vector<files::EncodingMatch> match_encodings(std::string_view bytes) override {
    return cli::icu_matches(bytes);
  }
  files::Decoder decoder(const std::string& encoding) override {
    return cli::icu_decoder(encoding);
  }
};

}  // namespace metabenefit::testing
