#include "scene/table.hpp"

#include <gtest/gtest.h>

namespace stackglass {
namespace {

TEST(Table, QuotesCsvAsRfc4180Does) {
    TableWriter table(TableFormat::csv, {"plain", "a,b", "say \"hi\"", "two\nlines", ""});
    EXPECT_EQ(table.take(), "plain,\"a,b\",\"say \"\"hi\"\"\",\"two\nlines\",\n");
}

TEST(Table, KeepsMarkdownCellsPlain) {
    TableWriter table(TableFormat::markdown, {"a|b", "**sp", "*sp", "<main>", "__a", "&lt;", "&a", "\\"});
    const std::string text = table.take();
    EXPECT_EQ(text.substr(0, text.find('\n')), R"(| a\|b | \*\*sp | *sp | \<main> | \_\_a | \&lt; | &a | \\ |)");
}

TEST(Table, WritesTheHeaderOnceAndNeverNarrowsAColumn) {
    TableWriter table(TableFormat::text, {"a", "b"});
    table.add({"1234", "5"});
    EXPECT_EQ(table.take(), "a     b\n1234  5\n");
    table.add({"6", ""});
    table.add({"7", "8"});
    EXPECT_EQ(table.take(), "6\n7     8\n");
    EXPECT_EQ(table.take(), "");
}

} // namespace
} // namespace stackglass
