#pragma once

#include <memory>
#include <optional>
#include <string>
#include <typeinfo>
#include <utility>
#include <vector>

#include "metabenefit/results.hpp"

namespace metabenefit::output {

namespace document {
class Methods;
class Outline;
}  // namespace document
namespace figure {
class Gallery;
}  // namespace figure
namespace table {
class Json;
struct RowWriter;
}  // namespace table

/// A Bayesian fit of any analysis, for what all of them report alike. It views its finding.
struct SampledFit {
  std::string test;
  const std::vector<double>* thresholds;
  bool per_threshold;  ///< Whether other thresholds have other fits.
  const Diagnostics* diagnostics;
  const std::vector<Parameter>* parameters;
  std::string failure;  ///< Why it gives no verdict, or nothing.
};

/// What one analysis found, as the writers see it. Each part is made only when a writer asks for
/// it, and a finding overrides those that it has.
class Finding {
 public:
  virtual ~Finding() = default;

  virtual void add_rows(const table::RowWriter& /*rows*/) const {}
  /// A table that takes the place of the results table.
  [[nodiscard]] virtual std::optional<TableView> own_table(const Results& /*results*/) const {
    return std::nullopt;
  }
  /// Opens the topic of each of its figures too, even with no words for it.
  virtual void describe(document::Outline& /*outline*/) const {}
  virtual void describe_methods(document::Methods& /*methods*/) const {}
  virtual void draw(figure::Gallery& /*gallery*/) const {}
  /// Adds its options, and what the rows cannot hold, to the result JSON.
  virtual void record(table::Json& /*json*/) const {}

  [[nodiscard]] virtual std::vector<std::string> notes() const { return {}; }
  [[nodiscard]] virtual std::vector<SampledFit> sampled_fits() const { return {}; }
  /// Besides those of the sampled fits.
  [[nodiscard]] virtual std::vector<std::string> failures() const { return {}; }
  [[nodiscard]] virtual std::string prior_file() const { return {}; }
  /// The same, dwelling on another of its thresholds; null if that takes a new analysis.
  [[nodiscard]] virtual std::shared_ptr<const Finding> with_focus(double /*threshold*/) const {
    return nullptr;
  }
  /// The same for a user's setting, from kept draws and so many simulated settings; null if that
  /// takes a new analysis.
  [[nodiscard]] virtual std::shared_ptr<const Finding> with_setting(
      const LocalSetting& /*setting*/, std::size_t /*settings*/) const {
    return nullptr;
  }
  /// Its result, if that has this type.
  [[nodiscard]] virtual const void* result_as(const std::type_info& /*type*/) const {
    return nullptr;
  }
};

/// A finding that holds a result, which `Results::find` hands out, and passes on its notes.
template <class Result>
class FindingOf : public Finding {
 public:
  explicit FindingOf(Result result) : result_(std::move(result)) {}

  [[nodiscard]] std::vector<std::string> notes() const override {
    if constexpr (requires { result_.notes; }) {
      return result_.notes;
    } else {
      return {};
    }
  }
  [[nodiscard]] const void* result_as(const std::type_info& type) const final {
    return type == typeid(Result) ? &result_ : nullptr;
  }

 protected:
  [[nodiscard]] const Result& result() const { return result_; }

 private:
  Result result_;
};

/// Of all findings.
std::vector<SampledFit> all_sampled_fits(const Results& results);

}  // namespace metabenefit::output
