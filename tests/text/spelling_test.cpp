#include "text/spelling.hpp"

#include <gtest/gtest.h>

#include "text/option.hpp"

namespace metabenefit {

using text::program_spelling;

namespace {

TEST(Spelling, EachFrontHasItsOwn) {
  EXPECT_EQ(program_spelling("risk-unit", ""), "--risk-unit");
  EXPECT_EQ(program_spelling("risk-unit", "percent"), "--risk-unit percent");
  EXPECT_EQ(text::r_spelling("risk-unit", ""), "`risk_unit`");
  EXPECT_EQ(text::r_spelling("risk-unit", "percent"), "`risk_unit = \"percent\"`");
  EXPECT_EQ(text::python_spelling("risk-unit", "percent"), "`risk_unit=\"percent\"`");
  EXPECT_EQ(text::option("risk-unit", "percent"), "--risk-unit percent");
}

TEST(Spelling, AShellReadsTheValueBack) {
  EXPECT_EQ(program_spelling("where", "age>=18"), "--where \"age>=18\"");
  EXPECT_EQ(program_spelling("where", "kind!=a b"), "--where \"kind!=a b\"");
  EXPECT_EQ(program_spelling("ignore", "cost $"), "--ignore 'cost $'");
  EXPECT_EQ(program_spelling("ignore", "it's!"), R"(--ignore 'it'\''s!')");
}

TEST(Spelling, AValueStaysTheUsersText) {
  EXPECT_EQ(text::python_spelling("without", "--sheet"), "`without=\"--sheet\"`");
  EXPECT_EQ(text::as_string_literal("a \"b\"\\\né"), R"("a \"b\"\\\u000aé")");
}

}  // namespace
}  // namespace metabenefit
