#include "core/base64.hpp"
#include "core/limits.hpp"
#include "lesson/permalink.hpp"
#include "session/session.hpp"
#include "support/workspace.hpp"

#include <algorithm>
#include <gtest/gtest.h>
#include <random>

namespace stackglass::testing {
namespace {

std::string golden(const std::string& name) {
    const std::string line = read_file("tests/lesson/golden/" + name + ".link");
    return line.substr(0, line.size() - 1);
}

std::string refusal(std::string_view text) {
    const auto link = read_link(text);
    return link ? "opened" : link.error().key;
}

/// A link to the value of a JavaScript expression, made by Node.
std::string link_to(const std::string& expression) {
    const Workspace folder;
    folder.write("json", expression);
    return "#v1." + folder.shell(R"sh(node -p "zlib.deflateSync($(cat json)).toString('base64url')")sh");
}

class Sampler {
public:
    Snapshot snapshot() {
        Snapshot made;
        for (auto left = below(4); left-- != 0;) made.setup.files.push_back({text(), content()});
        made.setup.machine = text();
        made.setup.entry = text();
        for (auto left = below(3); left-- != 0;) made.setup.set.push_back(text());
        for (auto left = below(3); left-- != 0;) made.setup.assume[text()] = text();
        for (auto left = below(3); left-- != 0;) made.input.pieces.push_back(content() + '\n');
        made.input.closed = below(2) == 0;
        if (below(2) == 0) made.input.start_time = below(1ULL << 45);
        for (auto left = below(3); left-- != 0;) made.breakpoints.push_back(anchor());
        if (below(4) != 0) made.moment = {anchor(), 1 + below(2) * below(1ULL << 40)};
        made.moment.offset = below(3);
        for (auto left = below(3); left-- != 0;) made.view[text()] = text();
        return made;
    }

private:
    std::uint64_t below(std::uint64_t bound) { return random_() % bound; }

    std::string text() {
        const std::vector<std::string> parts = {"a", "한글", "\"", "\\", "\r\n", {'\0'}, "</script>", "%s", "[{", "😀"};
        std::string made;
        for (auto left = below(6); left-- != 0;) made += parts[below(parts.size())];
        return made;
    }

    std::string content() {
        std::string made = text();
        for (auto left = below(2) * below(200); left-- != 0;) made += static_cast<char>(below(256));
        return made;
    }

    Anchor anchor() {
        if (below(2) == 0) return {.address = random_()};
        return {text(), static_cast<std::uint32_t>(1 + below(5000))};
    }

    std::mt19937_64 random_{1};
};

TEST(Base64, MatchesRfc4648) {
    for (const auto& [bytes, text] :
         {std::pair{"", ""}, {"f", "Zg"}, {"fo", "Zm8"}, {"foobar", "Zm9vYmFy"}, {"\xfb\xff", "-_8"}}) {
        EXPECT_EQ(to_base64url(bytes), text);
        EXPECT_EQ(from_base64url(text), bytes);
    }
}

TEST(Permalink, RestoresAnySnapshotAndNeverEndsInPunctuation) {
    Sampler sampler;
    for (int round = 0; round < 1000; ++round) {
        const Snapshot snapshot = sampler.snapshot();
        const std::string fragment = to_fragment(snapshot).value();
        ASSERT_TRUE(read_link(fragment) == Link(snapshot)) << to_json(snapshot);
        ASSERT_TRUE(read_snapshot(to_json(snapshot)) == snapshot);
        ASSERT_NE(std::isalnum(fragment.back()), 0);
    }
}

TEST(Permalink, GoldenLinkKeepsEveryMember) {
    Snapshot expected;
    expected.setup = {{{"a.s", "nop\n"}, {"b.elf", std::string("\177ELF\0\xff\xfe", 7)}},
                      "rv64",
                      "start",
                      {"a0=1", "*sp=2"},
                      {{"simulator", "Venus"}}};
    expected.input = {{"1\n", "\xb0\xa1"}, true, 1'700'000'000'123};
    expected.breakpoints = {{.line = 3}, {"c.c", 4}, {.address = 0xffffffff80000000}};
    expected.moment = {{"c.c", 9}, 5'000'000'000, 2};
    expected.view = {{"theme", "dark"}};
    EXPECT_TRUE(read_link(golden("everything")) == Link(expected));
}

TEST(Permalink, GoldenLinkOpensAtItsMoment) {
    const auto snapshot = std::get<Snapshot>(read_link(golden("countdown")).value());
    const auto session = Session::open(snapshot.setup, snapshot.input).value();
    session->timeline().seek(snapshot.moment);
    session->finish_work();
    EXPECT_EQ(session->scene().output, "543");
    EXPECT_EQ(session->scene().listing.line, 6U);
}

TEST(Permalink, SixtyCommentedLinesFitInAChatMessage) {
    const std::string program = read_file("tests/lesson/commented.s");
    ASSERT_EQ(std::ranges::count(program, '\n'), 60);
    Snapshot snapshot;
    snapshot.setup.files = {{"sort.s", program}};
    snapshot.moment = {{.line = 42}, 12};
    EXPECT_LT(to_fragment(snapshot).value().size(), 1400U);
}

TEST(Permalink, SurvivesChatPrograms) {
    const std::string link = golden("everything");
    const std::string digits = link.substr(4);
    std::string encoded;
    std::string wrapped;
    for (const char letter : link) {
        encoded += '%' + hex(letter).substr(2);
        wrapped += std::string(letter == '_' ? "\\" : "") + letter + (wrapped.size() % 30 == 0 ? "\r\n" : "");
    }
    for (const std::string& text :
         {link + ").", link + "==", link + "를 열어 보세요", link + "&utm_source=chat", link + "_",
          "<https://example.org/a/?embed" + link + ">", link.substr(1), "#v1%252E" + digits, encoded, wrapped}) {
        EXPECT_TRUE(read_link(text) == read_link(link)) << text;
    }
}

TEST(Permalink, EveryCutIsCalledACut) {
    const std::string link = golden("everything");
    for (std::size_t length = 3; length < link.size(); ++length) {
        ASSERT_EQ(refusal(link.substr(0, length)), "link.cut") << length;
    }
    EXPECT_EQ(refusal(link.substr(0, 100) + "…"), "link.cut");
}

TEST(Permalink, DamageNeverOpensAnotherProgram) {
    const std::string link = golden("everything");
    std::mt19937 random(2);
    for (int round = 0; round < 5000; ++round) {
        std::string damaged = link;
        damaged.replace(4 + random() % (link.size() - 4), random() % 3, random() % 3, base64url_digits[random() % 64]);
        const auto opened = read_link(damaged);
        ASSERT_TRUE(opened ? opened == read_link(link) : !translate(opened.error()).empty()) << damaged;
    }
}

TEST(Permalink, NamesWhyItRefuses) {
    EXPECT_EQ(refusal("#v2.abc"), "link.newer");
    EXPECT_EQ(refusal(link_to(R"(JSON.stringify({files: [], later: 1}))")), "link.newer");
    EXPECT_EQ(refusal(link_to(R"(JSON.stringify({files: [{name: 1}]}))")), "link.damaged");
    EXPECT_EQ(refusal(link_to("'['.repeat(100000)")), "link.too_deep");
    EXPECT_EQ(refusal(link_to("'[' + '0,'.repeat(2000000) + '0]'")), "link.too_large");
    EXPECT_EQ(refusal(link_to("Buffer.alloc(20000000, 32)")), "link.too_large");
    EXPECT_EQ(refusal("#v1.notzlib"), "link.damaged");

    Snapshot huge;
    huge.setup.files = {{"a.s", std::string(limits::input_bytes, 'a')}};
    EXPECT_EQ(to_fragment(huge).error().key, "link.too_large");
}

TEST(Permalink, NamesALessonAndItsBeat) {
    const Link third = LessonLink{"c-variables", 3};
    EXPECT_EQ(to_fragment(std::get<LessonLink>(third)), "#lesson=c-variables&beat=3");
    for (const char* text :
         {"#lesson=c-variables&beat=3", "#lesson=c-variables&amp;beat=3).", "#lesson%3Dc-variables%26beat%3D3"}) {
        EXPECT_TRUE(read_link(text) == third) << text;
    }
    EXPECT_TRUE(read_link("#lesson=c-variables") == Link(LessonLink{"c-variables", 1}));
    for (const char* text :
         {"#lesson=", "#lesson=../x", "#lesson=a&beat=0", "#lesson=a&beat=x", "#lesson=a&beat=99999999999"}) {
        EXPECT_EQ(refusal(text), "link.bad_lesson") << text;
    }
}

TEST(Permalink, LeavesOtherFragmentsAlone) {
    for (const char* text : {"", "#", "#top", "#view", "#v8-notes", "#%"})
        EXPECT_TRUE(read_link(text) == Link()) << text;
}

} // namespace
} // namespace stackglass::testing
