#include "text/unicode.hpp"

#include <array>
#include <boost/spirit/home/support/char_encoding/unicode/query.hpp>
#include <unordered_map>

namespace metabenefit::text {
namespace {

struct Accent {
  char32_t mark;
  std::u32string_view pairs;  ///< Each letter that has the mark, then the same without it.
};

// The canonical decompositions of small Latin, Greek and Cyrillic letters, and of kana.
constexpr std::array kAccents{
    Accent{0x0300, U"àaèeìiòoùuǜüǹnѐеѝиḕēṑōẁwầâằăềêồôờơừưỳy"},
    Accent{0x0301,
           U"áaéeíióoúuýyćcĺlńnŕrśsźzǘüǵgǻåǽæǿøΐϊάαέεήηίιΰϋόούυώωѓгќкḉçḗē"
           U"ḯïḱkḿmṍõṓōṕpṹũẃwấâắăếêốôớơứư"},
    Accent{0x0302, U"âaêeîiôoûuĉcĝgĥhĵjŝsŵwŷyẑzậạệẹộọ"},
    Accent{0x0303, U"ãañnõoĩiũuṽvẫâẵăẽeễêỗôỡơữưỹy"},
    Accent{0x0304, U"āaēeīiōoūuǖüǟäǡȧǣæǭǫȫöȭõȱȯȳyӣиӯуḡgḹḷṝṛ"},
    Accent{0x0306, U"ăaĕeğgĭiŏoŭuйиўуӂжӑаӗеḝȩặạ"},
    Accent{0x0307, U"ċcėeġgżzȧaȯoḃbḋdḟfḣhṁmṅnṗpṙrṡsṥśṧšṩṣṫtẇwẋxẏyẛſ"},
    Accent{0x0308, U"äaëeïiöoüuÿyϊιϋυёеїіӓаӛәӝжӟзӥиӧоӫөӭэӱуӵчӹыḧhṏõṻūẅwẍxẗt"},
    Accent{0x0309, U"ảaẩâẳăẻeểêỉiỏoổôởơủuửưỷy"},
    Accent{0x030A, U"åaůuẘwẙy"},
    Accent{0x030B, U"őoűuӳу"},
    Accent{0x030C, U"čcďděeľlňnřršsťtžzǎaǐiǒoǔuǚüǧgǩkǯʒǰjȟh"},
    Accent{0x030F, U"ȁaȅeȉiȍoȑrȕuѷѵ"},
    Accent{0x0311, U"ȃaȇeȋiȏoȓrȗu"},
    Accent{0x031B, U"ơoưu"},
    Accent{0x0323, U"ḅbḍdḥhḳkḷlṃmṇnṛrṣsṭtṿvẉwẓzạaẹeịiọoợơụuựưỵy"},
    Accent{0x0324, U"ṳu"},
    Accent{0x0325, U"ḁa"},
    Accent{0x0326, U"șsțt"},
    Accent{0x0327, U"çcģgķkļlņnŗrşsţtȩeḑdḩh"},
    Accent{0x0328, U"ąaęeįiųuǫo"},
    Accent{0x032D, U"ḓdḙeḽlṋnṱtṷu"},
    Accent{0x032E, U"ḫh"},
    Accent{0x0330, U"ḛeḭiṵu"},
    Accent{0x0331, U"ḇbḏdḵkḻlṉnṟrṯtẕzẖh"},
    Accent{0x3099,
           U"がかぎきぐくげけごこざさじしずすぜせぞそだたぢちづつでてどとばはびひぶふ"
           U"べへぼほゔうガカギキグクゲケゴコザサジシズスゼセゾソダタヂチヅツデテドト"
           U"バハビヒブフベヘボホヴウヷワヸヰヹヱヺヲ"},
    Accent{0x309A, U"ぱはぴひぷふぺへぽほパハピヒプフペヘポホ"},
};

std::u32string_view plain_form(char32_t c) {
  static const std::unordered_map<char32_t, std::u32string> kForms = [] {
    std::unordered_map<char32_t, std::u32string> forms{
        {U'ß', U"ss"},  {U'ς', U"σ"},   {U'µ', U"μ"},  {U'ﬀ', U"ff"}, {U'ﬁ', U"fi"}, {U'ﬂ', U"fl"},
        {U'ﬃ', U"ffi"}, {U'ﬄ', U"ffl"}, {U'−', U"-"},  {U'’', U"'"},  {U'‘', U"'"},  {U'´', U"'"},
        {U'ʼ', U"'"},   {U'“', U"\""},  {U'”', U"\""}, {U'≥', U">="}, {U'≤', U"<="}};
    for (const auto& [mark, pairs] : kAccents) {
      for (std::size_t i = 0; i < pairs.size(); i += 2) forms[pairs[i]] = {pairs[i + 1], mark};
    }
    return forms;
  }();
  const auto found = kForms.find(c);
  return found == kForms.end() ? std::u32string_view() : found->second;
}

char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const std::size_t more = (lead >= 0xC0 ? 1 : 0) + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  char32_t c = more == 0 ? lead : lead & (0x3FU >> more);
  text.remove_prefix(1);
  for (std::size_t i = 0; i < more && !text.empty(); ++i, text.remove_prefix(1))
    c = c << 6 | (static_cast<unsigned char>(text.front()) & 0x3FU);
  return c > 0x10FFFF ? U'\uFFFD' : c;
}

// A syllable is an initial, a vowel and perhaps a final, which its number gives.
bool append_hangul(char32_t c, std::string& text) {
  if (c < 0xAC00 || c > 0xD7A3) return false;
  const char32_t syllable = c - 0xAC00;
  append_utf8(0x1100 + syllable / 588, text);
  append_utf8(0x1161 + syllable % 588 / 28, text);
  if (syllable % 28 != 0) append_utf8(0x11A7 + syllable % 28, text);
  return true;
}

void append_folded(char32_t c, std::string& text) {
  namespace ucd = boost::spirit::ucd;
  if (c >= 0xFF01 && c <= 0xFF5E) c -= 0xFF01 - U'!';
  if (const char32_t lower = ucd::to_lowercase(c); lower != 0) c = lower;
  const ucd::properties::category category = ucd::get_category(c);
  if (const std::u32string_view form = plain_form(c); !form.empty()) {
    for (const char32_t part : form) append_folded(part, text);
  } else if (ucd::is_white_space(c)) {
    text += ' ';
  } else if (category == ucd::properties::dash_punctuation) {
    text += '-';
  } else if (category != ucd::properties::format && !append_hangul(c, text)) {
    append_utf8(c, text);
  }
}

}  // namespace

void append_utf8(char32_t c, std::string& text) {
  constexpr std::array<char32_t, 4> kLeads{0, 0xC0, 0xE0, 0xF0};
  std::size_t more = (c >= 0x80 ? 1 : 0) + (c >= 0x800 ? 1 : 0) + (c >= 0x10000 ? 1 : 0);
  text += static_cast<char>(kLeads[more] | c >> (6 * more));
  while (more-- > 0) text += static_cast<char>(0x80 | (c >> (6 * more) & 0x3F));
}

std::string folded(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char32_t c = take_character(text);
    if (c >= ' ' && c < 0x80) {
      result += static_cast<char>(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
    } else {
      append_folded(c, result);
    }
  }
  return result;
}

}  // namespace metabenefit::text
