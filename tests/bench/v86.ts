// The yardstick: v86's interpreter, with its compiler off, running a kernel on a bare emulated PC.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import type { Measurement } from "./measurement.ts";

interface Emulator {
  add_listener(event: "serial0-output-byte", listener: (byte: number) => void): void;
  get_instruction_counter(): number;
  destroy(): Promise<void>;
}

declare const V86: new (options: object) => Emulator;

const build = new URL("../../node_modules/v86/build/", import.meta.url);

export async function loadV86(page: Page): Promise<void> {
  await page.addScriptTag({ content: readFileSync(new URL("libv86.js", build), "utf8") });
}

export function runOnV86(page: Page, multibootImage: Buffer): Promise<Measurement> {
  const wasm = readFileSync(new URL("v86.wasm", build)).toString("base64");
  return page.evaluate(
    async ([wasmText, imageText]) => {
      const bytesOf = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
      // One compiled module serves every kernel, so that V8 optimises it once, as it does ours.
      const kept = window as { v86Module?: WebAssembly.Module };
      const module = (kept.v86Module ??= await WebAssembly.compile(bytesOf(wasmText)));
      const emulator = new V86({
        wasm_fn: async (imports: WebAssembly.Imports) => (await WebAssembly.instantiate(module, imports)).exports,
        multiboot: { buffer: bytesOf(imageText).buffer },
        memory_size: 32 << 20,
        disable_jit: true,
        disable_speaker: true,
        autostart: true,
      });
      const marks: { byte: number; time: number; count: number }[] = [];
      await new Promise<void>((resolve) => {
        emulator.add_listener("serial0-output-byte", (byte) => {
          if (marks.push({ byte, time: performance.now(), count: emulator.get_instruction_counter() }) === 5) resolve();
        });
      });
      await emulator.destroy();
      const [start, end] = marks as [(typeof marks)[0], (typeof marks)[0]];
      const result = new DataView(Uint8Array.from(marks, ({ byte }) => byte).buffer).getUint32(1, true);
      return { steps: (end.count - start.count) >>> 0, milliseconds: end.time - start.time, result };
    },
    [wasm, multibootImage.toString("base64")] as const,
  );
}
