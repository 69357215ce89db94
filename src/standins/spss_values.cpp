#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "metabenefit/limits.hpp"
#include "standins/parsers.hpp"
#include "standins/spss_dictionary.hpp"

namespace metabenefit::standins {
namespace {

constexpr double kSystemMissing = std::numeric_limits<double>::lowest();

/// Eight bytes of a case, seen both ways.
struct Slot {
  double number;
  std::string_view text;
};

/// In a compressed file, eight one-byte codes come before the slots that no code could stand for.
class Slots {
 public:
  Slots(Cursor in, const SpssDictionary& dictionary) : in_(in), dictionary_(&dictionary) {}

  /// Nothing at the end.
  std::optional<Slot> next() {
    if (dictionary_->compression == SpssDictionary::Compression::none)
      return in_.left() < 8 ? std::nullopt : std::optional(stored());
    std::uint64_t code = 0;
    while (code == 0) {
      if (codes_.left() == 0 && in_.left() < 8) return {};
      if (codes_.left() == 0) codes_ = Cursor(in_.take(8));
      code = codes_.whole(1);
    }
    if (code == 252) return {};
    if (code == 253) return stored();
    return Slot{code > 253 ? kSystemMissing : static_cast<double>(code) - dictionary_->bias,
                "        "};
  }

 private:
  Slot stored() {
    const std::string_view bytes = in_.take(8);
    return {in_.over(bytes).float64(), bytes};
  }

  Cursor in_;
  Cursor codes_{""};
  const SpssDictionary* dictionary_;
};

// A .zsav file holds the same codes in zlib blocks, which a trailer lists.
std::string inflated_blocks(std::string_view file, Cursor in, const Inflate& inflate) {
  const auto from = [&](std::uint64_t offset) {
    Cursor there = in.over(file);
    there.take(offset);
    return there;
  };
  in.take(8);
  Cursor trailer = from(in.whole(8));
  trailer.take(20);
  std::string codes;
  for (std::uint64_t blocks = trailer.whole(4); blocks > 0; --blocks) {
    trailer.take(8);
    Cursor block = from(trailer.whole(8));
    const std::uint64_t size = trailer.whole(4);
    if (codes.size() + size > limits::kUnpackedBytes) throw files::Damaged();
    const std::string plain = inflate(block.take(trailer.whole(4)), static_cast<std::size_t>(size));
    if (plain.size() != size) throw files::Damaged();
    codes += plain;
  }
  return codes;
}

template <class Value>
bool is_among(const Value& value, const std::vector<Value>& values) {
  return std::find(values.begin(), values.end(), value) != values.end();
}

files::Datum spss_number(double number, const SpssField& field) {
  const bool in_range = field.missing_range && number >= field.missing_range->first &&
                        number <= field.missing_range->second;
  const bool is_missing = number == kSystemMissing || std::isnan(number) || in_range ||
                          is_among(number, field.missing_numbers);
  return is_missing ? files::Datum{} : files::Datum{files::Datum::Kind::number, number};
}

files::Datum spss_text(std::span<const Slot> slots, const SpssField& field, std::string& room) {
  constexpr std::size_t kSlotsOfSegment = 32;
  room.clear();
  for (std::size_t i = 1; const Slot& slot : slots)
    room += slot.text.substr(0, i++ % kSlotsOfSegment == 0 ? 7 : 8);
  const std::string_view text = unpadded(room);
  return is_among(text, field.missing_texts) ? files::Datum{}
                                             : files::Datum{files::Datum::Kind::text, 0, text};
}

void send_cases(const SpssDictionary& dictionary, Slots slots, const files::OnDatum& take) {
  std::vector<Slot> row;
  std::string room;
  for (std::size_t sent = 0; !dictionary.states_rows || sent < dictionary.described.rows; ++sent) {
    for (row.clear(); row.size() < dictionary.slots;) {
      const std::optional<Slot> slot = slots.next();
      if (!slot && row.empty() && !dictionary.states_rows) return;
      if (!slot) throw files::Damaged();
      row.push_back(*slot);
    }
    for (std::size_t column = 0; const SpssField& field : dictionary.fields) {
      const auto own = std::span(row).subspan(field.first_slot, field.slots);
      take(column++,
           field.is_text ? spss_text(own, field, room) : spss_number(own[0].number, field));
    }
  }
}

}  // namespace

files::Dictionary parse_spss(std::string_view bytes, const Inflate& inflate,
                             const files::OnDatum& take) {
  Cursor in(bytes);
  SpssDictionary dictionary(in);
  if (!take) return std::move(dictionary.described);
  std::string codes;
  if (dictionary.compression == SpssDictionary::Compression::zlib) {
    codes = inflated_blocks(bytes, in, inflate);
    in = in.over(codes);
  }
  send_cases(dictionary, Slots(in, dictionary), take);
  return std::move(dictionary.described);
}

}  // namespace metabenefit::standins
