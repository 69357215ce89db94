#include "data/studies/column_words.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "data/cells/numbers.hpp"
#include "data/table/design_words.hpp"
#include "data/table/header.hpp"
#include "data/table/quality.hpp"
#include "text/names.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace metabenefit::data::studies {

using text::NameWords;

namespace {

/// Whole words, and parts of words for the languages that join them.
class Vocabulary {
 public:
  explicit Vocabulary(std::string_view words, std::string_view parts = {})
      : words_(text::folded(words)) {
    for (const std::string_view part : text::split(parts, ' ')) {
      if (!part.empty()) parts_.push_back(text::folded(part));
    }
  }

  [[nodiscard]] bool has(std::string_view word) const {
    return text::is_one_of(word, words_) ||
           std::any_of(parts_.begin(), parts_.end(),
                       [&](const std::string& x) { return word.find(x) != std::string::npos; });
  }
  [[nodiscard]] bool is_in(const NameWords& name) const {
    return std::any_of(name.begin(), name.end(), [&](const std::string& x) { return has(x); });
  }

 private:
  std::string words_;
  std::vector<std::string> parts_;
};

// "Reference test" and "sampling method" are not about the index test.
const Vocabulary& other_subjects() {
  static const Vocabulary kWords(
      "ref rs gold standard verification confirmation confirmatory truth bias rob ac quadas "
      "quality concern concerns applicability blind blinded blinding sampling recruitment "
      "selection enrolment enrollment flow timing age stenosis prior previous",
      "referen référen riferimento goldstandard 参考 参照 金标准 эталон референ");
  return kWords;
}

const Vocabulary& setting_words() {
  static const Vocabulary kWords(
      "country countries region continent location city population patients participants sex "
      "gender male female men women setting hospital author centre center centres centers "
      "multicentre multicenter year "
      "date period language journal funding income ethnicity prevalence land pays país pais paese "
      "jahr année año ano anno alter edad âge età idade страна год",
      "国家 年份 年龄");
  return kWords;
}

const Vocabulary& test_headings() {
  static const Vocabulary kWords(
      "test tests assay assays modality modalities marker markers biomarker biomarkers analyte "
      "index method methods technique technology imaging tool instrument device kit platform exam "
      "examination questionnaire scale score rule algorithm model classifier tracer modalité "
      "modalite méthode examen dosage marqueur prueba método metodo técnica tecnica modalidad "
      "ensayo marcador teste exame modalidade ensaio metodica modalità esame metoda metod metode "
      "yöntem тест метод методика",
      "verfahren methode modalität indextest testname testtyp 方法 检测 检查 试剂 検査 검사");
  return kWords;
}

// What may stand beside such a word without changing the subject.
const Vocabulary& test_qualifiers() {
  static const Vocabulary kWords(
      "name type kind used of the under evaluated evaluation studied diagnostic detection "
      "screening testing measurement laboratory lab rapid commercial prediction risk clinical "
      "decision id code cat or and de d du del di da do la tipo nom nombre nome art der des "
      "diagnostique diagnóstica diagnóstico diagnostica diagnostico imagerie imagen utilisé "
      "utilizada utilizado диагностики исследования");
  return kWords;
}

const Vocabulary& known_tests() {
  static const Vocabulary kWords(
      "ct cta mdct ctpa mri mr mra mrcp mrt irm rm rmn tc tac tdm us eus ceus tvus ultrasound "
      "ultrasonography sonography doppler pet spect scintigraphy radiography xray cxr mammography "
      "tomosynthesis echocardiography echo ecg angiography elastography endoscopy colonoscopy "
      "colposcopy dermoscopy oct cytology microscopy smear culture serology pcr qpcr naat lamp "
      "xpert elisa eia clia cmia ria ifa lfa rdt igra tst ihc fish fit fobt hpv crp pct "
      "procalcitonin esr troponin bnp dimer psa afp cea rf ccp hba fpg ogtt mmse moca phq");
  return kWords;
}

const Vocabulary& cutoff_headings() {
  static const Vocabulary kWords(
      "cut positivity seuil corte umbral limiar soglia próg eşik порог",
      "cutoff cutpoint cutscore threshold grenzwert schwelle trennwert afkap drempel gränsvärde "
      "截断 截点 阈值 临界 界值 カットオフ 閾値 절단");
  return kWords;
}

template <class Test>
bool mostly(Levels levels, const Test& test) {
  return 2 * static_cast<std::size_t>(std::count_if(levels.begin(), levels.end(), test)) >
         levels.size();
}

// "CT, 16 slices" and "CT, 64 slices" are one test; "CT" and "PET/CT" are two.
bool are_known_tests(Levels levels) {
  std::set<std::set<std::string>> kinds;
  std::size_t known = 0;
  for (const std::string_view level : levels) {
    const NameWords words(level);
    std::set<std::string> kind;
    for (const std::string& word : words) {
      if (known_tests().has(word)) kind.insert(word);
    }
    if (words.any_of("test assay kit")) kind.insert(text::label_key(level));
    known += kind.empty() ? 0 : 1;
    if (!kind.empty()) kinds.insert(std::move(kind));
  }
  return kinds.size() > 1 && 2 * known >= levels.size();
}

// As ">25" and "≥ 5 mm".
bool is_bound(std::string_view level) {
  const std::string text = text::folded(level);
  const std::size_t number = text.find_first_not_of("<>= ");
  return text.find_first_of("<>") == 0 && number != std::string::npos &&
         cells::looks_numeric(std::string_view(text).substr(number));
}

bool is_ordinary(const NameWords& words) {
  return other_subjects().is_in(words) || setting_words().is_in(words) ||
         words.any_of(table::kRemarkColumns);
}

}  // namespace

bool describes_setting(std::string_view name) {
  return table::is_quality_column(name) ||
         table::design_question(name) != table::DesignQuestion::none ||
         is_ordinary(NameWords(name));
}

bool hints_at_test(std::string_view name) {
  const NameWords words(name);
  return (test_headings().is_in(words) || words.any_of("comparator")) &&
         !other_subjects().is_in(words);
}

bool hints_at_cutoff(std::string_view name) {
  const NameWords words(name);
  return cutoff_headings().is_in(words) && !other_subjects().is_in(words);
}

bool are_answers(Levels levels) {
  return std::all_of(levels.begin(), levels.end(), [](std::string_view level) {
    return !cells::looks_numeric(level) &&
           NameWords(level).only(
               "yes no y n true false low high moderate unclear unknown l h u risk concern");
  });
}

bool names_tests(std::string_view name, Levels levels) {
  const NameWords words(name);
  const auto is_design = [](std::string_view x) {
    return table::sampling_of(x) != table::Sampling::unknown ||
           NameWords(x).any_of("retrospective");
  };
  if (describes_setting(name) || are_answers(levels) || mostly(levels, is_design)) return false;
  const bool by_name = test_headings().is_in(words) &&
                       std::all_of(words.begin(), words.end(), [](const std::string& word) {
                         return test_headings().has(word) || test_qualifiers().has(word);
                       });
  // Numbers under these may be a row's index, a study's score or how many tests it had.
  if (mostly(levels, cells::looks_numeric))
    return by_name && !words.any_of("index score scale tests");
  return by_name || (!words.any_of("comparator") && are_known_tests(levels));
}

bool names_cutoffs(std::string_view name, Levels levels) {
  const NameWords words(name);
  if (levels.empty() || describes_setting(name) || are_answers(levels) ||
      words.any_of("unit units type method specified prespecified rate sensitivity specificity"))
    return false;
  if (cutoff_headings().is_in(words)) return true;
  if (words.any_of("positive abnormal decision") &&
      words.any_of("criterion criteria definition limit level if"))
    return true;
  // Bounds on both sides, as "<65" and ">=65", divide patients and not results.
  const auto starts = [&](char sign) {
    return std::any_of(levels.begin(), levels.end(),
                       [&](std::string_view x) { return text::folded(x).starts_with(sign); });
  };
  return levels.size() > 1 && mostly(levels, is_bound) && starts('<') != starts('>') &&
         !words.any_of("follow up duration interval time delay size p");
}

}  // namespace metabenefit::data::studies
