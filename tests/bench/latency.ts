// What users wait for: seeks in a long run, loading, and programs that live in the library.
import type { Page } from "playwright-core";
import { ready, type Site } from "../browser/browser.ts";
import { type Listing, riscvListings } from "./build.ts";
import { printRow, runOnPage } from "./measurement.ts";

interface Probes {
  memory?: WebAssembly.Memory;
  longestTask: number;
}

declare const probes: Probes;

/** Runs in the page before its own scripts. */
function installProbes(): void {
  const found: Probes = { longestTask: 0 };
  Object.assign(window, { probes: found });
  const exports = Object.getOwnPropertyDescriptor(WebAssembly.Instance.prototype, "exports");
  Object.defineProperty(WebAssembly.Instance.prototype, "exports", {
    get(this: WebAssembly.Instance) {
      const all = exports?.get?.call(this) as WebAssembly.Exports;
      found.memory ??= Object.values(all).find((each) => each instanceof WebAssembly.Memory);
      return all;
    },
  });
  new PerformanceObserver((list) => {
    found.longestTask = Math.max(found.longestTask, ...list.getEntries().map(({ duration }) => duration));
  }).observe({ type: "longtask" });
}

/** Times each seek together with building its scene. */
async function timeSeeks(page: Page, steps: number[]): Promise<string> {
  const times = await page.evaluate(async (steps) => {
    const taken: number[] = [];
    for (const step of steps) {
      const start = performance.now();
      await window.stackglass.seek(step);
      const state = await window.stackglass.state();
      taken.push(performance.now() - start);
      if (state.step !== step) throw new Error(`a seek to ${String(step)} ended at ${String(state.step)}`);
      await new Promise(requestAnimationFrame);
    }
    return taken.sort((a, b) => a - b);
  }, steps);
  const at = (index: number) => (times.at(index) ?? NaN).toFixed(1);
  return `${at(times.length / 2)} ms median, ${at(-1)} ms worst of ${String(times.length)}`;
}

function timeLoad(page: Page, files: Listing[]): Promise<number> {
  return page.evaluate(async (files) => {
    const start = performance.now();
    await window.stackglass.load({ files });
    await window.stackglass.seek(1);
    return performance.now() - start;
  }, files);
}

function longListing(lines: number): Listing[] {
  const block = (_: unknown, n: number) =>
    `l${String(n)}: addi t0, t0, 1\nsw t0, 0(sp)\nla t1, l${String(n)}\nbeqz t0, l${String(n)}\n`;
  return [{ name: "long.s", text: Array.from({ length: lines / 4 }, block).join("") }];
}

export async function printLatencies(site: Site): Promise<void> {
  const page = await site.newPage();
  await page.addInitScript(installProbes);
  await page.goto(site.url);
  await ready(page);
  console.log();
  printRow("Task", "Measured");
  printRow("---", "---");

  for (const lines of [5000, 50_000]) {
    printRow(
      `Paste to first step, ${String(lines)} lines`,
      `${(await timeLoad(page, longListing(lines))).toFixed(0)} ms`,
    );
  }

  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 500)).then(() => (probes.longestTask = 0)));
  const { steps, milliseconds } = await runOnPage(page, riscvListings("long_run.c", "-O2", "rv32"));
  printRow(`Run of ${(steps / 1e9).toFixed(2)} billion steps over 1 MB`, `${(milliseconds / 1000).toFixed(1)} s`);
  const longestTask = await page.evaluate(() => probes.longestTask);
  printRow("Longest task in it", longestTask === 0 ? "under 50 ms" : `${longestTask.toFixed(0)} ms`);
  // Multiples of the golden ratio spread evenly, and fall at every distance from a checkpoint.
  const scattered = Array.from({ length: 200 }, (_, n) => Math.floor((((n + 1) * 0.6180339887) % 1) * steps));
  printRow("Seek to any step of it", await timeSeeks(page, scattered));
  printRow(
    "Step back",
    await timeSeeks(
      page,
      Array.from({ length: 100 }, (_, n) => steps - 1000 - n),
    ),
  );
  const bytes = await page.evaluate(() => probes.memory?.buffer.byteLength ?? NaN);
  printRow("All wasm memory, history included", `${(bytes / 1e6).toFixed(0)} MB`);

  for (const [source, task] of [
    ["library/printing.c", "printf of a million lines"],
    ["library/allocation.c", "Two million each of malloc and free"],
    ["library/sorting.c", "qsort of 200,000 strings"],
  ] as const) {
    const run = await runOnPage(page, riscvListings(source, "-O2", "rv64"));
    printRow(task, `${run.milliseconds.toFixed(0)} ms`);
  }
  await page.close();
}
