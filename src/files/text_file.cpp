#include "files/cell_text.hpp"
#include "files/readers.hpp"
#include "metabenefit/error.hpp"
#include "text/option.hpp"

namespace metabenefit::files {

// Tables hold too few words for the guesses at other code pages to be of use.
std::string matched_encoding(File& file, std::string_view bytes) {
  for (const auto& [encoding, confidence] : file.match_encodings(bytes)) {
    if (encoding.starts_with("UTF") && confidence >= 50) return encoding;
  }
  return "windows-1252";
}

Decoder require_decoder(File& file, const std::string& encoding, const std::string& name) {
  if (Decoder decoder = file.decoder(encoding)) return decoder;
  throw InputError(name + ": the encoding " + encoding + " is not known; name another with " +
                   text::option("encoding"));
}

void read_text(File& file, const Blocks& bytes, const std::string& name,
               const std::string& encoding, RowSink& sink) {
  TextSplitter splitter(sink, name);
  std::string used = encoding;
  Decoder decode;
  for (bool is_last = false; !is_last;) {
    std::optional<std::string> text = bytes();
    is_last = text->empty();
    if (used.empty() && !is_ascii(*text)) used = matched_encoding(file, *text);
    if (!used.empty() && !decode) decode = require_decoder(file, used, name);
    if (decode) text = decode(*text, is_last);
    if (!text) {
      throw InputError(name + ": the text is not valid " + used +
                       "; save it as UTF-8, or name its encoding with " + text::option("encoding"));
    }
    splitter.feed(*text);
  }
  splitter.finish();
}

}  // namespace metabenefit::files
