// trace, state, link and check.
#include "cli/command.hpp"

#include <nlohmann/json.hpp>

namespace stackglass::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Verbs : public Command {
protected:
    Verbs() {
        folder.write("push.s", "li a0, -5\naddi sp, sp, -16\nsw a0, 0(sp)\naddi a0, a0, 105\n");
        folder.write("loop.s", "loop: addi a0, a0, 1\nj loop\n");
        folder.write("ask.s", "li a7, 5\necall\nadd a0, a0, a0\nli a7, 1\necall\n");
        folder.write("fault.s", "li a1, 0x50000000\nlw a0, 0(a1)\n");
    }

    Json state(const std::string& arguments, std::string_view input = {}) const {
        const Outcome outcome = call("state " + arguments, input);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return Json::parse(outcome.out);
    }

    /// The JSON in a link, as Node's own base64url and zlib read it.
    Json link(const std::string& arguments, std::string_view input = {}) const {
        const std::string fragment = call("link " + arguments, input).out;
        EXPECT_THAT(fragment, ::testing::MatchesRegex("#v1\\.[A-Za-z0-9_-]+\n"));
        const std::string decode = "process.stdout.write(zlib.inflateSync(Buffer.from(process.argv[1], 'base64url')))";
        return Json::parse(folder.shell("node -e \"" + decode + "\" " + fragment.substr(4)));
    }
};

Json named(const Json& list, const std::string& name) {
    for (const Json& item : list) {
        if (item["name"] == name) return item;
    }
    return nullptr;
}

const std::string push = "trace push.s --set a0=0 --set sp=0x7fffe010 --set '*(sp-16)=0' --columns 'a0,sp/x,*(sp)'";

TEST_F(Verbs, TraceHasARowForTheStateBeforeEachStep) {
    const std::string start = push + " --set '*sp=7'";
    EXPECT_EQ(call(start + " --format csv").out,
              "a0,sp/x,*(sp)\n0,0x7fffe010,7\n-5,0x7fffe010,7\n-5,0x7fffe000,0\n-5,0x7fffe000,-5\n");
    EXPECT_EQ(call(start).out, "a0  sp/x        *(sp)\n"
                               "0   0x7fffe010  7\n"
                               "-5  0x7fffe010  7\n"
                               "-5  0x7fffe000  0\n"
                               "-5  0x7fffe000  -5\n");
    EXPECT_THAT(call(start + " --format markdown").out,
                StartsWith("| a0 | sp/x | *(sp) |\n| --- | --- | --- |\n| 0 | 0x7fffe010 | 7 |\n"));
}

TEST_F(Verbs, TraceShowsFloatsAndUnknowns) {
    folder.write("f.s", "li a0, 6\nfcvt.d.w fa0, a0\nnop\n");
    EXPECT_THAT(call("trace f.s --columns 'fa0,*0x50000000' --format csv").out, ::testing::EndsWith("\n6.0,?\n"));
}

TEST_F(Verbs, TraceWithoutColumnsShowsInstructionsAndTheirWrites) {
    const std::string table = call("trace push.s --set sp=0x7fffe010 --format csv").out;
    EXPECT_THAT(table, StartsWith("step,pc,instruction,writes\n0,0x"));
    EXPECT_THAT(table, HasSubstr("-16\",sp=0x7fffe000\n2,"));
    EXPECT_THAT(table, HasSubstr("0(sp)\",*0x7fffe000=-5\n3,"));
}

TEST_F(Verbs, TraceReadsInputAndLeavesOutputOut) {
    const Outcome outcome = call("trace ask.s --columns a0 --format csv", "21\n");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "a0\n0\n0\n21\n42\n42\n");
}

TEST_F(Verbs, TraceKeepsItsRowsAtAFaultOrALimit) {
    const Outcome fault = call("trace fault.s --set a1=0 --columns a1/x");
    EXPECT_EQ(fault.status, 70);
    EXPECT_EQ(fault.out, "a1/x\n0x0\n0x50000000\n");
    EXPECT_THAT(fault.err, StartsWith("fault.s:2:1: error: "));
    const Outcome limit = call("trace loop.s --set a0=0 --columns a0 --max-steps 3");
    EXPECT_EQ(limit.status, 75);
    EXPECT_EQ(limit.out, "a0\n0\n1\n1\n");
}

TEST_F(Verbs, TraceStreamsAndEndsWithItsReader) {
    const std::string endless = " trace loop.s --set a0=0 --columns a0 --max-steps 1000000000000";
    EXPECT_EQ(folder.shell(command() + endless + " | head -n 20001 | tail -n 1"), "10000\n");
}

TEST_F(Verbs, StateIsTheSceneAtAStep) {
    const Json scene = state("push.s --step 3 --set sp=0x7fffe010");
    EXPECT_EQ(scene["machine"], "rv32");
    EXPECT_EQ(scene["step"], 3);
    EXPECT_EQ(scene["status"], "paused");
    EXPECT_EQ(scene["listing"], (Json{{"file", "push.s"}, {"line", 4}}));
    EXPECT_EQ(named(scene["registers"], "a0")["value"], "-5");
    EXPECT_EQ(named(scene["registers"], "a0")["hex"], "0xfffffffb");
    const Json slot = scene["frames"].back()["slots"].back();
    EXPECT_EQ(slot["address"], "0x7fffe000");
    EXPECT_EQ(slot["value"], "-5");
    EXPECT_EQ(slot["written"], true);
    EXPECT_EQ(named(scene["segments"], ".text")["permissions"], "r-x");
    EXPECT_TRUE(scene["assumptions"][0]["key"].is_string());
}

TEST_F(Verbs, StateKeepsAll64Bits) {
    const Json scene = state("push.s --step 0 --machine rv64 --set a1=0x7fffffffffffffff");
    EXPECT_EQ(named(scene["registers"], "a1")["value"], "9223372036854775807");
}

TEST_F(Verbs, StatePastTheEndIsTheLastStep) {
    const Json finished = state("ask.s --step 999", "21\n");
    EXPECT_EQ(finished["step"], 5);
    EXPECT_EQ(finished["status"], "finished");
    EXPECT_EQ(finished["output"], "42");
    EXPECT_EQ(state("ask.s --step 1")["status"], "input");
    EXPECT_EQ(state("loop.s --step 999 --max-steps 10")["status"], "limit");
    const Json fault = state("fault.s --step 999");
    EXPECT_EQ(fault["status"], "fault");
    EXPECT_THAT(fault["message"].get<std::string>(), HasSubstr("0x50000000"));
}

TEST_F(Verbs, StateSurvivesOutputThatIsNotUtf8) {
    folder.write("p.s", ".data\ns: .byte 0xff, 0xea, 0xb0, 0x80, 0\n.text\nla a0, s\nli a7, 4\necall\n");
    EXPECT_EQ(state("p.s --step 99")["output"], "\uFFFD가");
}

TEST_F(Verbs, LinkHoldsFilesOptionsAndTheMoment) {
    const Json expected = {{"files", {{{"name", "loop.s"}, {"text", folder.read("loop.s")}}}},
                           {"set", {"a0=1"}},
                           {"at", {{"line", 2}, {"visit", 4}}}};
    EXPECT_EQ(link(quoted(folder.path() / "loop.s") + " --step 7 --set a0=1"), expected);
}

TEST_F(Verbs, LinkHoldsInputOnlyIfThereIsSome) {
    EXPECT_EQ(link("ask.s", "21\n")["stdin"], "21\n");
    EXPECT_FALSE(link("ask.s").contains("stdin"));
}

TEST_F(Verbs, CheckPassesEveryShippedLesson) {
    const Outcome outcome = call("check " + quoted("assets/lessons") + "/*.json");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out, HasSubstr("c-variables.json: ok"));
}

TEST_F(Verbs, CheckGoesThroughAllFilesAndNamesEachProblem) {
    Json lesson = Json::parse(read_file("assets/lessons/c-variables.json"));
    lesson["beats"][2]["expect"][1]["is"] = "8";
    folder.write("wrong.json", lesson.dump());
    folder.write("broken.json", "{\n  \"version\": 1,,\n}");
    const std::string both = "check wrong.json broken.json";
    expect_failure(both, 65,
                   "wrong.json: error: $.beats[2].expect[1]: The lesson expects \"8\", but the machine has \"7\"");
    expect_failure(both, 65, "broken.json:2:16: error: This is not valid JSON");
    expect_failure("check wrong.json --max-steps 3", 65, "never reaches");
}

} // namespace
} // namespace stackglass::testing
