#pragma once

#include <string>
#include <vector>

#include "metabenefit/evidence.hpp"

// Between tables of many cut-offs and ordinary ones.
namespace metabenefit::analyses::cutoffs {

/// "cutoff=40"
std::string cutoff_condition(double cutoff);
/// "FeNO [at cutoff=40]"
std::string name_at(const std::string& test, double cutoff);

/// Null if the study does not report that cut-off.
const AtCutoff* row_at(const CutoffStudy& study, double cutoff);

/// Each study once.
StudyTable plain_table(const CutoffTable& table);
/// The same under the cut-off's name, with the counts there of the studies that report it.
StudyTable all_studies_at(const CutoffTable& table, double cutoff);
/// Those studies alone.
StudyTable reporting_studies(const CutoffTable& table, double cutoff);

/// Each risk model with its thresholds as cut-offs. Throws InputError for a test that has only one
/// threshold, or the same counts at all.
std::vector<CutoffTable> threshold_tables(const Evidence& evidence,
                                          const std::vector<double>& thresholds);

}  // namespace metabenefit::analyses::cutoffs
