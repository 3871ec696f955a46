// Compiles a kernel with gcc, for each machine that runs it.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const here = import.meta.dirname;
const scratch = join(here, "../../build/bench");
const common = ["-ffreestanding", "-fno-pic", "-fno-stack-protector"];
const targets = { rv32: ["-march=rv32imafd", "-mabi=ilp32d"], rv64: ["-march=rv64gc", "-mabi=lp64d"] };

export type Target = keyof typeof targets;

export interface Listing {
  name: string;
  text: string;
}

export function riscvListings(source: string, level: string, target: Target): Listing[] {
  return [source, "hosted.c"].map((file, index) => ({
    name: `${String(index)}.s`,
    text: execFileSync("riscv64-linux-gnu-gcc", [level, ...common, ...targets[target], "-S", "-o-", join(here, file)], {
      encoding: "utf8",
    }),
  }));
}

/** With SSE2 for doubles: v86 computes x87 in software, which would flatter us. */
export function multibootImage(source: string, level: string): Buffer {
  mkdirSync(scratch, { recursive: true });
  const image = join(scratch, "kernel.elf");
  const machine = ["-m32", "-msse2", "-mfpmath=sse", "-fno-tree-vectorize"];
  const link = ["-nostdlib", "-static", "-no-pie", "-Wl,-N,-Ttext=0x100000,--build-id=none,--no-warn-rwx-segments"];
  execFileSync("gcc", [
    level,
    ...common,
    ...machine,
    ...link,
    join(here, "bare_pc.S"),
    join(here, source),
    "-o",
    image,
  ]);
  return readFileSync(image);
}
