#include <utility>

#include "files/ratings.hpp"
#include "files/readers.hpp"
#include "metabenefit/error.hpp"
#include "text/text.hpp"

namespace metabenefit::files {
namespace {

/// RevMan 5 writes the studies, then their ratings, then the tests; and a name before its data.
class ReviewReader {
 public:
  ReviewReader(std::string name, RowSink& sink) : name_(std::move(name)), sink_(&sink) {}

  void open(std::string_view element, Attributes x) {
    if (element == "STUDY") studies_.emplace(x["ID"], x["NAME"]);
    if (element == "TEST") {
      test_id_ = x["ID"];
      await_name(test_name_);
    }
    in_covariate_ |= element == "COVARIATE";
    if (element == "TEST_DATA_ENTRY") send_table(x);
    if (element.ends_with("QUALITY_ITEM")) await_name(question_);
    if (element.ends_with("QUALITY_ITEM_DATA_ENTRY_GROUP"))
      await_name(groups_[std::string(x["ID"])]);
    if (element.ends_with("QUALITY_ITEM_DATA_ENTRY")) {
      const auto group = groups_.find(x["GROUP_ID"]);
      ratings_.add(question_, group == groups_.end() ? x["GROUP_ID"] : group->second, study_of(x),
                   x["RESULT"]);
    }
  }

  void close(std::string_view element, std::string_view text) {
    if (element == "NAME" && std::exchange(in_covariate_, false))
      covariates_.push_back(text::in_quotes(text));
    if (element == "NAME" && awaited_name_ != nullptr) *awaited_name_ = text;
    if (element == "NAME" || element == "TEST") awaited_name_ = nullptr;
  }

  void finish() {
    if (tables_ == 0) throw InputError(name_ + " is a RevMan review with no diagnostic test data");
    ratings_.leave_notes(name_, *sink_);
    if (!covariates_.empty()) {
      sink_->note(name_ + ": The review's covariates are not read, so studies are pooled over " +
                  text::listed(covariates_) + ".");
    }
    sink_->end();
  }

 private:
  void await_name(std::string& name) {
    name.clear();
    awaited_name_ = &name;
  }

  [[nodiscard]] std::string_view study_of(Attributes entry) const {
    const auto study = studies_.find(entry["STUDY_ID"]);
    return study == studies_.end() ? entry["STUDY_ID"] : study->second;
  }

  void send_table(Attributes x) {
    if (tables_ == 0) {
      std::vector<std::string_view> names{"study", "test", "tp", "fp", "fn", "tn"};
      for (const std::string& column : ratings_.columns()) names.emplace_back(column);
      sink_->begin(name_, DecimalMark::point);
      sink_->row(0, names);
    }
    const std::string& test = tests_(test_id_, test_name_);
    std::vector<std::string_view> cells{study_of(x), test, x["TP"], x["FP"], x["FN"], x["TN"]};
    ratings_.append(study_of(x), test, cells);
    sink_->row(++tables_, cells);
  }

  std::string name_;
  RowSink* sink_;
  std::map<std::string, std::string, std::less<>> studies_;
  std::map<std::string, std::string, std::less<>> groups_;
  std::string question_;
  std::string test_id_;
  std::string test_name_;
  std::string* awaited_name_ = nullptr;
  Ratings ratings_{Ratings::Judgements::coded};
  std::vector<std::string> covariates_;
  bool in_covariate_ = false;
  TestNames tests_;
  std::size_t tables_ = 0;
};

}  // namespace

void read_review(File& file, const Blocks& xml, const std::string& name, RowSink& sink) {
  ReviewReader reader(name, sink);
  read_xml(file, xml,
           {[&](std::string_view element, Attributes x) { reader.open(element, x); },
            [&](std::string_view element, std::string_view text) { reader.close(element, text); }});
  reader.finish();
}

}  // namespace metabenefit::files
