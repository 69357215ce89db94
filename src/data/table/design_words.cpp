#include "data/table/design_words.hpp"

#include <algorithm>

#include "data/cells/numbers.hpp"
#include "data/table/header.hpp"
#include "text/names.hpp"
#include "text/text.hpp"
#include "text/unicode.hpp"

namespace metabenefit::data::table {
namespace {

// Parts of a heading key, so in any case and with any dash or spacing.
constexpr std::string_view kTwoGates =
    "casecontrol casescontrol caseandcontrol casesandcontrol casevscontrol casesvscontrol casectrl "
    "casecohort casereferent twogate 2gate multigate multiplegate healthycontrol healthyvolunteer "
    "matchedcontrol diseasecontrol diseasedcontrol fallkontroll casocontrol casosycontrol "
    "casosecontrol castemoin caste\u0301moin patientcontrole patie\u0308ntcontrole 病例对照 "
    "症例対照 "
    "случаи\u0306контроль";
constexpr std::string_view kOneGate =
    "cohort kohort crosssection consecutive singlegate onegate 1gate randomised randomized "
    "randomsample populationbased coorte querschnitt transversal trasversale 队列 横断 когорт";

std::size_t first_part(std::string_view key, std::string_view parts) {
  std::size_t first = std::string::npos;
  for (const std::string_view part : text::split(parts, ' '))
    first = std::min(first, key.find(part));
  return first;
}

bool is_denied(std::string_view key, std::size_t at) {
  const std::string_view before = key.substr(0, at);
  return before.ends_with("no") || before.ends_with("non") || before.ends_with("not") ||
         before.ends_with("nota") || before.ends_with("without");
}

bool is_avoided(std::string_view key) {
  const std::size_t at = key.find("avoid");
  return at != std::string::npos && !is_denied(key, at);
}

Sampling sampling_in_words(std::string_view cell) {
  const std::string key = text::heading_key(cell);
  const text::NameWords words(cell);
  if (cell.find('?') != std::string::npos ||
      words.any_of("mixed both partly or unclear unknown possibly probably"))
    return Sampling::unknown;
  const std::size_t one_gate = first_part(key, kOneGate);
  const bool cohort = one_gate != std::string::npos && !is_denied(key, one_gate);
  if (const std::size_t at = first_part(key, kTwoGates); at != std::string::npos) {
    if (is_denied(key, at) || is_avoided(key)) return Sampling::cohort;
    const bool listed_together = cohort && words.any_of("cohort") && !words.any_of("nested") &&
                                 (words.any_of("and") || cell.find_first_of("/+&") != cell.npos);
    return listed_together && first_part(key, "casecontrol") != std::string::npos
               ? Sampling::unknown
               : Sampling::case_control;
  }
  if (words.any_of("cc ncc") && words.only("cc ncc nested retrospective prospective study"))
    return Sampling::case_control;
  // "Cohort with controls" may have two gates, and so may "enriched cohort".
  if (words.any_of("control controls enriched")) return Sampling::unknown;
  const bool prospective = words.any_of("prospective") &&
                           words.only("prospective study observational multicentre multicenter");
  return cohort || prospective || words.any_of("rct") ? Sampling::cohort : Sampling::unknown;
}

}  // namespace

DesignQuestion design_question(std::string_view column_name) {
  const std::string key = text::heading_key(column_name);
  const text::NameWords words(column_name);
  if (const std::size_t at = first_part(key, "casecontrol twogate"); at != std::string::npos) {
    if (words.any_of("ratio n")) return DesignQuestion::none;
    return is_denied(key, at) || is_avoided(key) ? DesignQuestion::is_cohort
                                                 : DesignQuestion::is_case_control;
  }
  if (text::is_one_of(key, "singlegate onegate iscohort cohortdesign cohortstudy"))
    return DesignQuestion::is_cohort;
  const bool design =
      (words.any_of("design") && words.only("design study type of the cat category")) ||
      text::is_one_of(key,
                      text::folded("studiendesign studientyp studieopzet diseño diseñodelestudio "
                                   "tipodeestudio tipodeestudo desenhodoestudo disegnodellostudio "
                                   "typedétude 研究设计 研究类型"));
  return design || role_of(column_name) == Role::design ? DesignQuestion::which
                                                        : DesignQuestion::none;
}

Sampling sampling_of(std::string_view cell, DesignQuestion question) {
  if (question == DesignQuestion::is_case_control || question == DesignQuestion::is_cohort) {
    const bool ticked = text::is_one_of(cell, "x X ✓ ✔");
    if (const std::optional<bool> yes =
            ticked ? true : cells::parse_binary(text::clean_label(cell))) {
      return *yes == (question == DesignQuestion::is_cohort) ? Sampling::cohort
                                                             : Sampling::case_control;
    }
  }
  return sampling_in_words(cell);
}

}  // namespace metabenefit::data::table
