// The licences that have to travel with the site: ours, the fonts', and those of the libraries in it.
import { readdirSync, readFileSync } from "node:fs";

/** web/CMakeLists.txt copies here the licences of what the wasm module is made from. */
const compiled = "build/wasm/web/licences";

function section(title: string, path: string): string {
  return `${title}\n${"=".repeat(title.length)}\n\n${readFileSync(path, "utf8").trim()}\n`;
}

/** `bundled` are the paths of the bundle's sources. */
export function licenceText(bundled: string[]): string {
  const packages = new Set(bundled.flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []));
  return [
    section("Stackglass", "LICENSE"),
    section("Stackglass Sans, a subset of Pretendard", "node_modules/pretendard/dist/LICENSE.txt"),
    section("JetBrains Mono", "node_modules/@fontsource/jetbrains-mono/LICENSE"),
    ...readdirSync(compiled).map((name) => section(name, `${compiled}/${name}`)),
    ...[...packages].sort().map((name) => section(name, `node_modules/${name}/LICENSE`)),
  ].join("\n\n");
}
