#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <sstream>

#include "analyses/benefit/finding.hpp"
#include "data/cells/tokeniser.hpp"

namespace metabenefit::testing {

std::string project_text(const std::string& path) {
  std::ifstream file(PROJECT_ROOT "/" + path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

Evidence example(const std::string& name) {
  return read_evidence(project_text("examples/" + name + ".csv"));
}

Prior prior_from(std::string_view text) {
  PriorReader reader;
  TextSplitter splitter(reader, "");
  splitter.feed(text);
  splitter.finish();
  return reader.prior();
}

std::vector<Record> parse_csv(std::string_view text) {
  std::vector<std::string> header;
  std::vector<Record> records;
  data::cells::Tokeniser tokeniser(',', "", [&](std::size_t number, Cells cells) {
    if (number == 1) return header.assign(cells.begin(), cells.end());
    if (cells.size() != header.size()) throw std::runtime_error("a ragged row");
    Record& record = records.emplace_back();
    for (std::size_t i = 0; i < cells.size(); ++i) record[header[i]] = cells[i];
  });
  tokeniser.feed(text);
  tokeniser.finish();
  return records;
}

std::vector<Record> fixture(const std::string& name) {
  std::vector<Record> records = parse_csv(project_text("tests/fixtures/" + name));
  if (records.empty()) throw std::runtime_error(name + " is empty");
  return records;
}

Results run_command(const std::string& command, const Evidence& evidence,
                    std::vector<Argument> arguments, unsigned threads) {
  return run(Request(command, std::move(arguments)), evidence, {.threads = threads});
}

Results results_of(BenefitResult found) {
  return {.findings = {std::make_shared<analyses::benefit::BenefitFinding>(std::move(found))}};
}

std::string csv_of(const Results& results) {
  std::ostringstream out;
  write_csv(results, out);
  return out.str();
}

std::string words_of(const Results& results) {
  std::ostringstream out;
  write_text(results, out);
  std::string text = out.str();
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

std::string joined(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

std::vector<Estimate> find_all(const Results& results, const Key& key) {
  std::vector<Estimate> found;
  for_each_row(results, [&](const Row& row) {
    if (row.quantity == key.quantity && row.scope == key.scope && row.given == key.given &&
        row.study == key.study && (key.test.empty() || row.test == key.test) &&
        (std::isnan(key.threshold) || row.threshold == key.threshold)) {
      found.push_back(row.estimate);
    }
  });
  return found;
}

Estimate find_one(const Results& results, const Key& key) {
  const std::vector<Estimate> found = find_all(results, key);
  if (found.size() == 1) return found[0];
  throw std::runtime_error(std::to_string(found.size()) + " rows for " + key.quantity + ", " +
                           key.scope + ", " + key.given + ", " + key.study);
}

void expect_fixture(const std::string& file, const std::string& name, const Results& results,
                    double tolerance) {
  int compared = 0;
  for (Record& row : fixture(file)) {
    if (row["case"] != name) continue;
    const Estimate ours =
        find_one(results, {row["quantity"], row["scope"].empty() ? "summary" : row["scope"],
                           kMissing, row["given"], row["study"], row["test"]});
    const std::string what =
        name + ": " + row["quantity"] + " " + row["scope"] + " " + row["given"];
    if (row.contains("mcse")) {
      EXPECT_NEAR(ours.value, std::stod(row["mean"]),
                  tolerance * std::hypot(ours.mcse, std::stod(row["mcse"])))
          << what;
    } else {
      EXPECT_NEAR(ours.value, std::stod(row["value"]), tolerance) << what;
      EXPECT_TRUE(row["lower"].empty() ||
                  std::abs(ours.lower - std::stod(row["lower"])) <= tolerance)
          << what << ": " << ours.lower;
    }
    ++compared;
  }
  EXPECT_GT(compared, 0) << name;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(it was accepted)";
}

::testing::AssertionResult contains(const std::string& text, const std::string& part) {
  if (text.find(part) != std::string::npos) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "no \"" << part << "\" in:\n" << text.substr(0, 4000);
}

}  // namespace metabenefit::testing
