import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ready } from "./browser.ts";
import { countdown, endless, printer } from "./programs.ts";
import { editorText, load, painted, paste, reload, run, siteForTests, state, step } from "./user.ts";

const site = await siteForTests();
const lessonPath = "assets/lessons/c-variables.json";

test("the first visit opens on an example that runs", async () => {
  const page = await site.open();
  assert.equal(await step(page), 0);
  assert.equal((await run(page)).output, "4! = 24\n");
});

test("errors are shown in place while typing, and go when they are put right", async () => {
  const page = await site.open();
  await paste(page, "li a0, 1\naddi a0, a0, 1\n.data\n.word 1 +\n");
  await page.locator(".cm-lint-marker-error").waitFor();
  assert.match(await page.locator("#editor-problems").innerText(), /Line 4/);
  await page.keyboard.press("Control+End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2\n.text\naddi a0, a9, 1");
  assert.equal(await page.locator(".cm-lintRange", { hasText: "a9" }).innerText(), "a9");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Delete");
  await page.getByText("No errors.").waitFor();
  await page.keyboard.press("Control+Enter");
  await page.keyboard.press("End");
  assert.equal(await step(page), 2);
});

test("the draft survives a reload, a link, a lesson and another paste", async () => {
  const author = await site.open();
  await load(author, printer("linked"));
  const link = await author.evaluate(() => window.stackglass.link());

  const page = await site.open();
  await paste(page, printer("mine"));
  await editorText(page);
  await page.keyboard.type("# last words");
  await reload(page);
  assert.match(await editorText(page), /# last words/);
  await page.keyboard.press("Control+Home");
  await page.keyboard.press("End");
  await page.keyboard.type("\n.data");

  await page.goto(link);
  await page.locator("#editor").waitFor({ state: "hidden" });
  assert.equal((await run(page)).output, "linked");
  await page.goto(`${site.url}#lesson=c-variables&beat=2`);
  await page.locator("#lesson").waitFor();
  await page.goto(site.url);
  await ready(page);
  assert.match(await editorText(page), /mine/);

  await page.locator("#canvas").focus();
  await paste(page, printer("newer"));
  await page.locator("#lessons").click();
  await page.getByRole("button", { name: "The draft before it" }).click();
  assert.match(await editorText(page), /mine/);
});

test("a draft that stopped the page is held for editing, and an endless one just opens", async () => {
  const page = await site.open();
  await paste(page, endless);
  await reload(page);
  await page.keyboard.press("ArrowRight");
  assert.equal(await step(page), 1);

  await page.evaluate(() => localStorage.setItem("stackglass.opening-draft", ""));
  await reload(page);
  await page.getByText("it has not been run").waitFor();
  assert.match(await editorText(page), /spin/);
  await page.locator("#editor-run").click();
  await page.locator("#editor").waitFor({ state: "hidden" });
});

test("a damaged link, a missing lesson or a damaged draft leaves a page that works", async () => {
  for (const fragment of ["#v1.AAAA", "#v1.%%%", "#lesson=nothing&beat=1"]) {
    const page = await site.open(fragment);
    assert.notEqual(await page.locator("#notice-text").innerText(), "", fragment);
    await page.evaluate(() => localStorage.setItem("stackglass.draft", "{"));
    await reload(page);
    assert.equal((await run(page)).status, "finished");
  }
});

test("the page works where storage throws", async () => {
  const page = await site.newPage();
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException("blocked", "SecurityError");
        },
      });
    }
  });
  await page.goto(site.url);
  await ready(page);
  await paste(page, countdown);
  await page.getByText("will not keep the draft").waitFor();
  assert.equal((await run(page)).output, "321");
});

test("assumptions, the start and initial values can be changed", async () => {
  const page = await site.open();
  await paste(page, "first:\nli a0, 1\nsecond:\nadd a0, a0, a0\nli a7, 1\necall\n");
  await page.locator("#summary").click();
  await page.locator('[name="machine"]').selectOption("rv64");
  assert.equal((await state(page)).machine, "rv64");
  await page.locator('[name="entry"]').fill("second");
  await page.keyboard.press("Enter");
  await page.locator("#set").fill("nothing=1");
  await page.locator("#options-apply").click();
  assert.match(await page.locator("#options-problems").innerText(), /nothing/);
  await page.locator("#set").fill("a0=21");
  await page.locator("#options-apply").click();
  await page.locator("#options").waitFor({ state: "hidden" });
  assert.equal((await run(page)).output, "42");
  await reload(page);
  assert.equal((await run(page)).output, "42");
});

test("several files can be opened, or dropped", async () => {
  const page = await site.open();
  const files = {
    "main.s": ".globl main\nmain: li a0, 7\ntail show\n",
    "show.s": ".globl show\nshow: li a7, 1\necall\nret\n",
  };
  await page
    .locator("#files")
    .setInputFiles(
      Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) })),
    );
  await page.waitForFunction(() => localStorage.getItem("stackglass.draft")?.includes("show.s"));
  assert.equal((await run(page)).output, "7");

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "lesson.json"));
      return transfer;
    },
    readFileSync(lessonPath, "utf8"),
  );
  await page.dispatchEvent("#canvas", "drop", { dataTransfer });
  await page.locator("#lesson").waitFor();
});

test("a lesson goes from beat to beat, in the user's language", async () => {
  const lesson = JSON.parse(readFileSync(lessonPath, "utf8")) as {
    title: { ko: string; en: string };
    beats: unknown[];
  };
  const page = await site.open("#lesson=c-variables&beat=3", { locale: "ko-KR" });
  assert.equal(await page.locator("#lesson-title").innerText(), lesson.title.ko);
  const third = await step(page);
  for (let beat = 3; beat < lesson.beats.length; ++beat) await page.locator("#lesson-next").click();
  assert.equal((await state(page)).status, "fault");
  assert(await page.locator("#lesson-next").isDisabled());
  for (let beat = lesson.beats.length; beat > 3; --beat) await page.keyboard.press("PageUp");
  assert.equal(await step(page), third);
  assert.equal(await page.evaluate(() => window.stackglass.link()), `${site.url}#lesson=c-variables&beat=3`);

  await page.keyboard.press("ArrowRight");
  await painted(page);
  await page.locator("#lesson-return").click();
  assert.equal(await step(page), third);

  await page.locator("#language").click();
  await page.locator("#theme").click();
  await reload(page);
  assert.equal(await page.locator("#lesson-title").innerText(), lesson.title.en);
  assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
});
