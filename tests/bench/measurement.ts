import type { Page } from "playwright-core";
import type { Listing } from "./build.ts";

export interface Measurement {
  steps: number;
  milliseconds: number;
  /** What the kernel returned. */
  result: number;
}

/** Millions of instructions a second. */
export function mips({ steps, milliseconds }: Measurement): number {
  return steps / milliseconds / 1000;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Loads the listings into the page, and times a run to the end. */
export function runOnPage(page: Page, files: Listing[]): Promise<Measurement> {
  return page.evaluate(async (files) => {
    await window.stackglass.load({ files });
    const start = performance.now();
    await window.stackglass.run();
    const milliseconds = performance.now() - start;
    const { status, step, output } = await window.stackglass.state();
    if (status !== "finished") throw new Error(`the run stopped with status ${status}`);
    // Leaves the page nothing to analyse while something else is being timed.
    await window.stackglass.seek(0);
    return { steps: step, milliseconds, result: Number(output.slice(output.lastIndexOf("\n", output.length - 2) + 1)) };
  }, files);
}

export function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}
