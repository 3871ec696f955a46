import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { countdown, doubler, echo, endless } from "./programs.ts";
import { click, compose, load, painted, paste, pointOf, reaches, run, siteForTests, state, step } from "./user.ts";

const site = await siteForTests();

test("a pasted program is stepped, edited in Korean, shared, and opened at the same step", async () => {
  const page = await site.open();
  await paste(page, `${countdown}# `);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await step(page), 2);

  await page.locator("#edit").click();
  await page.locator(".cm-content").press("Control+End");
  await compose(page, [
    ["ㅎ", "하", "한"],
    ["ㄱ", "그", "글"],
  ]);
  await page.locator("#editor-run").click();
  for (let count = 0; count < 7; ++count) await click(page, "step");
  await click(page, "step-back");
  const shared = await state(page);
  assert.deepEqual([shared.step, shared.output], [6, "3"]);

  await page.locator("#share").click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(link, await page.locator("#link").inputValue());
  const other = await site.open(link);
  assert.deepEqual(await state(other), shared);
  await other.locator("#edit").click();
  assert.match(await other.locator(".cm-content").innerText(), /# 한글$/);
});

test("every motion has a key, in both directions, and stops at breakpoints", async () => {
  const page = await site.open();
  await load(page, countdown);
  const walk = async (moves: [key: string, step: number][]) => {
    for (const [key, expected] of moves) {
      await page.keyboard.press(key);
      assert.equal(await step(page), expected, key);
    }
  };
  await walk([
    ["ArrowDown", 1],
    ["ArrowDown", 2],
    ["ArrowDown", 3],
    ["ArrowDown", 8],
    ["ArrowUp", 3],
    ["ArrowRight", 4],
  ]);
  await walk([
    ["Shift+ArrowDown", 8],
    ["ArrowLeft", 7],
    ["Shift+ArrowUp", 3],
    ["End", 23],
    ["Home", 0],
  ]);
  await click(page, "listing.13");
  await painted(page);
  await walk([
    ["Space", 6],
    ["Space", 12],
    ["Shift+Space", 6],
    ["b", 6],
    ["Space", 23],
  ]);
});

test("the scrubber spans the whole run, and a splitter can be dragged", async () => {
  const page = await site.open();
  await load(page, countdown);
  await click(page, "scrubber", 0.999);
  assert.equal((await reaches(page, "finished")).output, "321");
  await page.mouse.down();
  await page.mouse.move(...(await pointOf(page, "scrubber", 0.001)), { steps: 4 });
  await page.mouse.up();
  assert.equal(await step(page), 0);

  const [x, y] = await pointOf(page, "splitter.x1");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 90, y, { steps: 3 });
  await page.mouse.up();
  const [moved] = await pointOf(page, "splitter.x1");
  assert(Math.abs(moved - (x - 90)) < 4, `the splitter is at ${moved}`);
});

test("a program asks for input and goes on, and other input can be given in the past", async () => {
  const page = await site.open();
  await load(page, doubler);
  await page.keyboard.press("Space");
  await page.locator("#input-text:focus").waitFor();
  await page.keyboard.type("21\n");
  assert.equal((await reaches(page, "finished")).output, "42");

  await click(page, "start");
  await click(page, "give-input");
  await page.locator("#input-text:focus").waitFor();
  await page.keyboard.type("5\n");
  assert.equal(await step(page), 0);
  assert.equal((await run(page)).output, "10");
});

test("input may be Korean, and has an end", async () => {
  const page = await site.open();
  await load(page, echo);
  assert.equal((await run(page)).status, "input");
  await page.locator("#input-text").click();
  await compose(page, [["ㄱ", "가"]]);
  await page.keyboard.press("Enter");
  await page.locator("#input-end").click();
  assert.equal((await reaches(page, "finished")).output, "가\n");
});

test("an endless loop can be stopped and its history browsed", async () => {
  const page = await site.open();
  await load(page, endless);
  await click(page, "continue");
  while ((await step(page)) < 3_000_000) await painted(page);
  await click(page, "continue");
  const stopped = await step(page);
  await painted(page);
  assert.equal(await step(page), stopped);
  await page.keyboard.press("ArrowLeft");
  await page.evaluate(() => window.stackglass.seek(1_000_001));
  assert.equal(await step(page), 1_000_001);
});

test("a link far into an endless loop opens at its step", async () => {
  const page = await site.open();
  await load(page, endless);
  await page.evaluate(() => window.stackglass.seek(40_000_001));
  const opened = await site.open(await page.evaluate(() => window.stackglass.link()));
  assert.equal(await step(opened), 40_000_001);
});

test("an idle page draws no frames and schedules nothing", async () => {
  const page = await site.open();
  await click(page, "step");
  await painted(page);
  await sleep(300);
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable");
  const scriptTime = async () =>
    (await browser.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")?.value;
  const frames = await page.evaluate(() => window.stackglass.frames());
  const before = await scriptTime();
  await sleep(700);
  assert.equal(await scriptTime(), before);
  assert.equal(await page.evaluate(() => window.stackglass.frames()), frames);
});

test("a phone steps by touch", async () => {
  const page = await site.open("", { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  await page.touchscreen.tap(...(await pointOf(page, "step")));
  assert.equal(await step(page), 1);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
