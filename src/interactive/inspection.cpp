#include "interactive/inspection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "data/usable.hpp"
#include "interactive/controls.hpp"
#include "interactive/roles.hpp"
#include "interactive/spelling.hpp"
#include "metabenefit/limits.hpp"
#include "text/option.hpp"
#include "text/text.hpp"

namespace metabenefit::interactive {
namespace {

constexpr std::size_t kShownCells = 20'000;
constexpr std::size_t kFewestShownRows = 20;
constexpr std::size_t kShownDesigns = 60;

bool has_role(const Inspection& seen, std::string_view role) {
  return std::ranges::any_of(seen.tables, [&](const ShownTable& table) {
    return std::ranges::count(table.columns.roles, role) > 0;
  });
}

/// Keeps the rows that the page shows, on their way to the reader.
class Preview final : public RowRelay {
 public:
  Preview(RowSink& next, const EvidenceReader& reader, const HeldFiles& held, std::size_t also_row,
          Inspection& seen)
      : RowRelay(next), reader_(&reader), held_(&held), also_row_(also_row), seen_(&seen) {}

  void begin(std::string_view source, DecimalMark decimal) override {
    seen_->tables.push_back({std::string(source)});
    cells_ = 0;
    is_reading_ = true;
    RowRelay::begin(source, decimal);
  }
  void row(std::size_t number, Cells cells) override {
    ShownTable& table = seen_->tables.back();
    cells_ += cells.size();
    if (table.rows.size() < kFewestShownRows || cells_ <= kShownCells / held_->tables.size() ||
        number == also_row_ || std::ranges::count(held_->edits, number, &Edit::row) > 0) {
      table.rows.push_back({number, {cells.begin(), cells.end()}});
    } else {
      ++table.rows_not_shown;
    }
    RowRelay::row(number, cells);
  }
  void end() override {
    RowRelay::end();
    keep_columns();
  }
  /// Of the table that is being read.
  void keep_columns() {
    if (std::exchange(is_reading_, false)) seen_->tables.back().columns = reader_->columns();
  }

 private:
  const EvidenceReader* reader_;
  const HeldFiles* held_;
  std::size_t also_row_;
  Inspection* seen_;
  std::size_t cells_ = 0;
  bool is_reading_ = false;
};

/// Gathers the values of the design column, on their way to the reader.
class DesignWatch final : public RowRelay {
 public:
  explicit DesignWatch(EvidenceReader& reader) : RowRelay(reader), reader_(&reader) {}

  void begin(std::string_view source, DecimalMark decimal) override {
    column_.reset();
    rows_ = 0;
    RowRelay::begin(source, decimal);
  }
  void row(std::size_t number, Cells cells) override {
    const auto is_filled = [](std::string_view cell) { return !text::trim(cell).empty(); };
    if (column_ && designs.size() < kShownDesigns && std::ranges::count_if(cells, is_filled) > 1) {
      const std::string_view design = *column_ < cells.size() ? text::trim(cells[*column_]) : "";
      designs.emplace(design.empty() ? "missing" : design);
    }
    RowRelay::row(number, cells);
    if (column_ || ++rows_ > limits::kRowsAboveHeader) return;
    const std::vector<std::string> roles = reader_->columns().roles;
    if (const auto found = std::ranges::find(roles, "design"); found != roles.end())
      column_ = static_cast<std::size_t>(found - roles.begin());
  }

  std::set<std::string> designs;

 private:
  EvidenceReader* reader_;
  std::size_t rows_ = 0;
  std::optional<std::size_t> column_;
};

// The header alone does not tell the roles in a wide table, or those of ratings.
void complete_roles(const Reading& reading, ColumnRoles& columns) {
  for (const auto& [name, role] : reading.columns) {
    const auto found = std::ranges::find(columns.names, name);
    if (found == columns.names.end()) continue;
    std::string& shown = columns.roles[static_cast<std::size_t>(found - columns.names.begin())];
    if (shown.empty()) shown = role;
  }
}

std::optional<Evidence> read_and_show(const HeldFiles& held, Request request, std::size_t also_row,
                                      Inspection& seen) {
  request.reading.describe = true;
  seen.tables.clear();
  EvidenceReader reader(request.reading);
  DesignWatch watch(reader);
  Editor editor(watch, held.edits);
  Preview preview(editor, reader, held, also_row, seen);
  std::optional<Evidence> evidence;
  try {
    held.feed(request.file, preview);
    evidence = reader.finish();
    for (std::size_t i = 0; i < std::min(seen.tables.size(), evidence->readings.size()); ++i)
      complete_roles(evidence->readings[i], seen.tables[i].columns);
  } catch (const InputError& error) {
    seen.fault = error;
    preview.keep_columns();
  }
  seen.features.designs.assign(watch.designs.begin(), watch.designs.end());
  return evidence;
}

std::size_t table_named_in(const InputError& fault, const std::vector<ShownTable>& tables) {
  const auto found = std::ranges::find_if(tables, [&](const ShownTable& table) {
    return std::string_view(fault.what()).starts_with(table.source + ",");
  });
  if (found != tables.end()) return static_cast<std::size_t>(found - tables.begin());
  return tables.empty() ? 0 : tables.size() - 1;
}

void add_once(std::string name, std::vector<std::string>& names) {
  if (std::ranges::count(names, name) == 0) names.push_back(std::move(name));
}

void add_other_columns(const Question& question, Inspection& seen) {
  std::vector<std::string> named = columns_named_in(seen.fault ? seen.fault->what() : "");
  for (const ChosenRole& chosen : question.roles) named.push_back(chosen.column);
  if (!question.value_of("by").empty()) named.emplace_back(question.value_of("by"));
  for (const std::string& name : named) {
    const auto has_it = [&](const ShownTable& x) {
      return std::ranges::count(x.columns.names, name) > 0;
    };
    if (std::ranges::none_of(seen.tables, has_it)) add_once(name, seen.other_columns);
  }
}

// Subgroups are read as tests of their own, with names such as "CT [design=cohort]".
std::vector<std::string> whole_tests(const Evidence& evidence, bool has_subgroups) {
  if (!has_subgroups) return data::tests_of(evidence);
  std::vector<std::string> tests;
  for (const std::string& test : data::tests_of(evidence))
    add_once(std::string(text::trim(test.substr(0, test.rfind('[')))), tests);
  return tests;
}

void add_features_of_tables(const HeldFiles& held, Inspection& seen) {
  Features& features = seen.features;
  for (const HeldFile& file : held.tables) {
    for (std::string& name : files::sheet_names(*file.open()))
      add_once(std::move(name), features.sheets);
  }
  if (held.prior) features.prior_file = held.prior->source.name;
  features.marker = has_role(seen, "marker");
  features.patients = features.marker || has_role(seen, "outcome") || has_role(seen, "risk");
  features.unnamed_centre =
      features.patients && held.tables.size() == 1 && !has_role(seen, "centre");
  features.traits = seen.other_columns;
  for (const ShownTable& table : seen.tables) {
    for (std::size_t i = 0; i < table.columns.names.size(); ++i) {
      const std::string& role = table.columns.roles[i];
      const bool is_trait =
          find_role(role) == nullptr || text::is_one_of(role, "design reference cutoff year");
      if (is_trait && !table.columns.names[i].empty())
        add_once(table.columns.names[i], features.traits);
    }
  }
}

std::vector<std::string> study_labels(const Evidence& evidence) {
  std::vector<std::string> labels;
  std::set<std::string> seen;
  const auto add = [&](const auto& settings) {
    for (const auto& setting : settings) {
      if (seen.insert(setting.label).second) labels.push_back(setting.label);
    }
  };
  for (const StudyTable& table : all_tables(evidence)) add(table.studies);
  add(evidence.validations);
  add(evidence.patients.centres);
  return labels;
}

// Studies with one cut-off each are pooled, unless the user asks about a cut-off.
bool could_model_cutoffs(const HeldFiles& held, Request request) try {
  request.reading.model_cutoffs = true;
  return !held.read(request).cutoff_tables.empty();
} catch (const InputError&) {
  return true;  // Only that model's reading can have this fault, such as an unknown direction.
}

// They are read only where they matter, since a fault in their column concerns no other analysis.
std::vector<std::string> reference_kinds(const HeldFiles& held, Request request) try {
  request.reading.reference_kinds = ReferenceKinds::if_present;
  const Evidence evidence = held.read(request);
  std::set<std::string> kinds;
  for (const Study* study : data::studies_of(evidence)) kinds.insert(study->reference);
  if (kinds.size() < 2 || kinds.contains("")) return {};
  return {kinds.begin(), kinds.end()};
} catch (const InputError&) {
  return {};
}

void add_features_of_evidence(const HeldFiles& held, const Evidence& evidence, Inspection& seen) {
  const Request request("benefit", seen.reading);
  Features& features = seen.features;
  features.unread = false;
  features.labels = study_labels(evidence);
  features.published = !evidence.validations.empty();
  features.scale = scale_for(evidence, has_role(seen, "risk"));
  const ThresholdScale& scale = features.scale;
  if (scale.has_rivals && !scale.has_cutoffs && !request.has("by"))
    features.rivals = data::tests_of(evidence);
  features.cutoffs =
      scale.has_cutoffs || (has_role(seen, "cutoff") && could_model_cutoffs(held, request));
  if (!scale.of_risk_model && !scale.has_cutoffs && !features.published)
    features.reference_kinds = reference_kinds(held, request);
}

// A patient has a column for each test, and a study a row.
Evidence pick_test(const HeldFiles& held, const std::string& test, Inspection& seen) {
  if (seen.features.patients) {
    const std::string role = seen.features.marker ? "marker" : "risk";
    std::erase_if(seen.reading, [&](const Argument& x) { return x.name == role; });
    seen.reading.push_back({role, test});
  } else {
    seen.reading.push_back({"where", "test=" + test});
  }
  const Request request("benefit", seen.reading);
  Evidence evidence = held.read(request);
  if (whole_tests(evidence, request.has("by")).size() > 1) {
    throw InputError(fmt::format("{} chooses tests too, so clear it or {}.", text::option("where"),
                                 text::option(kPicked)));
  }
  return evidence;
}

}  // namespace

Inspection inspect(const HeldFiles& held, const Question& question) {
  Inspection seen{.features = {.unread = true}, .reading = reading_arguments(question)};
  std::optional<Request> request;
  std::optional<InputError> refusal;
  try {
    request.emplace("benefit", seen.reading);
  } catch (const InputError& error) {
    // The table stays in view while an option is half typed.
    refusal = error;
    request.emplace("benefit", reading_arguments({.roles = question.roles}));
    request->file = {std::string(question.value_of("encoding")),
                     std::string(question.value_of("sheet"))};
  }
  std::optional<Evidence> evidence = read_and_show(held, *request, 0, seen);
  // Some faults show only after their row has passed.
  if (seen.fault && seen.fault->row > 0) read_and_show(held, *request, seen.fault->row, seen);
  if (refusal) seen.fault = refusal;
  add_other_columns(question, seen);
  add_features_of_tables(held, seen);
  if (seen.fault || !evidence) {
    if (seen.fault) seen.faulty_table = table_named_in(*seen.fault, seen.tables);
    return seen;
  }
  const std::vector<std::string>& tests = seen.features.tests =
      whole_tests(*evidence, request->has("by"));
  const std::string picked(question.value_of(kPicked));
  try {
    if (tests.size() > 1 && std::ranges::count(tests, picked) > 0 && !picked.empty())
      evidence = pick_test(held, picked, seen);
    add_features_of_evidence(held, *evidence, seen);
  } catch (const InputError& error) {
    seen.fault = InputError(error.what());
  }
  return seen;
}

}  // namespace metabenefit::interactive
