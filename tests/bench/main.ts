// The benchmark: the page in Chromium, with history on. docs/benchmarks.md explains the tables.
import { cpus } from "node:os";
import { Site } from "../browser/browser.ts";
import { printLatencies } from "./latency.ts";
import { printSpeeds } from "./speed.ts";

const chosen = process.argv.slice(2);
const site = await Site.launch();
try {
  console.log(`Chromium ${site.browser.version()} on ${String(cpus().length)} cores of ${cpus()[0]?.model ?? "?"}\n`);
  await printSpeeds(site, chosen);
  if (chosen.length === 0) await printLatencies(site);
} finally {
  await site.close();
}
